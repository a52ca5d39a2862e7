//! The way that an actor has gone since the triggers last looked.

use hecs::{Entity, World};

/// The most waypoints that are kept for an actor that the triggers have yet to find. There may be
/// no triggers at all.
const MAX_UNWATCHED: usize = 32;

/// How an actor came to a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Arrival {
    /// In a straight line from the point before.
    Moved,
    Placed,
    /// Like `Placed`, and it does not enter the triggers there.
    Warped,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Waypoint {
    pub at: [f32; 2],
    pub arrival: Arrival,
}

/// Marks an actor that some trigger answers to, or moves with.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Tracked {
    /// It counts for the triggers that answer to anyone.
    pub is_anyone: bool,
    /// A script made it or placed it, so the host did not put it where it is first seen.
    pub is_scripted: bool,
    /// The triggers are emptying its trail.
    pub is_watched: bool,
    pub trail: Vec<Waypoint>,
}

impl Tracked {
    /// Has an actor that a data file brings on count for the triggers that answer to anyone.
    #[cfg(feature = "data")]
    pub fn include(actor: Entity) {
        crate::internal::effect(|| {
            super::cast::with_default(actor, |tracked: &mut Self| {
                tracked.is_anyone = true;
                tracked.is_scripted = true;
            });
        });
    }

    fn has_room(&self) -> bool {
        self.is_watched || self.trail.len() < MAX_UNWATCHED
    }

    /// Notes where an actor is about to set off from, so that the triggers see any corner there.
    pub fn note_turn(world: &World, actor: Entity, at: [f32; 2]) {
        if let Ok(mut tracked) = world.get::<&mut Self>(actor)
            && tracked.has_room()
            && tracked.trail.last().is_none_or(|last| last.at != at)
        {
            tracked.trail.push(Waypoint { at, arrival: Arrival::Moved });
        }
    }

    pub fn note_teleport(&mut self, at: [f32; 2], arrival: Arrival) {
        self.is_scripted = true;
        if !self.has_room() {
            self.trail.clear();
        }
        self.trail.push(Waypoint { at, arrival });
    }
}
