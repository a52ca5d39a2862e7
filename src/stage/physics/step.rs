//! One step of every body.

use hecs::{Entity, World};

use super::components::{Body, MAX_STRIDE, STEP, Sensor, TOP_SPEED};
use super::surroundings::{Placed, Surroundings, all};
use super::sweep::{Hit, slide, squeeze_out};
use super::wall::Owner;
use super::{side_on, top_down};
use crate::AutoPilot;
use crate::stage::actor::pilot::Pilot;
use crate::stage::base::block::Block;
use crate::stage::components::cast::warn_if_hidden;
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

    /// The gravity outside any field.
    pub(crate) fn gravity(&self) -> f32 {
        self.tuning("gravity", 0.0)
    }

    fn tuning(&self, name: &str, usual: f32) -> f32 {
        self.vars
            .get(name)
            .map(|value| value.number() as f32)
            .filter(|value| value.is_finite())
            .unwrap_or(usual)
    }
}

/// The variables that tune bodies, read once a step.
struct Tuning {
    gravity: f32,
    player_speed: f32,
    jump_speed: f32,
}

/// All that one body's step depends on.
struct Step<'a> {
    stage: &'a Stage,
    tuning: &'a Tuning,
    around: &'a Surroundings,
    actor: Entity,
    /// The pixels a second that a player steers it at.
    speed: f32,
}

pub(super) fn step(stage: &Stage, world: &mut World) {
    let bodies = all::<Body>(stage, world);
    if bodies.is_empty() {
        return;
    }
    let maps = Surroundings::of(stage, world, &bodies);
    let tuning = Tuning {
        gravity: stage.gravity(),
        player_speed: stage.tuning("playerspeed", USUAL_SPEED).abs(),
        jump_speed: stage.tuning("jumpspeed", USUAL_JUMP),
    };
    for Placed { entity: actor, map, at, component: mut body } in bodies {
        let speed = own_speed(world, actor, &body).unwrap_or(tuning.player_speed);
        let step = Step { stage, tuning: &tuning, around: &maps[&map], actor, speed };
        let mut block = Block { at, size: body.size };
        if world.satisfies::<&AutoPilot>(actor) {
            body.riding = None;
            body.grounded = false;
        } else {
            let gravity = step.accelerate(&mut body, &block);
            Tracked::note_turn(world, actor, at);
            step.travel(world, &mut body, &mut block, gravity);
            if block.at != at && stage.bindings.position.try_write(world, actor, block.at).is_err()
            {
                continue;
            }
            show(stage, world, actor, &body, gravity);
        }
        if body.player.is_some() {
            step.touch_sensors(world, block);
        }
        if let Ok(mut old) = world.get::<&mut Body>(actor) {
            *old = body;
        }
    }
}

fn own_speed(world: &World, actor: Entity, body: &Body) -> Option<f32> {
    if !body.uses_actor_speed {
        return None;
    }
    let speed = world.get::<&Pilot>(actor).ok()?.own_speed()?;
    Some(tame(speed).abs())
}

impl Step<'_> {
    /// Returns the gravity where the body is.
    fn accelerate(&self, body: &mut Body, block: &Block) -> f32 {
        let mut gravity = self.tuning.gravity;
        let mut push = [0.0; 2];
        for field in self.around.fields_at(*block) {
            gravity = field.gravity.unwrap_or(gravity);
            push = [0, 1].map(|i| push[i] + field.push[i]);
        }
        body.grace = if body.grounded { GRACE } else { body.grace - STEP };
        if let Some(player) = body.player {
            let stick = self.stage.stick(player);
            let speed = self.speed;
            // A player whose speed is set to 0 on the move must still be able to stop.
            let brakes = if body.uses_actor_speed && speed == 0.0 { USUAL_SPEED } else { speed };
            let grip = brakes * GRIP[usize::from(!body.grounded && gravity != 0.0)] * STEP;
            for axis in 0..1 + usize::from(gravity == 0.0) {
                // A field moves the speed that the player settles at, or the player would simply
                // cancel it.
                let wanted = stick[axis] * speed + std::mem::take(&mut push[axis]) / 4.0;
                body.velocity[axis] += (wanted - body.velocity[axis]).clamp(-grip, grip);
            }
            if gravity != 0.0 && stick[1] * self.stage.y_axis.down() < 0.0 && body.grace > 0.0 {
                body.velocity[1] = -gravity.signum() * self.tuning.jump_speed;
                body.grace = 0.0;
            }
        }
        push[1] += gravity;
        body.velocity = [0, 1].map(|i| tame(body.velocity[i] + push[i] * STEP));
        gravity
    }

    fn travel(&self, world: &World, body: &mut Body, block: &mut Block, gravity: f32) {
        let ride = body.riding.take().and_then(|(platform, was)| {
            let now = self.around.position_of(platform, block)?;
            // A platform that has been teleported leaves its rider behind.
            Some((platform, [0, 1].map(|i| now[i] - was[i])))
                .filter(|(_, moved)| moved.iter().all(|part| part.abs() <= MAX_STRIDE))
        });
        if body.velocity == [0.0; 2] && ride.is_none() {
            return;
        }
        let walls = self.around.walls(self.stage, world, (self.actor, body), block);
        if let Some((platform, moved)) = ride {
            let is_other = |owner: Owner| owner.entity().is_none_or(|(owner, _)| owner != platform);
            for (axis, by) in moved.into_iter().enumerate() {
                slide(block, axis, by, walls.iter().filter(|wall| is_other(wall.owner)));
            }
        }
        squeeze_out(block, &walls);

        let hits = if gravity == 0.0 {
            // A weightless zone of a platformer has no doorways.
            let player = body.player.filter(|_| self.tuning.gravity == 0.0);
            let stick = player.map_or([0.0; 2], |player| self.stage.stick(player));
            top_down::travel(body, block, stick.map(|part| tame(part * self.speed)), &walls)
        } else {
            side_on::travel(body, block, gravity.signum(), &walls)
        };
        body.riding = hits[1].and_then(|floor| floor.owner.entity()).filter(|_| body.grounded);
        for hit in hits {
            if let Some(Hit { owner: Owner::Actor(actor, _), .. }) = hit {
                warn_if_hidden(world, actor);
            }
        }
    }

    fn touch_sensors(&self, world: &World, block: Block) {
        for entity in self.around.sensors_near(block) {
            if let Some(at) = self.stage.bindings.position.read(world, entity)
                && let Ok(sensor) = world.get::<&Sensor>(entity)
                && block.overlaps(&Block { at, size: sensor.size })
            {
                sensor.touched.emit(self.actor);
            }
        }
    }
}

fn tame(speed: f32) -> f32 {
    if speed.is_nan() { 0.0 } else { speed.clamp(-TOP_SPEED, TOP_SPEED) }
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
