//! The boss. Each phase is a loop, which its falling health breaks off.

use std::f32::consts::TAU;

use downstage::stage::prelude::*;
use downstage::toolkit::*;

use crate::art;
use crate::enemies::{Kind, summon, warn};
use crate::fight::{Health, fight, hero_at, make_target, shoot, strike_on_touch, wound};
use crate::ground::{MIDDLE, away_from, bearing, beyond, distance, on_floor, place_of};
use crate::hero::heal;
use crate::hud;
use crate::shared::saving::saved_loop;

const HEALTH: i32 = 48;
const RADIUS: f32 = 15.0;

/// Ends when the boss is beaten.
pub async fn battle(hero: Entity) {
    let boss = spawn_actor("boss", art::centred("boss", 40.0), [MIDDLE[0], -30.0]);
    boss.move_y(MIDDLE[1] - 30.0).over(1.2).ease(Ease::OutBounce).await;
    let struck = make_target(boss, RADIUS, HEALTH);
    let _blows = spawn(take_blows(boss, struck)).cancel_on_drop();
    let _bar = spawn(hud::health_bar(boss, HEALTH)).cancel_on_drop();
    let falls_to = |thirds: i32| boss.until(move |health: &Health| health.0 <= HEALTH * thirds / 3);

    falls_to(2).alongside(charge(boss)).await;
    heal(hero);
    roar(boss, "It calls for help!").await;
    falls_to(1).alongside(besiege(boss)).await;
    heal(hero);
    roar(boss, "It is furious!").await;
    falls_to(0).alongside(rampage(boss)).await;

    fight().impact.emit(0.3);
    play_sound("roar");
    let throes = (boss.shake(4.0, 1.6), boss.emit(art::puff(art::HURT), 80.0));
    boss.fade(0.0).over(1.6).ease(Ease::InCubic).alongside(throes).await;
    fight().scored.emit(1000);
    boss.despawn();
}

async fn take_blows(boss: Entity, struck: Signal) {
    saved_loop((), async |()| {
        struck.next().await;
        play_sound("hit");
        fight().impact.emit(0.04);
        wound(boss);
    })
    .await
}

async fn roar(boss: Entity, text: &str) {
    play_sound("roar");
    let back = boss.jump_to(MIDDLE, 30.0, 0.7);
    join((back, caption(text, 1.4), shake_camera(3.0, 1.2))).await;
}

/// Runs at the hero, and is dazed by the wall.
async fn charge(boss: Entity) {
    saved_loop((), async |()| {
        // It aims first, so that a step aside is enough.
        let (from, aim) = (place_of(boss), bearing(place_of(boss), hero_at()));
        warn(boss, 0.7).await;
        let run = boss.move_to(beyond(from, aim, 400.0)).at_speed(190.0);
        let hits_wall = boss.until(|at: &Position| on_floor((*at).into()) != <[f32; 2]>::from(*at));
        hits_wall
            .alongside((run, strike_on_touch(boss, RADIUS + 4.0), boss.emit(art::dust(), 60.0)))
            .await;
        boss.place(on_floor(place_of(boss)));
        play_sound("thud");
        join((shake_camera(4.0, 0.4), boss.emote('★'), wait(1.5))).await;
    })
    .await
}

fn ring_of_orbs(boss: Entity, count: u8) {
    play_sound("shot");
    let first = random(0.0..TAU);
    for index in 0..count {
        let way = first + TAU * f32::from(index) / f32::from(count);
        shoot(beyond(place_of(boss), way, RADIUS), way, 66.0);
    }
}

/// Hops away and fires rings, behind a guard of two.
async fn besiege(boss: Entity) {
    let keep_a_guard = async |kind: Kind| {
        saved_loop((), async |()| {
            summon(kind).despawned().await;
            wait(4.0).await;
        })
        .await
    };
    let barrage = async {
        saved_loop((), async |()| {
            boss.jump_to(away_from(hero_at()), 26.0, 0.7).await;
            play_sound("thud");
            for _ in 0..2 {
                warn(boss, 0.7).await;
                ring_of_orbs(boss, 10);
                wait(0.7).await;
            }
        })
        .await
    };
    barrage.alongside([Kind::Slime, Kind::Bat].map(keep_a_guard)).await;
}

/// Comes down on the hero three times, and must then catch its breath.
async fn rampage(boss: Entity) {
    saved_loop((), async |()| {
        for _ in 0..3 {
            let landing = hero_at();
            let mark = spawn_actor("mark", art::centred("mark", 56.0).layer(1), landing);
            let _mark = defer(move || mark.despawn());
            let blink = mark.fade(0.4).over(0.1).yoyo().looping();
            boss.jump_to(landing, 56.0, 0.85).alongside(blink).await;
            play_sound("thud");
            boss.burst(art::shock_wave(), 40);
            if distance(landing, hero_at()) < 28.0 {
                fight().hero_struck.emit(landing);
            }
            spawn(shake_camera(4.0, 0.3));
        }
        ring_of_orbs(boss, 14);
        join((boss.emote('★'), wait(1.8))).await;
    })
    .await
}
