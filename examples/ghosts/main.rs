//! Gather the candles with the arrow keys before the ghosts catch you. Everything but the plain
//! chase and your own steering is a take-over.
//!
//! `cargo run --example ghosts`, or add `-- --render ghosts.gif`.

mod art;
#[path = "../shared/mod.rs"]
mod shared;

use std::process::ExitCode;

use downstage::player::Player;
use downstage::stage::prelude::*;
use shared::people::WREN;
use shared::steering::{hold, steer};

/// Normal play for a ghost.
async fn haunt(ghost: Entity, hero: Entity) {
    loop {
        ghost.chase(hero).await;
        wait(0.1).await;
    }
}

/// What interrupts a ghost's normal play.
async fn habits(ghost: Entity, bobs: u32) {
    let in_pen = ghost.take_over();
    let [_, y] = tile(0, 5);
    for _ in 0..bobs {
        ghost.move_y(y - 4.0).over(0.3).ease(Ease::InOutSine).await;
        ghost.move_y(y).over(0.3).ease(Ease::InOutSine).await;
    }
    play_sound("leave");
    ghost.walk_path([tile(9, 5), tile(9, 3)]).await;
    drop(in_pen);
    loop {
        wait(random(2.5..4.5)).await;
        let _hold = ghost.take_over();
        look_around(ghost).alongside(ghost.emote('?')).await;
    }
}

async fn look_around(ghost: Entity) {
    for way in [Facing::West, Facing::North, Facing::East, Facing::South] {
        ghost.face(way);
        wait(0.25).await;
    }
}

async fn death(hero: Entity, ghosts: [Entity; 3]) {
    let _holds = (hero.take_over(), ghosts.map(Entity::take_over));
    play_sound("caught");
    join((flash(Color::WHITE, 0.3), hero.shake(2.0, 0.5))).await;
    let vanish = join(ghosts.map(|ghost| ghost.fade(0.0).over(0.4)));
    look_around(hero).alongside((vanish, hero.tint(Color::hex(0x90b0ff)).over(1.0))).await;
    hero.burst(art::wisps(), 30);
    join((hero.fade(0.0).over(0.8), hero.jump(40.0, 1.6).timeout(0.8))).await;
}

/// Sets up, shows the title, and has each actor make an entrance. However it ends, it cleans up.
async fn intro(hero: Entity, ghosts: [Entity; 3]) {
    let _lock = lock_input();
    let _hold = hero.take_over();
    let moon = spawn_actor(
        "moon",
        Sprite::new("moon").layer(5).color(Color::WHITE.alpha(0.0)),
        [132.0, 2.0],
    );
    let _clean_up = defer(move || moon.despawn());
    let appear = async |ghost: Entity, delay: f32| {
        wait(delay).await;
        ghost.burst(art::wisps(), 12);
        ghost.fade(0.9).over(0.4).await;
    };
    let entrances = (
        hero.walk_to(tile(9, 10)),
        appear(ghosts[0], 0.8),
        appear(ghosts[1], 1.1),
        appear(ghosts[2], 1.4),
    );
    let title = caption("Night {night}", 2.0).alongside(moon.fade(1.0).over(0.5));
    join((fade_in().over(0.5), title, join(entrances))).await;
}

fn is_near(a: Entity, b: Entity) -> bool {
    a.position().zip(b.position()).is_some_and(|(a, b)| Distance::distance(&a, &b) < 10.0)
}

async fn gather(hero: Entity, mut candles: Vec<Entity>) {
    while !candles.is_empty() {
        wait_frame().await;
        for candle in candles.extract_if(.., |candle| is_near(hero, *candle)) {
            play_sound("candle");
            candle.despawn();
        }
    }
}

async fn night(looks: &Sprite) {
    add_var("night", 1);
    let hero = spawn_actor("hero", looks.clone(), tile(4, 10));
    hero.set(Playable::new());
    hero.face(Facing::East);
    let ghosts = [0, 1, 2].map(|index| {
        let sprite = Sprite::new("ghost").color(art::GHOSTS[index].alpha(0.0)).offset([0.0, -3.0]);
        spawn_actor("ghost", sprite, tile([9, 8, 10][index], 5))
    });
    let candles: Vec<_> = art::candles()
        .map(|[x, y]| spawn_actor("candle", Sprite::new("candle"), tile(x, y)))
        .collect();
    let everyone = [&[hero], &ghosts[..], &candles].concat();
    let _clean_up = defer(|| {
        for entity in everyone {
            entity.despawn();
        }
    });

    intro(hero, ghosts).await;
    for (bobs, ghost) in (1..).step_by(2).zip(ghosts) {
        ghost.set_speed(44.0);
        ghost.attach(haunt(ghost, hero));
        ghost.attach(habits(ghost, bobs));
    }
    let caught = until(|| ghosts.iter().any(|ghost| is_near(hero, *ghost)));
    match select((caught, gather(hero, candles))).await {
        Winner::First(()) => death(hero, ghosts).await,
        Winner::Second(()) => {
            let _holds = ghosts.map(Entity::take_over);
            caption("You last until dawn!", 2.0).await;
        }
    }
    fade_out(Color::BLACK).over(0.5).await;
}

fn set_up(director: &mut Director, _: &mut World) -> Script {
    art::dress(Stage::of(director));
    let looks = WREN.sprite(Stage::of(director));
    director.spawn(async move {
        fade_out(Color::BLACK).await;
        loop {
            night(&looks).await;
        }
    })
}

fn systems(stage: &mut Stage, world: &mut World, dt: f32) {
    steer(stage, world, dt);
}

/// Runs round a corner, and waits there for the end.
fn stand_in(director: &mut Director, _: &mut World) -> Script {
    director.spawn(async {
        wait(2.2).await;
        hold(Button::Right, 2.4).await;
        hold(Button::Up, 2.4).await;
        until(|| var("night").number() > 1.0).await;
    })
}

fn main() -> ExitCode {
    Player::new("Ghosts", [304, 192], set_up).zoom(2).systems(systems).stand_in(stand_in).main()
}

#[test]
fn the_beats_fall_on_time() {
    let outline = |view: &View<'_>| {
        let puzzled = view.figures().iter().filter(|figure| figure.emote.is_some()).count();
        let title = view.caption().map_or("play", |(title, _)| title);
        format!("{title}{}", " ?".repeat(puzzled))
    };
    let mut ghosts = shared::beats::Rehearsal::new(set_up).systems(systems).stand_in(stand_in);
    shared::beats::assert_beats(
        &ghosts.beats(14, outline),
        "
        0.01 Night 1
        2.00 play
        2.30 ♪candle
        2.60 ♪leave
        3.80 ♪leave
        4.05 ♪candle
        5.00 ♪leave
        7.62 play ?
        7.83 play ? ?
        8.62 play ?
        8.83 play
        9.32 play ?
        9.51 ♪caught
        12.31 Night 2
        ",
    );
}

#[test]
fn skipping_from_every_frame_leaves_what_watching_does() {
    shared::every_frame::assert_skips_alike(
        &|director, world| {
            let nights = set_up(director, world);
            stand_in(director, world);
            nights
        },
        systems,
        900,
    );
}
