//! Finding a four-way route.

use std::collections::{HashSet, VecDeque};

use pathfinding::directed::astar::astar;
use pathfinding::directed::bfs::bfs;

use crate::stage::values::tile_map::Square;

/// A search that has looked at this many squares gives up.
const MAX_SEARCH: u32 = 4_000_000;
/// The same, for a search that has no one goal to head for.
const MAX_SEARCH_AROUND: u32 = 4096;
/// A step costs more than any route's turns, so the route is the shortest, and of those the
/// straightest.
const STEP: u64 = 1 << 24;

/// The flood from the goal takes one step for this many of the search.
const FLOOD_EVERY: u32 = 4;
const WAYS: [[i32; 2]; 4] = [[1, 0], [-1, 0], [0, 1], [0, -1]];

fn neighbour(cell: Square, [x, y]: [i32; 2]) -> Option<Square> {
    Some([cell[0].checked_add(x)?, cell[1].checked_add(y)?])
}

/// Spreads out from the goal, beside the search that spreads from the walker.
///
/// The search learns that a goal is walled in only after it has tried all the ground outside. The
/// flood learns it from the ground inside, which is as a rule far less.
struct Flood {
    walker: Square,
    seen: HashSet<Square>,
    frontier: VecDeque<Square>,
}

impl Flood {
    fn new(walker: Square, goals: impl Iterator<Item = Square>) -> Self {
        let frontier: VecDeque<_> = goals.collect();
        Self { walker, seen: frontier.iter().copied().collect(), frontier }
    }

    /// Spreads from one more square. Returns whether there may still be a way.
    fn spread(&mut self, can_step: impl Fn(Square, Square) -> bool) -> bool {
        if self.seen.contains(&self.walker) {
            return true;
        }
        let Some(cell) = self.frontier.pop_front() else {
            return false;
        };
        for next in WAYS.into_iter().filter_map(|way| neighbour(cell, way)) {
            if !self.seen.contains(&next) && can_step(next, cell) {
                self.seen.insert(next);
                self.frontier.push_back(next);
            }
        }
        true
    }
}

pub(super) fn steps_between(a: Square, b: Square) -> u64 {
    u64::from(a[0].abs_diff(b[0])) + u64::from(a[1].abs_diff(b[1]))
}

/// The squares after `from`, up to one within `reach` steps of `to`. `reach` is 0 or 1.
pub(super) fn route(
    from: Square,
    to: Square,
    reach: u64,
    can_step: impl Fn(Square, Square) -> bool,
) -> Option<Vec<Square>> {
    let can_step = &can_step;
    let around_goal = WAYS.into_iter().filter_map(|way| neighbour(to, way)).chain([to]);
    let is_goal = |cell: &Square| steps_between(*cell, to) <= reach;
    let mut flood = Flood::new(from, around_goal.filter(is_goal));
    let mut searched = 0;
    let mut is_hopeless = false;
    // A state is a square, and whether it was entered sideways.
    let onward = |&(cell, sideways): &(Square, Option<bool>)| {
        searched += 1;
        if searched > MAX_SEARCH || (searched % FLOOD_EVERY == 0 && !flood.spread(can_step)) {
            is_hopeless = true;
        }
        let ways = WAYS.into_iter().take(if is_hopeless { 0 } else { WAYS.len() });
        ways.filter_map(move |way| {
            let next = neighbour(cell, way).filter(|next| can_step(cell, *next))?;
            let goes_sideways = way[0] != 0;
            let turn = u64::from(sideways.is_some_and(|sideways| sideways != goes_sideways));
            Some(((next, Some(goes_sideways)), STEP + turn))
        })
    };
    let estimate = |&(cell, _): &(Square, _)| {
        let must_turn = (0..2).all(|i| u64::from(cell[i].abs_diff(to[i])) > reach);
        steps_between(cell, to).saturating_sub(reach) * STEP + u64::from(must_turn)
    };
    let (states, _) = astar(&(from, None), onward, estimate, |(cell, _)| is_goal(cell))?;
    Some(states.into_iter().skip(1).map(|(cell, _)| cell).collect())
}

/// The squares after `from`, up to the nearest other one that is wanted.
pub(super) fn route_to_nearest(
    from: Square,
    is_wanted: impl Fn(Square) -> bool,
    can_step: impl Fn(Square, Square) -> bool,
) -> Option<Vec<Square>> {
    let can_step = &can_step;
    let mut searched = 0;
    let onward = |&cell: &Square| {
        searched += 1;
        let ways = WAYS.into_iter().take(if searched > MAX_SEARCH_AROUND { 0 } else { WAYS.len() });
        ways.filter_map(move |way| neighbour(cell, way).filter(|next| can_step(cell, *next)))
    };
    let squares = bfs(&from, onward, |cell| *cell != from && is_wanted(*cell))?;
    Some(squares.into_iter().skip(1).collect())
}
