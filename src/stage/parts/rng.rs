//! Seeded random numbers.

use std::ops::Range;

use rand_core::Rng as _;
use rand_pcg::Pcg32;

/// The streams of one seed.
pub(crate) const SCRIPTS: u64 = 0;
pub(crate) const PARTICLES: u64 = 1;

/// A stream of numbers that is the same on every platform.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Rng(Pcg32);

impl Default for Rng {
    fn default() -> Self {
        Self::new(0, SCRIPTS)
    }
}

impl Rng {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(seed, stream))
    }

    /// What stands for its state, which the generator's `Debug` form hides.
    #[cfg(feature = "data")]
    pub fn next_numbers(&self) -> [u64; 2] {
        let mut copy = self.0.clone();
        [copy.next_u64(), copy.next_u64()]
    }

    pub fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.0.next_u64()) * limit as u128) >> 64) as usize
    }

    pub fn within(&mut self, range: &Range<f32>) -> f32 {
        let share = (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32;
        let value = range.start + (range.end - range.start) * share;
        if value == range.end { range.start } else { value }
    }
}
