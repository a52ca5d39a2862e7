//! Moves, fades and tints: tweens on whatever is bound.

use std::rc::Rc;

use hecs::Entity;

use super::maps::summon;
use super::pilot::PilotExt;
use super::walk::census::note_move;
use crate::internal::{Playback, recorded};
use crate::stage::base::pace::{Pace, Timing};
use crate::stage::base::verb::{Plan, Verb, verb};
use crate::stage::base::warnings::{Need, warn_lacks, warn_no_speed};
use crate::stage::parts::bindings::{Bindings, Fields};
use crate::stage::state::with_stage_unrecorded;
use crate::toolkit::RepeatExt;
use crate::toolkit::tween::sealed::HasPlayback;
use crate::util::BoxFuture;
use crate::{Ease, Outcome, Seconds, with_world_stale};

/// The part of an actor's position or colour that a glide changes.
pub(crate) struct Property<const N: usize> {
    fields: fn(&Bindings) -> &Rc<dyn Fields<N>>,
    need: Need,
}

pub(crate) const POSITION: Property<2> =
    Property { fields: |bound| &bound.position.both, need: Need::Position };
pub(crate) const X: Property<1> =
    Property { fields: |bound| &bound.position.x, need: Need::Position };
pub(crate) const Y: Property<1> =
    Property { fields: |bound| &bound.position.y, need: Need::Position };
pub(crate) const TINT: Property<3> =
    Property { fields: |bound| &bound.color.tint, need: Need::Color };
pub(crate) const ALPHA: Property<1> =
    Property { fields: |bound| &bound.color.alpha, need: Need::Color };

impl<const N: usize> Property<N> {
    fn usual_pace(&self, actor: Entity) -> Pace {
        match self.need {
            Need::Position => Pace::AtSpeed(actor.speed()),
            _ => Pace::Over(0.0),
        }
    }
}

struct GlidePlan {
    pace: Option<Pace>,
    playback: Playback,
    start: Box<dyn FnOnce(Option<Pace>, Playback) -> BoxFuture<'static, Outcome>>,
}

impl Plan for GlidePlan {
    type Output = Outcome;
    const NAME: &str = "glide";

    async fn run(self) -> Outcome {
        (self.start)(self.pace, self.playback).await
    }
}

verb! {
    /// A smooth change, with the rules of a [`Tween`]. Without [`over`](Self::over) or
    /// [`at_speed`](Self::at_speed), a move goes at the actor's speed and anything else takes no
    /// time.
    ///
    /// [`Tween`]: crate::Tween
    Glide(GlidePlan) => Outcome
}

impl Glide {
    /// `start` gets the pace, if one was given.
    #[track_caller]
    pub(crate) fn new(
        start: impl FnOnce(Option<Pace>, Playback) -> BoxFuture<'static, Outcome> + 'static,
    ) -> Self {
        Self(Verb::new(GlidePlan {
            pace: None,
            playback: Playback::default(),
            start: Box::new(start),
        }))
    }

    #[track_caller]
    pub(crate) fn of<const N: usize>(
        entity: Entity,
        verb: &'static str,
        property: Property<N>,
        to: [f32; N],
    ) -> Self {
        Self::new(move |pace, playback| {
            let fields =
                with_stage_unrecorded(|stage| Rc::clone((property.fields)(&stage.bindings)));
            let (moved, pace) = recorded(verb, || {
                let pace = pace.unwrap_or_else(|| property.usual_pace(entity));
                if !with_world_stale(|world| fields.is_on(world, entity)) {
                    warn_lacks(entity, verb, property.need);
                    // A tween of nothing takes the same time, and adds no warning of its own.
                    return (Entity::DANGLING, pace);
                }
                if matches!(pace, Pace::AtSpeed(0.0)) && fields.get(entity) != Some(to) {
                    warn_no_speed(verb);
                }
                if matches!(property.need, Need::Position) {
                    summon(entity);
                    note_move(entity);
                }
                (entity, pace)
            });
            fields.tween(moved, to, Timing { pace, playback })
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
        Self(self.0.with(|plan| plan.playback.ease = ease))
    }
}

impl RepeatExt for Glide {}

impl HasPlayback for Glide {
    fn change_playback(glide: Self, change: impl FnOnce(&mut Playback)) -> Self {
        Self(glide.0.with(|plan| change(&mut plan.playback)))
    }
}
