//! Seeded random numbers.

use std::ops::Range;

use crate::stage::state::with_stage;

/// A number in the range, from the stage's [seed](crate::stage::Stage::set_seed). An empty range
/// gives its start.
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
    with_stage(|stage| stage.rng.within(&range))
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
    with_stage(|stage| stage.rng.below(limit))
}

/// Undoes any use of random numbers, for what is worked out once a frame. Otherwise the frame rate
/// would change the numbers that scripts get.
pub(crate) fn without_rolling<O>(work: impl FnOnce() -> O) -> O {
    let before = with_stage(|stage| stage.rng.clone());
    let output = work();
    with_stage(|stage| stage.rng = before);
    output
}
