//! What a script's handles and wakers share with its director.

use std::error::Error;
use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::sync::{Arc, Mutex};
use std::task::{Wake, Waker};

use super::context;
use super::link::{Command, Link, ScriptChange};
use super::slots::ScriptId;
use super::wait_list::{WaitList, lock};

/// Why a script gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stopped {
    /// It was cancelled, or its parent, its entity or its director went away.
    Cancelled,
    /// It had a fault, which [`Director::reports`](crate::Director::reports) describes.
    Faulted,
    /// [`Director::run`](crate::Director::run) gave up on it at the
    /// [limit](crate::Settings::skip_limit).
    TimedOut,
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Cancelled => "the script was cancelled",
            Self::Faulted => "the script had a fault",
            Self::TimedOut => "the script ran out of time",
        })
    }
}

impl Error for Stopped {}

/// With the script that it is in.
pub(super) type Waiter = (Waker, Option<ScriptId>);

pub(super) type Ending = Result<(), Stopped>;

const RUNNING: u8 = 0;
const DONE: u8 = 1;
const CANCELLED: u8 = 2;
const FAULTED: u8 = 3;
const TIMED_OUT: u8 = 4;

/// A slot reuses its status only when nothing else refers to it, so a stale handle or waker can
/// never reach a newer script.
pub(super) struct Status {
    pub link: Arc<Link>,
    pub slot: u32,
    state: AtomicU8,
    /// A wake is in the inbox already.
    pub wake_posted: AtomicBool,
    pub waiters: Mutex<Option<Box<WaitList<Waiter>>>>,
}

impl Status {
    pub fn new(link: &Arc<Link>, slot: u32) -> Arc<Self> {
        Arc::new(Self {
            link: Arc::clone(link),
            slot,
            state: AtomicU8::new(RUNNING),
            wake_posted: AtomicBool::new(false),
            waiters: Mutex::new(None),
        })
    }

    pub fn restart(&self) {
        self.state.store(RUNNING, Ordering::Release);
    }

    pub fn ending(&self) -> Option<Ending> {
        match self.state.load(Ordering::Acquire) {
            RUNNING => None,
            DONE => Some(Ok(())),
            CANCELLED => Some(Err(Stopped::Cancelled)),
            FAULTED => Some(Err(Stopped::Faulted)),
            _ => Some(Err(Stopped::TimedOut)),
        }
    }

    pub fn is_running(&self) -> bool {
        self.ending().is_none()
    }

    /// Records how the script ended, unless it has ended already. Returns whether it did.
    pub fn end(&self, ending: Ending) -> bool {
        let state = match ending {
            Ok(()) => DONE,
            Err(Stopped::Cancelled) => CANCELLED,
            Err(Stopped::Faulted) => FAULTED,
            Err(Stopped::TimedOut) => TIMED_OUT,
        };
        let swap = self.state.compare_exchange(RUNNING, state, Ordering::AcqRel, Ordering::Acquire);
        swap.is_ok()
    }

    pub fn stop(self: &Arc<Self>, reason: Stopped) {
        if self.end(Err(reason)) {
            self.link.send(Command::Script(Arc::clone(self), ScriptChange::Cancel));
        }
    }

    pub fn change(self: &Arc<Self>, change: ScriptChange) {
        if self.is_running() {
            self.link.send(Command::Script(Arc::clone(self), change));
        }
    }

    pub fn wake_waiters(&self) {
        let waiters = lock(&self.waiters).take();
        if let Some(mut waiters) = waiters {
            waiters.iter_mut().for_each(|(waker, _)| waker.wake_by_ref());
        }
    }
}

impl Wake for Status {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        if let Some(engine) = context::find(&self.link) {
            let script = engine.slots.borrow().find(self);
            if let Some(script) = script {
                engine.wake(script);
            }
        } else if self.is_running() && !self.wake_posted.swap(true, Ordering::AcqRel) {
            self.link.post(Command::Script(Arc::clone(self), ScriptChange::Wake));
        }
    }
}
