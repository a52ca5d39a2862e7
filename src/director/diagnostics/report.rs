//! Faults and warnings, and the bounded list that keeps them.

use std::collections::HashSet;
use std::fmt;

use crate::util::{CallSite, StableHash};

/// Reports past this many are logged and counted, but not kept.
const KEPT: usize = 1000;

/// What a [`Report`] is about. All but `Warning` end what is at fault: as a rule, the script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ReportKind {
    /// The script, or one of its guards, lenses or easings, panicked.
    Panic,
    /// An error came through [`or_fail`](crate::ActionExt::or_fail), or an argument made no sense.
    Failed,
    /// The script went on and on while no time passed.
    Runaway,
    /// Something looks wrong, and the script goes on.
    Warning,
}

/// A fault or a warning, from [`Director::reports`](crate::Director::reports).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How serious it is.
    pub kind: ReportKind,
    /// The script's [name](crate::Script::named), by default its function's. It is `director`
    /// when no script is to blame.
    pub name: String,
    /// What happened.
    pub message: String,
    /// The file in which the script was spawned, or the data file that it was
    /// [carrying out](crate::ActionExt::at_line).
    pub file: String,
    /// The line in that file.
    pub line: u32,
}

impl Report {
    pub(crate) fn new(kind: ReportKind, name: &str, site: CallSite, message: String) -> Self {
        Self {
            kind,
            name: name.to_owned(),
            message,
            file: site.file().to_owned(),
            line: site.line(),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = match self.kind {
            ReportKind::Panic => "panicked",
            ReportKind::Failed => "failed",
            ReportKind::Runaway => "ran away",
            ReportKind::Warning => "warns",
        };
        let (name, file, line) = (&self.name, &self.file, self.line);
        write!(f, "`{name}` ({file}:{line}) {verb}: {}", self.message)
    }
}

#[derive(Default)]
pub(crate) struct Reports {
    kept: Vec<Report>,
    dropped: u64,
    /// The file, line and topic of each warning that is given only once.
    warned: HashSet<u64>,
}

impl Reports {
    /// Keeps the earliest reports, since the cause comes before its effects.
    pub fn push(&mut self, report: Report) {
        match report.kind {
            ReportKind::Warning => log::warn!("{report}"),
            _ => log::error!("{report}"),
        }
        if self.kept.len() < KEPT {
            self.kept.push(report);
        } else {
            self.dropped += 1;
        }
    }

    /// Drops a warning if its line has given one on this topic before. Topics can hold names, so
    /// only the first thousand are remembered. After those, the log alone gets the warnings.
    pub fn push_once(&mut self, topic: &str, report: Report) {
        // It is a hash, since a save holds it and must hold no path.
        let key =
            StableHash::new().text(&report.file).number(report.line.into()).text(topic).finish();
        if self.warned.contains(&key) {
            return;
        }
        if self.warned.len() < KEPT {
            self.warned.insert(key);
            self.push(report);
        } else {
            log::warn!("{report}");
        }
    }

    pub fn drain(&mut self, site: CallSite) -> Vec<Report> {
        let mut kept = std::mem::take(&mut self.kept);
        let dropped = std::mem::take(&mut self.dropped);
        if dropped > 0 {
            let message = format!("{dropped} more reports went to the log only");
            kept.push(Report::new(ReportKind::Warning, "director", site, message));
        }
        kept
    }
}

#[cfg(feature = "save")]
impl Reports {
    pub fn warned(&self) -> Vec<u64> {
        let mut keys: Vec<_> = self.warned.iter().copied().collect();
        keys.sort_unstable();
        keys
    }

    /// Has the warnings that a saved game had given count as given.
    pub fn add_warned(&mut self, keys: &[u64]) {
        self.warned.extend(keys.iter().take(KEPT));
    }
}
