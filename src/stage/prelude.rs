//! What a scene needs: `use downstage::stage::prelude::*;`. It includes [`crate::prelude`].

pub use super::{
    ActorExt, Button, Color, Effect, Facing, Items, Name, Pilot, PilotExt, Playable, Position,
    Sheet, Solid, Sprite, Stage, Tile, TileMap, Trigger, View, actor, add_var, ask, camera_follow,
    caption, change_map, fade_in, fade_out, flash, get_tile, hand_over, letterbox, lock_input,
    next_press, play_music, play_sound, random, random_below, say, scene, set_background, set_tile,
    set_var, shake_camera, signal, spawn_actor, stop_music, take_camera, tile, var,
};
pub use crate::prelude::*;
