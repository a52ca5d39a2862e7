//! Watching other scripts' pauses, so that a paused script need not block those that run.

use std::fmt;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use crate::director::api::stopwatch::shared_task_time;
use crate::director::executor::{Engine, current};
use crate::director::time::SharedTaskTime;

/// Tells anyone whether one script is paused: by its handle, its parent, a hold or its clock.
#[derive(Clone)]
pub(crate) struct PauseWatch(SharedTaskTime);

impl fmt::Debug for PauseWatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PauseWatch").field("is_paused", &self.is_paused()).finish()
    }
}

impl PauseWatch {
    /// Watches the running script.
    #[track_caller]
    pub fn current() -> Self {
        Self(shared_task_time())
    }

    pub fn is_paused(&self) -> bool {
        self.0.is_paused()
    }

    /// How often the script has been paused and has resumed.
    pub fn resumes(&self) -> u32 {
        self.0.resumes()
    }
}

/// Resumes in the instant in which any script is next paused or resumed, counting from this call.
#[track_caller]
pub(crate) fn pauses_changed() -> PausesChanged {
    let engine = current::engine();
    let key = engine.pause_waiters.borrow_mut().push(None);
    PausesChanged { engine, key }
}

#[must_use = "futures do nothing unless awaited"]
pub(crate) struct PausesChanged {
    engine: Rc<Engine>,
    /// Its entry among the engine's waiters, which a change takes away.
    key: u64,
}

impl Future for PausesChanged {
    type Output = ();

    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        match self.engine.pause_waiters.borrow_mut().get_mut(self.key) {
            Some(waker) => {
                *waker = Some(cx.waker().clone());
                Poll::Pending
            }
            None => Poll::Ready(()),
        }
    }
}

impl Drop for PausesChanged {
    fn drop(&mut self) {
        self.engine.pause_waiters.borrow_mut().remove(self.key);
    }
}
