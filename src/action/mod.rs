//! The leaf futures: waits, signals and tweens.
//!
//! Read [`wrapper`], which every action is made with, and then [`wait`](mod@wait), the simplest
//! one. [`frame`], [`signal`] and [`tween`] are the others. [`lerp`] is a tween's arithmetic.

pub(crate) mod frame;
pub(crate) mod lerp;
pub(crate) mod signal;
pub(crate) mod tween;
pub(crate) mod wait;
pub(crate) mod wrapper;
