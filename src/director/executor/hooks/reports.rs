//! Faults and warnings in a script's name.

use std::fmt::Display;
use std::panic::Location;

use crate::director::diagnostics::{Report, ReportKind};
use crate::director::executor::engine::Engine;
use crate::director::executor::poll_state;
use crate::director::ids::TaskId;
use crate::director::journal;
use crate::director::parts::{DeferredOp, Stopped};
use crate::util::CallSite;

impl Engine {
    /// Reports in a task's name, or with no task in the director's, at the caller's line.
    #[cold]
    #[track_caller]
    pub fn report(&self, task: Option<TaskId>, kind: ReportKind, message: String) {
        if journal::is_replaying() {
            return;
        }
        let report = Report { kind, message, ..self.blank_report(task, None) };
        self.reports.borrow_mut().push(report);
    }

    /// Reports a fault and ends the task. This runs none of the script's code, so it is safe to
    /// call anywhere: the clean-up comes with the next flush.
    #[cold]
    pub fn fault(&self, task: Option<TaskId>, kind: ReportKind, message: String) {
        // The fault was reported before the save, or else the replay will not fit its journal.
        #[cfg(feature = "save")]
        if journal::is_replaying()
            && let Some(recorder) = self.recorder()
        {
            return recorder.replay_fault(message);
        }
        self.report(task, kind, message);
        if let Some(id) = task
            && let Some(task) = self.tasks.borrow().live(id)
            && task.status().end(Err(Stopped::Faulted))
        {
            self.deferred.borrow_mut().push_op(DeferredOp::Stop(id));
            if poll_state::try_running_task() == Some(id) {
                poll_state::with(|poll| poll.input.is_halted.set(true));
            }
        }
    }

    /// Warns in the running task's name, once for each topic and line.
    #[cold]
    pub fn warn_once(&self, site: Option<CallSite>, topic: &str, message: String) {
        if journal::is_replaying() {
            return;
        }
        let report = Report { message, ..self.blank_report(poll_state::try_running_task(), site) };
        self.reports.borrow_mut().push_once(topic, report);
    }

    /// A warning with no message. It names the line of a data file that the task is carrying out,
    /// or else `site`, or else the line that spawned the task.
    #[track_caller]
    pub fn blank_report(&self, task: Option<TaskId>, site: Option<CallSite>) -> Report {
        let tasks = self.tasks.borrow();
        let Some(task) = task.and_then(|id| tasks.get(id)) else {
            let site = site.unwrap_or(Location::caller());
            return Report::new(ReportKind::Warning, "director", site, String::new());
        };
        let site = site.unwrap_or(tasks.origin(task).site);
        let mut report = Report::new(ReportKind::Warning, tasks.name(task), site, String::new());
        if let Some(data_line) = task.data_line() {
            report.file = data_line.file.to_string();
            report.line = data_line.line;
        }
        report
    }

    /// Adds a line of Rust to a message, as in "…, at game.rs:7". It adds none if the running
    /// task's report will name a line of a data file.
    #[cold]
    pub fn with_site(&self, message: impl Display, at: &str, site: Option<CallSite>) -> String {
        let tasks = self.tasks.borrow();
        let data_line = poll_state::try_running_task().and_then(|id| tasks.get(id)?.data_line());
        match site {
            Some(site) if data_line.is_none() => {
                format!("{message}, {at} {}:{}", site.file(), site.line())
            }
            _ => message.to_string(),
        }
    }

    #[cold]
    #[track_caller]
    pub fn panic_on_nesting(&self, what: &str) -> ! {
        let name = self.blank_report(poll_state::try_running_task(), None).name;
        panic!("script `{name}` nested two {what}; end the first closure before the second")
    }
}
