//! Waking wakers that may be a user's or another library's.

use std::task::Waker;

use crate::director::diagnostics::ReportKind;
use crate::director::executor::engine::Engine;
use crate::director::executor::task::Task;
use crate::director::executor::{current, poll_state};
use crate::director::ids::TaskId;
use crate::director::time::Deadline;
use crate::util::catch_panic;

/// Wakes a waker that may not be ours. If it panics, that is reported and the caller goes on, so
/// that the waiters after it are still woken.
pub(crate) fn wake_foreign(waker: Waker) {
    let Err(message) = catch_panic(|| waker.wake()) else {
        return;
    };
    let message = format!("a waker that it woke panicked: {message}");
    match current::try_engine() {
        Some(engine) => engine.report(poll_state::try_running_task(), ReportKind::Panic, message),
        None => log::error!("the host emitted a signal, and {message}"),
    }
}

/// Has the task woken for the waits that this poll passed over.
#[inline(never)]
pub(super) fn add_to_request(task: &Task) {
    let Some(foreign_wakers) = task.foreign_wakers() else {
        return;
    };
    poll_state::with(|poll| {
        poll.request.wake_at(foreign_wakers.next_deadline());
        if foreign_wakers.want_frame() {
            poll.request.wake_at_frame(poll.input.frame_wait(poll.input.next_frame_tick()));
        }
    });
}

impl Engine {
    /// Wakes a task so that each of its deadlines is polled, even under a foreign waker.
    pub fn wake_with_all_waits(&self, id: TaskId) {
        let foreign_wakers = self.tasks.borrow().get(id).and_then(Task::foreign_wakers);
        if let Some(foreign_wakers) = foreign_wakers {
            foreign_wakers.wake_up_to(Deadline::NEVER, wake_foreign);
        }
        self.wake(id);
    }

    /// Wakes the waits in a task that are due, so that the poll which is about to begin reaches
    /// them.
    pub fn wake_due_foreign_wakers(&self, id: TaskId) {
        let Some(foreign_wakers) = self.tasks.borrow()[id].foreign_wakers() else {
            return;
        };
        poll_state::with(|poll| {
            foreign_wakers.wake_up_to(poll.input.reached.get(), wake_foreign);
            if poll.input.is_frame_end.get() {
                foreign_wakers.wake_frame_waiters(poll.input.tick.get(), wake_foreign);
            }
        });
        // Those wakers have woken the task in turn.
        self.tasks.borrow_mut()[id].forget_wake();
    }
}
