//! How a clock's time follows from the director's.

use super::time::{NEVER, Time, round};

/// A straight line through the clock's last change. Nothing is summed from tick to tick.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    /// The director's time and the clock's at the last change.
    anchor: (Time, Time),
    /// Both times at the last deadline. On a scaled clock a deadline may lie between two of the
    /// director's units; the clock then reads the deadline itself, so that no error builds up.
    pin: (Time, Time),
    rate: f64,
}

impl Pace {
    pub fn new(now: Time, reading: Time, rate: f64) -> Self {
        Self { anchor: (now, reading), pin: (now, reading), rate }
    }

    pub fn rate(&self) -> f64 {
        self.rate
    }

    #[inline]
    pub fn read(&self, now: Time) -> Time {
        let passed = now.saturating_sub(self.anchor.0);
        if self.rate == 1.0 {
            self.anchor.1.saturating_add(passed)
        } else if now == self.pin.0 {
            self.pin.1
        } else {
            self.anchor.1.saturating_add(round(passed as f64 * self.rate))
        }
    }

    /// The director's time at which the clock reads `reading`.
    #[inline]
    pub fn when(&self, reading: Time) -> Time {
        let left = reading.saturating_sub(self.anchor.1);
        if reading == NEVER {
            NEVER
        } else if self.rate == 1.0 || left == 0 {
            self.anchor.0.saturating_add(left)
        } else {
            self.anchor.0.saturating_add(round(left as f64 / self.rate))
        }
    }

    /// Makes the clock stand at a deadline that fires now. Returns whether its reading changed.
    #[inline]
    pub fn pin(&mut self, now: Time, deadline: Time) -> bool {
        if self.rate == 1.0 {
            return false;
        }
        let reading = self.read(now);
        let moves = reading < deadline || (reading > deadline && now != self.pin.0);
        if moves {
            self.pin = (now, deadline);
        }
        moves
    }
}
