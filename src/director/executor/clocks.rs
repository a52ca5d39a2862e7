//! Changing clocks, and moving tasks between them.

use std::sync::Arc;

use super::engine::Engine;
use super::poll_state;
use super::task::Task;
use crate::director::diagnostics::ReportKind;
use crate::director::ids::{ClockId, ROOT_CLOCK, TaskId};
use crate::director::parts::{ClockChange, Command, TaskChange};
use crate::director::time::{ClockShared, Time};

/// The scale that was meant: `0.1_f32` is a tenth, and not a little more.
fn intended_scale(scale: f32) -> f64 {
    let rounded = (f64::from(scale) * 1e6).round() / 1e6;
    if rounded as f32 == scale { rounded } else { f64::from(scale) }
}

impl Engine {
    /// A task's own time, unless the task is gone.
    pub fn time_of(&self, id: TaskId) -> Option<Time> {
        let tasks = self.tasks.borrow();
        let task = tasks.get(id)?;
        Some(task.local_time().read(self.clocks.borrow().read(task.clock())))
    }

    /// The live tasks on a clock and on those beneath it.
    pub fn live_tasks_beneath(&self, top: ClockId) -> Vec<TaskId> {
        self.tasks.borrow().live_on(&self.clocks.borrow().subtree(top))
    }

    /// Passes a change of a task's pause or clock on to its stopwatches.
    pub(super) fn update_stopwatches(&self, task: &Task) {
        if let Some(time) = task.cold().and_then(|cold| cold.stopwatch_time.as_ref()) {
            time.update(self.clocks.borrow().shared(task.clock()), task.local_time());
        }
    }

    pub(super) fn move_to_clock(&self, id: TaskId, shared: Arc<ClockShared>) {
        if !shared.has_same_director(&self.clocks.borrow().shared(ROOT_CLOCK)) {
            let message = "ignored `on_clock` with another director's clock".to_owned();
            return self.report(Some(id), ReportKind::Warning, message);
        }
        let Some(clock) = shared.id() else {
            // Another thread made the clock during this tick. Try again after it has been added.
            let status = Arc::clone(self.tasks.borrow()[id].status());
            return self.remote.post(Command::Task(status, TaskChange::MoveTo(shared)));
        };
        self.with_tweens(|tweens, cx| tweens.change_clock(id, clock, cx));

        let mut tasks = self.tasks.borrow_mut();
        let task = &mut tasks[id];
        let time = task.local_time().read(self.clocks.borrow().read(task.clock()));
        task.set_time(time, self.clocks.borrow().read(clock), task.is_paused());
        tasks.set_clock(id, clock);
        self.update_stopwatches(&tasks[id]);
        self.arm_timer(&mut tasks, id);
        drop(tasks);
        // One of the two clocks may be paused.
        self.after_pause_change(&[id]);
    }

    pub(super) fn change_clock(&self, shared: Arc<ClockShared>, change: ClockChange) {
        let in_tree = match &change {
            ClockChange::AddBeneath(parent) => parent,
            _ => &shared,
        };
        let Some(clock) = in_tree.id() else {
            // Another thread made the clock during this tick. Try again after it has been added.
            return self.remote.post(Command::Clock(shared, change));
        };
        match change {
            ClockChange::AddBeneath(_) => {
                let has_tasks = |clock| self.tasks.borrow().has_tasks_on(clock);
                self.clocks.borrow_mut().add(shared, clock, has_tasks);
            }
            ClockChange::SetPaused(is_paused) => {
                let toggled = self.clocks.borrow_mut().set_paused(clock, is_paused);
                let tasks = self.tasks.borrow().live_on(&toggled);
                self.after_pause_change(&tasks);
            }
            ClockChange::SetScale(scale) if scale.is_finite() && scale >= 0.0 => {
                self.clocks.borrow_mut().set_scale(clock, intended_scale(scale));
            }
            ClockChange::SetScale(scale) => {
                let advice = "give a finite one from 0 up";
                let message = format!("ignored a clock scale of {scale}; {advice}");
                self.report(poll_state::try_running_task(), ReportKind::Warning, message);
            }
            ClockChange::CancelAll => {
                for id in self.live_tasks_beneath(clock) {
                    self.stop(id);
                }
            }
        }
    }
}
