//! Small physics for platformers and top-down games: bodies, and what they meet.
//!
//! [`components`] and [`collider`] are what entities carry. [`step`] is one step of every body. It
//! finds the [`wall`]s near each in its [`surroundings`], and moves it as [`side_on`] or
//! [`top_down`] says, by the moves in [`sweep`].

pub(super) mod collider;
pub(super) mod components;
mod side_on;
mod step;
mod surroundings;
mod sweep;
#[cfg(all(test, feature = "data"))]
mod tests;
mod top_down;
mod wall;

use std::fmt::Debug;
use std::panic::Location;

use futures_core::FusedFuture;

use self::components::STEP;
use super::state::with_stage;
use crate::internal::{Loop, forever};
use crate::{ActionExt, wait, with_world};

pub use self::collider::Collider;
pub use self::components::{Body, ForceField, Sensor};

/// Moves every [`Body`] for as long as it is awaited, in 120 steps a second of script time, so the
/// frame rate changes nothing.
///
/// Bodies are stopped by the [`Collider`]s and solid tiles of their own map at any speed, and
/// players also by [`Solid`](crate::stage::Solid) actors. They are left alone while they are taken
/// over. The variables `Gravity`, `PlayerSpeed` and `JumpSpeed` tune them. With gravity, up jumps;
/// with none, players walk four ways.
///
/// ```
/// use downstage::stage::{Body, Collider, physics, prelude::*};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// Stage::of(&mut director).set_var("Gravity", 600);
/// let ball = world.spawn((Position::new(0.0, 0.0), Body::new([8.0, 8.0])));
/// world.spawn((Position::new(0.0, 900.0), Collider::new([0.0, 0.0], [8.0, 1.0])));
/// director.spawn(physics());
/// director.tick(&mut world, 5.0);
/// assert_eq!(world.get::<&Position>(ball).unwrap().y, 892.0);
/// ```
#[track_caller]
pub fn physics() -> impl FusedFuture<Output = ()> + Debug {
    let run = async |steps: &Loop| loop {
        steps.next(&mut ()).await;
        wait(STEP).await;
        with_stage(|stage| with_world(|world| step::step(stage, world)));
    };
    forever("physics", run).located(Location::caller())
}
