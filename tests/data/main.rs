//! Screenplays, and the verbs that they call.

mod blocks;

mod declarations;
mod elements;
mod errors;
mod files;
mod level;
mod mutations;
mod pilots;
mod reading;
mod scripts;
mod tiled;
mod verbs;
mod worlds;
