//! Saving a player's game.
//!
//! [`game`] turns a director into bytes and back, and [`slots`] keeps those bytes by name, in a
//! [`storage`].

#[cfg(feature = "save")]
pub(super) mod game;
#[cfg(not(feature = "save"))]
#[path = "no_game.rs"]
pub(super) mod game;
pub(super) mod slots;
pub(super) mod storage;

use hecs::World;

use crate::{Director, Report, Script};

/// A game that has been loaded.
pub(super) struct Restored {
    pub director: Director,
    pub world: World,
    /// The script that the player's set-up returned when this game began.
    pub scene: Script,
    /// What had to start again, since the game's code or files have changed.
    pub restarted: Vec<Report>,
}
