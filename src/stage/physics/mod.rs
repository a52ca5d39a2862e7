//! A small platformer: bodies that run, jump and land, and what they meet.

mod step;
mod sweep;

use std::fmt::Debug;
use std::panic::Location;

use futures_core::FusedFuture;
use hecs::Entity;

use super::state::with_stage;
use crate::{ActionExt, Signal, wait, with_world};

/// The seconds of one step.
const STEP: f32 = 1.0 / 120.0;

/// The component of something that [`physics`] moves: a box from the actor's position.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Body {
    /// Its width and height.
    pub size: [f32; 2],
    /// In pixels a second.
    pub velocity: [f32; 2],
    /// Whose buttons steer it: 0 or 1. With `None` it keeps its speed, and turns round at walls.
    pub player: Option<u8>,
    /// Whether it stands on something.
    pub grounded: bool,
    /// What it stands on, and where that was.
    riding: Option<(Entity, [f32; 2])>,
    /// For how long a jump will still work after the ground has gone.
    grace: f32,
}

impl Body {
    /// A body at rest that nobody steers.
    pub fn new(size: impl Into<[f32; 2]>) -> Self {
        Self {
            size: size.into(),
            velocity: [0.0; 2],
            player: None,
            grounded: false,
            riding: None,
            grace: 0.0,
        }
    }
}

/// The component of something that stops bodies, and carries those that stand on it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Collider {
    /// Its corner, from the entity's position.
    pub offset: [f32; 2],
    /// Its width and height.
    pub size: [f32; 2],
}

impl Collider {
    /// A box at this offset from the entity's position.
    pub fn new(offset: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        Self { offset: offset.into(), size: size.into() }
    }

    /// Makes an entity as solid as these shapes, which are measured from its position. It gets
    /// their bounding box as its `Collider`, for a game's own physics. With none, nothing changes.
    #[cfg(feature = "data")]
    pub(crate) fn set_shapes(entity: Entity, shapes: &[super::values::shape::Shape]) {
        if let [super::values::shape::Shape::Rectangle { corner, size }] = shapes {
            crate::EntityExt::set(entity, Self::new(*corner, *size));
        }
    }
}

/// The component of an area that acts on the bodies whose middles are in it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ForceField {
    /// Its width and height.
    pub size: [f32; 2],
    /// What bodies gain in speed, in pixels a second each second.
    pub push: [f32; 2],
    /// The gravity in it, in place of the usual.
    pub gravity: Option<f32>,
}

impl ForceField {
    /// An area that does nothing yet.
    pub fn new(size: impl Into<[f32; 2]>) -> Self {
        Self { size: size.into(), push: [0.0; 2], gravity: None }
    }
}

/// The component of something that notices players' bodies.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sensor {
    /// Its width and height.
    pub size: [f32; 2],
    /// Emitted in each step for each player that touches it. A game with its own physics emits it.
    pub touched: Signal<Entity>,
}

impl Sensor {
    /// A box from the entity's position.
    pub fn new(size: impl Into<[f32; 2]>) -> Self {
        Self { size: size.into(), touched: Signal::new() }
    }
}

/// Moves every [`Body`] for as long as it is awaited, in 120 steps a second of script time, so the
/// frame rate changes nothing.
///
/// Bodies are stopped by [`Collider`]s and solid tiles at any speed, and are left alone while they
/// are taken over. The variables `Gravity`, `PlayerSpeed` and `JumpSpeed` tune them. With gravity,
/// up jumps; with none, players walk four ways.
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
    async {
        loop {
            wait(STEP).await;
            with_stage(|stage| with_world(|world| step::step(stage, world)));
        }
    }
    .located(Location::caller())
}
