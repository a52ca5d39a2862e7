//! What bodies can meet in one step, filed by map and by place.

use std::any::type_name;
use std::collections::BTreeMap;

use hecs::{Component, Entity, World};

use super::collider::{Collider, Obstacle};
use super::components::{Body, ForceField, MAX_STRIDE, Sensor};
use super::wall::{Owner, Wall};
use crate::stage::base::block::Block;
use crate::stage::base::box_grid::BoxGrid;
use crate::stage::base::warnings::warn_once;
use crate::stage::components::cast::Solid;
use crate::stage::components::walks::{Walks, follows};
use crate::stage::state::Stage;
use crate::stage::values::tile_map::MapKey;

/// For up to this many bodies, looking through a list is quicker than filing it first.
const FEW_BODIES: usize = 8;
/// The side of a bucket, in pixels. A small body's reach touches about four.
const BUCKET: f32 = 64.0;
/// A body that spans more cells than this is tested against only so many on each axis.
const MAX_CELLS: f32 = 256.0;

/// An entity's component, and where the entity is.
pub(super) struct Placed<C> {
    pub entity: Entity,
    pub map: Option<MapKey>,
    pub at: [f32; 2],
    pub component: C,
}

/// Every `C` that has a position, in a fixed order.
pub(super) fn all<C: Component + Clone>(stage: &Stage, world: &World) -> Vec<Placed<C>> {
    let mut all = Vec::new();
    for (entity, component) in &mut world.query::<(Entity, &C)>() {
        match stage.bindings.position.try_read(world, entity) {
            Ok(Some(at)) => {
                let map = stage.whereabouts(world, entity);
                all.push(Placed { entity, map, at, component: component.clone() });
            }
            Ok(None) => warn_once(format_args!(
                "`physics` leaves out a `{}` that has no position; add a `Position`, or your own \
                 component with `bind_position`",
                type_name::<C>()
            )),
            // The binding's panic has been reported.
            Err(_) => {}
        }
    }
    all.sort_by_key(|placed| placed.entity);
    all
}

/// All that a body can get to in one step, by riding, by being pushed and by its own speed.
pub(super) fn reach_of(block: &Block) -> Block {
    block.grown(block.longer_side() + 2.0 * MAX_STRIDE)
}

/// What is on one map.
pub(super) struct Surroundings {
    map: Option<MapKey>,
    colliders: BoxGrid<Obstacle>,
    /// Solid actors that have no collider. They stop only players.
    actors: BoxGrid<(Entity, Block)>,
    fields: BoxGrid<(Block, ForceField)>,
    sensors: BoxGrid<Entity>,
}

impl Surroundings {
    /// Those of each map that has a body on it.
    pub fn of(
        stage: &Stage,
        world: &World,
        bodies: &[Placed<Body>],
    ) -> BTreeMap<Option<MapKey>, Self> {
        let players = bodies.iter().filter(|body| body.component.player.is_some()).count();
        let [for_bodies, for_players] =
            [bodies.len(), players].map(|count| (count > FEW_BODIES).then_some(BUCKET));
        let mut maps = BTreeMap::new();
        for body in bodies {
            maps.entry(body.map.clone()).or_insert_with(|| Self {
                map: body.map.clone(),
                colliders: BoxGrid::new(for_bodies),
                actors: BoxGrid::new(for_players),
                fields: BoxGrid::new(for_bodies),
                sensors: BoxGrid::new(for_players),
            });
        }
        for Placed { entity, map, at, component } in all::<Collider>(stage, world) {
            if let Some(here) = maps.get_mut(&map) {
                let obstacle = Obstacle::new(world, entity, at, component);
                here.colliders.insert(obstacle.bounds, obstacle);
            }
        }
        for Placed { map, at, component: field, .. } in all::<ForceField>(stage, world) {
            if let Some(here) = maps.get_mut(&map) {
                let block = Block { at, size: field.size };
                here.fields.insert(block, (block, field));
            }
        }
        if players > 0 {
            add_what_players_meet(stage, world, &mut maps);
        }
        maps
    }

    /// The fields that hold a body's middle.
    pub fn fields_at(&self, body: Block) -> impl Iterator<Item = &ForceField> {
        let near = self.fields.near(body);
        near.filter(move |(area, _)| area.holds_middle_of(&body)).map(|(_, field)| field)
    }

    /// The sensors that a body may touch.
    pub fn sensors_near(&self, body: Block) -> impl Iterator<Item = Entity> {
        self.sensors.near(body).copied()
    }

    /// Where something that a body may be standing on is now.
    pub fn position_of(&self, platform: Entity, body: &Block) -> Option<[f32; 2]> {
        let reach = reach_of(body);
        let collider = self.colliders.near(reach).find(|found| found.entity == platform);
        let actor = || self.actors.near(reach).find(|(found, _)| *found == platform);
        collider.map(Obstacle::position).or_else(|| actor().map(|(_, block)| block.at))
    }

    /// The walls within a body's reach. Unlike walkers, bodies may leave the map.
    pub fn walls(
        &self,
        stage: &Stage,
        world: &World,
        (me, body): (Entity, &Body),
        block: &Block,
    ) -> Vec<Wall<'_>> {
        let reach = reach_of(block);
        let is_player = body.player.is_some();
        let can_stop = |other: Entity| other != me && !follows(world, other, me);
        let mut walls = Vec::new();
        for obstacle in self.colliders.near(reach).filter(|found| can_stop(found.entity)) {
            let is_actor = is_player && world.satisfies::<&Solid>(obstacle.entity);
            let owner = if is_actor { Owner::Actor } else { Owner::Collider };
            walls.extend(obstacle.walls(owner(obstacle.entity, obstacle.position())));
        }
        if is_player {
            let minds_reservations = world.satisfies::<&Solid>(me) && stage.gravity() == 0.0;
            for (actor, block) in self.actors.near(reach).filter(|(actor, _)| can_stop(*actor)) {
                let owner = Owner::Actor(*actor, block.at);
                walls.push(Wall::of_block(*block, owner));
                // A walker does not look again during a step, so it would walk onto a player who
                // cut in.
                if minds_reservations && let Ok(walks) = world.get::<&Walks>(*actor) {
                    walls.push(Wall::of_block(walks.reserved(*block), owner));
                }
            }
        }
        walls.retain(|wall| wall.is_within(&reach));
        if let Some(map) = self.map.as_ref().and_then(|key| stage.scenery.map_at(key)) {
            let size = [0, 1].map(|i| reach.size[i].min(MAX_CELLS * map.cell_size()[i]));
            map.shapes_near(Block { size, ..reach }.corners(), |shape, origin| {
                walls.push(Wall::of_shape(shape, origin, Owner::Map).into_owned());
            });
        }
        walls
    }
}

fn add_what_players_meet(
    stage: &Stage,
    world: &World,
    maps: &mut BTreeMap<Option<MapKey>, Surroundings>,
) {
    for Placed { entity, map, at, component: sensor } in all::<Sensor>(stage, world) {
        if let Some(here) = maps.get_mut(&map) {
            let mut block = Block { at, size: sensor.size };
            // A sensor on a body may move before a player's turn comes.
            if let Ok(body) = world.get::<&Body>(entity) {
                block = block.grown(body.size[0].max(body.size[1]) + 2.0 * MAX_STRIDE);
            }
            here.sensors.insert(block, entity);
        }
    }
    let mut query = world.query::<Entity>().with::<&Solid>().without::<&Collider>();
    let mut actors: Vec<_> = query.iter().collect();
    actors.sort_unstable();
    for actor in actors {
        let map = stage.whereabouts(world, actor);
        if let Some(here) = maps.get_mut(&map)
            && let Some(at) = stage.bindings.position.read(world, actor)
        {
            let body = world.get::<&Body>(actor).ok();
            let size = body.map_or_else(|| stage.cell_size_on(map.as_ref()), |body| body.size);
            here.actors.insert(Block { at, size }, (actor, Block { at, size }));
        }
    }
}
