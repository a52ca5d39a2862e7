//! How far along a tween is.

use crate::director::ids::ClockId;
use crate::director::time::{self, ClockTree, Time};

/// How long a distance takes, or `None` for NaN.
pub(crate) fn travel_time(distance: f32, speed: f32) -> Option<Time> {
    if distance == 0.0 { Some(0) } else { time::length(distance / speed.abs()) }
}

pub(crate) struct Timing {
    clock: ClockId,
    /// On that clock. It wraps if the tween is older than a clock that it has moved to.
    start: Time,
    length: Time,
    /// One over the length, since multiplying is faster than dividing.
    inverse_length: f64,
    /// `None` is linear.
    ease: Option<fn(f32) -> f32>,
}

impl Timing {
    #[inline]
    pub fn new(clock: ClockId, start: Time, length: Time, ease: Option<fn(f32) -> f32>) -> Self {
        Self { clock, start, length, inverse_length: (length as f64).recip(), ease }
    }

    #[inline]
    pub(super) fn clock(&self) -> ClockId {
        self.clock
    }

    #[inline]
    pub(super) fn length(&self) -> Time {
        self.length
    }

    pub(super) fn set_length(&mut self, length: Time) {
        *self = Self::new(self.clock, self.start, length, self.ease);
    }

    /// Has it go on from `elapsed` on this clock.
    pub(super) fn restart(&mut self, clock: ClockId, elapsed: Time, clocks: &ClockTree) {
        self.clock = clock;
        self.start = clocks.read(clock).wrapping_sub(elapsed);
    }

    /// A scaled clock may read a rounding error before the start, which counts as zero.
    #[inline]
    fn age(&self, clock_reading: Time) -> Time {
        clock_reading.wrapping_sub(self.start).cast_signed().max(0).cast_unsigned()
    }

    #[inline]
    pub(super) fn elapsed(&self, clock_reading: Time) -> Time {
        self.age(clock_reading).min(self.length)
    }

    /// How long ago it ended, if it has.
    pub(super) fn overdue(&self, clock_reading: Time) -> Option<Time> {
        self.age(clock_reading).checked_sub(self.length).filter(|overdue| *overdue > 0)
    }

    #[inline]
    fn fraction(&self, elapsed: Time) -> f32 {
        // A signed number converts in one instruction.
        (elapsed.cast_signed() as f64 * self.inverse_length) as f32
    }

    #[inline]
    pub(super) fn eased_fraction(&self, elapsed: Time) -> f32 {
        let fraction = self.fraction(elapsed);
        self.ease.map_or(fraction, |ease| ease(fraction))
    }

    /// The fraction of a tween that is linear, and at neither of its ends.
    #[inline]
    pub(super) fn plain_fraction(&self, clock_reading: Time) -> Option<f32> {
        let age = clock_reading.wrapping_sub(self.start);
        let is_plain = self.ease.is_none() && age.cast_signed() > 0 && age < self.length;
        is_plain.then(|| self.fraction(age))
    }
}

#[cfg(feature = "save")]
impl Timing {
    pub(super) fn start(&self) -> Time {
        self.start
    }

    pub(super) fn ease(&self) -> Option<fn(f32) -> f32> {
        self.ease
    }

    pub(super) fn set_clock(&mut self, clock: ClockId) {
        self.clock = clock;
    }
}
