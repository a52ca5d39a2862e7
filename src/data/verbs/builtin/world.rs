//! The verbs for a world's elements.

use std::rc::Rc;
use std::time::Duration;

use hecs::Entity;

use super::actors::warn_unless;
use crate::data::program::code::Code;
use crate::data::runtime::start;
use crate::data::staging;
use crate::data::verbs::Verbs;
use crate::data::verbs::argument::{Caller, DoorId, EventName, PlatformId, RouteId, SpawnPointId};
use crate::data::world::elements::{creatures, fixtures};
use crate::data::world::place::Route;
use crate::stage::{PilotExt, set_var};
use crate::{ActionExt, EntityExt, spawn, wait};

fn set_open(DoorId(door): DoorId, open: bool) {
    let is_door = fixtures::set_open(door, open);
    warn_unless(is_door, door, "only a world's `Door` or `TriggeredDoor` can open and close");
}

fn set_moving(PlatformId(platform): PlatformId, moving: bool) {
    let is_done = fixtures::set_moving(platform, moving);
    warn_unless(is_done, platform, "only a world's `Platform` with a `Path` can move");
}

pub(crate) fn add(verbs: &mut Verbs) {
    verbs.add("open", |door: DoorId| set_open(door, true)).doc("DOOR", "Opens a door.");
    verbs.add("close", |door: DoorId| set_open(door, false)).doc("DOOR", "Closes a door.");
    verbs
        .add("SetIsMoving", set_moving)
        .doc("PLATFORM BOOL", "Starts or stops a platform where it is.");
    verbs
        .add("release", |SpawnPointId(point): SpawnPointId| {
            warn_unless(creatures::release(point), point, "`release` needs a world's `SpawnPoint`");
        })
        .doc("SPAWNPOINT", "Has a spawn point let out what it holds.");
    verbs.add("respawn", creatures::respawn).help("Puts a player back at its last checkpoint.");
    verbs
        .add("RemoveWorldElement", Entity::despawn)
        .doc("ID", "Removes an element, as `remove` does.");
    verbs
        .add("WalkAlong", |who: Entity, RouteId(route): RouteId| {
            let points = route.get::<Route>().map(|route| route.points);
            warn_unless(
                points.is_some(),
                route,
                "`walkalong` needs a path with a `Route` component",
            );
            who.walk_path(points.unwrap_or_default())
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
        .add("StartEvent", |Caller(caller): Caller, name: EventName| {
            staging::start_event(&caller.library, &name)
        })
        .doc("EVENT", "Starts an event of the world's graph, unless it is running.");
    verbs
        .add("TimedScript", |Caller(caller): Caller, code: Rc<Code>, time: Duration| {
            let library = caller.library.clone();
            let actor = caller.actor;
            let name = code.name.to_string();
            let file = code.file.clone();
            let line = code.ops.first().map_or(0, |(_, line)| *line);
            spawn(async move {
                wait(time).at_line(&file, line, &"timedscript".into()).await;
                start::start_code(&library, code, actor);
            })
            .named(name);
        })
        .help("Runs code later, and goes straight on. The code outlives whatever started it.");
}
