//! Screenplays, and the verbs that they call.

mod advice;
mod blocks;
mod books;
mod declarations;
mod dotnet;
mod elements;
mod errors;
#[path = "../../examples/shared/every_frame.rs"]
mod every_frame;
mod expressions;
mod faults;
mod files;
mod level;
mod levels;
mod map_objects;
mod mutations;
mod pilots;
mod random_worlds;
mod reading;
mod scripts;
mod shown_words;
mod skipping;
mod story;
mod tiled;
mod top_down;
mod verbs;
mod walking;
mod warnings;
mod worlds;
