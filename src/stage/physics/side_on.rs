//! How a body moves under gravity: up and down slopes, and off those that are too steep.

use super::components::{Body, STEP};
use super::sweep::{Hit, glance, slide};
use super::wall::Wall;
use crate::stage::base::block::{Block, SKIN};

/// The steepest slope that a body stands on, as its rise over its run. It is about 51 degrees.
const MAX_RISE: f32 = 1.25;
/// Slopes that are drawn by hand seldom meet the floor exactly. At one, a body steps over a ledge
/// of this share of its height.
const LEDGE_SHARE: f32 = 0.125;

fn is_steep(hit: &Hit) -> bool {
    hit.slant.is_some_and(|[run, rise]| rise.abs() > run.abs() * MAX_RISE)
}

/// `down` is 1 or -1, as gravity pulls. Returns what stopped the body on each axis.
pub(super) fn travel(
    body: &mut Body,
    block: &mut Block,
    down: f32,
    walls: &[Wall<'_>],
) -> [Option<Hit>; 2] {
    let run = body.velocity[0] * STEP;
    let height = run.abs() * MAX_RISE + block.size[1] * LEDGE_SHARE;
    let mut wall = slide(block, 0, run, walls);
    if let Some(hit) = wall {
        let is_slope = hit.slant.is_some() && !is_steep(&hit);
        let may_climb = is_slope || (body.grounded && (hit.is_outline || body.is_on_outline));
        if may_climb && climb(block, hit.left, height * down, walls) {
            wall = None;
        } else {
            body.velocity[0] *= if body.player.is_some() { 0.0 } else { -1.0 };
        }
    }

    let is_falling = body.velocity[1] * down > 0.0;
    let mut floor = slide(block, 1, body.velocity[1] * STEP, walls);
    if floor.is_some_and(|hit| is_steep(&hit) && glance(block, 1, &hit, walls)) {
        floor = None;
    } else if floor.is_none() && is_falling && body.grounded {
        floor = keep_to_slope(block, height * down, body.is_on_outline, walls);
    }
    body.grounded = floor.is_some() && is_falling;
    body.is_on_outline = body.grounded && floor.is_some_and(|hit| hit.is_outline);
    if floor.is_some() {
        body.velocity[1] *= 0.0;
    }
    [wall, floor]
}

/// Lifts a box against `drop`, moves it on by `run` and sets it down. Returns whether that got it
/// further, onto ground that it can stand on.
fn climb(block: &mut Block, run: f32, drop: f32, walls: &[Wall<'_>]) -> bool {
    let mut moved = *block;
    slide(&mut moved, 1, -drop, walls);
    let stopped = slide(&mut moved, 0, run, walls);
    let lifted = block.at[1] - moved.at[1];
    let floor = slide(&mut moved, 1, lifted, walls);
    let is_further = stopped.is_none_or(|hit| hit.left.abs() < run.abs() - SKIN);
    let has_climbed = is_further && !floor.as_ref().is_some_and(is_steep);
    if has_climbed {
        *block = moved;
    }
    has_climbed
}

/// Sets a box down on a slope that has fallen away beneath it, so that it does not hop downhill.
fn keep_to_slope(
    block: &mut Block,
    drop: f32,
    was_on_outline: bool,
    walls: &[Wall<'_>],
) -> Option<Hit> {
    let mut moved = *block;
    let floor = slide(&mut moved, 1, drop, walls)
        .filter(|hit| (hit.is_outline || was_on_outline) && !is_steep(hit))?;
    *block = moved;
    Some(floor)
}
