//! Faults and warnings, and the bounded list that keeps them.

use std::any::Any;
use std::fmt;
use std::panic::Location;

/// A line of Rust source.
pub(crate) type Place = &'static Location<'static>;

/// Reports past this many are logged and counted, but not kept.
const KEPT: usize = 1000;

/// What a [`Report`] is about. All but `Warning` end the script.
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
    pub(super) fn new(kind: ReportKind, name: &str, place: Place, message: String) -> Self {
        Self {
            kind,
            name: name.to_owned(),
            message,
            file: place.file().to_owned(),
            line: place.line(),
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
pub(super) struct Reports {
    kept: Vec<Report>,
    dropped: u64,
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

    pub fn drain(&mut self, place: Place) -> Vec<Report> {
        let Self { mut kept, dropped } = std::mem::take(self);
        if dropped > 0 {
            let message = format!("{dropped} more reports went to the log only");
            kept.push(Report::new(ReportKind::Warning, "director", place, message));
        }
        kept
    }
}

pub(super) type Panic = Box<dyn Any + Send>;

/// Runs code that belongs to a script, and turns a panic into its message.
#[inline]
pub(super) fn shielded<O>(code: impl FnOnce() -> O) -> Result<O, String> {
    std::panic::catch_unwind(std::panic::AssertUnwindSafe(code)).map_err(panic_message)
}

#[cold]
pub(super) fn panic_message(payload: Panic) -> String {
    if let Some(text) = payload.downcast_ref::<&str>() {
        return (*text).to_owned();
    }
    payload.downcast::<String>().map_or_else(
        |other| {
            // Its destructor could panic in turn.
            std::mem::forget(other);
            "a panic with no message".to_owned()
        },
        |text| *text,
    )
}

/// The last plain segment of a type's name: `sink` for `game::scenes::sink<u8>::{{closure}}`.
/// For a wrapper such as `timeout` it is that of the first function inside.
pub(crate) fn short_name(full: &'static str) -> &'static str {
    let is_wrapper = |path: &str| {
        ["downstage::", "core::pin::", "::"].iter().any(|start| path.starts_with(start))
    };
    let mut paths = full.split(['<', '>', '(', ')', ',', ' ']);
    let inner = || paths.find(|path| path.ends_with("{{closure}}") && !is_wrapper(path));
    let full = is_wrapper(full).then(inner).flatten().unwrap_or(full);
    let (mut depth, mut start, mut name) = (0_u32, 0, full);
    let mut previous = ' ';
    for (at, letter) in full.char_indices().chain([(full.len(), ':')]) {
        if depth == 0 && matches!(letter, ':' | '<') {
            let segment = &full[start..at];
            if !segment.is_empty() && !segment.starts_with('{') {
                name = segment;
            }
        }
        match letter {
            '<' => depth += 1,
            '>' if previous != '-' => depth = depth.saturating_sub(1),
            _ => {}
        }
        if matches!(letter, ':' | '>') {
            start = at + 1;
        }
        previous = letter;
    }
    name
}

#[cfg(test)]
mod tests {
    use super::short_name;

    #[test]
    fn short_names_drop_paths_generics_and_closures() {
        assert_eq!(short_name("game::sink::{{closure}}"), "sink");
        assert_eq!(short_name("a::go<b::C, fn() -> u8>::{{closure}}"), "go");
        assert_eq!(short_name("<a::B as c::D>::act::{{closure}}"), "act");
        assert_eq!(short_name("a::Join<(b::C, d::E)>"), "Join");
        assert_eq!(short_name("u8"), "u8");
        assert_eq!(
            short_name(
                "downstage::Action<(downstage::wait<f32>::{{closure}}, a::go::{{closure}})>"
            ),
            "go"
        );
    }
}
