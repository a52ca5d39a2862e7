//! Screenplays, and the verbs that they call.

mod blocks;

mod declarations;
mod elements;
mod errors;
#[path = "../../examples/shared/every_frame.rs"]
mod every_frame;
mod files;
mod level;
mod mutations;
mod pilots;
mod reading;
mod scripts;
mod skipping;
mod tiled;
mod verbs;
mod worlds;
