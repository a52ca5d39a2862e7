//! Where a script is, and stopping it there.

use std::fmt::Display;
use std::sync::Arc;
use std::task::{Context, Poll};

use crate::director::diagnostics::ReportKind;
use crate::director::executor::{current, poll_state};
use crate::util::CallSite;

/// Begins every poll of every action: notes its line, and holds a halted script at this await.
#[inline]
pub(crate) fn enter(site: CallSite, cx: &Context<'_>) -> Poll<()> {
    poll_state::with(|poll| poll.waits.enter(site));
    check_halted(cx)
}

/// Holds a script that has cancelled or paused itself.
#[inline]
pub(crate) fn check_halted(cx: &Context<'_>) -> Poll<()> {
    if poll_state::with(|poll| poll.input.is_halted.get()) {
        return hold(cx);
    }
    Poll::Ready(())
}

#[cold]
#[inline(never)]
fn hold(cx: &Context<'_>) -> Poll<()> {
    if !is_held_here() {
        return Poll::Ready(());
    }
    // A group that polls only its woken members must poll this one when the script resumes.
    cx.waker().wake_by_ref();
    Poll::Pending
}

/// Has all the actions that `poll_inner` polls count as written at `site`. The outermost site wins.
pub(crate) fn at_site<O>(site: CallSite, poll_inner: impl FnOnce() -> O) -> O {
    struct Restore {
        was_fixed: bool,
    }
    impl Drop for Restore {
        fn drop(&mut self) {
            poll_state::with(|poll| poll.waits.set_site_fixed(self.was_fixed));
        }
    }

    poll_state::with(|poll| poll.waits.enter(site));
    let _restore = Restore { was_fixed: poll_state::with(|poll| poll.waits.set_site_fixed(true)) };
    poll_inner()
}

/// Notes the line of a data file that the running script is carrying out.
#[inline]
pub(crate) fn mark_line(file: &Arc<str>, line: u32, verb: &Arc<str>) {
    poll_state::with(|poll| poll.waits.list_all());
    let engine = current::engine();
    let mut tasks = engine.tasks.borrow_mut();
    tasks[poll_state::running_task()].cold_mut().waits.set_line(file, line, verb);
}

/// Ends the running script as failed, without unwinding. The action that calls this never ends.
#[cold]
pub(crate) fn fail<T>(message: impl Display) -> Poll<T> {
    let engine = current::engine();
    let message = engine.with_site(message, "at", poll_state::with(|poll| poll.waits.site()));
    engine.fault(poll_state::try_running_task(), ReportKind::Failed, message);
    Poll::Pending
}

/// A replay counts as halted throughout, and the journal says where the script really was.
fn is_held_here() -> bool {
    #[cfg(feature = "save")]
    if let Some(recorder) = crate::director::journal::recorder::Recorder::if_on() {
        if crate::director::journal::is_replaying() {
            return recorder.replay_halt();
        }
        recorder.record_halt();
    }
    true
}
