//! The window that plays a scene.
//!
//! [`launch`] opens the [`app`], whose event loop feeds the author's [`controls`] and shows each
//! frame on the [`screen`], with the [`hud`] beneath it. The [`recorder`] saves what is pressed.

pub(crate) mod app;
pub(crate) mod controls;
pub(crate) mod hud;
pub(crate) mod keys;
pub(crate) mod launch;
pub(crate) mod pacing;
pub(crate) mod quiet;
pub(crate) mod recorder;
pub(crate) mod screen;
pub(crate) mod sizing;
pub(crate) mod values;
mod watch;
pub(crate) mod watchdog;
