//! Recording scripts and actions as spans of time.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use super::trace::{ScriptSpans, Span, Trace};
use super::wait_record::{DataLine, WaitRecord};
use crate::director::ids::TaskId;
use crate::director::time::{SharedTime, Time};
use crate::util::lock;

/// A trace keeps this many spans of actions, and as many of scripts.
const MAX_SPANS: usize = 1_000_000;

/// An action's span, which ends when this is dropped.
pub(super) struct OpenSpan {
    span: Span,
    now: SharedTime,
    /// The action may outlive the recording.
    actions: Weak<Mutex<Vec<Span>>>,
}

impl OpenSpan {
    pub fn record(&self) {
        if let Some(actions) = self.actions.upgrade() {
            let mut actions = lock(&actions);
            if actions.len() < MAX_SPANS {
                actions.push(Span { end: self.now.get(), ..self.span.clone() });
            }
        }
    }
}

impl Drop for OpenSpan {
    fn drop(&mut self) {
        self.record();
    }
}

/// A trace that is being recorded.
pub(crate) struct Tracer {
    now: SharedTime,
    began: Time,
    task_starts: HashMap<TaskId, Time>,
    scripts: Vec<Span>,
    actions: Arc<Mutex<Vec<Span>>>,
}

impl Tracer {
    pub fn new(now: SharedTime) -> Self {
        Self {
            began: now.get(),
            now,
            task_starts: HashMap::new(),
            scripts: Vec::new(),
            actions: Arc::default(),
        }
    }

    #[cold]
    pub fn start_task(&mut self, task: TaskId) {
        self.task_starts.insert(task, self.now.get());
    }

    pub fn end_task(&mut self, task: TaskId, name: String, file: String, line: u32) {
        let start = self.task_starts.remove(&task).unwrap_or(self.began);
        if self.scripts.len() < MAX_SPANS {
            self.scripts.push(Span { task, name, file, line, start, end: self.now.get() });
        }
    }

    pub(super) fn open_span(
        &self,
        task: TaskId,
        record: WaitRecord,
        line: Option<&DataLine>,
    ) -> OpenSpan {
        let wait = record.describe(line, 0);
        let start = self.now.get();
        let name = wait.title();
        let span = Span { task, name, file: wait.file, line: wait.line, start, end: start };
        OpenSpan { span, now: self.now.clone(), actions: Arc::downgrade(&self.actions) }
    }

    pub fn finish(mut self) -> Trace {
        let mut actions = std::mem::take(&mut *lock(&self.actions));
        actions.sort_by_key(|span| span.start);
        self.scripts.sort_by_key(|span| span.start);

        let mut scripts = Vec::new();
        let mut index_of_task = HashMap::new();
        for span in self.scripts {
            index_of_task.insert(span.task, scripts.len());
            scripts.push(ScriptSpans { script: span, actions: Vec::new() });
        }
        for action in actions {
            if let Some(&index) = index_of_task.get(&action.task) {
                scripts[index].actions.push(action);
            }
        }
        Trace::new(scripts)
    }
}
