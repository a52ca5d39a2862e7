//! Finding a target in the world, and the way to it.

use hecs::Entity;

use super::binding::has_position;
use crate::stage::base::warnings::{Need, warn_lacks};
use crate::stage::state::with_stage;
use crate::stage::values::facing::Facing;
use crate::stage::values::target::{IntoSpot, PointOrActor};

/// A [`Facing`], or a [`Target`] to look towards. `Kind` is inferred.
///
/// [`Target`]: crate::stage::Target
pub trait Heading<Kind>: IntoFacing<Kind> {}

impl<T: IntoFacing<Kind>, Kind> Heading<Kind> for T {}

impl PointOrActor {
    pub(crate) fn position(self) -> Option<[f32; 2]> {
        match self {
            Self::Point(point) => Some(point),
            Self::Actor(actor) => with_stage(|stage| stage.bindings.position.both.get(actor)),
        }
    }

    /// Warns if this is an actor with no position.
    #[track_caller]
    pub(crate) fn check(self, verb: &str) {
        if let Self::Actor(actor) = self
            && !has_position(actor)
        {
            warn_lacks(actor, verb, Need::TargetPosition);
        }
    }
}

pub trait IntoFacing<Kind> {
    #[track_caller]
    fn into_facing(self, actor: Entity) -> Option<Facing>;
}

impl IntoFacing<()> for Facing {
    fn into_facing(self, _: Entity) -> Option<Facing> {
        Some(self)
    }
}

impl<T: IntoSpot<Kind>, Kind> IntoFacing<(Kind,)> for T {
    fn into_facing(self, actor: Entity) -> Option<Facing> {
        let target = self.into_spot();
        target.check("face");
        let Some(from) = PointOrActor::Actor(actor).position() else {
            warn_lacks(actor, "face", Need::Position);
            return None;
        };
        with_stage(|stage| stage.y_axis).facing(from, target.position()?)
    }
}
