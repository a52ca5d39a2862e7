//! Waiting for a deadline.

use std::cell::RefCell;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use super::budget::mark_progress;
use super::pause_listener::PauseListener;
use super::record::Suspension;
use crate::director::diagnostics::WaitKind;
use crate::director::executor::poll_state::{self, PollState};
use crate::director::executor::{current, wake_foreign};
use crate::director::ids::TaskId;
use crate::director::journal::{Journaled, Resumable, recorded};
use crate::director::time::{Deadline, NEVER, Time};
use crate::util::update_waker;

/// A deadline in a script's own time. Extra polls do no harm.
pub(crate) struct Sleep {
    deadline: Deadline,
    /// The task in whose time the deadline is.
    task: TaskId,
    kind: WaitKind,
    suspension: Suspension,
}

impl Sleep {
    #[inline]
    pub fn new(length: Time, kind: WaitKind) -> Self {
        Self::until(Self::deadline_after(length, kind), kind)
    }

    #[inline]
    pub fn deadline_after(length: Time, kind: WaitKind) -> Deadline {
        let now = poll_state::with(|poll| poll.input.now());
        let deadline = Deadline::new(now.saturating_add(length));
        if kind == WaitKind::Timeout { deadline.into_timeout() } else { deadline }
    }

    #[inline]
    pub fn until(deadline: Deadline, kind: WaitKind) -> Self {
        Self { deadline, task: poll_state::running_task(), kind, suspension: Suspension::default() }
    }

    /// A sleep in the running script's journal, if it has one. `length` must be the same in a replay.
    #[inline(always)]
    pub fn journaled(
        length: Time,
        kind: WaitKind,
        deadline: impl FnOnce() -> Deadline,
    ) -> Poll<Journaled<Self>> {
        Journaled::start(
            if kind == WaitKind::Timeout { "timeout" } else { "wait" },
            length,
            (),
            |()| Poll::Ready(Self::until(deadline(), kind)),
            #[cfg(feature = "save")]
            |(), deadline| Ok(Self::until(deadline, kind)),
        )
    }

    #[inline(always)]
    fn suspend(&mut self, cx: &Context<'_>) {
        let deadline = self.deadline;
        let request = |poll: &PollState| poll.request.wake_at(deadline);
        self.suspension.suspend(self.kind, Some(deadline), cx, request);
    }

    /// Moves the deadline to a moment of the running task's time. It keeps its place among ties.
    pub fn move_to(&mut self, time: Time) {
        self.deadline = self.deadline.moved_to(time);
        self.task = poll_state::running_task();
    }

    /// Keeps the time that is left, when a started wait has been handed to another script.
    #[cold]
    fn move_to_running_task(&mut self) {
        let time = match current::engine().time_of(self.task) {
            Some(old_now) if self.deadline.time() != NEVER => {
                let left = self.deadline.time().saturating_sub(old_now);
                poll_state::with(|poll| poll.input.now()).saturating_add(left)
            }
            // The old task has ended. The scripts that it spawned count on from its time.
            _ => self.deadline.time(),
        };
        self.move_to(time);
    }
}

impl Resumable for Sleep {
    type Output = ();
    #[cfg(feature = "save")]
    type Progress = Deadline;
    #[cfg(feature = "save")]
    const IS_PACKED: bool = true;

    #[inline(always)]
    fn poll(&mut self, cx: &Context<'_>) -> Poll<()> {
        if poll_state::try_running_task() != Some(self.task) {
            self.move_to_running_task();
        }
        let deadline = self.deadline;
        if poll_state::with(|poll| deadline <= poll.input.reached.get()) {
            mark_progress();
            return Poll::Ready(());
        }
        self.suspend(cx);
        Poll::Pending
    }

    #[cfg(feature = "save")]
    fn progress(&self) -> Result<Deadline, String> {
        Ok(self.deadline)
    }

    #[cfg(feature = "save")]
    fn register(&mut self, cx: &Context<'_>) {
        self.task = poll_state::running_task();
        self.suspend(cx);
    }
}

impl Drop for Sleep {
    /// A wait that loses a `select` may have asked for its deadline earlier in the same poll.
    #[inline]
    fn drop(&mut self) {
        poll_state::with(|poll| poll.request.abandon(self.deadline));
    }
}

/// A deadline in the time of a script's clock.
///
/// The script's own time falls behind that while it is paused. So each poll works the deadline out
/// again, and asks for a poll when the script next resumes or changes clocks.
pub(crate) struct ClockSleep {
    moment: Time,
    sleep: Sleep,
    waker: Rc<RefCell<Option<Waker>>>,
    listener: PauseListener,
}

impl ClockSleep {
    pub fn start(moment: Time) -> Poll<Journaled<Self>> {
        let with = |sleep| Self {
            moment,
            sleep,
            waker: Rc::default(),
            listener: PauseListener::default(),
        };
        Journaled::start(
            "wait_until_time",
            moment,
            (),
            |()| Poll::Ready(with(Sleep::new(Self::time_until(moment), WaitKind::Time))),
            #[cfg(feature = "save")]
            |(), deadline| Ok(with(Sleep::until(deadline, WaitKind::Time))),
        )
    }

    /// How long it is until the running script's clock reads `moment`.
    pub fn time_until(moment: Time) -> Time {
        recorded("time_until", || {
            let engine = current::engine();
            let clock = engine.tasks.borrow()[poll_state::running_task()].clock();
            let reading = engine.clocks.borrow().read(clock);
            if moment == NEVER { NEVER } else { moment.saturating_sub(reading) }
        })
    }

    fn follow_clock(&mut self, cx: &Context<'_>) {
        let now = poll_state::with(|poll| poll.input.now());
        self.sleep.move_to(now.saturating_add(Self::time_until(self.moment)));
        update_waker(&mut self.waker.borrow_mut(), cx.waker());
        self.listener.listen(|| {
            let waker = Rc::clone(&self.waker);
            move |is_paused| {
                if !is_paused && let Some(waker) = waker.take() {
                    wake_foreign(waker);
                }
            }
        });
    }
}

impl Resumable for ClockSleep {
    type Output = ();
    #[cfg(feature = "save")]
    type Progress = Deadline;

    fn poll(&mut self, cx: &Context<'_>) -> Poll<()> {
        self.follow_clock(cx);
        self.sleep.poll(cx)
    }

    #[cfg(feature = "save")]
    fn progress(&self) -> Result<Deadline, String> {
        self.sleep.progress()
    }

    #[cfg(feature = "save")]
    fn register(&mut self, cx: &Context<'_>) {
        self.follow_clock(cx);
        self.sleep.register(cx);
    }
}
