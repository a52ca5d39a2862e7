//! Screenplays, and the verbs that they call.

mod blocks;

mod books;
mod declarations;
mod dotnet;
mod elements;
mod errors;
#[path = "../../examples/shared/every_frame.rs"]
mod every_frame;
mod faults;
mod files;
mod level;
mod levels;
mod mutations;
mod pilots;
mod reading;
mod scripts;
mod skipping;
mod tiled;
mod verbs;
mod walking;
mod warnings;
mod worlds;
