//! What all fighters share: health, blows, stuns, shots and hit-stop.

use downstage::stage::prelude::*;
use downstage::toolkit::*;

use crate::art;
use crate::ground::{Point, bearing, beyond, distance, on_floor, place_of, xy};
use crate::shared::saving::{saved_loop, saved_signal};

/// A resource. Per-frame closures have the world, so this is how they know where the hero is.
#[derive(Clone)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Fight {
    pub hero_at: Point,
    /// Only so many enemies attack at once. The others circle.
    pub tokens: Semaphore,
    /// Carries where the blow came from.
    pub hero_struck: Signal<Point>,
    /// Carries the seconds for which the fight freezes.
    pub impact: Signal<f32>,
    pub scored: Signal<i32>,
}

impl Fight {
    pub const TOKENS: usize = 2;

    pub fn new(hero_at: Point) -> Self {
        Self {
            hero_at,
            tokens: Semaphore::new(Self::TOKENS),
            hero_struck: saved_signal(),
            impact: saved_signal(),
            scored: saved_signal(),
        }
    }
}

pub fn fight() -> Fight {
    with_resource(|fight: &mut Fight| fight.clone())
}

pub fn hero_at() -> Point {
    with_resource(|fight: &mut Fight| fight.hero_at)
}

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Health(pub i32);

/// Anything that the sword can hit.
#[derive(Clone)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Target {
    pub radius: f32,
    pub struck: Signal,
}

/// Gives an actor a [`Target`], and returns its signal.
pub fn make_target(actor: Entity, radius: f32, health: i32) -> Signal {
    let struck = saved_signal();
    actor.insert((Target { radius, struck: struck.clone() }, Health(health)));
    struck
}

/// Takes a point of health, and returns what is left.
pub fn wound(actor: Entity) -> i32 {
    let left = actor.with(|health: &mut Health| {
        health.0 -= 1;
        health.0
    });
    let redden = actor.tween(|sprite: &mut Sprite| &mut sprite.color).from(art::HURT);
    actor.attach(redden.to(Color::WHITE).over(0.3));
    actor.burst(art::sparks(), 8);
    left.unwrap_or(0)
}

pub async fn knock_back(actor: Entity, from: Point, pixels: f32) {
    let at = place_of(actor);
    let to = on_floor(beyond(at, bearing(from, at), pixels));
    actor.move_to(to).over(0.2).ease(Ease::OutCubic).await;
}

/// Runs alongside an attack, and strikes the hero if the attacker touches them.
pub async fn strike_on_touch(attacker: Entity, reach: f32) {
    let touches = move |at: &Position| distance((*at).into(), hero_at()) < reach;
    if attacker.until(touches).await == Outcome::Done {
        fight().hero_struck.emit(place_of(attacker));
    }
}

/// Fires an orb, which ends at a wall, on the hero or on the sword.
pub fn shoot(from: Point, bearing: f32, speed: f32) {
    let orb = spawn_actor("orb", art::centred("orb", 12.0).layer(3), from);
    let struck = make_target(orb, 3.0, 1);
    orb.attach(async move {
        let flight = orb.tween_fields(xy).to(beyond(from, bearing, 400.0)).at_speed(speed);
        let hits_wall =
            orb.until(|at: &Position| distance((*at).into(), on_floor((*at).into())) > 8.0);
        select((flight, hits_wall, strike_on_touch(orb, 7.0), struck.next())).await;
        orb.burst(art::puff(art::MAGIC), 4);
        orb.despawn();
    });
}

/// Freezes the fight for a moment at each impact. This runs on the root clock, which goes on.
pub async fn hit_stop(fight_clock: Clock) {
    saved_loop((), async |()| {
        let secs = fight().impact.next().await;
        fight_clock.pause();
        wait(secs).alongside(shake_camera(30.0 * secs, secs)).await;
        fight_clock.resume();
    })
    .await
}
