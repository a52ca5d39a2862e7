//! The copy of a clock that its handles read, from any thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, OnceLock};

use super::clock_rate::ClockRate;
use super::unit::Time;
use crate::director::ids::ClockId;
use crate::util::lock;

/// The director's time, for any thread to read.
#[derive(Clone, Default)]
pub(crate) struct SharedTime(Arc<AtomicU64>);

impl SharedTime {
    pub fn get(&self) -> Time {
        self.0.load(Ordering::Relaxed)
    }

    #[inline]
    pub(super) fn set(&self, now: Time) {
        self.0.store(now, Ordering::Relaxed);
    }
}

/// Only the clock tree writes to it.
pub(crate) struct ClockShared {
    director_time: SharedTime,
    id: OnceLock<ClockId>,
    rate: Mutex<ClockRate>,
    is_paused: AtomicBool,
}

impl ClockShared {
    /// A clock that stands at zero until it is added to the tree.
    pub(super) fn new(director_time: SharedTime) -> Arc<Self> {
        Arc::new(Self {
            director_time,
            id: OnceLock::new(),
            rate: Mutex::new(ClockRate::new(0, 0, 0.0)),
            is_paused: AtomicBool::new(false),
        })
    }

    /// A new clock of the same director.
    pub fn sibling(&self) -> Arc<Self> {
        Self::new(self.director_time.clone())
    }

    pub fn has_same_director(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.director_time.0, &other.director_time.0)
    }

    /// `None` until the clock has been added to the tree.
    pub fn id(&self) -> Option<ClockId> {
        self.id.get().copied()
    }

    pub fn read(&self) -> Time {
        lock(&self.rate).read(self.director_time.get())
    }

    /// Whether it is paused, by its own handle or from above.
    pub fn is_paused(&self) -> bool {
        self.is_paused.load(Ordering::Relaxed)
    }

    pub(super) fn set_id(&self, id: ClockId) {
        self.id.get_or_init(|| id);
    }

    pub(super) fn publish(&self, rate: ClockRate, is_paused: bool) {
        *lock(&self.rate) = rate;
        self.is_paused.store(is_paused, Ordering::Relaxed);
    }
}
