//! A queue of deadlines.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use super::roster::{Pruning, room};
use super::time::{NEVER, Time};

/// When a wait ends, and its turn among those that end then.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Due {
    pub at: Time,
    pub order: u64,
}

impl Ord for Due {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Due {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Due {
    pub const NEVER: Self = Self { at: NEVER, order: u64::MAX };
    /// Set in `order` for a timeout, which fires last in its instant.
    pub const LATE: u64 = 1 << 63;

    /// One number compares with no branch.
    #[inline]
    fn key(self) -> u128 {
        u128::from(self.at) << 64 | u128::from(self.order)
    }

    #[inline]
    pub fn is_late(self) -> bool {
        self.order & Self::LATE != 0
    }
}

/// A timer is disarmed by changing its owner's token, and is dropped when it next comes up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Timer {
    pub due: Due,
    pub owner: u32,
    pub token: u32,
}

impl Ord for Timer {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.due.cmp(&other.due)
    }
}

impl PartialOrd for Timer {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[derive(Debug, Default)]
pub(super) struct Timers {
    heap: BinaryHeap<Reverse<Timer>>,
    pruning: Pruning,
}

impl Timers {
    #[inline]
    pub fn len(&self) -> usize {
        self.heap.len()
    }

    #[inline]
    pub fn push(&mut self, timer: Timer, is_armed: impl Fn(&Timer) -> bool) {
        if self.pruning.is_due(self.heap.len()) {
            self.heap.retain(|Reverse(timer)| is_armed(timer));
            self.pruning.done(self.heap.len());
        }
        self.heap.reserve_exact(room(self.heap.len(), self.heap.capacity()));
        self.heap.push(Reverse(timer));
    }

    /// The earliest timer, armed or not.
    #[inline]
    pub fn first(&self) -> Option<Timer> {
        self.heap.peek().map(|Reverse(timer)| *timer)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Timer> {
        self.heap.pop().map(|Reverse(timer)| timer)
    }

    /// The earliest timer that is armed.
    #[inline]
    pub fn first_armed(&mut self, is_armed: impl Fn(&Timer) -> bool) -> Option<Timer> {
        while !is_armed(&self.first()?) {
            self.pop();
        }
        self.first()
    }
}
