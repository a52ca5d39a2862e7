//! Particle effects. A particle is born at an exact instant, and its flight is a formula.

use std::ops::Range;
use std::time::Duration;

use super::rng::{PARTICLES, Rng};
use crate::stage::base::shared::SharedRc;
use crate::stage::values::color::Color;
use crate::util::PrunedVec;
use crate::{Lerp, Stopwatch};

/// Beyond this many live particles, no more are born.
pub(crate) const MAX_PARTICLES: usize = 65_536;

/// While the list is full, it is searched for dead particles at most this often. Searching at every
/// birth would cost the whole list each time.
const FULL_SEARCH_GAP: Duration = Duration::from_millis(50);

/// What particles look like and how they fly, for [`burst`](crate::stage::ActorExt::burst) and
/// [`emit`](crate::stage::ActorExt::emit). Each draws its values from the ranges.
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
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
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

/// A round dot to draw, from [`View::particles`](crate::stage::View::particles).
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

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct Flight {
    effect: SharedRc<Effect>,
    origin: [f32; 2],
    velocity: [f32; 2],
    life: f32,
    age: Stopwatch,
}

impl Flight {
    fn is_alive(&self) -> bool {
        self.age.elapsed().as_secs_f32() < self.life
    }

    fn now(&self) -> Option<Particle> {
        let age = self.age.elapsed().as_secs_f32();
        let Effect { gravity, size, color, layer, .. } = *self.effect;
        (age < self.life).then(|| Particle {
            position: [0, 1]
                .map(|i| self.origin[i] + (self.velocity[i] + gravity[i] * age / 2.0) * age),
            size: Lerp::lerp(&size[0], &size[1], age / self.life),
            color: Color::lerp(&color[0], &color[1], age / self.life).clamped(),
            layer,
        })
    }
}

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Particles {
    #[cfg_attr(feature = "save", serde(with = "in_the_air"))]
    flights: PrunedVec<Flight>,
    /// Started when the full list was last searched.
    since_full_search: Option<Stopwatch>,
    /// Apart from the scripts' numbers, so that adding an effect changes no game.
    rng: Rng,
}

impl Default for Particles {
    fn default() -> Self {
        Self { flights: PrunedVec::default(), since_full_search: None, rng: Rng::new(0, PARTICLES) }
    }
}

impl Particles {
    pub fn set_seed(&mut self, seed: u64) {
        self.rng = Rng::new(seed, PARTICLES);
    }

    pub fn now(&self) -> impl Iterator<Item = Particle> {
        self.flights.iter().filter_map(Flight::now)
    }

    /// How many of `wanted` particles there is room for.
    fn room_for(&mut self, wanted: usize) -> usize {
        let is_search_due = |since: &Stopwatch| since.elapsed() >= FULL_SEARCH_GAP;
        if wanted > MAX_PARTICLES - self.flights.len()
            && self.since_full_search.as_ref().is_none_or(is_search_due)
        {
            self.flights.prune(Flight::is_alive);
            self.since_full_search = Some(Stopwatch::on_root_clock());
        }
        wanted.min(MAX_PARTICLES - self.flights.len())
    }

    /// Returns how many were born.
    pub fn add(&mut self, effect: &SharedRc<Effect>, at: [f32; 2], wanted: usize) -> usize {
        let count = self.room_for(wanted);
        let age = Stopwatch::start();
        let rng = &mut self.rng;
        for _ in 0..count {
            let (y, x) = libm::sincosf(rng.within(&effect.direction).to_radians());
            let speed = rng.within(&effect.speed);
            let flight = Flight {
                effect: effect.clone(),
                origin: [0, 1].map(|i| at[i] + rng.within(&effect.area[i])),
                velocity: [x * speed, y * speed],
                life: rng.within(&effect.life),
                age: age.clone(),
            };
            self.flights.push(flight, Flight::is_alive);
        }
        count
    }
}

#[cfg(feature = "save")]
mod in_the_air {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Flight, PrunedVec};

    pub fn serialize<S: Serializer>(all: &PrunedVec<Flight>, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(all.iter().filter(|flight| flight.is_alive()))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<PrunedVec<Flight>, D::Error> {
        let mut all = PrunedVec::default();
        all.extend(
            Vec::deserialize(from)?.into_iter().take(super::MAX_PARTICLES).collect::<Vec<Flight>>(),
        );
        Ok(all)
    }
}
