//! The stage's verbs and their state, with no drawing.

mod animation;
mod effects;
mod motion;
#[path = "../core/rig.rs"]
#[allow(dead_code, reason = "the core's tests use the rest")]
mod rig;
mod set;
mod sound;
