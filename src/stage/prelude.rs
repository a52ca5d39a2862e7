//! What a scene needs: `use downstage::stage::prelude::*;`. It includes [`crate::prelude`].

pub use super::{
    ActorExt, Color, Effect, Position, Sheet, Sprite, Stage, View, play_sound, random, random_below,
};
pub use crate::prelude::*;
