//! What a script's handles share with its director.

use std::error::Error;
use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::task::Poll;

use super::remote::{Remote, Waiter};
use crate::director::ids::TaskId;
use crate::util::WaitList;

/// Why a script gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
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

/// How a script ended. The value, if it has one, is in its handle.
type Ending = Result<(), Stopped>;

const RUNNING: u8 = 0;
const DONE: u8 = 1;
const CANCELLED: u8 = 2;
const FAULTED: u8 = 3;
const TIMED_OUT: u8 = 4;

/// Any thread may end it, and the first ending stands.
pub(crate) struct Status {
    remote: Arc<Remote>,
    /// The task's index in its director's table.
    index: u32,
    state: AtomicU8,
}

impl Status {
    pub fn new(remote: &Arc<Remote>, index: u32) -> Arc<Self> {
        Arc::new(Self { remote: Arc::clone(remote), index, state: AtomicU8::new(RUNNING) })
    }

    /// For a script that was never started.
    pub fn refused(remote: &Arc<Remote>, reason: Stopped) -> Arc<Self> {
        let status = Self::new(remote, u32::MAX);
        status.end(Err(reason));
        status
    }

    /// Readies an ended task's status for the next task at its index. It is reused only if nothing
    /// else refers to it, so a stale handle can never reach a newer script.
    #[inline]
    pub fn renew(status: &mut Arc<Self>) {
        match Arc::get_mut(status) {
            Some(unshared) => *unshared.state.get_mut() = RUNNING,
            None => *status = Self::new(&status.remote, status.index),
        }
    }

    #[inline]
    pub fn remote(&self) -> &Arc<Remote> {
        &self.remote
    }

    #[inline]
    pub fn index(&self) -> u32 {
        self.index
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

    #[inline]
    pub fn is_running(&self) -> bool {
        self.state.load(Ordering::Acquire) == RUNNING
    }

    /// Records how the script ended, unless it has ended already. Returns whether it did.
    #[inline]
    pub fn end(&self, ending: Ending) -> bool {
        let state = match ending {
            Ok(()) => DONE,
            Err(Stopped::Cancelled) => CANCELLED,
            Err(Stopped::Faulted) => FAULTED,
            Err(Stopped::TimedOut) => TIMED_OUT,
        };
        self.is_running()
            && self
                .state
                .compare_exchange(RUNNING, state, Ordering::AcqRel, Ordering::Acquire)
                .is_ok()
    }

    fn address(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    /// Gives the ending, or else has `waiter` woken when there is one. `key` is the caller's place
    /// among the waiters, from its last poll.
    pub fn poll_ending(&self, key: &mut Option<u64>, waiter: Waiter) -> Poll<Ending> {
        // The lock is taken before the test, so that an ending on another thread cannot slip by.
        let mut waiters = self.remote.waiters();
        if let Some(ending) = self.ending() {
            return Poll::Ready(ending);
        }
        store_waiter(waiters.entry(self.address()).or_default(), key, waiter);
        Poll::Pending
    }

    pub fn remove_waiter(&self, key: u64) -> Option<Waiter> {
        let mut waiters = self.remote.waiters();
        let list = waiters.get_mut(&self.address())?;
        let waiter = list.remove(key);
        if list.is_empty() {
            waiters.remove(&self.address());
        }
        waiter
    }

    /// Every waiter holds a handle, so without one there is no need to look for waiters.
    #[inline]
    pub fn has_handles(self: &Arc<Self>) -> bool {
        Arc::strong_count(self) > 1
    }

    pub fn take_waiters(&self) -> Option<WaitList<Waiter>> {
        self.remote.waiters().remove(&self.address())
    }

    /// The tasks that await this one.
    pub fn waiting_tasks(&self) -> Vec<TaskId> {
        let mut waiters = self.remote.waiters();
        let list = waiters.get_mut(&self.address()).into_iter().flat_map(WaitList::iter_mut);
        list.filter_map(|waiter| waiter.task).collect()
    }
}

fn store_waiter(list: &mut WaitList<Waiter>, key: &mut Option<u64>, waiter: Waiter) {
    match key.and_then(|key| list.get_mut(key)) {
        Some(old) => *old = waiter,
        None => *key = Some(list.push(waiter)),
    }
}

#[cfg(feature = "save")]
impl Status {
    /// For a script that a load has no task for.
    pub fn without_task(remote: &Arc<Remote>) -> Self {
        Self { remote: Arc::clone(remote), index: u32::MAX, state: AtomicU8::new(RUNNING) }
    }

    /// Adds a waiter even if the script has ended. A replay waits for scripts that ended later.
    pub fn add_waiter(&self, key: &mut Option<u64>, waiter: Waiter) {
        store_waiter(self.remote.waiters().entry(self.address()).or_default(), key, waiter);
    }
}
