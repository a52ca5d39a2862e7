//! Frame animation.

use std::sync::Arc;
use std::time::Duration;

use hecs::Entity;

use super::actor::ActorExt;
use super::art::Sheet;
use super::facing::Facing;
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

impl Performance {
    pub fn looping(name: &str) -> Self {
        Self { name: name.into(), looping: true, secs: None, since: Stopwatch::start() }
    }
}

impl Sprite {
    /// The frame to draw, and whether its animation is mirrored. Idling follows `stage_time`.
    pub(super) fn current_frame(
        &self,
        sheet: &Sheet,
        facing: Facing,
        stage_time: Duration,
    ) -> (u32, bool) {
        let frame = |name: &str, elapsed: Duration, secs: Option<f64>, looping| {
            let (animation, mirrored) = sheet.animation_for(name, facing)?;
            Some((
                animation
                    .frame(elapsed.as_secs_f64() / secs.unwrap_or(animation.secs()), looping)?,
                mirrored,
            ))
        };
        let perform =
            |now: &Performance| frame(&now.name, now.since.elapsed(), now.secs, now.looping);
        let performed = self.performances.older_than(None).filter_map(perform).last();
        let resting = || {
            self.state
                .as_ref()
                .and_then(perform)
                .or_else(|| frame(self.idle.as_deref().unwrap_or("idle"), stage_time, None, true))
        };
        performed
            .or_else(|| resting().filter(|_| !self.held))
            .unwrap_or((self.frame, self.held && self.held_mirrored))
    }
}

struct AnimatePlan {
    actor: Entity,
    name: Arc<str>,
    looping: bool,
    secs: Option<f64>,
}

impl AnimatePlan {
    /// The animation's length, its last frame, and whether it is mirrored.
    fn look_up(&self) -> Option<(f64, Option<u32>, bool)> {
        let facing = self.actor.facing();
        let sheet = self.actor.with(|sprite: &mut Sprite| Arc::clone(&sprite.sheet))?;
        let found = with_stage(|stage| {
            let (animation, mirrored) = stage.sheet(&sheet)?.animation_for(&self.name, facing)?;
            Some((animation.secs(), animation.frame(1.0, false), mirrored))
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
        let Some((own_secs, last_frame, mirrored)) = found else {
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
            sprite.frame = last_frame.unwrap_or(sprite.frame);
            (sprite.held, sprite.held_mirrored) = (true, mirrored);
            Outcome::Done
        };
        actor.with(finish).unwrap_or(Outcome::Gone)
    }
}

verb! {
    /// The action from [`animate`](super::ActorExt::animate).
    ///
    /// Played to its end, it leaves the sprite on its last frame until the actor next turns, walks or
    /// changes state. Dropped, it leaves the sprite as it was before. The newest of several shows.
    /// An unknown animation warns once and ends `Gone`.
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
