//! Pausing and resuming tasks.
//!
//! A task's own pause freezes its time and disarms its timer. A clock's pause needs neither, since
//! the whole clock stands still. Either way the task's tweens are held, and its wakes are kept.

use std::rc::Weak;

use super::engine::Engine;
use super::hooks::wake_foreign;
use super::task::{ColdFields, State, Task};
use crate::director::ids::TaskId;

impl Engine {
    /// Whether a task is live, and neither it nor its clock is paused.
    pub fn may_run(&self, id: TaskId) -> bool {
        self.tasks.borrow().live(id).is_some_and(|task| {
            task.status().is_running()
                && !task.is_paused()
                && !self.clocks.borrow().is_paused(task.clock())
        })
    }

    /// Changes these tasks' reasons to be paused, and passes the result down their branches.
    pub fn change_pause(&self, roots: &[TaskId], change: impl Fn(&mut ColdFields)) {
        let mut tasks = self.tasks.borrow_mut();
        let mut toggled = Vec::new();
        for &root in roots {
            if let Some(task) = tasks.live_mut(root) {
                change(task.cold_mut());
            }
            for id in tasks.family(root) {
                let from_above = tasks[id].parent().is_some_and(|parent| tasks[parent].is_paused());
                let task = &mut tasks[id];
                let cold = task.cold_mut();
                let is_paused = from_above || cold.is_paused_by_handle || cold.holds > 0;
                if is_paused != task.is_paused() {
                    self.set_time_frozen(task, is_paused);
                    self.arm_timer(&mut tasks, id);
                    toggled.push(id);
                }
            }
        }
        drop(tasks);
        self.after_pause_change(&toggled);
    }

    pub(super) fn set_time_frozen(&self, task: &mut Task, is_frozen: bool) {
        let clock_reading = self.clocks.borrow().read(task.clock());
        task.set_time(task.local_time().read(clock_reading), clock_reading, is_frozen);
        self.update_stopwatches(task);
    }

    /// Brings these tasks' tweens and kept wakes in line with whether they may run.
    pub(super) fn after_pause_change(&self, changed: &[TaskId]) {
        if changed.is_empty() {
            return;
        }
        let mut resumed = Vec::new();
        for &id in changed {
            if self.may_run(id) {
                resumed.push(id);
            } else {
                self.suspend_tweens(id);
                self.tell_pause_listeners(id, true);
            }
        }
        self.resume_tweens(&resumed);
        for id in resumed {
            let tasks = self.tasks.borrow();
            if let Some(time) = tasks[id].cold().and_then(|cold| cold.stopwatch_time.as_ref()) {
                time.count_resume();
            }
            let has_kept_wake = tasks[id].state() == State::WokenWhilePaused;
            drop(tasks);
            self.tell_pause_listeners(id, false);
            if has_kept_wake {
                self.wake(id);
            }
        }
        let pause_waiters = self.pause_waiters.borrow_mut().take_all();
        for waker in pause_waiters.flatten() {
            wake_foreign(waker);
        }
    }

    fn tell_pause_listeners(&self, id: TaskId, is_paused: bool) {
        let tasks = self.tasks.borrow();
        let listeners = tasks.get(id).and_then(Task::cold).map(|cold| &cold.pause_listeners[..]);
        let listeners: Vec<_> =
            listeners.unwrap_or_default().iter().filter_map(Weak::upgrade).collect();
        // A listener may wake a task.
        drop(tasks);
        for listener in listeners {
            listener(is_paused);
        }
    }
}
