//! All of a director's scripts and a world's elements that decides what happens next.
//!
//! Two states with one fingerprint are taken for the same, so anything that is missing here can
//! hide a fault. Anything needless only makes more states. The stage has its own part of this.

use std::collections::{HashMap, HashSet};
use std::rc::{Rc, Weak};

use hecs::{Entity, World};

use super::extras::is_routine;
use crate::data::program::code::Op;
use crate::data::program::operand::{LocalValue, Operand};
use crate::data::runtime::interpreter::{Cursor, Interpreter};
use crate::data::runtime::library::Library;
use crate::data::runtime::notes::Launches;
use crate::data::runtime::once::Remembered;
use crate::data::staging::{Home, Pickup};
use crate::data::world::elements::fixtures::{Door, Platform};
use crate::internal::{WeakEntity, WorldEpoch, waits_of};
use crate::stage::base::digest::Digest;
use crate::stage::{Stage, identity};
use crate::{Director, WaitInfo, WaitKind};

/// These verbs give up after some tries, which only their futures count. Their age stands for that.
const IMPATIENT_VERBS: [&str; 2] = ["walkto", "chase"];

/// Triggers and `wait until` are tested on a grid of this many steps a second.
const GRID_STEPS: u128 = 60;

/// Whether any of the scripts may be tested on the grid.
pub(super) fn uses_grid(library: &Library) -> bool {
    let polls = |operand: &Operand| matches!(operand, Operand::Computed(it) if it.formula.reads_world || it.formula.is_random);
    let scripts = library.scripts();
    let mut ops = scripts.iter().flat_map(|code| &code.ops);
    library.has_world()
        || ops.any(|(op, _)| {
            matches!(op, Op::Call(call) if &*call.overload.name == "wait" && call.operands.iter().any(polls))
        })
}

pub(super) fn of(
    director: &Director,
    world: &World,
    uses_grid: bool,
    extras: &HashSet<Entity>,
) -> u128 {
    let mut digest = Digest::new();
    if uses_grid {
        // The clock reads whole nanoseconds, so the phase is rounded to millionths of a step.
        digest.add((director.clock().now().as_nanos() * GRID_STEPS + 500) % 1_000_000_000 / 1000);
    }
    if let Some(stage) = director.resource::<Stage>() {
        stage.digest(world, extras, &mut digest);
    }
    for key in director.resource().into_iter().flat_map(|Remembered(keys)| keys) {
        digest.add(key);
    }
    #[cfg(feature = "ink")]
    super::ink::digest(director, &mut digest);
    add_elements(world, &mut digest);
    add_tasks(director, world, extras, &mut digest);
    if let Some(launches) = director.resource::<Launches>() {
        digest.add(&launches.reactions);
        add_interpreters(launches, director, world, extras, &mut digest);
    }
    digest.value()
}

fn add_elements(world: &World, digest: &mut Digest) {
    type Parts<'a> = (Entity, Option<&'a Door>, Option<&'a Platform>, Option<&'a Home>);
    let mut elements = Vec::new();
    for (entity, door, platform, home) in &mut world.query::<Parts<'_>>() {
        let home = home.map(|Home(at)| *at);
        let state = (door.map(Door::is_open), platform.map(Platform::is_moving), home);
        elements.push((entity.id(), state));
    }
    elements.sort_by_key(|(id, _)| *id);
    digest.add(elements);
}

fn add_wait(wait: &WaitInfo, digest: &mut Digest) {
    digest.add((wait.kind, wait.left, &wait.file, wait.line));
}

/// This covers what is written in Rust: the physics, platforms, spawn points and delayed events.
fn add_tasks(director: &Director, world: &World, extras: &HashSet<Entity>, digest: &mut Digest) {
    for task in director.inspect() {
        digest.add((&task.name, task.depth, task.owner.map(|owner| identity(world, owner))));
        if task.owner.is_some_and(|owner| extras.contains(&owner)) {
            // What its other scripts wait for is added with their interpreters.
            continue;
        }
        let is_item = task.owner.is_some_and(|owner| world.satisfies::<&Pickup>(owner));
        for wait in &task.waits {
            // An item's bobbing is only seen. When the triggers next look depends on where frames
            // ended, so the phase of their grid stands for it.
            let is_bobbing = is_item && wait.kind == WaitKind::Tween;
            if !is_bobbing && task.name != "triggers" {
                add_wait(wait, digest);
            }
        }
    }
}

fn add_interpreters(
    launches: &Launches,
    director: &Director,
    world: &World,
    extras: &HashSet<Entity>,
    digest: &mut Digest,
) {
    let running = launches.all.iter().filter(|launch| launch.script.is_running());
    let running: Vec<_> =
        running.filter_map(|launch| Some((launch, launch.interpreter.upgrade()?))).collect();
    let indices: HashMap<_, usize> =
        running.iter().map(|(_, interpreter)| Rc::as_ptr(interpreter)).zip(0..).collect();
    let epoch = WorldEpoch::of(director);
    let identify = |actor: WeakEntity| identity(world, actor.get_in(epoch)?);

    for copy in launches.copies.iter().filter_map(Weak::upgrade) {
        digest.add(copy.actor.map(identify));
        add_locals(&copy.locals, identify, digest);
    }

    let mut in_order_begun = Vec::new();
    for (index, (launch, interpreter)) in running.iter().enumerate() {
        let actor = interpreter.actor.and_then(|actor| actor.get_in(epoch));
        if actor.is_some_and(|actor| extras.contains(&actor))
            && is_routine(&interpreter.cursor.borrow().code)
        {
            continue;
        }
        digest.add((launch.start, launch.caller.map(|caller| indices.get(&caller))));
        digest.add(interpreter.actor.map(identify));
        let holds = interpreter.holds.borrow();
        let taken_over: Vec<_> = holds.actors.keys().copied().filter_map(identify).collect();
        digest.add((holds.lock.is_some(), taken_over));
        for wait in waits_of(director, &launch.script) {
            add_wait(&wait, digest);
        }
        for (serial, thread) in add_cursor(interpreter, director, identify, digest) {
            in_order_begun.push((serial, index, thread));
        }
    }
    in_order_begun.sort_unstable();
    for (_, index, thread) in in_order_begun {
        digest.add((index, thread));
    }
}

fn add_locals(
    locals: &[LocalValue],
    identify: impl Fn(WeakEntity) -> Option<u32>,
    digest: &mut Digest,
) {
    for local in locals {
        match local {
            LocalValue::Value(value) => digest.add(value),
            LocalValue::Actor(name) => digest.add(&**name),
            LocalValue::Entity(actor) => digest.add(actor.map(&identify)),
        }
    }
}

/// Gives the serial number of each pending statement, with its thread.
fn add_cursor(
    interpreter: &Interpreter,
    director: &Director,
    identify: impl Fn(WeakEntity) -> Option<u32>,
    digest: &mut Digest,
) -> Vec<(u64, usize)> {
    // With no `..` here, a new part of the cursor cannot be forgotten.
    let Cursor { code, threads, counters, locals } = &*interpreter.cursor.borrow();
    digest.add((&code.file, &*code.name, threads, counters));
    add_locals(locals, identify, digest);
    let Some(notes) = &interpreter.notes else {
        return Vec::new();
    };
    let mut serials = Vec::new();
    for (thread, at) in threads.iter().enumerate() {
        let Some((op, line)) = at.and_then(|at| code.ops.get(at)) else {
            continue;
        };
        if let Some(begun) = notes.begun.borrow().get(line) {
            digest.add(&begun.arguments);
            serials.push((begun.serial, thread));
            if matches!(op, Op::Call(call) if IMPATIENT_VERBS.contains(&&*call.overload.name)) {
                digest.add(director.clock().now().saturating_sub(begun.time));
            }
        }
    }
    serials
}
