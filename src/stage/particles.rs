//! Particle effects. A particle is born at an exact instant, and its flight is a formula.

use std::ops::Range;
use std::rc::Rc;

use hecs::Entity;

use super::actor::ActorExt;
use super::color::Color;
use super::random::{Dice, PARTICLES};
use super::state::with_stage;
use crate::{Lerp, Outcome, Seconds, Stopwatch, wait};

/// Beyond this many live particles, no more are born.
const MAX_PARTICLES: usize = 65_536;

/// What particles look like and how they fly, for [`burst`](ActorExt::burst) and
/// [`emit`](ActorExt::emit). Each draws its values from the ranges.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let sparks = Effect::new().speed(20.0..40.0).gravity([0.0, 90.0]).life(0.5..0.8);
/// let (mut director, mut world) = (Director::new(), World::new());
/// let anvil = world.spawn((Position::new(50.0, 50.0),));
/// director.spawn(async move { anvil.burst(sparks, 12) });
/// director.tick(&mut world, 0.4);
/// assert_eq!(View::new(&director, &world).particles().len(), 12);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Effect {
    area: [Range<f32>; 2],
    direction: Range<f32>,
    speed: Range<f32>,
    gravity: [f32; 2],
    life: Range<f32>,
    size: [f32; 2],
    color: [Color; 2],
    layer: i32,
}

impl Default for Effect {
    fn default() -> Self {
        Self::new()
    }
}

impl Effect {
    /// White dots of 2 pixels that fly every way from the actor's position and fade in a second.
    pub fn new() -> Self {
        Self {
            area: [0.0..0.0, 0.0..0.0],
            direction: 0.0..360.0,
            speed: 10.0..30.0,
            gravity: [0.0; 2],
            life: 1.0..1.0,
            size: [2.0; 2],
            color: [Color::WHITE, Color::WHITE.alpha(0.0)],
            layer: 0,
        }
    }

    /// Where they are born, in pixels from the actor's position.
    #[must_use]
    pub fn area(self, x: Range<f32>, y: Range<f32>) -> Self {
        Self { area: [x, y], ..self }
    }

    /// Which way they set off, in degrees: 0 is right and 90 is down.
    #[must_use]
    pub fn direction(self, direction: Range<f32>) -> Self {
        Self { direction, ..self }
    }

    /// How fast they set off, in pixels a second.
    #[must_use]
    pub fn speed(self, speed: Range<f32>) -> Self {
        Self { speed, ..self }
    }

    /// What they gain in speed, in pixels a second each second.
    #[must_use]
    pub fn gravity(self, gravity: impl Into<[f32; 2]>) -> Self {
        Self { gravity: gravity.into(), ..self }
    }

    /// How many seconds they last.
    #[must_use]
    pub fn life(self, life: Range<f32>) -> Self {
        Self { life, ..self }
    }

    /// Their width in pixels at birth and at death.
    #[must_use]
    pub fn size(self, from: f32, to: f32) -> Self {
        Self { size: [from, to], ..self }
    }

    /// Their colour at birth and at death.
    #[must_use]
    pub fn color(self, from: Color, to: Color) -> Self {
        Self { color: [from, to], ..self }
    }

    /// They are drawn in front of the sprites of this layer.
    #[must_use]
    pub fn layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }
}

/// A round dot to draw, from [`View::particles`](super::View::particles).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// Its centre.
    pub position: [f32; 2],
    /// Its width in pixels.
    pub size: f32,
    /// Its colour.
    pub color: Color,
    /// It is in front of the sprites of this layer.
    pub layer: i32,
}

struct Flight {
    effect: Rc<Effect>,
    origin: [f32; 2],
    velocity: [f32; 2],
    life: f32,
    age: Stopwatch,
}

impl Flight {
    fn now(&self) -> Option<Particle> {
        let age = self.age.elapsed().as_secs_f32();
        let Effect { gravity, size, color, layer, .. } = *self.effect;
        (age < self.life).then(|| Particle {
            position: [0, 1]
                .map(|i| self.origin[i] + (self.velocity[i] + gravity[i] * age / 2.0) * age),
            size: Lerp::lerp(&size[0], &size[1], age / self.life),
            color: Lerp::lerp(&color[0], &color[1], age / self.life),
            layer,
        })
    }
}

pub(super) struct Particles {
    flights: Vec<Flight>,
    /// The number at which the dead are next cleared out.
    clear_at: usize,
    /// Apart from the scripts' dice, so that adding an effect changes no game.
    pub dice: Dice,
}

impl Default for Particles {
    fn default() -> Self {
        Self { flights: Vec::new(), clear_at: 0, dice: Dice::new(0, PARTICLES) }
    }
}

impl Particles {
    pub fn now(&self) -> impl Iterator<Item = Particle> {
        self.flights.iter().filter_map(Flight::now)
    }

    fn add(&mut self, effect: &Rc<Effect>, at: [f32; 2], count: usize) {
        if self.flights.len() >= self.clear_at {
            self.flights.retain(|flight| flight.now().is_some());
            self.clear_at = (2 * self.flights.len() + 64).min(MAX_PARTICLES);
        }
        let (age, dice) = (Stopwatch::start(), &mut self.dice);
        for _ in 0..count.min(MAX_PARTICLES - self.flights.len()) {
            let (y, x) = dice.within(&effect.direction).to_radians().sin_cos();
            let speed = dice.within(&effect.speed);
            self.flights.push(Flight {
                effect: Rc::clone(effect),
                origin: [0, 1].map(|i| at[i] + dice.within(&effect.area[i])),
                velocity: [x * speed, y * speed],
                life: dice.within(&effect.life),
                age: age.clone(),
            });
        }
    }
}

/// Returns whether the actor is there.
#[track_caller]
pub(super) fn burst(actor: Entity, effect: &Rc<Effect>, count: usize) -> bool {
    actor.position().map(|at| with_stage(|stage| stage.particles.add(effect, at, count))).is_some()
}

pub(super) async fn emit(actor: Entity, effect: Rc<Effect>, per_second: f32) -> Outcome {
    // Dense effects are born in batches, at most a hundred times a second.
    let batch = (per_second / 100.0).ceil().max(0.0);
    let gap = if batch == 0.0 { f64::INFINITY } else { (batch / per_second).to_secs() };
    while burst(actor, &effect, batch as usize) {
        wait(gap).await;
    }
    super::verb::give_up(Outcome::Gone).await
}
