//! What the rest of the stage is built from. Nothing here knows the stage.
//!
//! [`claims`] is state that lasts while a script holds it, and [`verb`] is an action with options.
//! The other files are small, and can be read when they come up.

pub(crate) mod block;
pub(crate) mod box_grid;
pub(crate) mod claims;
#[cfg(feature = "data")]
pub(crate) mod digest;
pub(crate) mod guard;
pub(crate) mod names;
pub(crate) mod pace;
pub(crate) mod ramp;
pub(crate) mod shared;
pub(crate) mod verb;
pub(crate) mod warnings;
