//! The stage's verbs and their state, with no drawing.

mod animation;
mod bodies;
mod camera;
mod cast;
mod crowds;
mod dialogue;
mod effects;
mod exact_triggers;
mod faults;
mod following;
mod guards;
mod huds;
mod motion;
mod own_components;
mod pauses;
mod pilot;
#[path = "../core/rig.rs"]
#[allow(dead_code, reason = "the core's tests use the rest")]
mod rig;
#[cfg(feature = "save")]
mod saving;
mod set;
mod skipping;
#[cfg(feature = "save")]
mod snapshot;
mod sound;
mod text_field;
mod timed_lines;
mod traffic;
mod triggers;
mod units;
mod walking;
mod worlds;
