//! Seeded random numbers.

use std::ops::Range;

use rand_core::Rng;
use rand_pcg::Pcg32;

use super::state::with_stage;

/// The streams of one seed.
pub(super) const SCRIPTS: u64 = 0;
pub(super) const PARTICLES: u64 = 1;

/// A stream of numbers that is the same on every platform.
#[derive(Clone, Debug)]
pub(super) struct Dice(Pcg32);

impl Default for Dice {
    fn default() -> Self {
        Self::new(0, SCRIPTS)
    }
}

impl Dice {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Pcg32::new(seed, stream))
    }

    pub fn within(&mut self, range: &Range<f32>) -> f32 {
        let share = (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32;
        let value = range.start + (range.end - range.start) * share;
        if value == range.end { range.start } else { value }
    }
}

/// A number in the range, from the stage's [seed](super::Stage::set_seed). An empty range gives its
/// start.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let roll = || Director::new().run(&mut World::new(), async { random(1.0..2.0) }).unwrap();
/// assert!((1.0..2.0).contains(&roll()));
/// assert_eq!(roll(), roll());
/// ```
#[track_caller]
pub fn random(range: Range<f32>) -> f32 {
    with_stage(|stage| stage.dice.within(&range))
}

/// A whole number from 0 to one less than `limit`, or 0 if that is 0.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let script = async { (0..99).map(|_| random_below(3)).max() };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok(Some(2)));
/// ```
#[track_caller]
pub fn random_below(limit: usize) -> usize {
    with_stage(|stage| ((u128::from(stage.dice.0.next_u64()) * limit as u128) >> 64) as usize)
}
