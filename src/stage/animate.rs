//! Frame animation.

use std::sync::Arc;
use std::time::Duration;

use hecs::Entity;

use super::art::Sheet;
use super::sprite::Sprite;
use super::state::{warn_once, with_stage};
use super::verb::{Plan, Verb, give_up, verb};
use crate::{EntityExt, Outcome, Seconds, Stopwatch, wait};

/// An animation under way.
#[derive(Clone, Debug)]
pub(super) struct Performance {
    name: Arc<str>,
    looping: bool,
    /// How long one time through takes, if not what the sheet says.
    secs: Option<f64>,
    since: Stopwatch,
}

impl Sprite {
    /// The frame to draw. Idling follows `stage_time`.
    pub(super) fn current_frame(&self, sheet: &Sheet, stage_time: Duration) -> u32 {
        let frame = |name: &str, elapsed: Duration, secs: Option<f64>, looping| {
            let animation = sheet.animations.get(name)?;
            animation.frame(elapsed.as_secs_f64() / secs.unwrap_or(animation.secs()), looping)
        };
        let performed = self.performances.newest();
        performed
            .and_then(|now| frame(&now.name, now.since.elapsed(), now.secs, now.looping))
            .or_else(|| frame("idle", stage_time, None, true).filter(|_| !self.held))
            .unwrap_or(self.frame)
    }
}

struct AnimatePlan {
    actor: Entity,
    name: Arc<str>,
    looping: bool,
    secs: Option<f64>,
}

impl AnimatePlan {
    /// The animation's length and last frame.
    fn look_up(&self) -> Option<(f64, Option<u32>)> {
        let sheet = self.actor.with(|sprite: &mut Sprite| Arc::clone(&sprite.sheet))?;
        let found = with_stage(|stage| {
            let animation = stage.sheet(&sheet)?.animations.get(&self.name)?;
            Some((animation.secs(), animation.frame(1.0, false)))
        });
        if found.is_none() {
            warn_once(format!("the sheet `{sheet}` has no animation `{}`", self.name));
        }
        found
    }
}

impl Plan for AnimatePlan {
    type Output = Outcome;

    async fn run(self) -> Outcome {
        let found = self.look_up();
        let Self { actor, name, looping, secs } = self;
        let Some((own_secs, last_frame)) = found else {
            let Some(secs) = secs else {
                return give_up(Outcome::Gone).await;
            };
            wait(secs).await;
            return Outcome::Gone;
        };
        let performance = Performance { name, looping, secs, since: Stopwatch::start() };
        let claim = actor.with(|sprite: &mut Sprite| sprite.performances.add(performance));
        wait(if looping { f64::INFINITY } else { secs.unwrap_or(own_secs) }).await;
        let finish = |sprite: &mut Sprite| {
            if !claim.is_some_and(|claim| sprite.performances.is_newest(&claim)) {
                return Outcome::Replaced;
            }
            (sprite.frame, sprite.held) = (last_frame.unwrap_or(sprite.frame), true);
            Outcome::Done
        };
        actor.with(finish).unwrap_or(Outcome::Gone)
    }
}

verb! {
    /// The action from [`animate`](super::ActorExt::animate).
    ///
    /// Played to its end, it leaves the sprite on its last frame. Dropped, it leaves the sprite as
    /// it was before. The newest of several shows. An unknown animation warns once and ends `Gone`.
    Animate(AnimatePlan) => Outcome
}

impl Animate {
    #[track_caller]
    pub(super) fn new(actor: Entity, name: &str) -> Self {
        Self(Verb::new(AnimatePlan { actor, name: name.into(), looping: false, secs: None }))
    }

    /// Repeats until it is dropped, as by [`alongside`](crate::ActionExt::alongside).
    pub fn looping(self) -> Self {
        Self(self.0.with(|plan| plan.looping = true))
    }

    /// Stretches one time through to this long.
    pub fn over(self, secs: impl Seconds) -> Self {
        Self(self.0.with(|plan| plan.secs = Some(secs.to_secs())))
    }
}
