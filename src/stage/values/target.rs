//! Arguments that may be a point or an actor.

use hecs::Entity;

use crate::internal::{WeakEntity, WorldEpoch};

/// A point in pixels, or an actor. `Kind` is inferred.
pub trait Target<Kind>: IntoSpot<Kind> {}

impl<T: IntoSpot<Kind>, Kind> Target<Kind> for T {}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub enum PointOrActor {
    Point([f32; 2]),
    Actor(Entity),
}

impl PointOrActor {
    /// The form in which to keep it across an await.
    pub(crate) fn downgrade(self, epoch: WorldEpoch) -> WeakPointOrActor {
        match self {
            Self::Point(point) => WeakPointOrActor::Point(point),
            Self::Actor(actor) => WeakPointOrActor::Actor(WeakEntity::in_world(actor, epoch)),
        }
    }
}

/// A [`PointOrActor`] that forgets its actor when the world is left.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum WeakPointOrActor {
    Point([f32; 2]),
    Actor(WeakEntity),
}

impl WeakPointOrActor {
    pub fn get_in(self, epoch: WorldEpoch) -> Option<PointOrActor> {
        match self {
            Self::Point(point) => Some(PointOrActor::Point(point)),
            Self::Actor(actor) => actor.get_in(epoch).map(PointOrActor::Actor),
        }
    }
}

pub trait IntoSpot<Kind> {
    fn into_spot(self) -> PointOrActor;
}

impl<P: Into<[f32; 2]>> IntoSpot<[f32; 2]> for P {
    fn into_spot(self) -> PointOrActor {
        PointOrActor::Point(self.into())
    }
}

impl IntoSpot<Entity> for Entity {
    fn into_spot(self) -> PointOrActor {
        PointOrActor::Actor(self)
    }
}
