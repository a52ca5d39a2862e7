//! Saving screenplays, worlds and ink: they resume exactly, and survive edits.

mod cards;
mod edits;
#[cfg(feature = "ink")]
mod ink;
mod random;
mod rig;
mod screenplays;
mod worlds;
