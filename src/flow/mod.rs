//! Putting actions together.
//!
//! [`group`] runs a fixed set side by side, [`ext`] wraps any one action, and [`runner`] runs
//! actions that are added as it goes.

pub(crate) mod ext;
pub(crate) mod group;
pub(crate) mod runner;
