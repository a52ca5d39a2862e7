//! Deciding a walker's next move: to step, to wait, to find another way or to give up.

use hecs::Entity;

use super::deadlock::{CORNERED, Opponent, Retreat, WayOut};
use super::goal::{Aim, Goal, Search, Sightings};
use super::ground::{Avoid, Clearance, Ground, Hindrance, Neighbour, Point};
use super::path::steps_between;
use crate::internal::effect;
use crate::stage::base::claims::Claim;
use crate::stage::base::warnings::warn_once;
use crate::stage::components::cast::name_or;
use crate::stage::components::walks::{Activity, WalkState, Walks};
use crate::stage::values::tile_map::Square;
use crate::{EntityExt, with_world_stale};

/// How often a walker that waits looks again, in seconds. The limits below count these looks.
const LOOK_EVERY: f64 = 0.05;
/// After half a second behind someone, a walker looks for a way round.
const LOOKS_PER_SEARCH: u32 = 10;
/// After a second in a deadlock that nobody resolves, it gives up.
const MAX_DEADLOCKED_LOOKS: u32 = 20;
/// After 30 seconds of waiting that bring it no nearer, it gives up.
const MAX_LOOKS: u32 = 600;
/// The same, after turning aside for others this many times.
const MAX_SETBACKS: u32 = 32;
/// How long a walker watches those who leave it no way, to see if they move. It is what a walk that
/// cannot start takes in any case.
const SECOND_LOOK: f64 = 0.1;

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Move {
    /// Walk to this point, and then call [`Navigator::note_step`].
    Step(Point),
    /// Stand for this many seconds.
    Wait(f64),
    Arrived,
    Blocked,
}

/// What ends a walk that others hold up forever.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct Patience {
    /// The fewest steps that have been left. The two counts below are since then.
    nearest: Option<usize>,
    looks: u32,
    setbacks: u32,
}

/// What a walker has been through since its last step.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct Stall {
    looks: u32,
    deadlocked_looks: u32,
    has_looked_twice: bool,
}

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Navigator {
    /// That of the walk, whose state tells the others what it plans.
    claim: Claim,
    /// The points still to walk, last first.
    route: Vec<Point>,
    /// The cell that the goal was in when the route was found, unless a new one is needed.
    planned_for: Option<Square>,
    clearance: Clearance,
    retreat: Option<Retreat>,
    sightings: Sightings,
    patience: Patience,
    stall: Stall,
}

impl Navigator {
    pub fn new(claim: Claim) -> Self {
        Self {
            claim,
            route: Vec::new(),
            planned_for: None,
            clearance: Clearance::Wide,
            retreat: None,
            sightings: Sightings::default(),
            patience: Patience::default(),
            stall: Stall::default(),
        }
    }

    /// The points still to walk, last first.
    pub fn route(&self) -> &[Point] {
        &self.route
    }

    pub fn is_giving_way(&self) -> bool {
        self.retreat.is_some()
    }

    /// Notes that the walker has reached the point of the last [`Move::Step`].
    pub fn note_step(&mut self, walker: Entity) {
        self.route.pop();
        self.stall = Stall::default();
        self.publish(walker, |walk| walk.passed += 1);
    }

    fn publish(&self, walker: Entity, change: impl FnOnce(&mut WalkState)) {
        effect(|| {
            walker.with(|walks: &mut Walks| walks.all.get_mut(&self.claim).map(change));
        });
    }

    fn set_route(&mut self, ground: &Ground<'_>, mut route: Vec<Point>) {
        self.publish(ground.walker, |walk| {
            walk.plan = [&[ground.here], route.as_slice()].concat();
            walk.passed = 0;
            walk.making_room_for.clear();
        });
        route.reverse();
        self.route = route;
    }

    /// Drops the route, so that the next move finds another.
    pub fn forget_route(&mut self) {
        self.route.clear();
        self.planned_for = None;
        self.retreat = None;
    }

    pub fn next_move(&mut self, ground: &Ground<'_>, goal: Goal) -> Move {
        let square = ground.square_at(goal.at);
        if self.retreat.as_ref().is_some_and(|retreat| !retreat.is_needed(ground)) {
            self.forget_route();
        }
        if self.retreat.is_none() && self.planned_for.is_some_and(|old| old != square) {
            self.planned_for = None;
            self.patience = Patience::default();
        }
        if self.patience.looks >= MAX_LOOKS || self.patience.setbacks >= MAX_SETBACKS {
            self.patience = Patience::default();
            self.forget_route();
            return Move::Blocked;
        }
        if self.planned_for.is_some() {
            if let Some(next) = self.keep_to_route(ground, goal, false) {
                return next;
            }
            self.forget_route();
        }
        if let Err(instead) = self.plan(ground, goal) {
            self.forget_route();
            return instead;
        }
        self.planned_for = Some(square);
        self.keep_to_route(ground, goal, true).unwrap_or(Move::Blocked)
    }

    /// The next move along the route, or `None` if it is time to find another.
    fn keep_to_route(&mut self, ground: &Ground<'_>, goal: Goal, is_new: bool) -> Option<Move> {
        let Some(next) = self.route.last().copied() else {
            let Some(other) = self.retreat.as_ref().map(Retreat::other) else {
                // A follower that rests may have been placed elsewhere since it arrived.
                let steps = steps_between(ground.square_at(ground.here), ground.square_at(goal.at));
                let is_astray = matches!(goal.aim, Aim::Follow(_)) && steps > 1;
                return (!is_astray).then_some(Move::Arrived);
            };
            // If the other has looked again and still waits for the walker, this is no refuge.
            let is_refuge = self.stall.looks < 2 || Opponent::of(ground.walker, other).is_none();
            return is_refuge.then(|| self.wait(ground, None, None));
        };
        if steps_between(ground.square_at(ground.here), ground.square_at(next)) > 2 {
            return None;
        }
        // A solid walker stops short of an actor that it walks up to, if that is between cells.
        let is_met = matches!(goal.aim, Aim::Beside(_)) && ground.is_walker_solid();
        let actors = |other: &Neighbour| is_met || Some(other.entity) != goal.actor();
        let avoid = Avoid { clearance: self.clearance, actors: &actors };
        match ground.hindrance(ground.here, next, avoid) {
            None => Some(self.step(ground, next)),
            Some(Hindrance::Tile | Hindrance::Collider(_)) => {
                self.patience.nearest = None;
                None
            }
            Some(Hindrance::Actor(other)) if Some(other.entity) == goal.actor() => {
                Some(match other.activity {
                    Activity::Striding(_) => self.wait(ground, Some(other.entity), None),
                    _ => Move::Arrived,
                })
            }
            Some(Hindrance::Actor(other)) => self.meet(ground, goal, &other, is_new),
        }
    }

    fn step(&mut self, ground: &Ground<'_>, next: Point) -> Move {
        let left = self.route.len();
        if self.retreat.is_none() && self.patience.nearest.is_none_or(|nearest| left < nearest) {
            self.patience = Patience { nearest: Some(left), ..Patience::default() };
        }
        let colliders = Avoid { clearance: Clearance::Narrow, actors: &|_| false };
        if self.clearance == Clearance::None
            && let Some(Hindrance::Collider(wall)) = ground.hindrance(ground.here, next, colliders)
        {
            let wall = with_world_stale(|world| name_or(world, wall, "something solid"));
            warn_once(format_args!(
                "a walk goes through {wall}, since there is no way round it; open it or move it first"
            ));
        }
        Move::Step(next)
    }

    fn wait(&mut self, ground: &Ground<'_>, behind: Option<Entity>, cost: Option<usize>) -> Move {
        self.patience.looks += 1;
        self.stall.looks += 1;
        let activity = Activity::Waiting { behind, retreat_cost: cost };
        self.publish(ground.walker, |walk| walk.activity = activity);
        Move::Wait(LOOK_EVERY)
    }

    /// What to do about an actor that is in the way of the next step.
    fn meet(
        &mut self,
        ground: &Ground<'_>,
        goal: Goal,
        other: &Neighbour,
        is_new: bool,
    ) -> Option<Move> {
        if let Some(opponent) = Opponent::of(ground.walker, other.entity) {
            return self.break_deadlock(ground, goal, other.entity, opponent);
        }
        self.stall.deadlocked_looks = 0;
        let is_moving = self.sightings.is_moving(other);
        // One that is not solid cannot cut across anyone, so it looks for a way round at once.
        let has_waited = self.stall.looks > 0 || !ground.is_walker_solid();
        let is_time_to_search = has_waited
            && self.retreat.is_none()
            && self.stall.looks.is_multiple_of(LOOKS_PER_SEARCH);
        if is_new || (is_moving && !is_time_to_search) {
            self.sightings.note(other);
            return Some(self.wait(ground, Some(other.entity), None));
        }
        self.patience.setbacks += u32::from(!is_moving || self.stall.looks == 0);
        None
    }

    fn break_deadlock(
        &mut self,
        ground: &Ground<'_>,
        goal: Goal,
        blocker: Entity,
        opponent: Opponent,
    ) -> Option<Move> {
        self.stall.deadlocked_looks += 1;
        let is_stuck = self.stall.deadlocked_looks > MAX_DEADLOCKED_LOOKS;
        if self.retreat.is_some() {
            // It is giving way already, so now it is the other's turn.
            if is_stuck || opponent.retreat_cost == Some(CORNERED) {
                self.stall.deadlocked_looks = 0;
                self.patience.setbacks += 1;
                self.patience.looks += 1;
                return None;
            }
            return Some(self.wait(ground, Some(blocker), Some(CORNERED)));
        }
        let Some((cost, way_out)) = opponent.way_out(ground, goal, self.clearance) else {
            if is_stuck {
                self.stall = Stall::default();
                return Some(Move::Blocked);
            }
            return Some(self.wait(ground, Some(blocker), Some(CORNERED)));
        };
        if cost > 0 && !is_stuck && opponent.retreat_cost.is_none_or(|theirs| theirs < cost) {
            return Some(self.wait(ground, Some(blocker), Some(cost)));
        }
        self.patience.setbacks += 1;
        match way_out {
            WayOut::Detour(route) => self.set_route(ground, route),
            WayOut::Retreat(route) => {
                let needs = opponent.needs();
                self.retreat = Some(Retreat::new(ground, opponent.actor, &route));
                self.set_route(ground, route);
                self.publish(ground.walker, |walk| walk.making_room_for = needs);
            }
        }
        // The first step may be into someone who has yet to make room.
        let actors =
            |other: &Neighbour| Some(other.entity) != goal.actor() || self.retreat.is_some();
        let avoid = Avoid { clearance: self.clearance, actors: &actors };
        Some(match self.route.last().copied() {
            Some(next) if ground.hindrance(ground.here, next, avoid).is_none() => {
                self.step(ground, next)
            }
            _ => self.wait(ground, None, None),
        })
    }

    /// Finds a new route, or says what to do for lack of one.
    fn plan(&mut self, ground: &Ground<'_>, goal: Goal) -> Result<(), Move> {
        let is_follower = matches!(goal.aim, Aim::Follow(_));
        // A follower may rest between two cells. It finishes that step, rather than turn back.
        let is_on_the_way = |next: &Point| {
            is_follower
                && ground.cells_between(ground.here, *next) < 1.0
                && ground.cells_between(*next, goal.at) < ground.cells_between(ground.here, goal.at)
                && goal.actor().is_some_and(|leader| ground.can_step(*next, leader))
        };
        let via = self.route.last().copied().filter(is_on_the_way);
        let from = via.unwrap_or(ground.here);
        let sightings = &self.sightings;
        let search = Search { ground, from, goal, sightings, met: Default::default() };

        let mut clearance = Clearance::Wide;
        let mut route = search.best(clearance);
        let has_met_collider = search.met.borrow().collider;
        if route.is_none() && has_met_collider {
            clearance = Clearance::Narrow;
            route = search.best(clearance);
        }
        // Those in the way may be about to set off, in this very instant. A follower tries again
        // in any case.
        let looks_again = route.is_none()
            && !is_follower
            && !self.stall.has_looked_twice
            && !search.met.borrow().actors.is_empty();
        if route.is_none() && has_met_collider && !looks_again {
            clearance = Clearance::None;
            route = search.best(clearance);
        }
        if !looks_again {
            search.warn_of_hidden(clearance, route.as_deref());
        }
        let met = search.met.into_inner();
        if route.is_none() {
            self.sightings.replace(ground, &met);
        }
        self.stall.has_looked_twice = looks_again;
        if looks_again {
            self.wait(ground, None, None);
            return Err(Move::Wait(SECOND_LOOK));
        }
        self.clearance = clearance;
        self.set_route(ground, via.into_iter().chain(route.ok_or(Move::Blocked)?).collect());
        Ok(())
    }
}
