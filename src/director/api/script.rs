//! The handle to a running script.

use std::borrow::Cow;
use std::fmt;
use std::panic::Location;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, ready};

use futures_core::FusedFuture;

use super::clock::Clock;
use crate::director::diagnostics::WaitKind;
use crate::director::executor::{Engine, ResultSlot, current, poll_state};
use crate::director::journal::{self, effect, recorded};
#[cfg(feature = "save")]
use crate::director::journal::{handles, recorder::Recorder};
use crate::director::leaf::{self, WaitRecordGuard, fail};
use crate::director::parts::{Command, Owner, Status, Stopped, TaskChange, Waiter};
use crate::director::time::NEVER;
use crate::util::{CallSite, lock, unit};

/// A handle to a script. Awaiting it gives the script's result, or why there is none.
///
/// Dropping the handle does nothing to the script. It is `Send` and `Sync` if `T` is `Send`, so a
/// component can hold one. Called from a script, its methods take effect at once; called from the
/// host or another thread, at the start of the next tick, before any time passes.
///
/// ```text
///            pause                  returns                 Ok(value)
///  paused <--------> running ---+-- cancel, despawn, -----> Err(Cancelled)
///            resume             |   its parent ends
///                               +-- a fault --------------> Err(Faulted)
/// ```
///
/// ```
/// use downstage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let script = director.spawn(async { wait(1.0).await; 7 }).named("seven");
/// director.tick(&mut world, 0.5);
/// assert!(script.is_running());
/// director.tick(&mut world, 0.5);
/// assert_eq!(script.take_result(), Some(Ok(7)));
/// ```
pub struct Script<T = ()> {
    pub(in crate::director) status: Arc<Status>,
    result: ResultSlot<T>,
    site: CallSite,
    taken: AtomicBool,
    awaited: bool,
    /// This handle's key among the script's waiters.
    waiting: Option<u64>,
    record: WaitRecordGuard,
}

impl<T> Script<T> {
    pub(super) fn spawn<F>(engine: &Engine, script: F, owner: Owner, site: CallSite) -> Self
    where
        F: IntoFuture<Output = T> + 'static,
    {
        let (status, result) = engine.spawn(script, owner, site);
        Self::new(status, result, site)
    }

    pub(crate) fn change(&self, change: TaskChange) {
        effect(|| {
            if self.is_running() {
                current::send(
                    self.status.remote(),
                    Command::Task(Arc::clone(&self.status), change),
                );
            }
        });
    }

    pub(super) fn new(status: Arc<Status>, result: ResultSlot<T>, site: CallSite) -> Self {
        Self {
            status,
            result,
            site,
            taken: AtomicBool::new(false),
            awaited: false,
            waiting: None,
            record: WaitRecordGuard::default(),
        }
    }

    #[inline]
    fn stop_waiting(&mut self) {
        if let Some(key) = self.waiting.take() {
            self.status.remove_waiter(key);
        }
    }

    /// Ends the script and its branches. It is never resumed, and its tweens stay where they are.
    ///
    /// Its branches and then its own guards are dropped before any other script runs. A script
    /// that cancels itself goes on to its next Downstage await.
    pub fn cancel(&self) {
        effect(|| current::send_stop(&self.status, Stopped::Cancelled));
    }

    /// Holds the script and its branches. They keep their remaining time and their wakes.
    pub fn pause(&self) {
        self.change(TaskChange::SetPaused(true));
    }

    /// Undoes [`pause`](Self::pause), however often that was called.
    pub fn resume(&self) {
        self.change(TaskChange::SetPaused(false));
    }

    /// Whether the script has yet to end. A paused script is running.
    pub fn is_running(&self) -> bool {
        recorded("is_running", || self.status.is_running())
    }

    /// Another handle to the same script, which can be cloned but does not get the value.
    #[track_caller]
    pub fn handle(&self) -> Script {
        Script::new(Arc::clone(&self.status), None, Location::caller())
    }

    /// Gives the script the name that reports use, in place of its function's.
    pub fn named(self, name: impl Into<Cow<'static, str>>) -> Self {
        self.change(TaskChange::Rename(name.into()));
        self
    }

    /// Moves the script to another clock of its director. It keeps its remaining time. Branches
    /// that it has already started stay where they are.
    pub fn on_clock(self, clock: &Clock) -> Self {
        self.change(TaskChange::MoveTo(Arc::clone(&clock.shared)));
        self
    }

    /// Has saves leave this script out, with the unnamed scripts that it starts. It is for menus and
    /// the like. After a load it is gone, and its handles say that it was cancelled.
    ///
    /// ```
    /// use downstage::{prelude::*, save::Saves};
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// director.allow_saving(Saves::new("inn", 1));
    /// director.spawn(wait(9.0)).unsaved();
    /// director.tick(&mut world, 1.0);
    /// assert!(director.save(&mut world).is_ok());
    /// ```
    #[cfg(feature = "save")]
    pub fn unsaved(self) -> Self {
        self.change(TaskChange::LeaveOut);
        self
    }

    /// Counts a pause guard that a load has found. Returns whether the script is there.
    #[cfg(feature = "save")]
    pub(crate) fn restore_hold(&self) -> bool {
        current::engine().restore_hold(&self.status).is_some()
    }

    /// Whether a load has kept the script.
    #[cfg(feature = "save")]
    pub(crate) fn has_task(&self) -> bool {
        current::engine().tasks.borrow().find(&self.status).is_some()
    }

    /// Tells this script from others that its awaiter waits for.
    fn journal_key(&self) -> u64 {
        #[cfg(feature = "save")]
        if let Some(recorder) = Recorder::if_on() {
            if self.waiting.is_none() {
                recorder.mark();
            }
            // The keys of other waits count up from zero.
            return !recorder.handles.borrow_mut().id_of(&self.status);
        }
        0
    }

    fn poll_ending(&mut self, is_replay: bool, cx: &Context<'_>) -> Poll<Result<(), Stopped>> {
        let waiter = Waiter { waker: cx.waker().clone(), task: poll_state::try_running_task() };
        if is_replay {
            #[cfg(feature = "save")]
            self.status.add_waiter(&mut self.waiting, waiter);
        } else if let Poll::Ready(ending) = self.status.poll_ending(&mut self.waiting, waiter) {
            return Poll::Ready(ending);
        }
        self.record.record(WaitKind::Script, NEVER, cx);
        Poll::Pending
    }
}

impl<T: 'static> Script<T> {
    /// The script's result, once: `None` while it runs, and after this handle has given it.
    pub fn take_result(&self) -> Option<Result<T, Stopped>> {
        let ending = recorded("take_result", || self.status.ending())?;
        if self.taken.swap(true, Ordering::AcqRel) {
            return None;
        }
        ending.map(|()| self.value()).transpose()
    }

    fn value(&self) -> Option<T> {
        match &self.result {
            Some(result) => lock(result).take(),
            None => unit(),
        }
    }
}

impl<T: 'static> Future for Script<T> {
    type Output = Result<T, Stopped>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = &mut *self;
        ready!(leaf::enter(this.site, cx));
        if this.waiting.is_none() {
            ready!(leaf::charge_wait());
        }
        let key = this.journal_key();
        let ending = ready!(journal::answer(key, cx, |is_replay| this.poll_ending(is_replay, cx)));
        leaf::mark_progress();
        this.record.clear();
        this.awaited = true;
        this.stop_waiting();
        *this.taken.get_mut() = true;
        match ending.map(|()| this.value()).transpose() {
            Some(result) => Poll::Ready(result),
            None => fail("awaited a script whose result was already taken; await its `handle()`"),
        }
    }
}

impl<T: 'static> FusedFuture for Script<T> {
    fn is_terminated(&self) -> bool {
        self.awaited
    }
}

impl Clone for Script {
    #[track_caller]
    fn clone(&self) -> Self {
        self.handle()
    }
}

impl<T> Drop for Script<T> {
    fn drop(&mut self) {
        self.stop_waiting();
    }
}

impl<T> fmt::Debug for Script<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Script").field("running", &self.status.is_running()).finish_non_exhaustive()
    }
}

/// Works only as part of a save.
#[cfg(feature = "save")]
impl<T> serde::Serialize for Script<T> {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        handles::serialize(&self.status, to)
    }
}

/// Works only as part of a load. A script's result is not saved, so this is a plain handle.
#[cfg(feature = "save")]
impl<'de> serde::Deserialize<'de> for Script {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Self::new(handles::deserialize(from)?, None, Location::caller()))
    }
}
