//! The tasks that are due: now, at the frame end, or in the next tick.
//!
//! A task that waits for a deadline or a waker is in none of these lists, and so costs nothing. A
//! task that ends is not taken out of them: its id finds nothing when it comes up.

use std::collections::VecDeque;

use crate::director::ids::TaskId;

/// The room that a queue keeps when it is shrunk.
pub(super) const KEPT_CAPACITY: usize = 1024;

#[derive(Default)]
pub(super) struct RunQueue {
    /// To be polled in this instant, first in first out.
    ready: VecDeque<TaskId>,
    /// To be polled at the next frame end.
    frame_waiters: Vec<TaskId>,
    /// The last frame's list, emptied. Reusing it keeps a steady frame from allocating.
    spare_frame_waiters: Vec<TaskId>,
    /// To be woken at the next tick's start, because they would keep this tick from ending.
    postponed: Vec<TaskId>,
    /// To be polled at the next tick's start, before any other.
    first_in_next_tick: Option<TaskId>,
    /// How many ticks have begun.
    tick: u64,
    /// The most tasks that there had been at once when the queue was last shrunk.
    shrunk_at_peak: usize,
}

impl RunQueue {
    pub fn is_empty(&self) -> bool {
        self.ready.is_empty()
            && self.frame_waiters.is_empty()
            && self.postponed.is_empty()
            && self.first_in_next_tick.is_none()
    }

    /// Counts a tick, and returns its number.
    pub fn begin_tick(&mut self) -> u64 {
        self.tick += 1;
        self.tick
    }

    #[inline]
    pub fn has_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    #[inline]
    pub fn push(&mut self, task: TaskId) {
        self.ready.push_back(task);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<TaskId> {
        self.ready.pop_front()
    }

    #[inline]
    pub fn push_frame_waiter(&mut self, task: TaskId) {
        self.frame_waiters.push(task);
    }

    /// Takes this frame's waiters. Those that ask for a frame from now on get the next one.
    pub fn take_frame_waiters(&mut self) -> Vec<TaskId> {
        let empty = std::mem::take(&mut self.spare_frame_waiters);
        std::mem::replace(&mut self.frame_waiters, empty)
    }

    pub fn recycle_frame_waiters(&mut self, mut list: Vec<TaskId>) {
        list.clear();
        self.spare_frame_waiters = list;
    }

    #[cfg(feature = "stage")]
    pub fn set_first_in_next_tick(&mut self, task: TaskId) {
        self.first_in_next_tick = Some(task);
    }

    pub fn take_first_in_next_tick(&mut self) -> Option<TaskId> {
        self.first_in_next_tick.take()
    }

    pub fn push_first(&mut self, task: TaskId) {
        self.ready.push_front(task);
    }

    pub fn postpone(&mut self, task: TaskId) {
        self.postponed.push(task);
    }

    pub fn has_postponed(&self) -> bool {
        !self.postponed.is_empty()
    }

    pub fn take_postponed(&mut self) -> Vec<TaskId> {
        std::mem::take(&mut self.postponed)
    }

    /// Gives back the room that a crowd of new tasks took, each time their number has doubled.
    /// Returns whether it did.
    ///
    /// Memory: without this, an attached script that sleeps would take 278 bytes, and not 216.
    pub fn shrink_after_crowd(&mut self, peak_tasks: usize) -> bool {
        let has_doubled = peak_tasks > 2 * self.shrunk_at_peak + KEPT_CAPACITY;
        if has_doubled {
            self.shrunk_at_peak = peak_tasks;
            self.ready.shrink_to(KEPT_CAPACITY);
        }
        has_doubled
    }
}

/// The run queue as data. `T` names a task.
#[cfg(feature = "save")]
#[derive(serde::Serialize, serde::Deserialize)]
pub(super) struct QueueOrder<T> {
    pub tick: u64,
    pub ready: Vec<T>,
    frame_waiters: Vec<T>,
    postponed: Vec<T>,
    first_in_next_tick: Option<T>,
}

#[cfg(feature = "save")]
impl<T: Copy> QueueOrder<T> {
    pub fn filter_map<U>(&self, convert: impl Fn(T) -> Option<U>) -> QueueOrder<U> {
        let list = |tasks: &[T]| tasks.iter().copied().filter_map(&convert).collect();
        QueueOrder {
            tick: self.tick,
            ready: list(&self.ready),
            frame_waiters: list(&self.frame_waiters),
            postponed: list(&self.postponed),
            first_in_next_tick: self.first_in_next_tick.and_then(&convert),
        }
    }
}

#[cfg(feature = "save")]
impl RunQueue {
    pub fn order(&self) -> QueueOrder<TaskId> {
        QueueOrder {
            tick: self.tick,
            ready: self.ready.iter().copied().collect(),
            frame_waiters: self.frame_waiters.clone(),
            postponed: self.postponed.clone(),
            first_in_next_tick: self.first_in_next_tick,
        }
    }

    pub fn from_order(order: QueueOrder<TaskId>) -> Self {
        let QueueOrder { tick, ready, frame_waiters, postponed, first_in_next_tick } = order;
        let tick = tick.min(u64::MAX / 4);
        Self {
            tick,
            ready: ready.into(),
            frame_waiters,
            postponed,
            first_in_next_tick,
            ..Self::default()
        }
    }
}
