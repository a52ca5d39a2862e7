//! The auto-pilot verbs that move and mark an actor.

use hecs::Entity;

use super::actors::tiles_for;
use crate::data::text::word::Word;
use crate::data::verbs::Verbs;
use crate::data::verbs::argument::Speed;
use crate::data::verbs::deferred::Variable;
use crate::stage::{ActorExt, Facing, PilotExt};

/// Where the actor is, with one coordinate changed.
fn along(who: Entity, axis: usize, to: f32) -> [f32; 2] {
    let mut at = who.position().unwrap_or_default();
    at[axis] = to;
    at
}

/// These moves leave the way that the actor faces to `setdir`.
fn add_moves(verbs: &mut Verbs) {
    verbs
        .add("movetotile", |who: Entity, to: [f32; 2]| who.move_to(tiles_for(who, to)))
        .for_pilots()
        .help("Goes straight to that tile at its speed, without turning.");
    verbs
        .add("movetox", |who: Entity, x: f32| who.move_x(x))
        .for_pilots()
        .doc("ACTOR X", "Goes left or right to that pixel.");
    verbs
        .add("movetoy", |who: Entity, y: f32| who.move_y(y))
        .for_pilots()
        .doc("ACTOR Y", "Goes up or down to that pixel.");
    verbs
        .add("movetoxy", |who: Entity, to: [f32; 2]| who.move_to(to))
        .for_pilots()
        .help("Goes straight to that pixel.");
    verbs
        .add("settarget", |who: Entity, other: Entity| who.set_target(other))
        .for_pilots()
        .doc("ACTOR OTHER", "Makes the other its target.")
        .or(|who: Entity, at: [f32; 2]| who.set_target(at))
        .for_pilots()
        .help("Makes that pixel its target.");
    verbs
        .add("movetotarget", |who: Entity| who.walk_to_target())
        .for_pilots()
        .help("Turns, and walks straight to where its target is now.");
    verbs
        .add("movepix", |who: Entity, pixels: f32| who.walk_forward(pixels))
        .for_pilots()
        .doc("ACTOR PIXELS", "Walks that far the way it faces.");
    verbs
        .add("setspeed", |who: Entity, speed: Speed| who.set_speed(speed.0))
        .for_pilots()
        .doc("ACTOR SPEED", "Sets its pixels a second.");
}

pub(crate) fn add(verbs: &mut Verbs) {
    add_moves(verbs);
    verbs
        .add("setdir", |who: Entity, way: Facing| who.face(way))
        .for_pilots()
        .help("Turns that way.");
    verbs
        .add("setdirtox", |who: Entity, x: f32| who.face(along(who, 0, x)))
        .for_pilots()
        .doc("ACTOR X", "Turns left or right, towards that pixel.");
    verbs
        .add("setdirtoy", |who: Entity, y: f32| who.face(along(who, 1, y)))
        .for_pilots()
        .doc("ACTOR Y", "Turns up or down, towards that pixel.");
    verbs
        .add("setstate", |who: Entity, state: Word| who.set_state(&state))
        .for_pilots()
        .doc("ACTOR STATE", "Sets its state, and loops any animation of that name.");

    let flags = |change: fn(bool) -> bool| {
        move |who: Entity, flags: Vec<Word>| {
            for flag in flags.iter() {
                who.set_flag(flag, change(who.flag(flag)));
            }
        }
    };
    verbs.add("setflag", flags(|_| true)).for_pilots().doc("ACTOR FLAG…", "Sets flags on it.");
    verbs
        .add("clearflag", flags(|_| false))
        .for_pilots()
        .doc("ACTOR FLAG…", "Clears flags on it. Without `active` its pilot stands still.");
    verbs
        .add("flipflags", flags(|was| !was))
        .for_pilots()
        .doc("ACTOR FLAG…", "Sets those that are clear and clears those that are set.");
    verbs
        .add("getflag", |variable: Variable, who: Entity, flag: Word| variable.set(who.flag(&flag)))
        .doc("VARIABLE ACTOR FLAG", "Sets a variable to whether the flag is set on it.");
}
