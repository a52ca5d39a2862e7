//! The way that an actor has gone since the triggers last looked.

use hecs::{Entity, World};

/// Marks an actor that some trigger answers to.
#[derive(Default)]
pub(crate) struct Tracked {
    /// It counts for the triggers that answer to anyone.
    pub is_anyone: bool,
    /// It has not been teleported since the last look.
    pub not_teleported: bool,
}

impl Tracked {
    #[cfg(feature = "data")]
    pub fn include(actor: Entity) {
        super::cast::with_default(actor, |tracked: &mut Self| tracked.is_anyone = true);
    }

    /// Notes where an actor is about to set off from, so that the triggers see any corner there.
    pub fn note_turn(_world: &World, _actor: Entity, _at: [f32; 2]) {}
}
