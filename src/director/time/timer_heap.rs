//! The simple timer queue: a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::deadline::{Deadline, Timer};
use crate::util::{Pruning, growth};

#[derive(Debug, Default)]
pub(crate) struct TimerHeap {
    heap: BinaryHeap<Reverse<Timer>>,
    pruning: Pruning,
}

impl TimerHeap {
    pub fn len(&self) -> usize {
        self.heap.len()
    }

    /// Adds a timer. From time to time this drops the disarmed ones, so that they cannot pile up.
    pub fn push(&mut self, timer: Timer, is_armed: impl Fn(&Timer) -> bool) {
        if self.pruning.is_due(self.heap.len()) {
            self.heap.retain(|Reverse(timer)| is_armed(timer));
            self.pruning.done(self.heap.len());
        }
        if self.heap.len() == self.heap.capacity() {
            self.heap.reserve_exact(growth(self.heap.len()));
        }
        self.heap.push(Reverse(timer));
    }

    /// The earliest timer, armed or not.
    #[inline]
    pub fn first(&self) -> Option<Timer> {
        self.heap.peek().map(|Reverse(timer)| *timer)
    }

    /// Takes the earliest timer, armed or not, unless it is later than `limit`.
    pub fn pop_up_to(&mut self, limit: Deadline) -> Option<Timer> {
        if self.first()?.deadline > limit {
            return None;
        }
        self.heap.pop().map(|Reverse(timer)| timer)
    }

    /// The earliest timer that is armed.
    #[inline]
    pub fn first_armed(&mut self, is_armed: impl Fn(&Timer) -> bool) -> Option<Timer> {
        while !is_armed(&self.first()?) {
            self.heap.pop();
        }
        self.first()
    }
}
