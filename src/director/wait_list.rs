//! Waiters in the order they came, any of which can leave cheaply.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::Waker;

/// Locks a mutex whose data stays whole even if a script panicked while it was held.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps the waker of the latest poll.
pub(crate) fn refresh(kept: &mut Option<Waker>, waker: &Waker) {
    match kept {
        Some(kept) => kept.clone_from(waker),
        None => *kept = Some(waker.clone()),
    }
}

#[derive(Debug)]
pub(crate) struct WaitList<W> {
    /// Sorted by key. A waiter that left leaves a gap until half the list is gaps.
    entries: Vec<(u64, Option<W>)>,
    gaps: usize,
    next_key: u64,
}

impl<W> Default for WaitList<W> {
    fn default() -> Self {
        Self { entries: Vec::new(), gaps: 0, next_key: 0 }
    }
}

impl<W> WaitList<W> {
    pub fn push(&mut self, waiter: W) -> u64 {
        self.next_key += 1;
        self.entries.push((self.next_key, Some(waiter)));
        self.next_key
    }

    fn entry(&mut self, key: u64) -> Option<&mut Option<W>> {
        let found = self.entries.binary_search_by_key(&key, |entry| entry.0);
        Some(&mut self.entries[found.ok()?].1)
    }

    pub fn get_mut(&mut self, key: u64) -> Option<&mut W> {
        self.entry(key)?.as_mut()
    }

    pub fn remove(&mut self, key: u64) -> Option<W> {
        let waiter = self.entry(key)?.take()?;
        self.gaps += 1;
        if self.gaps * 2 > self.entries.len() {
            self.entries.retain(|entry| entry.1.is_some());
            self.gaps = 0;
        }
        Some(waiter)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut W> {
        self.entries.iter_mut().filter_map(|entry| entry.1.as_mut())
    }
}
