//! The leaf futures: waits, signals and tweens.

pub(crate) mod ease;
pub(crate) mod frame;
pub(crate) mod lerp;
pub(crate) mod shell;
pub(crate) mod signal;
pub(crate) mod tween;
pub(crate) mod wait;
