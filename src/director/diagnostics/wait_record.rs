//! What a pending action says about itself.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::director::time::{self, NEVER, Time};
use crate::util::CallSite;

/// What kind of thing a script waits on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WaitKind {
    /// A length of time.
    Time,
    /// The limit of a [`timeout`](crate::ActionExt::timeout).
    Timeout,
    /// The end of a tween.
    Tween,
    /// The next frame.
    Frame,
    /// A signal.
    Signal,
    /// The end of another script.
    Script,
    /// The despawn of an entity.
    Despawn,
    /// A permit of a [`Semaphore`](crate::toolkit::Semaphore).
    Permit,
}

impl WaitKind {
    #[inline]
    pub(super) fn has_deadline(self) -> bool {
        matches!(self, Self::Time | Self::Timeout | Self::Tween)
    }
}

/// A line of a data file, and the verb on it.
#[derive(Clone)]
pub(crate) struct DataLine {
    pub file: Arc<str>,
    pub line: u32,
    pub verb: Arc<str>,
}

impl DataLine {
    /// The file and the verb seldom change, and comparing them is cheaper than an atomic count.
    #[inline]
    pub(super) fn set(&mut self, file: &Arc<str>, line: u32, verb: &Arc<str>) {
        self.line = line;
        if !Arc::ptr_eq(&self.file, file) {
            self.file = Arc::clone(file);
        }
        if !Arc::ptr_eq(&self.verb, verb) {
            self.verb = Arc::clone(verb);
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct WaitRecord {
    pub kind: WaitKind,
    pub site: Option<CallSite>,
    /// Its end in the task's own time, or `NEVER` if that is unknown.
    pub until: Time,
}

impl WaitRecord {
    /// A line of a data file, if there is one, is shown in place of the line of Rust.
    pub fn describe(&self, data_line: Option<&DataLine>, now: Time) -> WaitInfo {
        let (file, line) = match (data_line, self.site) {
            (Some(data_line), _) => (&*data_line.file, data_line.line),
            (None, Some(site)) => (site.file(), site.line()),
            (None, None) => ("", 0),
        };
        let verb = data_line.map(|line| line.verb.to_string()).filter(|verb| !verb.is_empty());
        let left = (self.until != NEVER).then(|| time::to_duration(self.until.saturating_sub(now)));
        WaitInfo { kind: self.kind, verb, left, file: file.to_owned(), line }
    }
}

/// One thing that a script waits on.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WaitInfo {
    /// What kind of thing it is.
    pub kind: WaitKind,
    /// The verb of a data script that it is part of.
    pub verb: Option<String>,
    /// The time left on the script's clock, if that is known.
    pub left: Option<Duration>,
    /// The Rust or data file in which it is written.
    pub file: String,
    /// The line in that file.
    pub line: u32,
}

impl WaitInfo {
    /// Its verb, or else its kind.
    pub(super) fn title(&self) -> String {
        match (&self.verb, self.kind) {
            (Some(verb), _) => verb.clone(),
            (None, WaitKind::Time) => "wait".to_owned(),
            (None, kind) => format!("{kind:?}").to_lowercase(),
        }
    }
}

impl fmt::Display for WaitInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}:{}", self.title(), self.file, self.line)?;
        if let Some(left) = self.left {
            write!(f, ", {:.2} s left", left.as_secs_f64())?;
        }
        Ok(())
    }
}
