//! The window that plays a scene.
//!
//! [`launch`] opens the [`app`], whose event loop feeds its [`content`] and shows each frame on the
//! [`screen`]. That content is a finished [`game`], or a scene with the author's [`tools`].

mod app;
mod content;
mod folder;
mod game;
mod keys;
mod launch;
mod pacing;
pub(crate) mod quiet;
mod screen;
mod sizing;
mod tools;
mod watchdog;
