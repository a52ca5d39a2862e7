//! A list whose items die without telling it.

use std::ops::{Deref, DerefMut};

/// Decides when a collection drops its dead items: each time it has doubled. That keeps it within
/// twice its live size, at a constant cost for each insertion.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pruning {
    /// The length after the last pruning.
    live: usize,
}

impl Pruning {
    #[inline]
    pub fn is_due(&self, len: usize) -> bool {
        len >= 2 * self.live + 8
    }

    pub fn done(&mut self, len: usize) {
        self.live = len;
    }
}

/// A `Vec` that drops its dead items from time to time. Readers must skip those that remain.
#[derive(Clone, Debug)]
pub(crate) struct PrunedVec<T> {
    items: Vec<T>,
    pruning: Pruning,
}

impl<T> PrunedVec<T> {
    pub fn push(&mut self, item: T, is_live: impl FnMut(&T) -> bool) {
        if self.pruning.is_due(self.items.len()) {
            self.prune(is_live);
        }
        self.items.push(item);
    }

    pub fn prune(&mut self, is_live: impl FnMut(&T) -> bool) {
        self.items.retain(is_live);
        self.pruning.done(self.items.len());
    }
}

impl<T> Default for PrunedVec<T> {
    fn default() -> Self {
        Self { items: Vec::new(), pruning: Pruning::default() }
    }
}

impl<T> Deref for PrunedVec<T> {
    type Target = Vec<T>;

    fn deref(&self) -> &Vec<T> {
        &self.items
    }
}

impl<T> DerefMut for PrunedVec<T> {
    fn deref_mut(&mut self) -> &mut Vec<T> {
        &mut self.items
    }
}
