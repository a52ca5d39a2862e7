//! The parts of the stage's state. Each owns its fields, and none knows the stage.
//!
//! Read a part beside the verbs that use it: [`camera`] with `screen/camera.rs`, and so on.

pub(crate) mod audio;
pub(crate) mod bindings;
pub(crate) mod camera;
pub(crate) mod cards;
pub(crate) mod dialogue;
pub(crate) mod fonts;
pub(crate) mod hand_overs;
pub(crate) mod huds;
pub(crate) mod input;
pub(crate) mod particles;
pub(crate) mod requests;
pub(crate) mod rng;
pub(crate) mod scenery;
pub(crate) mod scenes;
pub(crate) mod screen;
pub(crate) mod triggers;
