//! Putting actions together.

pub(crate) mod combine;
pub(crate) mod entity;
pub(crate) mod ext;
pub(crate) mod graph;
pub(crate) mod group;
pub(crate) mod leave;
pub(crate) mod list;
mod many;
mod member;
mod pattern;
pub(crate) mod queue;
pub(crate) mod take_over;
pub(crate) mod tuples;
