//! A game's own motion system, of the kind that scripts take an actor over from.

use downstage::AutoPilot;
use downstage::stage::prelude::*;

const SPEED: f32 = 64.0;
/// The corners of the part of an actor that walls stop.
const FEET: [[f32; 2]; 4] = [[3.0, 5.0], [12.0, 5.0], [3.0, 14.0], [12.0, 14.0]];

/// Moves the playable actors by the latest arrow held, unless a script has them or input is locked.
pub fn steer(stage: &Stage, world: &mut World, dt: f32) {
    let wanted = stage.held().iter().rev().find_map(|button| match button {
        Button::Up => Some(Facing::North),
        Button::Down => Some(Facing::South),
        Button::Left => Some(Facing::West),
        Button::Right => Some(Facing::East),
        _ => None,
    });
    let fits = |x: f32, y: f32| {
        FEET.iter().all(|[dx, dy]| {
            let [column, row] = [x + dx, y + dy].map(|at| (at / 16.0).floor() as i32);
            stage.map().and_then(|map| map.get(column, row)).is_some_and(|tile| !tile.solid)
        })
    };
    let actors = world.query_mut::<(&mut Position, &mut Facing, &mut Sprite, Option<&AutoPilot>)>();
    for (at, facing, sprite, pilot) in actors.with::<&Playable>() {
        let wanted = wanted.filter(|_| pilot.is_none() && !stage.is_input_locked());
        sprite.set_idle(if wanted.is_some() { "walk" } else { "idle" });
        let Some(way) = wanted else {
            continue;
        };
        *facing = way;
        let step = SPEED * dt;
        let [dx, dy] = way.step();
        // An actor that just misses an opening slides over to it.
        let [lane_x, lane_y] = [at.x, at.y].map(|at| (at / 16.0).round() * 16.0);
        if fits(at.x + dx * step, at.y + dy * step) {
            *at = Position::new(at.x + dx * step, at.y + dy * step);
        } else if fits(lane_x + dx * 16.0, lane_y + dy * 16.0) {
            at.x += (lane_x - at.x).clamp(-step, step) * dy.abs();
            at.y += (lane_y - at.y).clamp(-step, step) * dx.abs();
        }
    }
}

/// Holds a button down for a while, as a person would.
pub async fn hold(button: Button, secs: f32) {
    with_resource(|stage: &mut Stage| stage.press(button));
    wait(secs).await;
    with_resource(|stage: &mut Stage| stage.release(button));
}
