//! The handle to a running script.

use std::any::{Any, TypeId};
use std::borrow::Cow;
use std::fmt;
use std::panic::Location;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, ready};

use futures_core::FusedFuture;

use super::calls::fail;
use super::clock::Clock;
use super::link::ScriptChange;
use super::notes::{Memo, WaitKind};
use super::report::Place;
use super::status::{Status, Stopped};
use super::time::NEVER;
use super::turn;
use super::wait_list::lock;

/// Where a script leaves its result. A script that returns `()` needs none.
pub(super) type Mailbox<T> = Option<Arc<Mutex<Option<T>>>>;

pub(super) fn mailbox<T: 'static>() -> Mailbox<T> {
    (TypeId::of::<T>() != TypeId::of::<()>()).then(Arc::default)
}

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
    pub(super) status: Arc<Status>,
    result: Mailbox<T>,
    place: Place,
    taken: AtomicBool,
    awaited: bool,
    /// This handle's key among the script's waiters.
    waiting: Option<u64>,
    memo: Memo,
}

impl<T> Script<T> {
    pub(super) fn new(status: Arc<Status>, result: Mailbox<T>, place: Place) -> Self {
        Self {
            status,
            result,
            place,
            taken: AtomicBool::new(false),
            awaited: false,
            waiting: None,
            memo: Memo::default(),
        }
    }

    /// Ends the script and its branches. It is never resumed, and its tweens stay where they are.
    ///
    /// Its branches and then its own guards are dropped before any other script runs. A script
    /// that cancels itself goes on to its next Downstage await.
    pub fn cancel(&self) {
        self.status.stop(Stopped::Cancelled);
    }

    /// Holds the script and its branches. They keep their remaining time and their wakes.
    pub fn pause(&self) {
        self.status.change(ScriptChange::Pause(true));
    }

    /// Undoes [`pause`](Self::pause), however often that was called.
    pub fn resume(&self) {
        self.status.change(ScriptChange::Pause(false));
    }

    /// Whether the script has yet to end. A paused script is running.
    pub fn is_running(&self) -> bool {
        self.status.is_running()
    }

    /// Another handle to the same script, which can be cloned but does not get the value.
    #[track_caller]
    pub fn handle(&self) -> Script {
        Script::new(Arc::clone(&self.status), None, Location::caller())
    }

    /// Gives the script the name that reports use, in place of its function's.
    pub fn named(self, name: impl Into<Cow<'static, str>>) -> Self {
        self.status.change(ScriptChange::Rename(name.into()));
        self
    }

    /// Moves the script to another clock of its director. It keeps its remaining time. Branches
    /// that it has already started stay where they are.
    pub fn on_clock(self, clock: &Clock) -> Self {
        self.status.change(ScriptChange::MoveTo(clock.clone()));
        self
    }
}

impl<T: 'static> Script<T> {
    /// The script's result, once: `None` while it runs, and after this handle has given it.
    pub fn take_result(&self) -> Option<Result<T, Stopped>> {
        let ending = self.status.ending()?;
        if self.taken.swap(true, Ordering::AcqRel) {
            return None;
        }
        ending.map(|()| self.value()).transpose()
    }

    fn value(&self) -> Option<T> {
        match &self.result {
            Some(result) => lock(result).take(),
            None => (&mut Some(()) as &mut dyn Any).downcast_mut::<Option<T>>()?.take(),
        }
    }
}

impl<T: 'static> Future for Script<T> {
    type Output = Result<T, Stopped>;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Self::Output> {
        let this = &mut *self;
        ready!(turn::enter(this.place, cx));
        if this.waiting.is_none() {
            ready!(turn::begin());
        }
        // The lock is held over the test, so an ending on another thread cannot slip by.
        let mut waiters = lock(&this.status.link.waiters);
        let Some(ending) = this.status.ending() else {
            let from = turn::with(|turn| turn.script);
            waiters.keep(this.status.slot, &mut this.waiting, cx.waker(), from);
            this.memo.note(WaitKind::Script, NEVER, cx);
            return Poll::Pending;
        };
        drop(waiters);
        turn::end();
        this.memo.clear();
        (this.awaited, this.waiting) = (true, None);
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
        if let Some(key) = self.waiting {
            let waker = lock(&self.status.link.waiters).remove(self.status.slot, key);
            drop(waker);
        }
    }
}

impl<T> fmt::Debug for Script<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Script").field("running", &self.is_running()).finish_non_exhaustive()
    }
}
