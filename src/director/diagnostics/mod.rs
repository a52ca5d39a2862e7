//! What the director can tell about its scripts, as plain data. Scripts run the same without it.
//!
//! [`report`] holds faults and warnings, and [`origin`] the names and lines in them. A pending
//! action describes itself with a [`wait_record`], which a poll collects in its [`wait_log`] and a
//! task keeps in its [`task_waits`]. A [`tracer`] turns those into a [`trace`].

mod origin;
mod report;
mod task_waits;
mod trace;
mod tracer;
mod wait_log;
mod wait_record;

pub(crate) use origin::{Origin, OriginKey, Origins};
pub(crate) use report::Reports;
pub use report::{Report, ReportKind};
pub(crate) use task_waits::{InlineWait, SharedWaitRecord, TaskWaits};
pub use trace::Trace;
pub(crate) use tracer::Tracer;
pub(crate) use wait_log::{WaitLog, WaitLogMark};
pub(crate) use wait_record::{DataLine, WaitRecord};
pub use wait_record::{WaitInfo, WaitKind};
