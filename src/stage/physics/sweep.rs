//! Moving a box as far as it can go.

use super::wall::{Owner, Wall};
use crate::stage::base::block::{Block, SKIN};

/// What stopped a move.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub owner: Owner,
    /// Whether it is a polygon or a polyline.
    pub is_outline: bool,
    /// A unit vector along the wall, unless the box met it squarely.
    pub slant: Option<[f32; 2]>,
    /// The part of the move that was not made.
    pub left: f32,
}

/// Moves along one axis, and says what stopped it. Walls that it is in already do not.
pub(super) fn slide<'w>(
    mover: &mut Block,
    axis: usize,
    by: f32,
    walls: impl IntoIterator<Item = &'w Wall<'w>>,
) -> Option<Hit> {
    let wanted = mover.at[axis] + by;
    let mut goal = wanted;
    let mut hit = None;
    for wall in walls.into_iter().filter(|_| by != 0.0) {
        if let Some(stop) = wall.stop(mover, axis, by.signum())
            && (goal - stop.at) * by.signum() > 0.0
        {
            goal = stop.at;
            let is_outline = !wall.is_box();
            hit =
                Some(Hit { owner: wall.owner, is_outline, slant: stop.slant, left: wanted - goal });
        }
    }
    mover.at[axis] = goal;
    hit
}

/// Spends what is left of a move on going along the slanted wall that stopped it. Returns whether
/// that got the box any further.
pub(super) fn glance(mover: &mut Block, axis: usize, hit: &Hit, walls: &[Wall<'_>]) -> bool {
    let Some(slant) = hit.slant else {
        return false;
    };
    let along = slant.map(|part| part * slant[axis] * hit.left);
    let mut moved = *mover;
    // It moves away from the wall first, which makes room to move on.
    slide(&mut moved, 1 - axis, along[1 - axis], walls);
    let stopped = slide(&mut moved, axis, along[axis], walls);
    let is_further =
        stopped.is_none_or(|hit| hit.left.abs() < along[axis].abs() / 2.0 + SKIN / 2.0);
    if is_further {
        *mover = moved;
    }
    is_further
}

/// The nearest place on `axis`, within `limit`, at which a box that overlaps `wall` would be clear
/// of all that `is_free` knows of. It comes with its distance.
pub(super) fn nearest_exit(
    mover: &Block,
    axis: usize,
    wall: &Wall<'_>,
    limit: f32,
    is_free: impl Fn(&Block) -> bool,
) -> Option<(f32, Block)> {
    let ways = wall.exits(mover, axis).into_iter().map(|to| {
        let mut moved = *mover;
        moved.at[axis] = to;
        ((to - mover.at[axis]).abs(), moved)
    });
    ways.filter(|(distance, moved)| *distance <= limit && is_free(moved))
        .min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Takes the shortest way out of a wall that has moved into it, if that ends in no other. Actors
/// push nobody.
pub(super) fn squeeze_out(mover: &mut Block, walls: &[Wall<'_>]) {
    let pushers = || walls.iter().filter(|wall| !matches!(wall.owner, Owner::Actor(..)));
    let Some(wall) = pushers().find(|wall| wall.overlaps(mover)) else {
        return;
    };
    let is_free = |moved: &Block| !pushers().any(|wall| wall.overlaps(moved));
    let ways =
        (0..2).filter_map(|axis| nearest_exit(mover, axis, wall, mover.longer_side(), is_free));
    if let Some((_, moved)) = ways.min_by(|a, b| a.0.total_cmp(&b.0)) {
        *mover = moved;
    }
}
