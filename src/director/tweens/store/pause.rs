//! Holding and resuming tweens, and moving them between clocks and tasks.

use super::{TweenState, Tweens};
use crate::director::ids::{ClockId, TaskId};
use crate::director::time::{NEVER, Time};
use crate::director::tweens::home::WriteContext;
use crate::director::tweens::outcome::Outcome;
use crate::director::tweens::row::TweenId;
use crate::director::tweens::table::Found;

/// A task's clock, and its own time now.
#[derive(Clone, Copy)]
pub(crate) struct TaskClock {
    pub task: TaskId,
    pub clock: ClockId,
    pub task_time: Time,
}

impl Tweens {
    pub(super) fn elapsed(&mut self, id: TweenId, cx: &WriteContext<'_>) -> Time {
        let timing = self.timing(id);
        timing.elapsed(cx.clocks.read(timing.clock()))
    }

    fn for_each_of_task(&mut self, task: TaskId, mut visit: impl FnMut(&mut Self, TweenId)) {
        let mut next = self.by_task.first(task.index());
        while let Some(id) = next {
            next = self.by_task.next(id);
            visit(self, id);
        }
    }

    fn suspend(&mut self, id: TweenId, cx: &mut WriteContext<'_>) {
        self.write_before_stopping(id, cx);
        if self.entry(id).state == TweenState::Running {
            let elapsed = self.elapsed(id, cx);
            let is_layered = self.entry(id).is_layered;
            self.set_state(id, TweenState::Suspended { elapsed }, is_layered);
        }
    }

    pub fn suspend_all(&mut self, task: TaskId, cx: &mut WriteContext<'_>) {
        self.for_each_of_task(task, |this, id| this.suspend(id, cx));
    }

    /// Carries a task's running tweens over to another clock.
    pub fn change_clock(&mut self, task: TaskId, clock: ClockId, cx: &WriteContext<'_>) {
        self.for_each_of_task(task, |this, id| {
            if this.entry(id).state == TweenState::Running {
                let elapsed = this.elapsed(id, cx);
                this.timing(id).restart(clock, elapsed, cx.clocks);
            }
        });
    }

    /// Returns whether the tween found its field changed, and so started again.
    fn resume(&mut self, id: TweenId, on: TaskClock, cx: &mut WriteContext<'_>) -> bool {
        let TweenState::Suspended { elapsed } = self.entry(id).state else {
            return false;
        };
        let (entity, component) = self.target(id);
        self.write_entity(entity, component, cx);
        let speed = self.entry(id).speed;
        let found = self.call(id, |table, row| table.check_field(row, elapsed, speed, cx));
        let starts_again = match found {
            Some(Found::Unchanged) => false,
            Some(Found::Changed) => true,
            Some(Found::Gone) | None => {
                self.end(id, Outcome::Gone);
                return false;
            }
        };
        let elapsed = if starts_again { 0 } else { elapsed };
        let timing = self.timing(id);
        timing.restart(on.clock, elapsed, cx.clocks);
        // Only a damaged save has a tween that is past its end.
        let length = timing.length();
        let left = if length == NEVER { NEVER } else { length.saturating_sub(elapsed) };
        self.entry(id).new_end = Some(on.task_time.saturating_add(left));
        self.activate(id, cx);
        starts_again
    }

    /// Resumes these tasks' tweens, oldest first. Returns the tasks whose tweens started again.
    pub fn resume_all(&mut self, tasks: &[TaskClock], cx: &mut WriteContext<'_>) -> Vec<TaskId> {
        let mut tweens = Vec::new();
        for &on in tasks {
            tweens.extend(self.by_task.iter(on.task.index()).map(|id| (id, on)));
        }
        tweens.sort_by_key(|(id, _)| self.entries[*id as usize].sequence);
        let mut restarted = Vec::new();
        for (id, on) in tweens {
            if self.resume(id, on, cx) {
                restarted.push(on.task);
            }
        }
        restarted
    }

    #[inline]
    pub fn take_new_end(&mut self, id: TweenId) -> Option<Time> {
        self.entry(id).new_end.take()
    }

    /// Lets go of the tweens whose futures outlive their task.
    #[inline]
    pub fn disown(&mut self, task: TaskId) {
        while let Some(id) = self.by_task.first(task.index()) {
            self.by_task.remove(task.index(), id);
            self.entry(id).task = None;
        }
    }

    /// Gives a tween to the task that now polls its future.
    pub fn adopt(&mut self, id: TweenId, on: TaskClock, cx: &mut WriteContext<'_>) {
        self.suspend(id, cx);
        if let Some(old_task) = self.entry(id).task.replace(on.task) {
            self.by_task.remove(old_task.index(), id);
        }
        self.by_task.push(on.task.index(), id);
        self.resume(id, on, cx);
    }
}
