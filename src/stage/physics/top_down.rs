//! How a body moves with no gravity: along slanted walls, and round the corners of doorways.

use super::components::{Body, STEP};
use super::sweep::{Hit, glance, nearest_exit, slide};
use super::wall::Wall;
use crate::stage::base::block::{Block, SKIN};

/// A player is steered round a corner that covers up to this share of its width.
const CORNER_SHARE: f32 = 0.4;

/// `push` is the velocity that a player asks for, if it is to be steered round corners. Returns
/// what stopped the body on each axis.
pub(super) fn travel(
    body: &mut Body,
    block: &mut Block,
    push: [f32; 2],
    walls: &[Wall<'_>],
) -> [Option<Hit>; 2] {
    body.grounded = false;
    body.is_on_outline = false;
    [0, 1].map(|axis| {
        let hit = slide(block, axis, body.velocity[axis] * STEP, walls)?;
        if body.player.is_none() {
            bounce(&mut body.velocity, axis, &hit);
        } else if !glance(block, axis, &hit, walls) {
            let is_pushing = push[axis] * hit.left > 0.0;
            let is_steered = is_pushing && round_corner(block, axis, push, walls);
            if !is_steered {
                body.velocity[axis] = 0.0;
            }
        }
        Some(hit)
    })
}

fn bounce(velocity: &mut [f32; 2], axis: usize, hit: &Hit) {
    let Some(slant) = hit.slant else {
        velocity[axis] = -velocity[axis];
        return;
    };
    let mut inward = [-slant[1], slant[0]];
    if inward[axis] * hit.left < 0.0 {
        inward = inward.map(|part| -part);
    }
    // One axis can meet the wall while the body as a whole is leaving it.
    let speed = (velocity[0] * inward[0] + velocity[1] * inward[1]).max(0.0);
    *velocity = [0, 1].map(|i| velocity[i] - 2.0 * speed * inward[i]);
}

/// Moves a player sideways towards an opening that it has just missed. Returns whether there is one.
fn round_corner(block: &mut Block, axis: usize, push: [f32; 2], walls: &[Wall<'_>]) -> bool {
    let across = 1 - axis;
    let stride = push[axis].abs() * STEP;
    // A player who also pushes sideways is not held back. It only turns in as it reaches an opening.
    let limit = if push[across] == 0.0 { block.size[across] * CORNER_SHARE } else { stride };
    let mut ahead = *block;
    ahead.at[axis] += stride.max(4.0 * SKIN).copysign(push[axis]);
    let obstacles = || walls.iter().filter(|wall| !wall.overlaps(block));
    let is_free = |moved: &Block| {
        let sideways = moved.at[across] - block.at[across];
        let mut beside = *block;
        sideways * push[across] >= 0.0
            && !obstacles().any(|wall| wall.overlaps(moved))
            && slide(&mut beside, across, sideways, walls).is_none_or(|hit| hit.left.abs() <= SKIN)
    };
    let in_the_way = obstacles().filter(|wall| wall.overlaps(&ahead));
    let openings = in_the_way.filter_map(|wall| nearest_exit(&ahead, across, wall, limit, is_free));
    let Some((distance, opening)) = openings.min_by(|a, b| a.0.total_cmp(&b.0)) else {
        return false;
    };
    if distance <= stride {
        *block = opening;
    } else {
        block.at[across] += stride.copysign(opening.at[across] - block.at[across]);
    }
    true
}
