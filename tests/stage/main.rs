//! The stage's verbs and their state, with no drawing.

mod animation;
mod camera;
mod cast;
mod dialogue;
mod effects;
mod guards;
mod motion;
mod pilot;
#[path = "../core/rig.rs"]
#[allow(dead_code, reason = "the core's tests use the rest")]
mod rig;
mod set;
mod sound;
mod triggers;
mod walking;
