//! `join`, `select` and `alongside`.
//!
//! Read [`combine`], then [`member`]. [`tuples`] and [`many`] are the shapes that a group can have,
//! and [`traits`] is how the public functions accept them.

pub(crate) mod combine;
pub(crate) mod many;
pub(crate) mod member;
pub(crate) mod traits;
pub(crate) mod tuples;
