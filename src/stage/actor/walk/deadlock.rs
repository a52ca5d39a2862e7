//! Walkers who wait for each other, as in a corridor, and which of them gives way.
//!
//! Each works out how far it would have to back off, and says so in its [`Activity`]. The one for
//! whom that costs less does it.

use std::collections::BTreeSet;

use hecs::Entity;

use super::goal::{Goal, MAX_DETOUR};
use super::ground::{Avoid, Clearance, Ground, Neighbour, Point};
use crate::EntityExt;
use crate::stage::components::walks::{Activity, WalkState, Walks};
use crate::stage::values::tile_map::Square;

/// The cost of giving way for a walker that has nowhere to go.
pub(super) const CORNERED: usize = usize::MAX;
/// What a retreat costs besides its steps, if others must give way to it in turn.
const PUSHES_OTHERS: usize = 1_000;
/// The same, if the other will then stand in the walker's way forever.
const SHUTS_ITSELF_OUT: usize = 1_000_000;
/// A longer ring of walkers is not noticed, and they give up when their patience ends.
const MAX_RING: usize = 16;

fn with_walk<O>(actor: Entity, access: impl FnOnce(&WalkState) -> O) -> Option<O> {
    actor.with(|walks: &mut Walks| walks.running().map(access)).flatten()
}

/// Whom a walker waits for, and what it has said that giving way would cost it.
fn waiting(actor: Entity) -> Option<(Entity, Option<usize>)> {
    match with_walk(actor, |walk| walk.activity)? {
        Activity::Waiting { behind, retreat_cost } => Some((behind?, retreat_cost)),
        _ => None,
    }
}

/// The one who waits for a walker, in a ring of walkers who all wait for the next.
#[derive(Clone, Copy)]
pub(super) struct Opponent {
    pub actor: Entity,
    pub retreat_cost: Option<usize>,
}

/// A way out of a deadlock.
pub(super) enum WayOut {
    /// Another route to the goal.
    Detour(Vec<Point>),
    /// A route to a cell where the other can pass.
    Retreat(Vec<Point>),
}

impl Opponent {
    /// There is one only if waiting for `blocker` would close a ring.
    pub fn of(walker: Entity, blocker: Entity) -> Option<Self> {
        let mut actor = blocker;
        for _ in 0..MAX_RING {
            let (behind, retreat_cost) = waiting(actor)?;
            if behind == walker {
                return Some(Self { actor, retreat_cost });
            }
            actor = behind;
        }
        None
    }

    /// The points that it needs clear: its own route, and that of anyone it gives way to.
    pub fn needs(self) -> Vec<Point> {
        let points = |walk: &WalkState| [walk.ahead(), &walk.making_room_for].concat();
        with_walk(self.actor, points).unwrap_or_default()
    }

    /// The walker's cheapest way out, with its cost. A short detour costs nothing.
    pub fn way_out(
        self,
        ground: &Ground<'_>,
        goal: Goal,
        clearance: Clearance,
    ) -> Option<(usize, WayOut)> {
        let everyone = Avoid { clearance, actors: &|_| true };
        let detour = goal.route(ground, ground.here, everyone, &Default::default());
        let remaining = with_walk(ground.walker, |walk| walk.ahead().len()).unwrap_or(0);
        let detour = detour.map(|route| {
            (route.len().saturating_sub(remaining + MAX_DETOUR), WayOut::Detour(route))
        });
        if matches!(detour, Some((0, _))) {
            return detour;
        }
        let retreat = self.retreat(ground, goal, clearance);
        detour.into_iter().chain(retreat).min_by_key(|(cost, _)| *cost)
    }

    fn retreat(
        self,
        ground: &Ground<'_>,
        goal: Goal,
        clearance: Clearance,
    ) -> Option<(usize, WayOut)> {
        let needed: BTreeSet<_> = self.needs().into_iter().map(|at| ground.square_at(at)).collect();
        let is_refuge = |square| !needed.contains(&square);
        let stays = |other: &Neighbour| other.activity == Activity::Standing;
        let is_firm = |other: &Neighbour| other.entity == self.actor || stays(other);
        let round = |actors| ground.route_to_nearest(is_refuge, Avoid { clearance, actors });
        let (route, mut cost) = match round(&|_| true) {
            Some(route) => (route, 0),
            None => (round(&is_firm)?, PUSHES_OTHERS),
        };
        // There and back.
        cost += 2 * route.len();
        let end = with_walk(self.actor, |walk| walk.plan.last().copied()).flatten();
        let avoid = Avoid { clearance, actors: &stays };
        let back = goal.route(ground, *route.last()?, avoid, &Default::default());
        let is_end =
            |at: &Point| end.is_some_and(|end| ground.square_at(end) == ground.square_at(*at));
        if back.is_none_or(|back| back.iter().any(is_end)) {
            cost += SHUTS_ITSELF_OUT;
        }
        Some((cost, WayOut::Retreat(route)))
    }
}

/// A walker's giving way, from its first step back until the other has passed.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Retreat {
    other: Entity,
    /// The cells that it backs through, and will return by.
    squares: BTreeSet<Square>,
}

impl Retreat {
    pub fn new(ground: &Ground<'_>, other: Entity, route: &[Point]) -> Self {
        let points = route.iter().chain([&ground.here]);
        Self { other, squares: points.map(|at| ground.square_at(*at)).collect() }
    }

    pub fn other(&self) -> Entity {
        self.other
    }

    /// Whether the other has still to come through the cells that the walker has cleared.
    pub fn is_needed(&self, ground: &Ground<'_>) -> bool {
        let comes_through = |walk: &WalkState| {
            let is_cleared = |at: &Point| self.squares.contains(&ground.square_at(*at));
            walk.activity != Activity::Standing && walk.ahead().iter().any(is_cleared)
        };
        with_walk(self.other, comes_through) == Some(true)
    }
}
