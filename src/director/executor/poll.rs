//! One poll of one task: take its future out, poll it, and arrange for the next poll.

use std::task::{Context, Poll, Waker};

use super::engine::Engine;
use super::hooks;
use super::poll_state::{self, PollState};
use super::task::{State, Task};
use super::task_table::TaskTable;
use crate::director::diagnostics::ReportKind;
use crate::director::ids::TaskId;
use crate::director::parts::DeferredOp;
use crate::director::time::{Deadline, NEVER, Reach, Time, Timer};
use crate::util::{BoxFuture, catch_panic};

/// A task's future, taken out of the table for a poll.
pub(super) struct TakenTask {
    id: TaskId,
    future: BoxFuture<'static>,
    has_cold_fields: bool,
}

impl Engine {
    /// Tells the poll state a live task's time, and takes its future out. `None` if it is paused.
    #[inline(always)]
    pub(super) fn begin_poll(
        &self,
        id: TaskId,
        task: &mut Task,
        reach: Reach,
    ) -> Option<TakenTask> {
        let clock_reading = self.clocks.borrow().read_running(task.clock());
        let Some(clock_reading) = clock_reading.filter(|_| !task.is_paused()) else {
            task.keep_wake();
            return None;
        };
        // Another thread has cancelled the task during this tick. The next tick will stop it.
        if !task.status().is_running() {
            return None;
        }
        let reached = Deadline::reached(task.local_time().read(clock_reading), reach);
        poll_state::with(|poll| poll.begin_poll(id, reached, &mut task.budget));
        Some(TakenTask { id, has_cold_fields: task.cold().is_some(), future: task.begin_poll()? })
    }

    /// Runs the script up to its next await. The task table must not be borrowed meanwhile.
    #[inline(always)]
    pub(super) fn poll(&self, TakenTask { id, mut future, has_cold_fields }: TakenTask) {
        let polled = if has_cold_fields {
            self.poll_with_cold_fields(id, &mut future)
        } else {
            self.with_spare_waker(
                id,
                #[inline(always)]
                |waker| self.poll_future(id, &mut future, waker),
            )
        };
        match polled {
            Poll::Pending => self.suspend(id, future),
            Poll::Ready(()) => self.finish(id, future),
        }

        poll_state::with(PollState::end_poll);
        // If the task has ended, this drops it. That comes before the step count is reset, so that
        // the scripts which its clean-up wakes count towards the same runaway limit.
        self.flush();
        poll_state::with(|poll| poll.budget.steps.set(0));
    }

    /// A panic is a fault of the script. That ends it, so it counts as ready.
    #[inline(always)]
    fn poll_future(&self, id: TaskId, future: &mut BoxFuture<'static>, waker: &Waker) -> Poll<()> {
        poll_state::with(|poll| poll.input.waker_address.set(waker.data().addr()));
        let future = future.as_mut();
        catch_panic(move || future.poll(&mut Context::from_waker(waker))).unwrap_or_else(
            |message| {
                self.fault(Some(id), ReportKind::Panic, message);
                Poll::Ready(())
            },
        )
    }

    /// Only a task with cold fields can have a waker of its own, or foreign wakers.
    #[inline(never)]
    fn poll_with_cold_fields(&self, id: TaskId, future: &mut BoxFuture<'static>) -> Poll<()> {
        self.wake_due_foreign_wakers(id);
        #[cfg(feature = "save")]
        if let Some(scope) = { self.tasks.borrow()[id].cold().and_then(|cold| cold.journal) } {
            let poll = || self.with_own_waker(id, |waker| self.poll_future(id, future, waker));
            return self.record_poll(id, scope, poll);
        }
        self.with_own_waker(id, |waker| self.poll_future(id, future, waker))
    }

    /// Arranges the next poll of a task that is pending.
    #[inline(always)]
    fn suspend(&self, id: TaskId, future: BoxFuture<'static>) {
        let mut tasks = self.tasks.borrow_mut();
        let task = &mut tasks[id];
        let after_poll = task.end_poll(future);
        if after_poll == State::Stopped {
            return;
        }
        hooks::after_pending_poll(task);

        // A task pays only for what it asked for: a frame, a deadline, or a wake.
        if poll_state::with(|poll| task.wake_up.set_frame(&poll.request)) {
            self.run_queue.borrow_mut().push_frame_waiter(id);
        }
        let is_halted = poll_state::with(|poll| poll.input.is_halted.get());
        let runs_again = after_poll == State::WokenWhileRunning && !is_halted;
        if is_halted {
            // The task has paused itself, and stopped at an await that may be ready already.
            task.keep_wake();
        }
        if !runs_again {
            task.budget.count_sleep();
        }
        let had_deadline = task.wake_up.deadline().is_set();
        if had_deadline || poll_state::with(|poll| poll.request.deadline().is_set()) {
            self.update_deadline(&mut tasks, id);
        }
        if runs_again {
            drop(tasks);
            self.requeue_after_self_wake(id);
        }
    }

    #[inline(never)]
    fn update_deadline(&self, tasks: &mut TaskTable, id: TaskId) {
        let task = &mut tasks[id];
        let has_changed = poll_state::with(|poll| {
            // A timer that is due now lets no time pass, so the count towards the runaway limit is
            // kept.
            if poll.request.deadline().time() <= poll.input.now() {
                task.budget.join_chain(poll.budget.steps.get());
            }
            task.wake_up.set_deadline(&poll.request)
        });
        if has_changed {
            self.arm_timer(tasks, id);
        }
    }

    #[cfg(feature = "stage")]
    pub(in crate::director) fn root_time_of_next_timer(&self) -> Time {
        let tasks = self.tasks.borrow();
        self.clocks.borrow_mut().root_time_of_next_timer(|timer| tasks.is_armed(timer))
    }

    /// Replaces a task's timer with one for its deadline. A paused task gets none.
    #[inline(always)]
    pub(super) fn arm_timer(&self, tasks: &mut TaskTable, id: TaskId) {
        let task = &mut tasks[id];
        task.wake_up.disarm_timer();
        let deadline = task.wake_up.deadline();
        if task.is_paused() || deadline.time() == NEVER {
            return;
        }
        let (clock, local_time, token) =
            (task.clock(), task.local_time(), task.wake_up.timer_token());
        // The deadline is in the task's own time, and the timer must be in its clock's.
        let timer = |clock_reading: Time| {
            let left = deadline.time().saturating_sub(local_time.read(clock_reading));
            let deadline = deadline.moved_to(clock_reading.saturating_add(left));
            Timer { deadline, owner: id.index(), token }
        };
        self.clocks.borrow_mut().add_timer(clock, timer, |timer| tasks.is_armed(timer));
    }

    /// Ends a task that has returned or panicked.
    #[inline(never)]
    fn finish(&self, id: TaskId, future: BoxFuture<'static>) {
        let mut tasks = self.tasks.borrow_mut();
        let task = &mut tasks[id];
        // If the script has been cancelled or has had a fault, that ending stands.
        task.status().end(Ok(()));
        // Speed: with no branches, no tweens and no change queued before it, a task can be cleaned
        // up here. Going through the queue makes the churn workload 50% dearer.
        let stands_alone = task.is_live()
            && task.cold().is_none()
            && !self.tweens.borrow().any_of(id)
            && self.deferred.borrow().is_empty();
        if stands_alone {
            self.mark_stopped(id, task);
            drop(tasks);
            self.deferred.borrow_mut().begin_cleaning();
            self.run_last_code(id, || drop(future));
            self.deferred.borrow_mut().end_cleaning();
        } else {
            task.end_poll(future);
            self.deferred.borrow_mut().push_op(DeferredOp::Stop(id));
        }
    }
}
