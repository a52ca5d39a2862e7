//! Finding a four-way route.

use std::collections::BTreeSet;

use pathfinding::directed::astar::astar;

use super::map::{Cell, TileMap};

/// A search that has looked at this many squares gives up.
const MAX_SEARCH: u32 = 4_000_000;
/// A step costs more than any route's turns, so the route is the shortest, and of those the
/// straightest.
const STEP: u64 = 1 << 24;

pub(super) struct Ground<'a> {
    pub map: Option<&'a TileMap>,
    /// Where solid actors stand.
    pub occupied: &'a BTreeSet<Cell>,
}

pub(super) fn steps_between(a: Cell, b: Cell) -> u64 {
    u64::from(a[0].abs_diff(b[0])) + u64::from(a[1].abs_diff(b[1]))
}

impl Ground<'_> {
    pub fn is_open(&self, cell: Cell) -> bool {
        let on_map = |map: &TileMap| map.get(cell[0], cell[1]).is_some_and(|tile| !tile.solid);
        self.map.is_none_or(on_map) && !self.occupied.contains(&cell)
    }

    /// The squares after `from`, up to one within `reach` steps of `to`.
    pub fn route(&self, from: Cell, to: Cell, reach: u64) -> Option<Vec<Cell>> {
        if reach == 0 && from != to && !self.is_open(to) {
            return None;
        }
        // Open ground has no edge, but no shortest route strays beyond what is on it.
        let bounds = [0, 1].map(|i| {
            let all = self.occupied.iter().map(|cell| cell[i]);
            let (low, high) = all
                .fold((from[i].min(to[i]), from[i].max(to[i])), |(low, high), at| {
                    (low.min(at), high.max(at))
                });
            low.saturating_sub(1)..=high.saturating_add(1)
        });
        let in_bounds =
            |cell: Cell| self.map.is_some() || (0..2).all(|i| bounds[i].contains(&cell[i]));
        let mut searched = 0;
        // A state is a square, and whether it was entered sideways.
        let onward = |&(cell, sideways): &(Cell, Option<bool>)| {
            searched += 1;
            let steps = [[1, 0], [-1, 0], [0, 1], [0, -1]]
                .into_iter()
                .take(if searched > MAX_SEARCH { 0 } else { 4 });
            steps.filter_map(move |[x, y]| {
                let next = [cell[0].checked_add(x)?, cell[1].checked_add(y)?];
                let turn = u64::from(sideways.is_some_and(|sideways| sideways != (x != 0)));
                (in_bounds(next) && self.is_open(next))
                    .then_some(((next, Some(x != 0)), STEP + turn))
            })
        };
        let estimate = |&(cell, _): &(Cell, _)| {
            let must_turn = (0..2).all(|i| u64::from(cell[i].abs_diff(to[i])) > reach);
            steps_between(cell, to).saturating_sub(reach) * STEP + u64::from(must_turn)
        };
        let (states, _) =
            astar(&(from, None), onward, estimate, |(cell, _)| steps_between(*cell, to) <= reach)?;
        Some(states.into_iter().skip(1).map(|(cell, _)| cell).collect())
    }
}
