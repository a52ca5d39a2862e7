//! Where an actor's animations play: on its sprite, or on the game's own component.
//!
//! A sprite's frame is worked out when it is drawn. The game's component must be told, so one
//! script does that for all such actors at each frame end.

use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::Arc;

use hecs::{Entity, World};

use crate::internal::{Loop, begin_effect, call_site, forever, named_call, recorded, spawn_at};
use crate::stage::base::claims::Claim;
use crate::stage::components::animation::{Animations, PlayingAnimation, Pose};
use crate::stage::components::cast::with_default;
use crate::stage::components::sprite::Sprite;
use crate::stage::parts::bindings::AnimationField;
use crate::stage::state::with_stage_unrecorded;
use crate::{EntityExt, Outcome, Script, each_frame, root_clock, with_world_stale};

/// The game's animator, if this actor has its component.
pub(super) fn bound_to(actor: Entity) -> Option<Rc<AnimationField>> {
    let field = with_stage_unrecorded(|stage| stage.bindings.animation.clone())?;
    with_world_stale(|world| (field.is_on)(world, actor)).then_some(field)
}

/// Plays an animation for as long as the claim is kept. `None` if the actor has nowhere to play it.
#[track_caller]
pub(super) fn play(actor: Entity, animation: PlayingAnimation) -> Option<Claim> {
    let Some(field) = bound_to(actor) else {
        return actor.with(|sprite: &mut Sprite| sprite.animations.add(animation));
    };
    let claim =
        with_default(actor, |animations: &mut Animations| animations.playing.add(animation));
    update_now(&field, actor);
    if !field.script.borrow().as_ref().is_some_and(Script::is_running) {
        let site = call_site();
        named_call(ANIMATIONS, (), |()| start_updating(site));
    }
    claim
}

/// Leaves the game's component on the end of an animation that has played out.
pub(super) fn hold_end(actor: Entity, claim: &Claim) -> Outcome {
    let Some(field) = bound_to(actor) else {
        return Outcome::Gone;
    };
    if actor.with(|animations: &mut Animations| animations.playing.is_newest(claim)) != Some(true) {
        return Outcome::Replaced;
    }
    update_now(&field, actor);
    actor.with(|animations: &mut Animations| {
        animations.is_active = animations.playing.iter().nth(1).is_some()
    });
    Outcome::Done
}

/// Has the actor loop this animation while it plays no other.
pub(super) fn set_state(actor: Entity, state: &str) {
    let Some(_effect) = begin_effect() else {
        return;
    };
    actor.with(|sprite: &mut Sprite| {
        sprite.state = Some(PlayingAnimation::looping(state));
        sprite.held = false;
    });
    if let Some(field) = bound_to(actor) {
        with_default(actor, |animations: &mut Animations| animations.state = Some(state.into()));
        update_now(&field, actor);
    }
}

fn update_now(field: &AnimationField, actor: Entity) {
    with_world_stale(|world| {
        if let Ok(mut animations) = world.get::<&mut Animations>(actor) {
            update(field, world, actor, &mut animations);
        }
    });
}

async fn keep_updating(field: Rc<AnimationField>) {
    let update_all = |world: &mut World| {
        let mut flow = ControlFlow::Break(());
        for (actor, animations) in &mut world.query::<(Entity, &mut Animations)>() {
            if animations.is_active {
                update(&field, world, actor, animations);
                flow = ControlFlow::Continue(());
            }
        }
        flow
    };
    let run = async |frames: &Loop| loop {
        frames.next(&mut ()).await;
        each_frame(|_| ControlFlow::Break(())).await;
        if recorded("update", || with_world_stale(update_all).is_break()) {
            return;
        }
    };
    forever("animations", run).await;
}

pub(crate) const ANIMATIONS: &str = "downstage.animations";

pub(crate) fn start_updating(site: crate::util::CallSite) {
    if let Some(field) = with_stage_unrecorded(|stage| stage.bindings.animation.clone()) {
        let script = spawn_at(site, keep_updating(Rc::clone(&field)));
        field.script.replace(Some(script.named("animations").on_clock(&root_clock())));
    }
}

/// Tells the game what an actor shows now. An animation that it does not have is passed over.
fn update(field: &AnimationField, world: &World, actor: Entity, animations: &mut Animations) {
    animations.is_active = animations.playing.newest().is_some();
    let length = |name: &str| (field.length)(world, actor, name);
    let resting = || {
        let mut names = animations.state.iter().cloned().chain([Arc::from("idle")]);
        Some(Pose {
            animation: names.find(|name| length(name).is_some())?,
            secs: 0.0,
            looping: true,
        })
    };
    let show = || {
        let mut newest_first = animations.playing.iter().rev();
        let playing = newest_first.find_map(|playing| Some(playing.pose(length(playing.name())?)));
        if let Some(pose) = playing.or_else(resting) {
            (field.show)(world, actor, &pose);
        }
    };
    // The guard has reported any panic, and there is nothing to undo.
    field.guard.call(actor, show).ok();
}
