//! The verbs for a world's elements.

use std::rc::Rc;
use std::time::Duration;

use hecs::Entity;

use super::Verbs;
use super::argument::{Caller, DoorId, EventName, PlatformId, RouteId, SpawnPointId};
use crate::data::code::Code;
use crate::data::world::{self, Route};
use crate::data::{cue, staging};
use crate::stage::{PilotExt, set_var};
use crate::{ActionExt, EntityExt, spawn, wait};

pub(super) fn add(verbs: &mut Verbs) {
    verbs
        .add("open", |DoorId(door): DoorId| world::set_open(door, true))
        .doc("DOOR", "Opens a door.");
    verbs
        .add("close", |DoorId(door): DoorId| world::set_open(door, false))
        .doc("DOOR", "Closes a door.");
    verbs
        .add("SetIsMoving", |PlatformId(platform): PlatformId, moving: bool| {
            world::set_moving(platform, moving)
        })
        .doc("PLATFORM BOOL", "Starts or stops a platform where it is.");
    verbs
        .add("release", |SpawnPointId(point): SpawnPointId| world::release(point))
        .doc("SPAWNPOINT", "Has a spawn point let out what it holds.");
    verbs.add("respawn", world::respawn).help("Puts a player back at its last checkpoint.");
    verbs
        .add("RemoveWorldElement", Entity::despawn)
        .doc("ID", "Removes an element, as `remove` does.");
    verbs
        .add("WalkAlong", |who: Entity, RouteId(route): RouteId| {
            who.walk_path(route.get::<Route>().map(|route| route.points).unwrap_or_default())
        })
        .doc("ACTOR PATH", "Walks along a line of a Tiled map.");

    verbs.add("TurnOnLights", || set_var("lights", true)).help("Sets the variable `lights`.");
    verbs
        .add("TurnOffLights", || set_var("lights", false))
        .help("Clears the variable `lights`, which leaves only the players lit.");
    verbs
        .add("SetLightValue", |on: bool| set_var("lights", on))
        .help("Sets or clears the variable `lights`.");

    verbs
        .add("StartEvent", |name: EventName| staging::start_event(&name))
        .doc("EVENT", "Starts an event of the world's graph, unless it is running.");
    verbs
        .add("TimedScript", |Caller(caller): Caller, code: Rc<Code>, time: Duration| {
            let (book, actor, name) = (caller.book.clone(), caller.actor, code.name.to_string());
            let (file, line) = (code.file.clone(), code.ops.first().map_or(0, |(_, line)| *line));
            spawn(async move {
                wait(time).at_line(&file, line, &"timedscript".into()).await;
                cue::start_code(&book, code, actor);
            })
            .named(name);
        })
        .help("Runs code later, and goes straight on. The code outlives whatever started it.");
}
