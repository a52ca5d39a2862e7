//! How fast a smooth change goes.

use crate::internal::Playback;
use crate::{Distance, Lens, Tween, TweenTarget};

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Pace {
    Over(f64),
    AtSpeed(f32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    pub pace: Pace,
    pub playback: Playback,
}

impl Timing {
    pub fn apply<L: Lens<Value: Distance>>(self, target: TweenTarget<L>) -> Tween<L> {
        match self.pace {
            Pace::Over(secs) => target.over(secs),
            Pace::AtSpeed(speed) => target.at_speed(speed),
        }
        .with_plan(|plan| plan.playback = self.playback)
    }
}
