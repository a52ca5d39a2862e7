//! The player's side: running, slashing, dashing and being hit.

use downstage::stage::prelude::*;
use downstage::toolkit::*;

use crate::art;
use crate::fight::{Fight, Health, Target, fight, knock_back, wound};
use crate::ground::{Point, approach, bearing, beyond, distance, on_floor, place_of};
use crate::shared::saving::{saved_loop, side_effect};

pub const HEARTS: i32 = 6;
const SPEED: f32 = 84.0;
pub const REACH: f32 = 24.0;

/// The hero takes no blow in a dash.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Dashing;

fn is_held(button: Button) -> bool {
    side_effect(|| with_resource(|stage: &mut Stage| stage.held().contains(&button)))
}

/// Which way the player pushes, in radians.
fn stick() -> Option<f32> {
    let axis = |less, more| f32::from(is_held(more)) - f32::from(is_held(less));
    let push = [axis(Button::Left, Button::Right), axis(Button::Up, Button::Down)];
    (push != [0.0; 2]).then(|| bearing([0.0; 2], push))
}

/// Ends at a press of the button, or at once if it is held.
async fn button(wanted: Button) {
    let pressed = async { while next_press().await != wanted {} };
    pressed.unless(|| is_held(wanted)).await;
}

async fn run(hero: Entity) {
    let steer = hero.each_frame(|at: &mut Position, dt| {
        if let Some(way) = stick() {
            approach(at, beyond((*at).into(), way, SPEED), SPEED * dt);
        }
    });
    let look = saved_loop((), async |()| {
        wait_frame().await;
        let way = stick();
        hero.with(|sprite: &mut Sprite| {
            sprite.set_idle(if way.is_some() { "walk" } else { "idle" })
        });
        if let Some(way) = way {
            hero.face(beyond(place_of(hero), way, 1.0));
        }
    });
    join((steer, look)).await;
}

async fn slash(hero: Entity) {
    saved_loop((), async |()| {
        button(Button::Confirm).await;
        let ready_at = now().as_secs_f64() + 0.42;
        let at = place_of(hero);
        play_sound("slash");
        for target in side_effect(|| targets_near(at)) {
            target.struck.emit(());
        }
        let arc = spawn_actor("arc", art::centred("arc", 2.0 * REACH + 8.0).layer(3), at);
        let follow = each_frame(|_| arc.place(place_of(hero)));
        arc.animate("swing").alongside(follow).finally(move || arc.despawn()).await;
        wait_until_time(ready_at).await;
    })
    .await
}

fn targets_near(point: Point) -> Vec<Target> {
    with_world(|world| {
        let all = world.query_mut::<(&Position, &Target)>().into_iter();
        let near =
            all.filter(|(at, target)| distance((**at).into(), point) < REACH + target.radius);
        near.map(|(_, target)| target.clone()).collect()
    })
}

async fn dash(hero: Entity, legs: Script) {
    saved_loop((), async |()| {
        button(Button::Back).await;
        let way = stick().unwrap_or_else(|| bearing([0.0; 2], hero.facing().step()));
        let no_running = legs.pause_guard();
        hero.set(Dashing);
        play_sound("dash");
        let leap = hero.move_to(on_floor(beyond(place_of(hero), way, 52.0))).over(0.2);
        leap.ease(Ease::OutQuad).alongside(hero.emit(art::dust(), 90.0)).await;
        drop(no_running);
        wait(0.1).await;
        hero.remove::<Dashing>();
        wait(0.4).await;
    })
    .await
}

/// The reward for a wave, or for a phase of the boss.
pub fn heal(hero: Entity) {
    play_sound("clear");
    hero.with(|health: &mut Health| health.0 = HEARTS.min(health.0 + 3));
}

/// Plays the hero until they fall.
pub async fn play(hero: Entity) {
    let legs = branch(run(hero));
    branch(slash(hero));
    branch(dash(hero, legs.handle()));
    branch(hero.each_frame(|at: &mut Position, _| {
        with_resource(|fight: &mut Fight| fight.hero_at = (*at).into());
    }));
    loop {
        let is_open = |_: &Point| hero.with(|_: &mut Dashing| ()).is_none();
        let from = fight().hero_struck.next_where(is_open).await;
        play_sound("ouch");
        fight().impact.emit(0.14);
        if wound(hero) == 0 {
            return;
        }
        let staggered = legs.pause_guard();
        knock_back(hero, from, 20.0).await;
        drop(staggered);
        // Nobody listens for blows while the hero blinks.
        hero.tween(|sprite: &mut Sprite| &mut sprite.color.a)
            .from(1.0)
            .to(0.3)
            .over(0.1)
            .yoyo()
            .repeat(6)
            .await;
    }
}
