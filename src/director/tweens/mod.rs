//! The running tweens. A tween's future only waits for its end: the values are written from here,
//! in bulk at each frame end, and for one entity when a script touches it.
//!
//! Nothing is written twice in one instant for one entity, so what a script or the host puts in a
//! field after a write stays there.

mod control;
pub(crate) mod lens;
mod shelf;
mod store;
mod table;

use hecs::World;

use super::clocks::Clocks;

pub(crate) use control::{Plan, RunningTween, Target, Timing};
pub(super) use store::Tweens;

/// How an action ended. Scripts may ignore it, or insist on `Done` with
/// [`or_fail`](crate::ActionExt::or_fail).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It reached its end.
    Done,
    /// Its entity is gone, or lacks the component.
    Gone,
    /// A newer tween, or [`set`](crate::EntityExt::set), took its field.
    Replaced,
    /// There was no way to its goal.
    Blocked,
}

pub(super) type TweenId = u32;

/// The world at one instant.
pub(super) struct At<'a> {
    world: &'a mut World,
    clocks: &'a Clocks,
    /// Tweens that stop now must not be written first.
    stale: bool,
}
