//! One step of every body.

use std::any::type_name;

use hecs::{Component, Entity, World};

use super::sweep::{Block, Wall, slide, squeeze_out, tiles};
use super::{Body, Collider, ForceField, STEP, Sensor};
use crate::AutoPilot;
use crate::stage::base::warnings::warn_once;
use crate::stage::components::sprite::Sprite;
use crate::stage::components::tracked::Tracked;
use crate::stage::state::Stage;
use crate::stage::values::button::Button;
use crate::stage::values::facing::Facing;

/// Left, right, up and down for each player.
const PADS: [[Button; 4]; 2] = [
    [Button::Left, Button::Right, Button::Up, Button::Down],
    [Button::SecondLeft, Button::SecondRight, Button::SecondUp, Button::SecondDown],
];
const USUAL_SPEED: f32 = 90.0;
const USUAL_JUMP: f32 = 230.0;
const TOP_SPEED: f32 = 1200.0;
/// How many times its speed a player gains in a second, on the ground and in the air.
const GRIP: [f32; 2] = [12.0, 6.0];
const GRACE: f32 = 0.08;

impl Stage {
    /// Which way a player pushes, from -1 to 1 on each axis. It is nowhere while input is locked.
    pub(crate) fn stick(&self, player: u8) -> [f32; 2] {
        let pad = PADS.get(usize::from(player)).filter(|_| !self.is_input_locked());
        let [left, right, up, down] =
            pad.map_or([0.0; 4], |pad| pad.map(|button| f32::from(self.held().contains(&button))));
        self.y_axis.flip([right - left, down - up])
    }

    fn tuning(&self, name: &str, usual: f32) -> f32 {
        self.vars
            .get(name)
            .map(|value| value.number() as f32)
            .filter(|value| value.is_finite())
            .unwrap_or(usual)
    }
}

/// Every `C` with its entity and position, in a fixed order.
fn all<C: Component + Clone>(
    stage: &Stage,
    world: &World,
    wanted: impl Fn(&C, [f32; 2]) -> bool,
) -> Vec<(Entity, [f32; 2], C)> {
    let mut query = world.query::<(Entity, &C)>();
    let placed = query.iter().filter_map(|(entity, found)| {
        let at = stage.bindings.position.try_read(world, entity).ok()?;
        if at.is_none() {
            warn_once(format_args!(
                "`physics` leaves out a `{}` that has no position; add a `Position`, or your own \
                 component with `bind_position`",
                type_name::<C>()
            ));
        }
        Some((entity, at?, found))
    });
    let mut all: Vec<_> = placed
        .filter(|(_, at, found)| wanted(found, *at))
        .map(|(entity, at, found)| (entity, at, found.clone()))
        .collect();
    all.sort_by_key(|(entity, ..)| *entity);
    all
}

pub(super) fn step(stage: &Stage, world: &mut World) {
    let bodies = all::<Body>(stage, world, |_, _| true);
    if bodies.is_empty() {
        return;
    }
    let wall = |(entity, at, Collider { offset, size }): (Entity, [f32; 2], Collider)| Wall {
        block: Block { at: [0, 1].map(|i| at[i] + offset[i]), size },
        owner: Some((entity, at)),
    };
    let walls: Vec<_> = all(stage, world, |_, _| true).into_iter().map(wall).collect();
    let fields = all::<ForceField>(stage, world, |_, _| true);
    for (actor, at, mut body) in bodies {
        let mut block = Block { at, size: body.size };
        if world.satisfies::<&AutoPilot>(actor) {
            body.riding = None;
            body.grounded = false;
        } else {
            let gravity = accelerate(stage, &mut body, &block, &fields);
            Tracked::note_turn(world, actor, at);
            travel(stage, &mut body, &mut block, gravity, &walls);
            if block.at != at && stage.bindings.position.try_write(world, actor, block.at).is_err()
            {
                continue;
            }
            show(stage, world, actor, &body, gravity);
        }
        if body.player.is_some() {
            let touched = all(stage, world, |sensor: &Sensor, at| {
                block.overlaps(&Block { at, size: sensor.size })
            });
            for (.., sensor) in touched {
                sensor.touched.emit(actor);
            }
        }
        if let Ok(mut old) = world.get::<&mut Body>(actor) {
            *old = body;
        }
    }
}

/// Returns the gravity where it is.
fn accelerate(
    stage: &Stage,
    body: &mut Body,
    block: &Block,
    fields: &[(Entity, [f32; 2], ForceField)],
) -> f32 {
    let mut gravity = stage.tuning("gravity", 0.0);
    let mut push = [0.0; 2];
    for (.., field) in fields
        .iter()
        .filter(|(_, at, field)| Block { at: *at, size: field.size }.holds_middle_of(block))
    {
        gravity = field.gravity.unwrap_or(gravity);
        push = [0, 1].map(|i| push[i] + field.push[i]);
    }
    body.grace = if body.grounded { GRACE } else { body.grace - STEP };
    if let Some(player) = body.player {
        let stick = stage.stick(player);
        let speed = stage.tuning("playerspeed", USUAL_SPEED).abs();
        let grip = speed * GRIP[usize::from(!body.grounded && gravity != 0.0)] * STEP;
        for axis in 0..1 + usize::from(gravity == 0.0) {
            // A field moves the speed that the player settles at, or the player would simply cancel
            // it.
            let wanted = stick[axis] * speed + std::mem::take(&mut push[axis]) / 4.0;
            body.velocity[axis] += (wanted - body.velocity[axis]).clamp(-grip, grip);
        }
        if gravity != 0.0 && stick[1] * stage.y_axis.down() < 0.0 && body.grace > 0.0 {
            body.velocity[1] = -gravity.signum() * stage.tuning("jumpspeed", USUAL_JUMP);
            body.grace = 0.0;
        }
    }
    push[1] += gravity;
    let tame = |speed: f32| if speed.is_nan() { 0.0 } else { speed.clamp(-TOP_SPEED, TOP_SPEED) };
    body.velocity = [0, 1].map(|i| tame(body.velocity[i] + push[i] * STEP));
    gravity
}

fn travel(stage: &Stage, body: &mut Body, block: &mut Block, gravity: f32, colliders: &[Wall]) {
    let ride = body.riding.take().and_then(|(platform, was)| {
        let (_, now) =
            colliders.iter().filter_map(|wall| wall.owner).find(|(owner, _)| *owner == platform)?;
        // A platform that has been teleported leaves its rider behind.
        Some((platform, [0, 1].map(|i| now[i] - was[i])))
            .filter(|(_, moved)| moved.iter().all(|part| part.abs() <= TOP_SPEED * STEP))
    });
    if body.velocity == [0.0; 2] && ride.is_none() {
        return;
    }
    let reach = block.grown(block.size[0].max(block.size[1]) + 2.0 * TOP_SPEED * STEP);
    let mut walls: Vec<_> =
        colliders.iter().copied().filter(|wall| wall.block.overlaps(&reach)).collect();
    walls.extend(stage.map().into_iter().flat_map(|map| tiles(map, reach)));
    if let Some((platform, moved)) = ride {
        let others =
            walls.iter().filter(|wall| wall.owner.is_none_or(|(owner, _)| owner != platform));
        for (axis, by) in moved.into_iter().enumerate() {
            slide(block, axis, by, others.clone());
        }
    }
    squeeze_out(block, &walls);

    if slide(block, 0, body.velocity[0] * STEP, &walls).is_some() {
        body.velocity[0] *= if body.player.is_some() { 0.0 } else { -1.0 };
    }
    let hit = slide(block, 1, body.velocity[1] * STEP, &walls);
    body.grounded = hit.is_some() && body.velocity[1] * gravity > 0.0;
    body.riding = hit.and_then(|wall| wall.owner).filter(|_| body.grounded);
    if hit.is_some() {
        body.velocity[1] *= if body.player.is_some() || gravity != 0.0 { 0.0 } else { -1.0 };
    }
}

fn show(stage: &Stage, world: &mut World, actor: Entity, body: &Body, gravity: f32) {
    let [x, y] = body.player.map_or(body.velocity, |player| stage.stick(player));
    let heading = stage.y_axis.facing([0.0; 2], [x, if gravity == 0.0 { y } else { 0.0 }]);
    if let Some((heading, facing)) = heading.zip(world.query_one_mut::<&mut Facing>(actor).ok()) {
        *facing = heading;
    }
    if let Ok(sprite) = world.query_one_mut::<&mut Sprite>(actor) {
        sprite.set_idle(if heading.is_some() { "walk" } else { "idle" });
        sprite.upside_down = gravity * stage.y_axis.down() < 0.0;
    }
}
