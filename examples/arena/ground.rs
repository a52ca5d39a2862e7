//! Where things are in the arena. A position is the middle of its actor.

use downstage::stage::prelude::*;

pub type Point = [f32; 2];

pub const MIDDLE: Point = [160.0, 108.0];
/// The corners of the floor.
const FLOOR: [Point; 2] = [[22.0, 38.0], [298.0, 168.0]];

pub fn distance(a: Point, b: Point) -> f32 {
    Distance::distance(&a, &b)
}

/// The direction from one point to another, in radians.
pub fn bearing(from: Point, to: Point) -> f32 {
    (to[1] - from[1]).atan2(to[0] - from[0])
}

pub fn beyond([x, y]: Point, bearing: f32, pixels: f32) -> Point {
    [x + bearing.cos() * pixels, y + bearing.sin() * pixels]
}

/// The nearest point of the floor.
pub fn on_floor(point: Point) -> Point {
    [0, 1].map(|axis| point[axis].clamp(FLOOR[0][axis], FLOOR[1][axis]))
}

/// Moves up to `pixels` towards a goal, and keeps to the floor.
pub fn approach(at: &mut Position, goal: Point, pixels: f32) {
    let from = (*at).into();
    [at.x, at.y] = on_floor(beyond(from, bearing(from, goal), pixels.min(distance(from, goal))));
}

/// The fields that a tween of a position changes.
pub fn xy(at: &mut Position) -> [&mut f32; 2] {
    [&mut at.x, &mut at.y]
}

pub fn place_of(actor: Entity) -> Point {
    actor.position().unwrap_or(MIDDLE)
}

/// A random point of the floor that is well away from `other`.
pub fn away_from(other: Point) -> Point {
    loop {
        let point = [0, 1].map(|axis| random(FLOOR[0][axis]..FLOOR[1][axis]));
        if distance(point, other) > 70.0 {
            return point;
        }
    }
}
