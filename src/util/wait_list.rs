//! Waiters in the order they came, any of which can leave cheaply.

use std::task::Waker;

/// Stores the waker of the latest poll. A future may move between tasks, so an old one may be
/// wrong.
pub(crate) fn update_waker(stored: &mut Option<Waker>, waker: &Waker) {
    match stored {
        Some(stored) => stored.clone_from(waker),
        None => *stored = Some(waker.clone()),
    }
}

#[derive(Debug)]
pub(crate) struct WaitList<W> {
    /// Sorted by key. A waiter that leaves makes a gap, until half of the list is gaps.
    entries: Vec<(u64, Option<W>)>,
    gaps: usize,
    last_key: u64,
}

impl<W> Default for WaitList<W> {
    fn default() -> Self {
        Self { entries: Vec::new(), gaps: 0, last_key: 0 }
    }
}

impl<W> WaitList<W> {
    /// Adds a waiter, and returns its key. A list never uses a key twice.
    pub fn push(&mut self, waiter: W) -> u64 {
        self.last_key += 1;
        // What a load has left under its spare keys would be out of order.
        #[cfg(feature = "save")]
        while self
            .entries
            .pop_if(|(key, waiter)| *key >= Self::SPARE_KEYS && waiter.is_none())
            .is_some()
        {
            self.gaps -= 1;
        }
        self.entries.push((self.last_key, Some(waiter)));
        self.last_key
    }

    /// Keys from here up are never given out, so a load can use them for waiters that will not stay.
    #[cfg(feature = "save")]
    pub const SPARE_KEYS: u64 = 1 << 62;

    /// Puts a waiter back in the place that it had in a saved list, and returns its key.
    #[cfg(feature = "save")]
    pub fn restore(&mut self, key: u64, waiter: W) -> u64 {
        let index = self.entries.partition_point(|(other, _)| *other < key);
        if self.entries.get(index).is_some_and(|(other, _)| *other == key) {
            return self.push(waiter);
        }
        self.entries.insert(index, (key, Some(waiter)));
        if key < Self::SPARE_KEYS {
            self.last_key = self.last_key.max(key);
        }
        key
    }

    pub fn is_empty(&self) -> bool {
        self.entries.len() == self.gaps
    }

    fn entry(&mut self, key: u64) -> Option<&mut Option<W>> {
        let index = self.entries.binary_search_by_key(&key, |(key, _)| *key).ok()?;
        Some(&mut self.entries[index].1)
    }

    pub fn get_mut(&mut self, key: u64) -> Option<&mut W> {
        self.entry(key)?.as_mut()
    }

    pub fn remove(&mut self, key: u64) -> Option<W> {
        let waiter = self.entry(key)?.take()?;
        self.gaps += 1;
        if self.gaps * 2 > self.entries.len() {
            self.entries.retain(|(_, waiter)| waiter.is_some());
            self.gaps = 0;
        }
        Some(waiter)
    }

    /// Empties the list, and returns the waiters in order.
    pub fn take_all(&mut self) -> impl Iterator<Item = W> + use<W> {
        self.gaps = 0;
        std::mem::take(&mut self.entries).into_iter().filter_map(|(_, waiter)| waiter)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut W> {
        self.entries.iter_mut().filter_map(|(_, waiter)| waiter.as_mut())
    }
}
