//! The game's own motion.

use downstage::AutoPilot;
use downstage::stage::{Facing, Playable};
use hecs::World;
use macroquad::prelude::*;

use crate::world::{Body, Look, TILE, Wall};

const SPEED: f32 = 70.0;

/// Leaves alone a player whom a script has taken over.
pub fn steer(world: &mut World, push: Vec2) {
    for (body, look, pilot) in
        world.query_mut::<(&mut Body, &mut Look, Option<&AutoPilot>)>().with::<&Playable>()
    {
        body.velocity = if pilot.is_none() { push.normalize_or_zero() * SPEED } else { Vec2::ZERO };
        let ways = [Facing::North, Facing::South, Facing::East, Facing::West];
        let way = ways.into_iter().rfind(|way| Vec2::from(way.step()).dot(body.velocity) > 0.0);
        look.facing = way.unwrap_or(look.facing);
    }
}

pub fn step(world: &mut World, dt: f32) {
    let walls: Vec<_> = world.query_mut::<&Wall>().into_iter().map(|wall| wall.0).collect();
    for body in world.query_mut::<&mut Body>() {
        let to = body.goal.map_or(body.at + body.velocity * dt, |(goal, speed)| {
            body.at.move_towards(goal, speed * dt)
        });
        for axis in 0..2 {
            let mut at = body.at;
            at[axis] = to[axis];
            let feet = Rect::new(at.x + 2.0, at.y + 2.0, TILE - 4.0, TILE - 4.0);
            if !walls.iter().any(|wall| wall.overlaps(&feet)) {
                body.at = at;
            }
        }
        body.goal.take_if(|(goal, _)| *goal == body.at);
    }
}
