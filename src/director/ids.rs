//! The numbers that stand for tasks and clocks.

use std::num::{NonZeroU32, NonZeroU64};

/// A task's index in the task table, and how many tasks have had that index. So the id of a task
/// that has ended never finds a newer one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TaskId(NonZeroU64);

impl TaskId {
    #[inline]
    pub fn new(index: u32, generation: NonZeroU32) -> Self {
        Self(NonZeroU64::from(generation) | (u64::from(index) << 32))
    }

    #[inline]
    pub fn index(self) -> u32 {
        (self.0.get() >> 32) as u32
    }

    #[inline]
    pub fn generation(self) -> u32 {
        self.0.get() as u32
    }

    /// The id as one number, which fits in an atomic.
    #[inline]
    pub fn to_bits(self) -> u64 {
        self.0.get()
    }

    pub fn from_bits(bits: u64) -> Option<Self> {
        NonZeroU64::new(bits).map(Self)
    }
}

/// A clock's index in the clock tree.
pub(crate) type ClockId = u32;

pub(crate) const ROOT_CLOCK: ClockId = 0;
