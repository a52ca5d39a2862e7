//! Frame animation.

use std::sync::Arc;

use hecs::Entity;

use super::animator;
use super::ext::ActorExt;
use crate::internal::{WeakEntity, recorded};
use crate::stage::base::verb::{Plan, Verb, give_up, verb};
use crate::stage::base::warnings::{Need, warn_lacks, warn_once};
use crate::stage::components::animation::PlayingAnimation;
use crate::stage::components::sprite::Sprite;
use crate::stage::state::with_stage;
use crate::{EntityExt, Outcome, Seconds, wait, with_world_stale};

struct AnimatePlan {
    actor: Entity,
    name: Arc<str>,
    looping: bool,
    secs: Option<f64>,
}

impl AnimatePlan {
    /// The animation's length, its last frame, and whether it is mirrored.
    fn look_up(&self) -> Option<(f64, Option<u32>, bool)> {
        if let Some(field) = animator::bound_to(self.actor) {
            let length = with_world_stale(|world| (field.length)(world, self.actor, &self.name));
            if length.is_none() {
                warn_once(format!(
                    "`bind_animation` gives no length for the animation `{}`",
                    self.name
                ));
            }
            return Some((length?, None, false));
        }
        let facing = self.actor.facing();
        let Some(sheet) = self.actor.with(|sprite: &mut Sprite| Arc::clone(&sprite.sheet)) else {
            warn_lacks(self.actor, "animate", Need::Animation);
            return None;
        };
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
    const NAME: &str = "animate";

    async fn run(self) -> Outcome {
        let found = recorded("find", || self.look_up());
        let Self { actor, name, looping, secs } = self;
        let Some((own_secs, last_frame, mirrored)) = found else {
            let Some(secs) = secs else {
                return give_up(Outcome::Gone).await;
            };
            wait(secs).await;
            return Outcome::Gone;
        };
        let claim = recorded("play", || {
            animator::play(actor, PlayingAnimation::start(name, looping, secs))
        });
        let actor = WeakEntity::new(actor);
        wait(if looping { f64::INFINITY } else { secs.unwrap_or(own_secs) }).await;
        recorded("end", || {
            let actor = actor.or_dangling();
            if let Some(claim) = claim.as_ref().filter(|_| animator::bound_to(actor).is_some()) {
                return animator::hold_end(actor, claim);
            }
            let finish = |sprite: &mut Sprite| {
                if !claim.is_some_and(|claim| sprite.animations.is_newest(&claim)) {
                    return Outcome::Replaced;
                }
                sprite.frame = last_frame.unwrap_or(sprite.frame);
                sprite.held = true;
                sprite.held_mirrored = mirrored;
                Outcome::Done
            };
            actor.with(finish).unwrap_or(Outcome::Gone)
        })
    }
}

verb! {
    /// The action from [`animate`](crate::stage::ActorExt::animate).
    ///
    /// Played to its end, it leaves the sprite on its last frame until the actor next turns, walks
    /// or changes state. Dropped, it leaves the sprite as it was before. The newest of several
    /// shows. An unknown animation warns once and ends `Gone`.
    Animate(AnimatePlan) => Outcome
}

impl Animate {
    #[track_caller]
    pub(crate) fn new(actor: Entity, name: &str) -> Self {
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
