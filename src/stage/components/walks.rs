//! What an actor's walks tell other walkers and the physics.

use hecs::{Entity, World};

use crate::stage::base::claims::Claims;

/// A line of followers that is longer than this is not one party. It also ends a search through
/// actors who follow each other.
const MAX_PARTY: usize = 64;

/// The component of an actor that walks, or has walked.
#[derive(Default)]
pub(crate) struct Walks {
    /// Only the newest takes further steps.
    pub all: Claims<WalkState>,
}

pub(crate) struct WalkState {
    /// Whom it follows.
    pub leader: Option<Entity>,
}

/// Whether `actor` follows `leader`, or follows someone who does.
pub(crate) fn follows(world: &World, actor: Entity, leader: Entity) -> bool {
    let leader_of = |actor: &Entity| {
        let walks = world.get::<&Walks>(*actor).ok()?;
        walks.all.iter().rev().find_map(|walk| walk.leader)
    };
    std::iter::successors(leader_of(&actor), leader_of).take(MAX_PARTY).any(|ahead| ahead == leader)
}
