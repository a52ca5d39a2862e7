//! What a script's handles share with its director.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::task::Waker;

use super::link::{Command, Link, ScriptChange};
use super::slots::ScriptId;
use super::wait_list::lock;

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

/// Those who await a director's scripts, each with the script that it is in.
#[derive(Default)]
pub(super) struct Waiters {
    /// By the awaited script's slot, and then in the order they came.
    all: BTreeMap<(u32, u64), (Waker, Option<ScriptId>)>,
    last_key: u64,
}

impl Waiters {
    /// Adds or refreshes a waiter.
    pub fn keep(
        &mut self,
        slot: u32,
        key: &mut Option<u64>,
        waker: &Waker,
        from: Option<ScriptId>,
    ) {
        self.last_key += 1;
        self.all.insert((slot, *key.get_or_insert(self.last_key)), (waker.clone(), from));
    }

    pub fn remove(&mut self, slot: u32, key: u64) -> Option<Waker> {
        self.all.remove(&(slot, key)).map(|(waker, _)| waker)
    }

    pub fn of(&self, slot: u32) -> impl Iterator<Item = (u64, Option<ScriptId>)> {
        self.all.range((slot, 0)..=(slot, u64::MAX)).map(|((_, key), (_, from))| (*key, *from))
    }

    fn pop(&mut self, slot: u32) -> Option<Waker> {
        let (key, _) = self.of(slot).next()?;
        self.remove(slot, key)
    }
}

pub(super) type Ending = Result<(), Stopped>;

const RUNNING: u8 = 0;
const DONE: u8 = 1;
const CANCELLED: u8 = 2;
const FAULTED: u8 = 3;
const TIMED_OUT: u8 = 4;

/// A slot reuses its status only when nothing else refers to it, so a stale handle can
/// never reach a newer script.
pub(super) struct Status {
    pub link: Arc<Link>,
    pub slot: u32,
    state: AtomicU8,
}

impl Status {
    pub fn new(link: &Arc<Link>, slot: u32) -> Arc<Self> {
        Arc::new(Self { link: Arc::clone(link), slot, state: AtomicU8::new(RUNNING) })
    }

    #[inline]
    pub fn restart(&self) {
        self.state.store(RUNNING, Ordering::Release);
    }

    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        match self.state.load(Ordering::Acquire) {
            RUNNING => None,
            DONE => Some(Ok(())),
            CANCELLED => Some(Err(Stopped::Cancelled)),
            FAULTED => Some(Err(Stopped::Faulted)),
            _ => Some(Err(Stopped::TimedOut)),
        }
    }

    #[inline]
    pub fn is_running(&self) -> bool {
        self.ending().is_none()
    }

    /// Records how the script ended, unless it has ended already. Returns whether it did.
    #[inline]
    pub fn end(self: &Arc<Self>, ending: Ending) -> bool {
        let state = match ending {
            Ok(()) => DONE,
            Err(Stopped::Cancelled) => CANCELLED,
            Err(Stopped::Faulted) => FAULTED,
            Err(Stopped::TimedOut) => TIMED_OUT,
        };
        // With no handle there is nobody to race.
        if Arc::strong_count(self) == 1 {
            std::sync::atomic::fence(Ordering::Acquire);
            let running = self.is_running();
            if running {
                self.state.store(state, Ordering::Release);
            }
            return running;
        }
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
        let next = || lock(&self.link.waiters).pop(self.slot);
        std::iter::from_fn(next).for_each(Waker::wake);
    }
}
