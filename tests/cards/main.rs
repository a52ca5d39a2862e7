//! What frames a game: its title and view, pictures that fill the screen, credits and `endgame`.
#![cfg(all(feature = "data", feature = "render"))]

mod credits;
mod declarations;
mod drawing;
mod pictures;
mod rig;
mod words;
