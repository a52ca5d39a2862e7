//! Keeping what tasks wait on, for the inspector and for traces.

use crate::director::diagnostics::{InlineWait, Report, Trace, Tracer, WaitInfo};
use crate::director::executor::engine::Engine;
use crate::director::executor::poll_state;
use crate::director::executor::task::Task;
use crate::director::ids::{ROOT_CLOCK, TaskId};

#[inline(always)]
pub(super) fn keep_first_record(task: &mut Task) {
    let inline =
        poll_state::with(|poll| InlineWait::new(poll.waits.first(), poll.request.deadline()));
    match inline {
        Some(inline) => task.first_wait = inline,
        None => list_first_record(task),
    }
}

#[cold]
fn list_first_record(task: &mut Task) {
    task.first_wait = InlineWait::default();
    if let Some(record) = poll_state::with(|poll| poll.waits.first()) {
        task.cold_mut().waits.list_first(record);
    }
}

#[inline(never)]
pub(super) fn drop_old_records(task: &mut Task) {
    task.cold_mut().waits.truncate(poll_state::with(|poll| poll.waits.listed()));
}

impl Engine {
    pub fn waits_of(&self, id: TaskId) -> Vec<WaitInfo> {
        let now = self.time_of(id).unwrap_or(0);
        let task = &self.tasks.borrow()[id];
        let mut waits = Vec::new();
        if let Some(record) = task.first_wait.record(task.wake_up.deadline().time()) {
            waits.push(record.describe(None, now));
        }
        if let Some(cold) = task.cold() {
            waits.extend(cold.waits.describe(now));
        }
        waits
    }

    #[cold]
    pub(super) fn end_task_span(&self, id: TaskId) {
        let Report { name, file, line, .. } = self.blank_report(Some(id), None);
        if let Some(tracer) = &mut *self.tracer.borrow_mut() {
            tracer.end_task(id, name, file, line);
        }
    }

    pub fn finish_trace(&self) -> Trace {
        for id in self.live_tasks_beneath(ROOT_CLOCK) {
            self.end_task_span(id);
            if let Some(cold) = self.tasks.borrow()[id].cold() {
                cold.waits.close_spans();
            }
        }
        self.tracer.take().map_or_else(Trace::empty, Tracer::finish)
    }
}
