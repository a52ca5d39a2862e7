//! Bodies, and the areas that push or notice them.

use hecs::Entity;

use crate::Signal;

/// The seconds of one step.
pub(super) const STEP: f32 = 1.0 / 120.0;
/// In pixels a second, on each axis.
pub(super) const TOP_SPEED: f32 = 1200.0;
/// The furthest that a body goes in a step, on each axis.
pub(super) const MAX_STRIDE: f32 = TOP_SPEED * STEP;

/// The component of something that [`physics`] moves: a box from the actor's position.
///
/// [`physics`]: crate::stage::physics()
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Body {
    /// Its width and height.
    pub size: [f32; 2],
    /// In pixels a second.
    pub velocity: [f32; 2],
    /// Whose buttons steer it: 0 or 1. With `None` it keeps its speed, and turns round at walls.
    pub player: Option<u8>,
    /// Whether a player goes at its actor's [speed](crate::stage::PilotExt::set_speed), once that
    /// has been set. By default it goes at `PlayerSpeed`.
    pub uses_actor_speed: bool,
    /// Whether it stands on something.
    pub grounded: bool,
    /// What it stands on, and where that was.
    pub(super) riding: Option<(Entity, [f32; 2])>,
    /// For how long a jump will still work after the ground has gone.
    pub(super) grace: f32,
    /// Whether it stands on a polygon or a polyline.
    pub(super) is_on_outline: bool,
}

impl Body {
    /// A body at rest that nobody steers.
    pub fn new(size: impl Into<[f32; 2]>) -> Self {
        Self {
            size: size.into(),
            velocity: [0.0; 2],
            player: None,
            uses_actor_speed: false,
            grounded: false,
            riding: None,
            grace: 0.0,
            is_on_outline: false,
        }
    }

    #[cfg(feature = "data")]
    pub(crate) fn riding(&self) -> Option<(Entity, [f32; 2])> {
        self.riding
    }
}

/// The component of an area that acts on the bodies whose middles are in it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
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
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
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
        Self { size: size.into(), touched: crate::internal::saved_signal() }
    }
}
