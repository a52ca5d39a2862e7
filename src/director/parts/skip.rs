//! What the director must know during a skip.

use std::cell::Cell;

use crate::director::ids::TaskId;

#[derive(Default)]
pub(crate) struct SkipState {
    /// The task whose end ends the skip that is under way.
    until: Cell<Option<TaskId>>,
}

impl SkipState {
    pub fn is_skipping(&self) -> bool {
        self.until.get().is_some()
    }

    pub fn skip_until(&self, task: Option<TaskId>) {
        self.until.set(task);
    }

    #[inline]
    pub fn task_stopped(&self, task: TaskId) {
        if self.until.get() == Some(task) {
            self.until.set(None);
        }
    }
}
