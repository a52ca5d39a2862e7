//! The verbs that take an actor.

use std::fmt::Debug;
use std::panic::Location;
use std::rc::Rc;

use futures_core::FusedFuture;
use hecs::Entity;

use super::animate::Animate;
use super::cast::{Items, Solid, with_default};
use super::color::Color;
use super::dialogue::{Ask, Say};
use super::facing::Facing;
use super::glide::{Glide, Pace};
use super::particles::{self, Effect};
use super::pilot::PilotExt;
use super::shake::{Hop, Shake};
use super::spot::Heading;
use super::sprite::Sprite;
use super::state::{Stage, with_stage};
use super::trigger::Tracked;
use crate::{ActionExt, EntityExt, Outcome, Seconds, wait, with_world_stale};

/// How long an emote shows, in seconds.
const EMOTE: f64 = 1.0;

fn own_speed(actor: Entity) -> Pace {
    Pace::AtSpeed(actor.speed())
}

fn no_time(_: Entity) -> Pace {
    Pace::Over(0.0)
}

/// Stage verbs on [`hecs::Entity`].
///
/// Those that take time return an action; the others are plain calls. On an actor that is gone, or
/// lacks what the verb needs, a call does nothing and an action ends [`Gone`](Outcome::Gone).
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let script = async {
///     let imp = spawn_actor("Imp", Sprite::new("imp"), [0.0, 0.0]);
///     imp.jump_to([16.0, 0.0], 8.0, 0.5).await;
///     imp.face(Facing::North);
///     (imp.position(), imp.facing())
/// };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok((Some([16.0, 0.0]), Facing::North)));
/// ```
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
        self.actor().with(|tracked: &mut Tracked| tracked.unbroken = false);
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

    /// Which way it looks.
    #[track_caller]
    fn facing(self) -> Facing {
        let read = |stage: &mut Stage| {
            with_world_stale(|world| (stage.bindings.facing.read)(world, self.actor()))
        };
        with_stage(read).unwrap_or_default()
    }

    /// Turns to a direction, or towards an actor or a point.
    #[track_caller]
    fn face<Kind>(self, heading: impl Heading<Kind>) {
        if let Some(facing) = heading.into_facing(self.actor()) {
            with_stage(|stage| (stage.bindings.facing.put)(self.actor(), facing));
            self.actor().with(|sprite: &mut Sprite| sprite.held = false);
        }
    }

    /// Jumps on the spot. Its position does not change.
    #[track_caller]
    fn jump(self, height: f32, secs: impl Seconds) -> impl FusedFuture<Output = Outcome> + Debug {
        let (actor, secs) = (self.actor(), secs.to_secs());
        show_for(actor, secs, move |sprite| sprite.hops.add(Hop::start(height, secs)))
            .located(Location::caller())
    }

    /// Jumps to a point. Its position follows the ground.
    #[track_caller]
    fn jump_to(
        self,
        to: impl Into<[f32; 2]>,
        height: f32,
        secs: impl Seconds,
    ) -> impl FusedFuture<Output = Outcome> + Debug {
        self.move_to(to).over(secs).alongside(self.jump(height, secs))
    }

    /// Shows a symbol such as `'!'`, `'?'` or `'♥'` in a bubble over its head, for a second.
    #[track_caller]
    fn emote(self, symbol: impl Into<String>) -> impl FusedFuture<Output = Outcome> + Debug {
        let symbol = symbol.into().into();
        show_for(self.actor(), EMOTE, |sprite| sprite.emotes.add(symbol))
            .located(Location::caller())
    }

    /// Says a line, under its [`Name`](super::Name) and beside its portrait.
    #[track_caller]
    fn say(self, text: &str) -> Say {
        Say::new(Some(self.actor()), text)
    }

    /// Asks a question, and gives the index of the option picked.
    #[track_caller]
    fn ask(self, text: &str, options: impl IntoIterator<Item: Into<String>>) -> Ask {
        Ask::new(Some(self.actor()), text, options)
    }

    /// Adds to its [`Items`].
    #[track_caller]
    fn give(self, item: &str, count: u32) {
        with_default(self.actor(), |items: &mut Items| items.give(item, count));
    }

    /// Takes from its [`Items`], or returns `false` and takes none if it has too few.
    #[track_caller]
    fn take(self, item: &str, count: u32) -> bool {
        with_default(self.actor(), |items: &mut Items| items.take(item, count)).unwrap_or(false)
    }

    /// How many of an item it has.
    #[track_caller]
    fn count(self, item: &str) -> u32 {
        self.actor().with(|items: &mut Items| items.count(item)).unwrap_or(0)
    }

    /// Says whether others must walk around it.
    #[track_caller]
    fn set_solid(self, solid: bool) {
        if solid {
            self.actor().set(Solid)
        } else {
            self.actor().remove::<Solid>();
        }
    }

    /// Changes its image to the sheet with this name, from frame 0.
    #[track_caller]
    fn set_image(self, sheet: &str) {
        self.actor().with(|sprite: &mut Sprite| {
            (sprite.sheet, sprite.frame, sprite.held) = (sheet.into(), 0, false)
        });
    }

    /// Changes its [text](Sprite::text), filling in `{variables}`.
    #[track_caller]
    fn set_text(self, text: &str) {
        let text = with_stage(|stage| stage.fill_in(text));
        self.actor().with(|sprite: &mut Sprite| sprite.text = Some(text.into()));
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
    fn burst(self, effect: Effect, count: usize) {
        particles::burst(self.actor(), &Rc::new(effect), count);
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

pub(super) mod sealed {
    pub trait IsActor: Copy + 'static {
        fn actor(self) -> hecs::Entity;
    }

    impl IsActor for hecs::Entity {
        fn actor(self) -> Self {
            self
        }
    }
}
