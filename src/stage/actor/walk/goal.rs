//! Where a walk is to end, and choosing a route there.

use std::cell::RefCell;
use std::collections::BTreeMap;

use hecs::Entity;

use super::ground::{Avoid, Clearance, Ground, Met, Neighbour, Point};
use crate::stage::components::cast::warn_if_hidden;
use crate::stage::components::walks::Activity;
use crate::with_world_stale;

/// A walker goes this many steps out of its way, rather than wait for someone who is moving.
pub(super) const MAX_DETOUR: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Aim {
    /// To stand on the very point.
    Point,
    /// To stand in the cell of this actor.
    Onto(Entity),
    /// To stand in a cell beside this actor.
    Beside(Entity),
    /// To keep beside this actor.
    Follow(Entity),
}

#[derive(Clone, Copy)]
pub(crate) struct Goal {
    pub at: Point,
    pub aim: Aim,
}

impl Goal {
    /// The actor that it is, which routes do not go round.
    pub(super) fn actor(self) -> Option<Entity> {
        match self.aim {
            Aim::Point => None,
            Aim::Onto(actor) | Aim::Beside(actor) | Aim::Follow(actor) => Some(actor),
        }
    }

    /// A shortest route to it. It leaves out `from`.
    pub(super) fn route(
        self,
        ground: &Ground<'_>,
        from: Point,
        avoid: Avoid<'_>,
        met: &RefCell<Met>,
    ) -> Option<Vec<Point>> {
        let actors =
            |other: &Neighbour| Some(other.entity) != self.actor() && (avoid.actors)(other);
        let reach = u64::from(matches!(self.aim, Aim::Beside(_) | Aim::Follow(_)));
        let end = (self.at, reach, self.aim == Aim::Point);
        ground.route(from, end, Avoid { actors: &actors, ..avoid }, met)
    }
}

/// Where the actors that were in a walker's way stood. It is how a walker tells that someone is
/// moving who is not on a walk, such as a player.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Sightings(BTreeMap<Entity, Point>);

impl Sightings {
    pub fn is_moving(&self, other: &Neighbour) -> bool {
        other.activity != Activity::Standing
            || self.0.get(&other.entity).is_some_and(|was| *was != other.at)
    }

    pub fn note(&mut self, other: &Neighbour) {
        self.0.insert(other.entity, other.at);
    }

    /// Forgets all but those whom a search has met.
    pub fn replace(&mut self, ground: &Ground<'_>, met: &Met) {
        self.0.clear();
        for other in met.actors.iter().filter_map(|actor| ground.neighbour(*actor)) {
            self.note(&other);
        }
    }
}

/// The searches that choose one route.
pub(super) struct Search<'a> {
    pub ground: &'a Ground<'a>,
    pub from: Point,
    pub goal: Goal,
    pub sightings: &'a Sightings,
    pub met: RefCell<Met>,
}

impl Search<'_> {
    fn avoiding(
        &self,
        clearance: Clearance,
        actors: impl Fn(&Neighbour) -> bool,
    ) -> Option<Vec<Point>> {
        self.goal.route(self.ground, self.from, Avoid { clearance, actors: &actors }, &self.met)
    }

    fn has_met(&self, is_of_interest: impl Fn(&Neighbour) -> bool) -> bool {
        let met = self.met.borrow();
        let mut others = met.actors.iter().filter_map(|actor| self.ground.neighbour(*actor));
        others.any(|other| is_of_interest(&other))
    }

    /// A route round everyone. If that is a long way or there is none, it is a route through those
    /// who are moving, who will have to be waited for.
    pub fn best(&self, clearance: Clearance) -> Option<Vec<Point>> {
        let round = self.avoiding(clearance, |_| true);
        let length = round.as_ref().map_or(usize::MAX, Vec::len);
        let least = self.ground.cells_between(self.from, self.goal.at) as usize;
        let is_moving = |other: &Neighbour| self.sightings.is_moving(other);
        let is_short = round.is_some() && length <= least.saturating_add(MAX_DETOUR);
        if is_short || !self.has_met(is_moving) {
            return round;
        }
        let through = self.avoiding(clearance, |other| !is_moving(other));
        through.filter(|through| through.len() + MAX_DETOUR < length).or(round)
    }

    /// Warns of the hidden actors that make a route as long as this, or leave none.
    pub fn warn_of_hidden(&self, clearance: Clearance, route: Option<&[Point]>) {
        if !self.has_met(|other| other.is_hidden) {
            return;
        }
        let is_shorter = |other: &Vec<Point>| route.is_none_or(|route| other.len() < route.len());
        let Some(shorter) = self.avoiding(clearance, |other| !other.is_hidden).filter(is_shorter)
        else {
            return;
        };
        let starts = || [self.from].into_iter().chain(shorter.iter().copied());
        for other in self.met.borrow().actors.iter().filter_map(|it| self.ground.neighbour(*it)) {
            let mut steps = starts().zip(&shorter);
            if other.is_hidden && steps.any(|(a, b)| self.ground.is_in_the_way(&other, a, *b)) {
                with_world_stale(|world| warn_if_hidden(world, other.entity));
            }
        }
    }
}
