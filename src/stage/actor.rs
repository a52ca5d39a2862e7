//! The verbs that take an actor.

use std::fmt::Debug;
use std::panic::Location;
use std::rc::Rc;

use futures_core::FusedFuture;
use hecs::Entity;

use super::animate::Animate;
use super::color::Color;
use super::glide::{Glide, Pace};
use super::particles::{self, Effect};
use super::shake::Shake;
use super::sprite::Sprite;
use super::state::with_stage;
use crate::{ActionExt, EntityExt, Outcome, Seconds, wait};

fn own_speed(_: Entity) -> Pace {
    Pace::AtSpeed(64.0)
}

fn no_time(_: Entity) -> Pace {
    Pace::Over(0.0)
}

/// Stage verbs on [`hecs::Entity`].
///
/// Those that take time return an action; the others are plain calls. On an actor that is gone, or
/// lacks what the verb needs, a call does nothing and an action ends [`Gone`](Outcome::Gone).
pub trait ActorExt: sealed::IsActor {
    /// Its top-left corner.
    #[track_caller]
    fn position(self) -> Option<[f32; 2]> {
        with_stage(|stage| stage.bindings.position.both.get(self.actor()))
    }

    /// Puts it somewhere at once, and replaces any move.
    #[track_caller]
    fn place(self, at: impl Into<[f32; 2]>) {
        with_stage(|stage| stage.bindings.position.both.put(self.actor(), at.into()));
    }

    /// Moves in a straight line.
    #[track_caller]
    fn move_to(self, to: impl Into<[f32; 2]>) -> Glide {
        Glide::of(self.actor(), |bound| &bound.position.both, to.into(), own_speed)
    }

    /// Moves left or right, leaving y to others.
    #[track_caller]
    fn move_x(self, x: f32) -> Glide {
        Glide::of(self.actor(), |bound| &bound.position.x, [x], own_speed)
    }

    /// Moves up or down, leaving x to others.
    #[track_caller]
    fn move_y(self, y: f32) -> Glide {
        Glide::of(self.actor(), |bound| &bound.position.y, [y], own_speed)
    }

    /// Changes its alpha, leaving its tint to others.
    #[track_caller]
    fn fade(self, alpha: f32) -> Glide {
        Glide::of(self.actor(), |bound| &bound.color.alpha, [alpha], no_time)
    }

    /// Changes its tint, leaving its alpha to others.
    #[track_caller]
    fn tint(self, color: Color) -> Glide {
        Glide::of(self.actor(), |bound| &bound.color.tint, [color.r, color.g, color.b], no_time)
    }

    /// Makes it visible.
    #[track_caller]
    fn show(self) {
        self.actor().with(|sprite: &mut Sprite| sprite.visible = true);
    }

    /// Makes it invisible.
    #[track_caller]
    fn hide(self) {
        self.actor().with(|sprite: &mut Sprite| sprite.visible = false);
    }

    /// Plays an animation of its [`Sheet`](super::Sheet), once unless told otherwise.
    #[track_caller]
    fn animate(self, name: &str) -> Animate {
        Animate::new(self.actor(), name)
    }

    /// Trembles by up to `pixels`, dying away over `secs`. Its position does not change.
    #[track_caller]
    fn shake(self, pixels: f32, secs: impl Seconds) -> impl FusedFuture<Output = Outcome> + Debug {
        let (actor, secs) = (self.actor(), secs.to_secs());
        show_for(actor, secs, move |sprite| sprite.shakes.add(Shake::start(pixels, secs)))
            .located(Location::caller())
    }

    /// Throws out `count` particles at once.
    #[track_caller]
    fn burst(self, effect: &Effect, count: usize) {
        particles::burst(self.actor(), &Rc::new(effect.clone()), count);
    }

    /// Gives off particles from wherever it is, until this action is dropped or the actor is gone.
    /// Those in the air fly on.
    #[track_caller]
    fn emit(self, effect: Effect, per_second: f32) -> impl FusedFuture<Output = Outcome> + Debug {
        particles::emit(self.actor(), Rc::new(effect), per_second).located(Location::caller())
    }
}

impl ActorExt for Entity {}

/// Holds a claim on the actor's sprite for a while.
async fn show_for<C>(actor: Entity, secs: f64, claim: impl FnOnce(&mut Sprite) -> C) -> Outcome {
    let claim = actor.with(claim);
    wait(secs).await;
    claim.and(actor.with(|_: &mut Sprite| Outcome::Done)).unwrap_or(Outcome::Gone)
}

mod sealed {
    pub trait IsActor: Copy + 'static {
        fn actor(self) -> hecs::Entity;
    }

    impl IsActor for hecs::Entity {
        fn actor(self) -> Self {
            self
        }
    }
}
