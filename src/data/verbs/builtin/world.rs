//! The verbs for a world's elements.

use std::rc::Rc;
use std::time::Duration;

use hecs::Entity;

use super::actors::warn_unless;
use crate::data::program::code::Code;
use crate::data::runtime::reports::warn;
use crate::data::runtime::start;
use crate::data::staging;
use crate::data::text::diagnostic::quoted;
use crate::data::verbs::Verbs;
use crate::data::verbs::argument::{
    ActorName, Caller, DoorId, EventName, MapName, PlatformId, RouteId, SpawnPointId,
};
use crate::data::verbs::closure::Spawned;
use crate::data::world::elements::{creatures, fixtures};
use crate::data::world::place::Route;
use crate::stage::base::names::folded;
use crate::stage::values::tile_map::MapKey;
use crate::stage::{ActorExt, Name, OnMap, PilotExt, Position, set_var, warp, with_stage};
use crate::{ActionExt, EntityExt, spawn, wait, with_world_stale};

fn set_open(DoorId(door): DoorId, open: bool) {
    let is_door = fixtures::set_open(door, open);
    warn_unless(
        is_door,
        door,
        "only a world's `Door` or `TriggeredDoor`, or a screenplay's `door`, can open and close",
    );
}

fn set_moving(PlatformId(platform): PlatformId, moving: bool) {
    let is_done = fixtures::set_moving(platform, moving);
    warn_unless(is_done, platform, "only a world's `Platform` with a `Path` can move");
}

/// Warps an actor, which need not have been placed before.
fn warp_to(who: Entity, map: &str, at: [f32; 2]) {
    if who.position().is_none() {
        who.set(Position::default());
    }
    warp(who, map, at);
}

fn warp_to_tile(who: Entity, map: MapName, tile: [f32; 2]) {
    let cell = with_stage(|stage| stage.cell_size_on(Some(&MapKey::new(&map))));
    warp_to(who, &map, [0, 1].map(|i| tile[i] * cell[i]));
}

/// Several maps may each have an object of one name.
fn warp_to_object(who: Entity, map: MapName, name: ActorName) {
    let (key, wanted) = (MapKey::new(&map), folded(&name));
    let found = with_world_stale(|world| {
        let all = world.query_mut::<(Entity, &Name, Option<&OnMap>)>().into_iter();
        all.filter(|(.., on)| on.is_none_or(|on| *on.key() == key))
            .filter(|(_, own, _)| folded(own.as_str()) == wanted)
            .map(|(object, _, on)| (on.is_none(), object))
            .min()
    });
    match found.and_then(|(_, object)| object.position()) {
        Some(at) => warp_to(who, &map, at),
        None => warn(format_args!("{} is not on the map {}", quoted(&name), quoted(&map))),
    }
}

pub(crate) fn add(verbs: &mut Verbs) {
    verbs
        .add("warp", warp_to_tile)
        .doc(
            "ACTOR MAP X Y",
            "Puts it on that tile of that map, with its followers. The screen goes with a player.",
        )
        .or(warp_to_object)
        .doc("ACTOR MAP OBJECT", "Puts it where that object of that map is.");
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
    verbs.add("respawn", staging::respawn).help("Puts a player back at its last checkpoint.");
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
            let name = code.name.to_string();
            let file = code.file.clone();
            let line = code.ops.first().map_or(0, |(_, line)| *line);
            let interpreter = caller.detached(code);
            spawn(async move {
                wait(time).at_line(&file, line, &"timedscript".into()).await;
                start::start_code(interpreter);
            })
            .named(name);
            Spawned(Ok(()))
        })
        .help("Runs code later, and goes straight on. The code outlives whatever started it.");
}
