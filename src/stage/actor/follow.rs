//! Keeping beside another actor.

use hecs::Entity;

/// The actors that are following this one now, in a fixed order.
pub(crate) fn followers_of(_leader: Entity) -> Vec<Entity> {
    Vec::new()
}

/// Tells an actor's walks that it has just been put on another map, or elsewhere on this one, by a
/// warp. A `follow` goes on from there, where a plain `place` would end it.
pub(crate) fn note_warp(_actor: Entity) {}
