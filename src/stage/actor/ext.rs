//! The verbs that take an actor.

use std::fmt::Debug;
use std::panic::Location;

use futures_core::FusedFuture;
use hecs::Entity;

use super::animate::Animate;
use super::binding::has_position;
use super::glide::{self, Glide};
use super::heading::Heading;
use super::maps::summon;
use super::particles;
use super::walk::census;
use crate::internal::{WeakEntity, begin_effect, recorded};
use crate::stage::base::claims::Claim;
use crate::stage::base::shared::SharedRc;
use crate::stage::base::warnings::{Need, warn_lacks, warn_once};
use crate::stage::components::cast::{Items, with_default};
use crate::stage::components::gestures::{Gestures, Hop, Shake};
use crate::stage::components::sprite::Sprite;
use crate::stage::components::tracked::{Arrival, Tracked};
use crate::stage::parts::particles::Effect;
use crate::stage::state::{Stage, fixed, with_stage, with_stage_unrecorded};
use crate::stage::story::line::{Ask, Say};
use crate::stage::text::shown::ShownText;
use crate::stage::values::color::Color;
use crate::stage::values::facing::Facing;
use crate::{ActionExt, EntityExt, Outcome, Seconds, wait, with_world_stale};

/// How long an emote shows, in seconds.
const EMOTE: f64 = 1.0;

/// Stage verbs on [`hecs::Entity`].
///
/// Those that take time return an action; the others are plain calls. On an actor that is gone, a
/// call does nothing and an action ends [`Gone`](Outcome::Gone). The same goes for an actor that
/// lacks what the verb needs, and the verb also warns once.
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
/// let result = Director::new().run(&mut World::new(), script);
/// assert_eq!(result, Ok((Some([16.0, 0.0]), Facing::North)));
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
        let Some(_effect) = begin_effect() else {
            return;
        };
        if !has_position(self.actor()) {
            return warn_lacks(self.actor(), "place", Need::Position);
        }
        summon(self.actor());
        teleport(self.actor(), at.into(), Arrival::Placed);
    }

    /// Moves in a straight line.
    #[track_caller]
    fn move_to(self, to: impl Into<[f32; 2]>) -> Glide {
        Glide::of(self.actor(), "move_to", glide::POSITION, to.into())
    }

    /// Moves left or right, leaving y to others.
    #[track_caller]
    fn move_x(self, x: f32) -> Glide {
        Glide::of(self.actor(), "move_x", glide::X, [x])
    }

    /// Moves up or down, leaving x to others.
    #[track_caller]
    fn move_y(self, y: f32) -> Glide {
        Glide::of(self.actor(), "move_y", glide::Y, [y])
    }

    /// Changes its alpha, leaving its tint to others.
    #[track_caller]
    fn fade(self, alpha: f32) -> Glide {
        Glide::of(self.actor(), "fade", glide::ALPHA, [alpha])
    }

    /// Changes its tint, leaving its alpha to others.
    #[track_caller]
    fn tint(self, color: Color) -> Glide {
        Glide::of(self.actor(), "tint", glide::TINT, [color.r, color.g, color.b])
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
        let Some(_effect) = begin_effect() else {
            return;
        };
        if let Some(facing) = heading.into_facing(self.actor())
            && let Err(component) = turn(self.actor(), facing)
            && self.actor().exists()
        {
            warn_once(format_args!(
                "`face` does nothing, since its actor lacks the `{component}` that `bind_facing` \
                 names; add one"
            ));
        }
    }

    /// Jumps on the spot. Its position does not change.
    #[track_caller]
    fn jump(self, height: f32, secs: impl Seconds) -> impl FusedFuture<Output = Outcome> + Debug {
        let actor = self.actor();
        let secs = secs.to_secs();
        show_for(actor, "jump", secs, move |shown| shown.hops.add(Hop::start(height, secs)))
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
        show_for(self.actor(), "emote", EMOTE, |shown| shown.emotes.add(symbol))
            .located(Location::caller())
    }

    /// Says a line, under its [`Name`](crate::stage::Name) and beside its portrait.
    #[track_caller]
    fn say(self, text: &str) -> Say {
        Say::new(Some(self.actor()), ShownText::parse(text))
    }

    /// Asks a question, and gives the index of the option picked.
    #[track_caller]
    fn ask(self, text: &str, options: impl IntoIterator<Item: Into<String>>) -> Ask {
        Ask::new(Some(self.actor()), text, options)
    }

    /// Adds to its [`Items`].
    #[track_caller]
    fn give(self, item: &str, count: u32) {
        let Some(_effect) = begin_effect() else {
            return;
        };
        with_default(self.actor(), |items: &mut Items| items.give(item, count));
        with_stage(Stage::note_change);
    }

    /// Takes from its [`Items`], or returns `false` and takes none if it has too few.
    #[track_caller]
    fn take(self, item: &str, count: u32) -> bool {
        crate::internal::require_director();
        recorded("take", || {
            with_stage(Stage::note_change);
            with_default(self.actor(), |items: &mut Items| items.take(item, count)).unwrap_or(false)
        })
    }

    /// How many of an item it has.
    #[track_caller]
    fn count(self, item: &str) -> u32 {
        self.actor().with(|items: &mut Items| items.count(item)).unwrap_or(0)
    }

    /// Says whether others must walk around it.
    #[track_caller]
    fn set_solid(self, solid: bool) {
        census::set_solid(self.actor(), solid);
    }

    /// Changes its image to the sheet with this name, from frame 0.
    #[track_caller]
    fn set_image(self, sheet: &str) {
        let Some(_effect) = begin_effect() else {
            return;
        };
        with_sprite(self.actor(), "set_image", |sprite| {
            sprite.sheet = sheet.into();
            sprite.frame = 0;
            sprite.held = false;
        });
    }

    /// Changes its [text](Sprite::text), filling in `{variables}`.
    #[track_caller]
    fn set_text(self, text: &str) {
        set_shown_text(self.actor(), ShownText::parse(text));
    }

    /// Makes it visible.
    #[track_caller]
    fn show(self) {
        set_visible(self.actor(), "show", true);
    }

    /// Makes it invisible.
    #[track_caller]
    fn hide(self) {
        set_visible(self.actor(), "hide", false);
    }

    /// Plays an animation of its [`Sheet`](crate::stage::Sheet) or of its [own
    /// component](crate::stage::bind_animation), once by default.
    #[track_caller]
    fn animate(self, name: &str) -> Animate {
        Animate::new(self.actor(), name)
    }

    /// Trembles by up to `pixels`, dying away over `secs`. Its position does not change.
    #[track_caller]
    fn shake(self, pixels: f32, secs: impl Seconds) -> impl FusedFuture<Output = Outcome> + Debug {
        let actor = self.actor();
        let secs = secs.to_secs();
        show_for(actor, "shake", secs, move |shown| shown.shakes.add(Shake::start(pixels, secs)))
            .located(Location::caller())
    }

    /// Throws out `count` particles at once.
    #[track_caller]
    fn burst(self, effect: Effect, count: usize) {
        let Some(_effect) = begin_effect() else {
            return;
        };
        particles::burst(self.actor(), "burst", &SharedRc::new(effect), count);
    }

    /// Gives off particles from wherever it is, until this action is dropped or the actor is gone.
    /// Those in the air fly on.
    #[track_caller]
    fn emit(self, effect: Effect, per_second: f32) -> impl FusedFuture<Output = Outcome> + Debug {
        particles::emit(self.actor(), SharedRc::new(effect), per_second).located(Location::caller())
    }
}

impl ActorExt for Entity {}

/// Puts an actor somewhere, and tells the triggers that it did not cross what lies between.
#[track_caller]
pub(super) fn teleport(actor: Entity, at: [f32; 2], arrival: Arrival) {
    with_stage(|stage| stage.bindings.position.both.put(actor, at));
    actor.with(|tracked: &mut Tracked| tracked.note_teleport(at, arrival));
    with_stage(Stage::note_change);
    census::note_move(actor);
}

#[track_caller]
pub(crate) fn set_shown_text(actor: Entity, text: ShownText) {
    let Some(_effect) = begin_effect() else {
        return;
    };
    let text = fixed(text);
    let now = with_stage(|stage| stage.language.fill_in(&text).text);
    with_sprite(actor, "set_text", |sprite| sprite.show_text(&now, text));
}

/// Turns an actor, or gives the name of the bound component that it lacks.
pub(crate) fn turn(actor: Entity, facing: Facing) -> Result<(), &'static str> {
    actor.with(|sprite: &mut Sprite| sprite.held = false);
    with_stage_unrecorded(|stage| (stage.bindings.facing.put)(actor, facing))
}

/// Lends the actor's sprite to a verb, and warns if there is none.
#[track_caller]
pub(crate) fn with_sprite<O>(
    actor: Entity,
    verb: &str,
    access: impl FnOnce(&mut Sprite) -> O,
) -> Option<O> {
    let output = actor.with(access);
    if output.is_none() {
        warn_lacks(actor, verb, Need::Sprite);
    }
    output
}

#[track_caller]
fn set_visible(actor: Entity, verb: &str, is_visible: bool) {
    let Some(_effect) = begin_effect() else {
        return;
    };
    let has_sprite = actor.with(|sprite: &mut Sprite| sprite.visible = is_visible).is_some();
    let field = with_stage_unrecorded(|stage| stage.bindings.visible.clone());
    match field.filter(|field| with_world_stale(|world| (field.is_on)(world, actor))) {
        Some(field) => (field.put)(actor, is_visible),
        None if !has_sprite => warn_lacks(actor, verb, Need::Look),
        None => {}
    }
}

/// Lends the gestures of an actor, if a sprite or the game draws it.
pub(crate) fn with_gestures<O>(
    actor: Entity,
    access: impl FnOnce(&mut Gestures) -> O,
) -> Option<O> {
    let (has_sprite, is_drawn_by_game) = with_stage(|stage| {
        with_world_stale(|world| {
            (world.satisfies::<&Sprite>(actor), stage.bindings.is_drawn_by_game(world, actor))
        })
    });
    if is_drawn_by_game && !has_sprite {
        with_default(actor, access)
    } else {
        actor.with(|sprite: &mut Sprite| access(&mut sprite.gestures))
    }
}

/// Holds a claim on the actor's gestures for a while.
async fn show_for(
    actor: Entity,
    verb: &'static str,
    secs: f64,
    claim: impl FnOnce(&mut Gestures) -> Claim,
) -> Outcome {
    let claim = recorded(verb, || with_gestures(actor, claim));
    if claim.is_none() {
        warn_lacks(actor, verb, Need::Look);
    }
    let actor = WeakEntity::new(actor);
    wait(secs).await;
    let still_shows =
        claim.is_some() && recorded(verb, || with_gestures(actor.or_dangling(), |_| ()).is_some());
    if still_shows { Outcome::Done } else { Outcome::Gone }
}

pub(crate) mod sealed {
    pub trait IsActor: Copy + 'static {
        fn actor(self) -> hecs::Entity;
    }

    impl IsActor for hecs::Entity {
        fn actor(self) -> Self {
            self
        }
    }
}
