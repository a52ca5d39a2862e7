//! Reports that end no script: warnings, and panics in code that runs on another's behalf.

use std::fmt::Display;
use std::panic::Location;
use std::rc::{Rc, Weak};

use crate::director::api::clock::Clock;
use crate::director::api::director::Director;
use crate::director::api::functions::current_clock;
use crate::director::diagnostics::{Report, ReportKind};
use crate::director::executor::{Engine, current, poll_state};
use crate::util::CallSite;

/// A name and a line, under which any script can report later.
#[cfg(feature = "data")]
#[derive(Clone, Debug)]
pub(crate) struct Reporter {
    /// A report with no message.
    blank: Report,
}

#[cfg(feature = "data")]
impl Reporter {
    /// A line of a data file, under a name that need not be a script's.
    pub fn in_file(name: &str, file: &str, line: u32) -> Self {
        let blank = Report {
            kind: ReportKind::Warning,
            name: name.to_owned(),
            message: String::new(),
            file: file.to_owned(),
            line,
        };
        Self { blank }
    }

    pub fn panic(&self, message: impl Display) {
        let message = message.to_string();
        let report = Report { kind: ReportKind::Panic, message, ..self.blank.clone() };
        current::engine().reports.borrow_mut().push(report);
    }
}

/// Reports a user's closure that the library calls for scripts and the host alike.
#[derive(Clone, Debug)]
pub(crate) struct ClosureReporter {
    engine: Weak<Engine>,
    /// The function that was given the closure, and the line that called it.
    name: &'static str,
    site: CallSite,
}

impl ClosureReporter {
    #[track_caller]
    pub fn new(director: &Director, name: &'static str) -> Self {
        Self { engine: Rc::downgrade(&director.engine), name, site: Location::caller() }
    }

    pub fn panic(&self, message: String) {
        if let Some(engine) = self.engine.upgrade() {
            let report = Report::new(ReportKind::Panic, self.name, self.site, message);
            engine.reports.borrow_mut().push(report);
        }
    }
}

/// The line of the verb that is being polled, or else the caller's.
#[track_caller]
pub(crate) fn call_site() -> CallSite {
    let verb = poll_state::with(|poll| poll.waits.fixed_site());
    verb.unwrap_or(Location::caller())
}

/// Warns, unless this message has been given for this line already. The line is that of a data
/// file if the running script is carrying one out.
#[cold]
pub(crate) fn warn_once(site: CallSite, message: impl Display) {
    let message = message.to_string();
    current::engine().warn_once(Some(site), &message, message.clone());
}

/// The running script's name and line, for a warning that another script gives.
pub(crate) fn describe_running(site: CallSite) -> String {
    let Report { name, file, line, .. } =
        current::engine().blank_report(poll_state::try_running_task(), Some(site));
    format!("`{name}` ({file}:{line})")
}

/// The running script's name, as its reports give it.
pub(crate) fn running_name() -> String {
    current::engine().blank_report(poll_state::try_running_task(), None).name.to_string()
}

/// The running script's clock, or `None` outside a script.
pub(crate) fn try_current_clock() -> Option<Clock> {
    current::try_engine().map(|_| current_clock())
}

/// Has the running script's reports name `place` as where it was spawned. It is for a user's script
/// that the library spawns.
#[cfg(feature = "data")]
pub(crate) fn set_spawn_site(site: CallSite) {
    current::engine().tasks.borrow_mut().set_spawn_site(poll_state::running_task(), site);
}

/// Ends the running script as a runaway.
#[cfg(feature = "data")]
pub(crate) async fn run_away<T>(message: impl Display) -> T {
    current::engine().run_away(&message.to_string(), None);
    std::future::pending().await
}
