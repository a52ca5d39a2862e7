//! What one walker sees around it, at one instant.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use hecs::{Entity, World};

use super::census::Census;
use super::path;
use crate::stage::base::block::Block;
use crate::stage::components::cast::{Solid, is_hidden};
use crate::stage::components::walks::{Activity, Walks, follows};
use crate::stage::physics::collider::{Collider, Obstacle};
use crate::stage::state::{Stage, with_stage_unrecorded};
use crate::stage::values::tile_map::{MapKey, Square, TileMap};
use crate::with_world_stale;

pub(crate) type Point = [f32; 2];

/// With no map, a route goes at most this many cells out of its way to get round colliders.
const MAX_STRAY: i32 = 64;

/// Marks a door that opens as anyone comes to it, so walkers need not go round.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct OpensByItself;

/// How much room a walker leaves for colliders.
#[derive(Clone, Copy, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Clearance {
    /// It touches none.
    #[default]
    Wide,
    /// It may brush them with the outer quarter of its cell, as in a doorway that is off the grid.
    Narrow,
    /// It walks through them.
    None,
}

/// A solid actor or a collider, other than the walker, on the walker's map.
pub(super) struct Neighbour {
    pub entity: Entity,
    pub at: Point,
    pub is_hidden: bool,
    /// That of its walk, unless it has none that is running.
    pub activity: Activity,
    /// The ground that it covers and is about to, if it counts as a solid actor.
    reserved: Option<Block>,
    obstacle: Option<Obstacle>,
}

/// What is in the way of a step.
pub(super) enum Hindrance {
    Tile,
    Collider(Entity),
    Actor(Rc<Neighbour>),
}

/// What a search for a route has run into.
#[derive(Default)]
pub(super) struct Met {
    pub actors: BTreeSet<Entity>,
    pub collider: bool,
}

/// What a route must go round, besides solid tiles.
#[derive(Clone, Copy)]
pub(super) struct Avoid<'a> {
    pub clearance: Clearance,
    pub actors: &'a dyn Fn(&Neighbour) -> bool,
}

pub(crate) struct Ground<'a> {
    stage: &'a Stage,
    census: &'a Census,
    key: Option<MapKey>,
    map: Option<&'a TileMap>,
    is_solid: bool,
    /// With gravity, colliders are floors to stand on, and not walls to go round.
    has_gravity: bool,
    neighbours: RefCell<BTreeMap<Entity, Option<Rc<Neighbour>>>>,
    pub walker: Entity,
    pub here: Point,
    pub cell: [f32; 2],
}

/// Whether walkers must not overlap an actor. A collider counts too while it walks.
pub(crate) fn is_solid(world: &World, actor: Entity) -> bool {
    let is_walking = || world.get::<&Walks>(actor).is_ok_and(|walks| walks.running().is_some());
    world.satisfies::<&Solid>(actor) || (world.satisfies::<&Collider>(actor) && is_walking())
}

/// The corner of a walk along one axis and then the other, the shorter first.
pub(crate) fn bend_between(from: Point, to: Point) -> Point {
    let sideways_first = (to[0] - from[0]).abs() < (to[1] - from[1]).abs();
    if sideways_first { [to[0], from[1]] } else { [from[0], to[1]] }
}

impl Ground<'_> {
    pub fn look<O>(walker: Entity, here: Point, access: impl FnOnce(&Ground<'_>) -> O) -> O {
        with_stage_unrecorded(|stage| {
            let (key, is_solid) = with_world_stale(|world| {
                (stage.whereabouts(world, walker), is_solid(world, walker))
            });
            Census::with(stage, |census| {
                access(&Ground {
                    stage,
                    census,
                    map: key.as_ref().and_then(|key| stage.scenery.map_at(key)),
                    cell: stage.cell_size_on(key.as_ref()),
                    key,
                    is_solid,
                    has_gravity: census.has_colliders() && stage.gravity() != 0.0,
                    neighbours: RefCell::default(),
                    walker,
                    here,
                })
            })
        })
    }

    pub fn is_walker_solid(&self) -> bool {
        self.is_solid
    }

    /// Whether the game [moves walkers](crate::stage::bind_walk) by itself. It is asked only for whole
    /// steps.
    pub fn has_own_walk(&self) -> bool {
        self.stage.bindings.walker.is_some()
    }

    /// The nearest cell.
    pub fn square_at(&self, at: Point) -> Square {
        [0, 1].map(|i| (at[i] / self.cell[i]).round() as i32)
    }

    pub fn corner_of(&self, square: Square) -> Point {
        [0, 1].map(|i| square[i] as f32 * self.cell[i])
    }

    /// How far apart two points are, four-way, in cells.
    pub fn cells_between(&self, a: Point, b: Point) -> f32 {
        (0..2).map(|i| (a[i] - b[i]).abs() / self.cell[i]).sum()
    }

    fn block_at(&self, at: Point) -> Block {
        Block { at, size: self.cell }
    }

    pub(super) fn neighbour(&self, entity: Entity) -> Option<Rc<Neighbour>> {
        let mut known = self.neighbours.borrow_mut();
        known.entry(entity).or_insert_with(|| self.read(entity).map(Rc::new)).clone()
    }

    fn read(&self, entity: Entity) -> Option<Neighbour> {
        let at = self.stage.bindings.position.get(entity)?;
        with_world_stale(|world| {
            let is_elsewhere = self.stage.whereabouts(world, entity) != self.key;
            if entity == self.walker || is_elsewhere || follows(world, entity, self.walker) {
                return None;
            }
            let walks = world.get::<&Walks>(entity).ok();
            let activity = match walks.as_ref().and_then(|walks| Some(walks.running()?.activity)) {
                Some(Activity::Striding(stride)) if stride.speed == 0.0 => Activity::Standing,
                activity => activity.unwrap_or(Activity::Standing),
            };
            let actor = self.block_at(at);
            let reserved = walks.map_or(actor, |walks| walks.reserved(actor));
            let is_wall = activity == Activity::Standing
                && !self.has_gravity
                && !world.satisfies::<&OpensByItself>(entity);
            let collider = world.get::<&Collider>(entity).ok().filter(|_| is_wall);
            Some(Neighbour {
                entity,
                at,
                is_hidden: is_hidden(world, entity),
                activity,
                reserved: is_solid(world, entity).then_some(reserved),
                obstacle: collider.map(|collider| Obstacle::new(world, entity, at, *collider)),
            })
        })
    }

    /// Whether a solid actor is in the way of a step.
    pub(super) fn is_in_the_way(&self, other: &Neighbour, from: Point, to: Point) -> bool {
        let Some(reserved) = other.reserved else {
            return false;
        };
        if !self.is_solid {
            // This walker may brush past, so it keeps only out of the cell that the other is in.
            let square = self.square_at(to);
            return square == self.square_at(other.at) && square != self.square_at(from);
        }
        let [start, bend, end] = [from, bend_between(from, to), to].map(|at| self.block_at(at));
        if from == self.here && start.overlaps(&self.block_at(other.at)) {
            // Two that were put on top of each other must be able to part.
            return end.overlaps(&reserved);
        }
        start.joined(&bend).overlaps(&reserved) || bend.joined(&end).overlaps(&reserved)
    }

    /// Whether a step runs into a collider. One that the walker is in already does not count.
    fn hits(&self, obstacle: &Obstacle, corners: [Point; 3], clearance: Clearance) -> bool {
        let insets: &[f32] = match clearance {
            Clearance::Wide => &[0.0, 0.25],
            Clearance::Narrow => &[0.25],
            Clearance::None => &[],
        };
        insets.iter().any(|inset| {
            let [start, bend, end] = corners.map(|at| Block {
                at: [0, 1].map(|i| at[i] + inset * self.cell[i]),
                size: self.cell.map(|side| side * (1.0 - 2.0 * inset)),
            });
            let legs = [start.joined(&bend), bend.joined(&end)];
            legs.iter().any(|leg| obstacle.overlaps(leg)) && !obstacle.overlaps(&start)
        })
    }

    fn around(&self, from: Point, to: Point) -> impl Iterator<Item = Rc<Neighbour>> {
        let area = self.block_at(from).joined(&self.block_at(to));
        self.census.near(self.key.as_ref(), area).filter_map(|entity| self.neighbour(entity))
    }

    /// What stops a step from one point to the next. Of several things, it is one that will stay.
    pub(super) fn hindrance(&self, from: Point, to: Point, avoid: Avoid<'_>) -> Option<Hindrance> {
        let square = self.square_at(to);
        if square != self.square_at(from) && self.map.is_some_and(|map| !map.is_walkable(square)) {
            return Some(Hindrance::Tile);
        }
        let corners = [from, bend_between(from, to), to];
        let mut in_the_way = None;
        for other in self.around(from, to) {
            if let Some(obstacle) = &other.obstacle
                && self.hits(obstacle, corners, avoid.clearance)
            {
                return Some(Hindrance::Collider(other.entity));
            }
            if self.is_in_the_way(&other, from, to)
                && (avoid.actors)(&other)
                && (in_the_way.is_none() || other.activity == Activity::Standing)
            {
                in_the_way = Some(other);
            }
        }
        in_the_way.map(Hindrance::Actor)
    }

    /// Whether there is no map and no other solid actor, and no collider lies across or down from
    /// here to a point.
    pub(super) fn is_open_as_far_as(&self, to: Point) -> bool {
        let own = with_world_stale(|world| usize::from(world.satisfies::<&Solid>(self.walker)));
        let corners = [self.here, [to[0], self.here[1]], to];
        let is_hit = |other: Rc<Neighbour>| match &other.obstacle {
            Some(obstacle) => self.hits(obstacle, corners, Clearance::Wide),
            None => self.is_solid && other.reserved.is_some(),
        };
        self.map.is_none() && self.census.solids() == own && !self.around(self.here, to).any(is_hit)
    }

    /// Whether a search from one cell to another has any reason to look at a third. Open ground has
    /// no edge, but no shortest route strays beyond what is on it.
    fn bounds(&self, from: Square, to: Square) -> impl Fn(Square) -> bool {
        let solids = self.census.bounds_of_solids().map(|block| block.corners());
        let [low, high] = solids.map_or([from; 2], |corners| corners.map(|at| self.square_at(at)));
        let margin = if self.census.has_colliders() { MAX_STRAY } else { 2 };
        let ranges = [0, 1].map(|i| {
            low[i].min(from[i]).min(to[i]).saturating_sub(margin)
                ..=high[i].max(from[i]).max(to[i]).saturating_add(margin)
        });
        move |square| self.map.is_some() || (0..2).all(|i| ranges[i].contains(&square[i]))
    }

    /// The points after `from` of a shortest route to within `reach` steps of the cell at `to`. If
    /// `is_exact`, it ends on `to` itself and not on that cell's corner.
    pub(super) fn route(
        &self,
        from: Point,
        (to, reach, is_exact): (Point, u64, bool),
        avoid: Avoid<'_>,
        met: &RefCell<Met>,
    ) -> Option<Vec<Point>> {
        let is_clear = |from, to| match self.hindrance(from, to, avoid) {
            None => true,
            Some(Hindrance::Tile) => false,
            Some(Hindrance::Collider(_)) => {
                met.borrow_mut().collider = true;
                false
            }
            Some(Hindrance::Actor(other)) => {
                met.borrow_mut().actors.insert(other.entity);
                false
            }
        };
        let (start, end) = (self.square_at(from), self.square_at(to));
        if start == end && is_exact {
            return (from == to || is_clear(from, to)).then(|| vec![to]);
        }
        let point = |square| match square {
            _ if square == start => from,
            _ if square == end && is_exact => to,
            _ => self.corner_of(square),
        };
        let in_bounds = self.bounds(start, end);
        let is_open =
            |square| self.map.map_or_else(|| in_bounds(square), |map| map.is_walkable(square));
        let is_bare = self.census.solids() == 0 && !self.census.has_colliders();
        let can_step = |a, b| is_open(b) && (is_bare || is_clear(point(a), point(b)));
        let squares = path::route(start, end, reach, can_step)?;
        Some(squares.into_iter().map(point).collect())
    }

    /// The points of a shortest route from here to any other cell that is wanted.
    pub(super) fn route_to_nearest(
        &self,
        is_wanted: impl Fn(Square) -> bool,
        avoid: Avoid<'_>,
    ) -> Option<Vec<Point>> {
        let start = self.square_at(self.here);
        let point = |square| if square == start { self.here } else { self.corner_of(square) };
        let can_step = |a, b| self.hindrance(point(a), point(b), avoid).is_none();
        let squares = path::route_to_nearest(start, is_wanted, can_step)?;
        Some(squares.into_iter().map(point).collect())
    }

    /// Whether no wall, collider or solid actor but `except` is in the way of a step from here.
    pub fn can_step(&self, to: Point, except: Entity) -> bool {
        let actors = |other: &Neighbour| other.entity != except;
        self.hindrance(self.here, to, Avoid { clearance: Clearance::Narrow, actors: &actors })
            .is_none()
    }
}
