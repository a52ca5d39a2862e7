//! What the executor and the task that it is polling tell each other.
//!
//! In most executors a timer future registers its waker with a timer queue, and must take it out
//! again when it is dropped. Our waits register nothing. Each time one is polled, it compares its
//! deadline with the [`PollInput`], and if that is still to come, it writes it in the
//! [`WakeRequest`]. After the poll, the executor arms one timer for the task, at the earliest
//! deadline that was asked for. So a wait allocates nothing, and dropping one leaves nothing to
//! undo.
//!
//! `Future::poll` has no argument for this, so the state is in a thread-local.

use std::cell::Cell;
use std::task::Waker;

use crate::director::diagnostics::WaitLog;
use crate::director::ids::TaskId;
use crate::director::parts::{FrameWait, PollBudget, TaskBudget, WakeRequest};
use crate::director::time::{Deadline, Time};
use crate::util::CallSite;

/// What the executor tells the task.
pub(crate) struct PollInput {
    /// The task whose code is running, in a poll or in its clean-up.
    pub task: Cell<Option<TaskId>>,
    /// The latest deadline that has been reached. Its time is the task's own time.
    pub reached: Cell<Deadline>,
    pub tick: Cell<u64>,
    pub is_frame_end: Cell<bool>,
    /// The task has been cancelled or paused, and must not get past its next await.
    pub is_halted: Cell<bool>,
    /// The address behind the task's own waker.
    pub waker_address: Cell<usize>,
}

impl PollInput {
    pub const fn new() -> Self {
        Self {
            task: Cell::new(None),
            reached: Cell::new(Deadline::first_at(0)),
            tick: Cell::new(0),
            is_frame_end: Cell::new(false),
            is_halted: Cell::new(false),
            waker_address: Cell::new(0),
        }
    }

    #[inline]
    pub fn now(&self) -> Time {
        self.reached.get().time()
    }

    /// Whether a wait that is polled with this waker will be polled whenever its task is.
    #[inline]
    pub fn is_own_waker(&self, waker: &Waker) -> bool {
        waker.data().addr() == self.waker_address.get()
    }

    /// The tick of the first frame end that is still to come.
    #[inline]
    pub fn next_frame_tick(&self) -> u64 {
        self.tick.get() + u64::from(self.is_frame_end.get())
    }

    /// How to ask for the frame end of this tick number.
    #[inline]
    pub fn frame_wait(&self, tick: u64) -> FrameWait {
        if tick > self.tick.get() { FrameWait::LaterTick } else { FrameWait::Next }
    }

    pub fn swap(&self, other: &Self) {
        self.task.swap(&other.task);
        self.reached.swap(&other.reached);
        self.tick.swap(&other.tick);
        self.is_frame_end.swap(&other.is_frame_end);
        self.is_halted.swap(&other.is_halted);
        self.waker_address.swap(&other.waker_address);
    }
}

/// Each field is a `Cell`, so that reading one costs no check of a borrow.
pub(crate) struct PollState {
    pub input: PollInput,
    pub request: WakeRequest,
    /// Catches a runaway script.
    pub budget: PollBudget,
    /// Tells the inspector what the script waits on.
    pub waits: WaitLog,
}

/// The part of the state that a clean-up changes.
pub(super) struct Interrupted {
    task: Option<TaskId>,
    is_halted: bool,
    steps: u32,
    site: Option<CallSite>,
}

impl PollState {
    /// The state outside any director.
    pub(super) const fn idle() -> Self {
        Self {
            input: PollInput::new(),
            request: WakeRequest::new(),
            budget: PollBudget::new(),
            waits: WaitLog::new(),
        }
    }

    pub(super) fn swap(&self, other: &Self) {
        self.input.swap(&other.input);
        self.request.swap(&other.request);
        self.budget.swap(&other.budget);
        self.waits.swap(&other.waits);
    }

    #[inline]
    pub(super) fn begin_poll(&self, id: TaskId, reached: Deadline, budget: &mut TaskBudget) {
        self.input.task.set(Some(id));
        self.input.reached.set(reached);
        self.request.clear();
        budget.begin_poll(self.input.tick.get(), &self.budget);
        self.waits.begin_poll();
    }

    #[inline]
    pub(super) fn end_poll(&self) {
        self.input.task.set(None);
        self.input.is_halted.set(false);
    }

    /// Makes a stopped task the running one while its guards run. That may be in the middle of
    /// another task's poll. The guards are halted, so they cannot touch that poll's request.
    #[inline]
    pub(super) fn begin_clean_up(&self, id: TaskId, steps: u32) -> Interrupted {
        let interrupted = Interrupted {
            task: self.input.task.get(),
            is_halted: self.input.is_halted.get(),
            steps: self.budget.steps.get(),
            site: self.waits.site(),
        };
        self.input.task.set(Some(id));
        self.input.is_halted.set(true);
        self.budget.steps.set(self.budget.steps.get().max(steps));
        interrupted
    }

    #[inline]
    pub(super) fn end_clean_up(&self, interrupted: Interrupted) {
        self.input.task.set(interrupted.task);
        self.input.is_halted.set(interrupted.is_halted);
        self.budget.steps.set(interrupted.steps);
        self.waits.restore_site(interrupted.site);
    }
}

thread_local! {
    static STATE: PollState = const { PollState::idle() };
}

/// Lends this thread's state.
#[inline(always)]
pub(in crate::director) fn with<O>(access: impl FnOnce(&PollState) -> O) -> O {
    // Unlike `with`, `try_with` is inlined into other crates, where the waits are compiled.
    match STATE.try_with(access) {
        Ok(output) => output,
        Err(_) => unreachable!("the poll state has no destructor"),
    }
}

/// The task whose code is running, if any.
#[inline]
pub(crate) fn try_running_task() -> Option<TaskId> {
    with(|poll| poll.input.task.get())
}

/// The task whose code is running.
#[inline]
pub(crate) fn running_task() -> TaskId {
    match try_running_task() {
        Some(task) => task,
        None => panic_outside_script(),
    }
}

#[cold]
#[track_caller]
pub(super) fn panic_outside_script() -> ! {
    panic!(
        "a script function was used outside a script; \
         put the call in an async block and give that to `Director::run` or `Director::spawn`"
    )
}
