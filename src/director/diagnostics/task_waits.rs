//! Where a task keeps the records of its waits between polls.
//!
//! There are two kinds. A wait that is polled whenever its task is records itself afresh in each
//! poll. A wait that may be passed over, or that is traced, owns a [`SharedWaitRecord`] instead.

use std::sync::{Arc, Weak};

use super::tracer::{OpenSpan, Tracer};
use super::wait_record::{DataLine, WaitInfo, WaitKind, WaitRecord};
use crate::director::ids::TaskId;
use crate::director::time::{Deadline, NEVER, Time};
use crate::util::{CallSite, PrunedVec};

/// The first wait of a task's last poll. Most tasks have no other, and so need no [`TaskWaits`].
///
/// Memory: it is packed, and takes its end from the task's deadline, so that it needs 9 bytes.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed)]
pub(crate) struct InlineWait {
    kind: Option<WaitKind>,
    site: Option<CallSite>,
}

impl InlineWait {
    /// `None` if the wait has a deadline other than the task's.
    #[inline]
    pub fn new(record: Option<WaitRecord>, task_deadline: Deadline) -> Option<Self> {
        let Some(record) = record else {
            return Some(Self::default());
        };
        let fits = !record.kind.has_deadline() || record.until == task_deadline.time();
        fits.then_some(Self { kind: Some(record.kind), site: record.site })
    }

    pub fn record(self, task_deadline: Time) -> Option<WaitRecord> {
        let kind = self.kind?;
        let until = if kind.has_deadline() { task_deadline } else { NEVER };
        Some(WaitRecord { kind, site: self.site, until })
    }
}

/// A record that lasts until its wait drops it.
pub(crate) struct SharedWaitRecord {
    task: TaskId,
    record: WaitRecord,
    line: Option<DataLine>,
    span: Option<OpenSpan>,
}

impl SharedWaitRecord {
    pub fn is_for(&self, task: TaskId, until: Time) -> bool {
        self.task == task && self.record.until == until
    }
}

#[derive(Default)]
pub(crate) struct TaskWaits {
    /// The line of a data file that the task is carrying out.
    line: Option<DataLine>,
    /// The records of the last poll, but for the inline one.
    listed: Vec<(WaitRecord, Option<DataLine>)>,
    shared: PrunedVec<Weak<SharedWaitRecord>>,
}

impl TaskWaits {
    pub fn line(&self) -> Option<&DataLine> {
        self.line.as_ref()
    }

    #[inline]
    pub fn set_line(&mut self, file: &Arc<str>, line: u32, verb: &Arc<str>) {
        match &mut self.line {
            Some(old) => old.set(file, line, verb),
            None => {
                self.line = Some(DataLine { file: Arc::clone(file), line, verb: Arc::clone(verb) });
            }
        }
    }

    /// Lists a record at `index`, over the one that the last poll left there.
    pub fn list(&mut self, index: usize, record: WaitRecord) {
        let Some((old_record, old_line)) = self.listed.get_mut(index) else {
            self.listed.push((record, self.line.clone()));
            return;
        };
        *old_record = record;
        match (old_line, &self.line) {
            (Some(old), Some(new)) => old.set(&new.file, new.line, &new.verb),
            (old, new) => old.clone_from(new),
        }
    }

    /// Lists a poll's first record, which does not fit in an [`InlineWait`].
    pub fn list_first(&mut self, record: WaitRecord) {
        self.listed.insert(0, (record, None));
    }

    /// Drops the listed records that the poll which has just ended did not renew.
    pub fn truncate(&mut self, listed: usize) {
        self.listed.truncate(listed);
    }

    pub fn share(
        &mut self,
        task: TaskId,
        record: WaitRecord,
        tracer: Option<&Tracer>,
    ) -> Arc<SharedWaitRecord> {
        let span = tracer.map(|tracer| tracer.open_span(task, record, self.line()));
        let shared = Arc::new(SharedWaitRecord { task, record, line: self.line.clone(), span });
        self.shared.push(Arc::downgrade(&shared), |weak| weak.strong_count() > 0);
        shared
    }

    /// Describes each wait as of `now`, which is in the task's own time.
    pub fn describe(&self, now: Time) -> impl Iterator<Item = WaitInfo> {
        let listed = self.listed.iter();
        let listed = listed.map(move |(record, line)| record.describe(line.as_ref(), now));
        let shared = self.shared.iter().filter_map(Weak::upgrade);
        listed.chain(shared.map(move |wait| wait.record.describe(wait.line.as_ref(), now)))
    }

    /// Adds the waits that are still pending to the trace, as ending now.
    pub fn close_spans(&self) {
        for wait in self.shared.iter().filter_map(Weak::upgrade) {
            if let Some(span) = &wait.span {
                span.record();
            }
        }
    }
}

#[cfg(feature = "save")]
impl TaskWaits {
    pub fn has_shared(&self) -> bool {
        self.shared.iter().any(|weak| weak.strong_count() > 0)
    }
}
