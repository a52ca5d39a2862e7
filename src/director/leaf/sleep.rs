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
        let task = poll_state::running_task();
        let now = poll_state::with(|poll| poll.input.now());
        let mut deadline = Deadline::new(now.saturating_add(length));
        if kind == WaitKind::Timeout {
            deadline = deadline.into_timeout();
        }
        Self { deadline, task, kind, suspension: Suspension::default() }
    }

    #[inline(always)]
    pub fn poll(&mut self, cx: &Context<'_>) -> Poll<()> {
        if poll_state::try_running_task() != Some(self.task) {
            self.move_to_running_task();
        }
        let deadline = self.deadline;
        if poll_state::with(|poll| deadline <= poll.input.reached.get()) {
            mark_progress();
            return Poll::Ready(());
        }
        let request = |poll: &PollState| poll.request.wake_at(deadline);
        self.suspension.suspend(self.kind, Some(deadline), cx, request);
        Poll::Pending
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
    pub fn new(moment: Time) -> Self {
        Self {
            moment,
            sleep: Sleep::new(Self::time_until(moment), WaitKind::Time),
            waker: Rc::default(),
            listener: PauseListener::default(),
        }
    }

    /// How long it is until the running script's clock reads `moment`.
    pub fn time_until(moment: Time) -> Time {
        let engine = current::engine();
        let clock = engine.tasks.borrow()[poll_state::running_task()].clock();
        let reading = engine.clocks.borrow().read(clock);
        if moment == NEVER { NEVER } else { moment.saturating_sub(reading) }
    }

    pub fn poll(&mut self, cx: &Context<'_>) -> Poll<()> {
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
        self.sleep.poll(cx)
    }
}
