//! The game's own components, and its worlds.

use downstage::stage::Body;
use downstage::stage::prelude::*;

use crate::ledger;
use crate::plan::ACTORS;

/// Where strangers stand. Nothing that a script does comes near.
pub const FAR_AWAY: [f32; 2] = [-9000.0; 2];

#[derive(Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Transform {
    pub at: [f32; 2],
    /// The position lens panics when it next meets this entity.
    pub is_broken: bool,
}

pub fn position(transform: &mut Transform) -> [&mut f32; 2] {
    if std::mem::take(&mut transform.is_broken) {
        ledger::inject_fault::<()>();
    }
    transform.at.each_mut()
}

/// What draws the last actor of each cast, in place of a sprite.
#[derive(Debug, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Model {
    pub is_hidden: bool,
    pub animation: String,
}

pub fn sprite() -> Sprite {
    Sprite::new("imp")
}

/// Replaces the world. Every handle of the old one belongs to a stranger in the new one.
pub fn replace(world: &mut World) {
    let old_handles = ledger::with(|ledger| ledger.worlds) * (ACTORS + 1);
    *world = World::new();
    let transform = |at| Transform { at, is_broken: false };
    let stranger = |_| world.spawn((transform(FAR_AWAY), sprite()));
    let strangers = (0..old_handles).map(stranger).collect();
    let actor =
        |index| world.spawn((transform([index as f32 * 16.0, 0.0]), sprite(), Playable::default()));
    let cast: Vec<_> = (0..ACTORS).map(actor).collect();
    world.exchange_one::<Sprite, _>(cast[ACTORS - 1], Model::default()).unwrap();
    world.spawn((transform([500.0, 0.0]), Body::new([8.0; 2])));
    ledger::with(|ledger| {
        ledger.worlds += 1;
        ledger.strangers = strangers;
        ledger.cast = cast;
    });
}
