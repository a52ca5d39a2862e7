//! Taking actors from one map to another.

use hecs::Entity;

use crate::EntityExt;
use crate::stage::components::on_map::OnMap;
use crate::stage::state::with_stage;

/// Brings a Tiled object to the map on screen, as a script is about to place or move it.
pub(crate) fn summon(actor: Entity) {
    if actor.with(|on: &mut OnMap| on.comes_when_moved()) != Some(true) {
        return;
    }
    if let Some(current) = with_stage(|stage| stage.map_name().map(str::to_owned)) {
        actor.with(|on: &mut OnMap| on.move_to(&current));
    }
}
