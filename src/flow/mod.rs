//! Putting actions together.

pub(crate) mod combine;
pub(crate) mod entity;
pub(crate) mod ext;
pub(crate) mod group;
mod many;
mod member;
pub(crate) mod take_over;
pub(crate) mod tuples;
