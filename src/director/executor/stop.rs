//! How a task ends, whether it returned, had a fault or was cancelled.
//!
//! It takes two steps. *Stopping* marks the task and its branches, and runs none of their code.
//! *Clean-up* then drops each future, which runs the script's guards, and wakes those who await it.
//! All are stopped before any is dropped, so that no guard sees a family half alive.

use super::engine::{Engine, Mode};
use super::hooks::wake_foreign;
use super::poll_state;
use super::task::Task;
use crate::director::diagnostics::{Origin, ReportKind};
use crate::director::ids::{ROOT_CLOCK, TaskId};
use crate::director::parts::{Cleanup, DeferredOp, Guard, Stopped};
use crate::util::catch_panic;

/// How often [`Engine::stop_all`] lets guards start new scripts.
const MAX_ROUNDS: u32 = 16;
pub(super) const ENDLESS_CLEAN_UP: &str =
    "its clean-up keeps starting scripts that end at once; the last guards did not run";

impl Engine {
    /// Stops a task and its branches, and queues their clean-up: branches before their parent, and
    /// the newest first, as Rust drops local variables.
    pub(super) fn stop(&self, root: TaskId) {
        let mut tasks = self.tasks.borrow_mut();
        let family = tasks.family(root);
        for &id in &family {
            self.mark_stopped(id, &mut tasks[id]);
        }
        drop(tasks);
        for &id in family.iter().rev() {
            self.suspend_tweens(id);
            self.deferred.borrow_mut().push_cleanup(Cleanup::Task(id));
        }
    }

    #[inline(always)]
    pub(super) fn mark_stopped(&self, id: TaskId, task: &mut Task) {
        // A task that returned or had a fault has recorded that already.
        task.status().end(Err(Stopped::Cancelled));
        task.stop();
        // The stopwatches of a script that has ended run on with its clock.
        if task.is_paused() {
            self.set_time_frozen(task, false);
        }
        self.skip.task_stopped(id);
    }

    /// Drops a stopped task's future, and removes the task.
    pub(super) fn clean_up(&self, id: TaskId) {
        let future = self.tasks.borrow_mut()[id].take_stopped_future();
        self.run_last_code(id, || {
            #[cfg(feature = "save")]
            if self.recorder().is_some() {
                return self.record_drop(id, future);
            }
            drop(future);
        });
    }

    /// Runs a stopped task's last code, in which every script function works. Then tells all that
    /// refers to the task, and removes it.
    #[inline(always)]
    pub(super) fn run_last_code(&self, id: TaskId, code: impl FnOnce()) {
        let steps = self.tasks.borrow()[id].budget.clean_up_steps();
        let interrupted = poll_state::with(|poll| poll.begin_clean_up(id, steps));
        if let Err(message) = catch_panic(code) {
            self.report(Some(id), ReportKind::Panic, message);
        }
        self.before_removing(id);
        let mut tasks = self.tasks.borrow_mut();
        let task = &tasks[id];
        if task.cold().is_some() || task.status().has_handles() {
            drop(tasks);
            // The task is still in the table here, so that a waker's panic is reported in its name.
            self.wake_waiters(id);
            tasks = self.tasks.borrow_mut();
        }
        tasks.remove(id);
        drop(tasks);
        poll_state::with(|poll| poll.end_clean_up(interrupted));
    }

    /// Wakes those who await the task, and any waits that it has handed on.
    fn wake_waiters(&self, id: TaskId) {
        // Waits can outlive their task. Wake them, so that whoever has them now polls them.
        let foreign_wakers = self.tasks.borrow()[id].foreign_wakers();
        if let Some(foreign_wakers) = foreign_wakers {
            foreign_wakers.wake_all(wake_foreign);
        }
        let waiters = self.tasks.borrow()[id].status().take_waiters();
        if let Some(mut waiters) = waiters {
            self.restart_chain_after_runaway(id);
            for waiter in waiters.take_all() {
                wake_foreign(waiter.waker);
            }
        }
    }

    /// Runs a closure from [`defer`](crate::defer). A panic is caught here, because it would abort
    /// the process if the script were unwinding already.
    pub fn run_guard(&self, guard: Guard) {
        let is_open = self.mode.get() == Mode::Open;
        if is_open && poll_state::try_running_task().is_none() {
            return self.run_guard_in_temporary_task(guard);
        }
        let Guard { task: maker, closure, .. } = guard;
        let run = || if is_open { closure() } else { drop(closure) };
        if let Err(message) = catch_panic(run) {
            let maker = maker.filter(|maker| self.tasks.borrow().get(*maker).is_some());
            self.fault(maker.or(poll_state::try_running_task()), ReportKind::Panic, message);
            self.flush();
        }
    }

    /// Script functions need a running task, so a guard that the host has dropped is given one.
    #[cold]
    fn run_guard_in_temporary_task(&self, guard: Guard) {
        let mut tasks = self.tasks.borrow_mut();
        let id = tasks.insert(&self.remote, Box::pin(async {}), Origin::of_guard(guard.site));
        tasks[id].status().end(Ok(()));
        tasks[id].stop();
        drop(tasks);
        self.run_last_code(id, || self.run_guard(guard));
    }

    /// Cancels the tasks that `pick` takes, and any such that their guards start.
    pub fn stop_all(&self, pick: impl Fn(&Task) -> bool) {
        self.drain_inbox();
        self.flush();
        for round in 0.. {
            let mut picked = self.live_tasks_beneath(ROOT_CLOCK);
            picked.retain(|id| pick(&self.tasks.borrow()[*id]));
            let Some(&first) = picked.first() else {
                return;
            };
            for id in picked {
                self.deferred.borrow_mut().push_op(DeferredOp::Stop(id));
            }
            if round < MAX_ROUNDS {
                self.flush();
            } else {
                self.report(Some(first), ReportKind::Runaway, ENDLESS_CLEAN_UP.to_owned());
                self.without_guards(|| self.flush());
            }
        }
    }

    /// Lets `drop_futures` drop scripts without running their guards.
    #[cold]
    pub(super) fn without_guards(&self, drop_futures: impl FnOnce()) {
        let before = self.mode.get();
        if before == Mode::Open {
            self.mode.set(Mode::Discarding);
        }
        if let Err(message) = catch_panic(drop_futures) {
            self.report(None, ReportKind::Panic, message);
        }
        self.mode.set(before);
    }
}
