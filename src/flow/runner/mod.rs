//! Queues, lists and event graphs.
//!
//! Read [`shared`], which all three are built on, and then [`queue`], [`list`] and [`graph`].

pub(crate) mod graph;
pub(crate) mod list;
pub(crate) mod queue;
pub(crate) mod shared;
