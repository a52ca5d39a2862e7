//! What takes the place of `game.rs` without the feature `save`.

use hecs::World;

use super::Restored;
use crate::player::options::Player;
use crate::stage::Stage;
use crate::{Director, Script};

pub(in crate::player) const NO_SAVES: &str =
    "this build cannot save or load; build it with the feature `save`";

pub(in crate::player) fn note_scene(_: &mut Director, _: &Script) {}

pub(in crate::player) fn leave_out(script: Script) -> Script {
    script
}

pub(in crate::player) fn copy_buttons(_: &Stage, _: &mut Stage) {}

pub(in crate::player) fn save(_: &mut Director, _: &mut World) -> Result<Vec<u8>, String> {
    Err(NO_SAVES.to_owned())
}

pub(in crate::player) fn load(
    _: &Player,
    _: &[u8],
    _: &dyn Fn(&mut Director),
) -> Result<Restored, String> {
    Err(NO_SAVES.to_owned())
}
