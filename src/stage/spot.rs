//! Arguments that may be a point or an actor.

use hecs::Entity;

use super::actor::ActorExt;
use super::facing::Facing;

/// A point in pixels, or an actor. `Kind` is inferred.
pub trait Target<Kind>: IntoSpot<Kind> {}

impl<T: IntoSpot<Kind>, Kind> Target<Kind> for T {}

/// A [`Facing`], or a [`Target`] to look towards. `Kind` is inferred.
pub trait Heading<Kind>: IntoFacing<Kind> {}

impl<T: IntoFacing<Kind>, Kind> Heading<Kind> for T {}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Point([f32; 2]),
    Actor(Entity),
}

impl Spot {
    pub(super) fn position(self) -> Option<[f32; 2]> {
        match self {
            Self::Point(point) => Some(point),
            Self::Actor(actor) => actor.position(),
        }
    }
}

pub trait IntoSpot<Kind> {
    fn into_spot(self) -> Spot;
}

impl<P: Into<[f32; 2]>> IntoSpot<[f32; 2]> for P {
    fn into_spot(self) -> Spot {
        Spot::Point(self.into())
    }
}

impl IntoSpot<Entity> for Entity {
    fn into_spot(self) -> Spot {
        Spot::Actor(self)
    }
}

pub trait IntoFacing<Kind> {
    fn into_facing(self, actor: Entity) -> Option<Facing>;
}

impl IntoFacing<()> for Facing {
    fn into_facing(self, _: Entity) -> Option<Facing> {
        Some(self)
    }
}

impl<T: IntoSpot<Kind>, Kind> IntoFacing<(Kind,)> for T {
    fn into_facing(self, actor: Entity) -> Option<Facing> {
        Facing::between(actor.position()?, self.into_spot().position()?)
    }
}
