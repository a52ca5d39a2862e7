//! How a clock's reading follows from the director's time.

use super::unit::{NEVER, Time, round};

/// The director's time, and what a clock read then.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct Sample {
    now: Time,
    reading: Time,
}

/// A straight line through the clock's last change. Nothing is summed from tick to tick, so no
/// rounding error builds up.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct ClockRate {
    last_change: Sample,
    /// On a scaled clock, a deadline may lie between two of the director's units. While it fires,
    /// the clock reads the deadline itself, so that the next wait starts exactly there.
    last_deadline: Sample,
    speed: f64,
}

impl ClockRate {
    pub fn new(now: Time, reading: Time, speed: f64) -> Self {
        let sample = Sample { now, reading };
        Self { last_change: sample, last_deadline: sample, speed }
    }

    /// The clock's seconds for each of the director's.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    #[inline]
    pub fn read(&self, now: Time) -> Time {
        let passed = now.saturating_sub(self.last_change.now);
        if self.speed == 1.0 {
            // An `f64` is too short to hold every `Time`.
            self.last_change.reading.saturating_add(passed)
        } else if now == self.last_deadline.now {
            self.last_deadline.reading
        } else {
            self.last_change.reading.saturating_add(round(passed as f64 * self.speed))
        }
    }

    /// The director's time at which the clock reads `reading`.
    #[inline]
    pub fn when(&self, reading: Time) -> Time {
        let left = reading.saturating_sub(self.last_change.reading);
        if reading == NEVER {
            NEVER
        } else if self.speed == 1.0 || left == 0 {
            self.last_change.now.saturating_add(left)
        } else {
            self.last_change.now.saturating_add(round(left as f64 / self.speed))
        }
    }

    /// Makes the clock read a deadline that fires now. Returns whether its reading changed.
    #[inline]
    pub fn snap_to_deadline(&mut self, now: Time, deadline: Time) -> bool {
        if self.speed == 1.0 {
            return false;
        }
        let reading = self.read(now);
        // Once a script has seen a reading in this instant, the clock must not go back from it.
        let may_go_back = now != self.last_deadline.now;
        let moves = reading < deadline || (reading > deadline && may_go_back);
        if moves {
            self.last_deadline = Sample { now, reading: deadline };
        }
        moves
    }
}
