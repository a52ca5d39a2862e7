//! Watching other scripts' pauses, so that a paused script need not block those that run.

use std::fmt;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use crate::director::api::stopwatch::shared_task_time;
use crate::director::executor::{Engine, current};
use crate::director::journal::{Journaled, Resumable, recorded};
use crate::director::time::SharedTaskTime;

/// Tells anyone whether one script is paused: by its handle, its parent, a hold or its clock.
#[derive(Clone)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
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
        recorded("pause_watch", || Self(shared_task_time()))
    }

    /// For something that was dropped before a save.
    #[cfg(all(feature = "save", feature = "stage"))]
    pub fn of_nobody() -> Result<Self, String> {
        let time = crate::director::journal::handles::Shared::decode(None)?;
        Ok(Self(SharedTaskTime(std::sync::Arc::new(time))))
    }

    pub fn is_paused(&self) -> bool {
        recorded("is_paused", || self.0.is_paused())
    }

    /// How often the script has been paused and has resumed.
    pub fn resumes(&self) -> u32 {
        recorded("resumes", || self.0.resumes())
    }
}

/// Resumes in the instant in which any script is next paused or resumed, counting from this call.
#[track_caller]
pub(crate) fn pauses_changed() -> PausesChanged {
    let engine = current::engine();
    let start = |engine: Rc<Engine>| {
        let key = engine.pause_waiters.borrow_mut().push(None);
        PauseWaiter { engine, key }
    };
    // No entry has the key 0.
    #[cfg(feature = "save")]
    let resume =
        |engine, is_over| Ok(if is_over { PauseWaiter { engine, key: 0 } } else { start(engine) });
    PausesChanged(Journaled::start(
        "pauses_changed",
        0,
        engine,
        |engine| Poll::Ready(start(engine)),
        #[cfg(feature = "save")]
        resume,
    ))
}

/// It is pending from the start in a replay that does not fit.
#[must_use = "futures do nothing unless awaited"]
pub(crate) struct PausesChanged(Poll<Journaled<PauseWaiter>>);

impl Future for PausesChanged {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        match &mut self.0 {
            Poll::Ready(waiter) => waiter.poll(cx),
            Poll::Pending => Poll::Pending,
        }
    }
}

struct PauseWaiter {
    engine: Rc<Engine>,
    /// Its entry among the engine's waiters, which a change takes away.
    key: u64,
}

impl Resumable for PauseWaiter {
    type Output = ();
    #[cfg(feature = "save")]
    type Progress = bool;

    fn poll(&mut self, cx: &Context<'_>) -> Poll<()> {
        match self.engine.pause_waiters.borrow_mut().get_mut(self.key) {
            Some(waker) => {
                *waker = Some(cx.waker().clone());
                Poll::Pending
            }
            None => Poll::Ready(()),
        }
    }

    #[cfg(feature = "save")]
    fn progress(&self) -> Result<bool, String> {
        Ok(self.engine.pause_waiters.borrow_mut().get_mut(self.key).is_none())
    }

    #[cfg(feature = "save")]
    fn register(&mut self, cx: &Context<'_>) {
        if self.poll(cx).is_ready() {
            cx.waker().wake_by_ref();
        }
    }
}

impl Drop for PauseWaiter {
    fn drop(&mut self) {
        self.engine.pause_waiters.borrow_mut().remove(self.key);
    }
}
