//! Moves, fades and tints: tweens on whatever is bound.

use std::rc::Rc;

use hecs::Entity;

use super::binding::{Bindings, Fields};
use super::state::with_stage;
use super::verb::{Boxed, Plan, Verb, verb};
use crate::{Distance, Ease, Lens, Outcome, Seconds, Tween, TweenTarget};

#[derive(Clone, Copy, Debug)]
pub(super) enum Pace {
    Over(f64),
    AtSpeed(f32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Timing {
    pub pace: Pace,
    pub ease: Ease,
}

impl Timing {
    pub fn apply<L: Lens<Value: Distance>>(self, target: TweenTarget<L>) -> Tween<L> {
        match self.pace {
            Pace::Over(secs) => target.over(secs),
            Pace::AtSpeed(speed) => target.at_speed(speed),
        }
        .ease(self.ease)
    }
}

struct GlidePlan {
    pace: Option<Pace>,
    ease: Ease,
    start: Box<dyn FnOnce(Option<Pace>, Ease) -> Boxed<Outcome>>,
}

impl Plan for GlidePlan {
    type Output = Outcome;

    async fn run(self) -> Outcome {
        (self.start)(self.pace, self.ease).await
    }
}

verb! {
    /// A smooth change, with the rules of a [`Tween`]. Without [`over`](Self::over) or
    /// [`at_speed`](Self::at_speed), a move goes at the actor's speed and anything else takes no time.
    Glide(GlidePlan) => Outcome
}

impl Glide {
    /// `start` gets the pace, if one was given.
    #[track_caller]
    pub(super) fn new(start: impl FnOnce(Option<Pace>, Ease) -> Boxed<Outcome> + 'static) -> Self {
        Self(Verb::new(GlidePlan { pace: None, ease: Ease::Linear, start: Box::new(start) }))
    }

    #[track_caller]
    pub(super) fn of<const N: usize>(
        entity: Entity,
        fields: fn(&Bindings) -> &Rc<dyn Fields<N>>,
        to: [f32; N],
        usual: fn(Entity) -> Pace,
    ) -> Self {
        Self::new(move |pace, ease| {
            let timing = Timing { pace: pace.unwrap_or_else(|| usual(entity)), ease };
            with_stage(|stage| fields(&stage.bindings).tween(entity, to, timing))
        })
    }

    /// Takes this long.
    pub fn over(self, secs: impl Seconds) -> Self {
        Self(self.0.with(|plan| plan.pace = Some(Pace::Over(secs.to_secs()))))
    }

    /// Covers this many pixels, or this much colour, a second.
    pub fn at_speed(self, speed: f32) -> Self {
        Self(self.0.with(|plan| plan.pace = Some(Pace::AtSpeed(speed))))
    }

    /// Follows this curve.
    pub fn ease(self, ease: Ease) -> Self {
        Self(self.0.with(|plan| plan.ease = ease))
    }
}
