//! How a script, a handle or a waker finds its director.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::engine::Engine;
use super::poll_state::{self, PollState};
#[cfg(feature = "save")]
use crate::director::journal::recorder::Activated;
use crate::director::parts::{Command, DeferredOp, Remote, Status, Stopped, TaskChange};

thread_local! {
    /// The directors that are in a tick, innermost last: one may tick inside another's script.
    static ENTERED: RefCell<Vec<Rc<Engine>>> = const { RefCell::new(Vec::new()) };
}

/// Gives `None` while the thread is ending, when no director can be in a tick.
#[inline(always)]
fn with_entered<O>(look: impl FnOnce(&[Rc<Engine>]) -> Option<O>) -> Option<O> {
    ENTERED.try_with(|engines| look(&engines.borrow())).ok().flatten()
}

#[inline]
pub(crate) fn try_engine() -> Option<Rc<Engine>> {
    with_entered(|engines| engines.last().cloned())
}

/// The director whose script is calling.
#[inline]
#[track_caller]
pub(crate) fn engine() -> Rc<Engine> {
    match try_engine() {
        Some(engine) => engine,
        None => poll_state::panic_outside_script(),
    }
}

/// The director behind a handle, if it is in a tick on this thread.
pub(super) fn find(remote: &Arc<Remote>) -> Option<Rc<Engine>> {
    with_entered(|engines| engines.iter().rfind(|it| Arc::ptr_eq(&it.remote, remote)).cloned())
}

/// Carries out a command at this instant if its director is in a tick on this thread, and otherwise
/// at its next tick's start.
pub(crate) fn send(remote: &Arc<Remote>, command: Command) {
    match find(remote) {
        Some(engine) => engine.submit(DeferredOp::Command(command)),
        None => remote.post(command),
    }
}

/// Ends a script for this reason, unless it has ended. Its handles see that at once.
pub(crate) fn send_stop(status: &Arc<Status>, reason: Stopped) {
    if status.end(Err(reason)) {
        send(status.remote(), Command::Task(Arc::clone(status), TaskChange::Cancel));
    }
}

/// Makes a director the current one until dropped.
pub(crate) struct Entered {
    outer_poll: PollState,
    /// A director that is ticked inside a saved script must not write to that script's journal.
    #[cfg(feature = "save")]
    journals: Option<Activated>,
}

impl Entered {
    pub fn new(engine: &Rc<Engine>) -> Self {
        // This fails only while the thread is ending, when no script function can work either.
        let _ = ENTERED.try_with(|engines| engines.borrow_mut().push(Rc::clone(engine)));
        let outer_poll = PollState::idle();
        poll_state::with(|poll| poll.swap(&outer_poll));
        Self {
            outer_poll,
            #[cfg(feature = "save")]
            journals: Some(Activated::new(engine.recorder().cloned())),
        }
    }
}

impl Drop for Entered {
    fn drop(&mut self) {
        let _ = ENTERED.try_with(|engines| engines.borrow_mut().pop());
        poll_state::with(|poll| poll.swap(&self.outer_poll));
        #[cfg(feature = "save")]
        drop(self.journals.take());
        // The inner director's scripts may have used handles of the outer one.
        if let Some(outer) = try_engine() {
            outer.flush();
        }
    }
}

impl Engine {
    /// Whether this is the innermost director in a tick. Only then is the poll state its own.
    #[inline]
    pub fn is_current(&self) -> bool {
        with_entered(|engines| engines.last().map(Rc::as_ptr)) == Some(self)
    }
}
