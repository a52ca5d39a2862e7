//! Input files: which buttons a player held, and for how long.
//!
//! A [`file`] is a list of actions at exact [`time`]s. [`read`] makes one from text, [`write`]
//! gives the text back, and [`end`] tells scripts that one has been played.

pub(super) mod end;
pub(super) mod file;
mod read;
pub(super) mod time;
mod write;
