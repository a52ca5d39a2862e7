//! A cursed stone sinks, and colour returns to the land.
//!
//! `cargo run --example madstone`, or add `-- --render madstone.gif`.

mod art;
#[path = "../shared/mod.rs"]
mod shared;

use std::process::ExitCode;

use downstage::player::Player;
use downstage::stage::prelude::*;
use shared::synth::{Wave, rumble, tune};

#[derive(Clone, Copy)]
struct Cast {
    stone: Entity,
    pumpkin: Entity,
    land: Entity,
    bank: Entity,
    stars: Entity,
}

/// The master script is a list of chunks, each of which the Tab key skips by itself.
async fn master(cast: Cast) {
    wait(1.0).await;
    stone_sinks(cast).await;
    pumpkin_falls(cast).await;
    wait(1.5).await;
}

#[rustfmt::skip]
async fn stone_sinks(Cast { stone, land, bank, stars, .. }: Cast) {
    let _scene = scene();
    play_sound("sink");
    stone.move_y(280.0).over(3.0).alongside((
        stone.fade(0.5).over(3.0),
        stone.animate("wail"),
        stone.emit(art::embers(), 30.0),
    )).await;
    stone.fade(0.0).over(3.0).alongside((
        stone.move_y(364.0).over(3.0),
        land.tint(Color::WHITE).over(3.0),
        bank.tint(Color::WHITE).over(3.0),
        stars.fade(0.0).over(2.0),
    )).await;
}

#[rustfmt::skip]
async fn pumpkin_falls(Cast { pumpkin, .. }: Cast) {
    let _scene = scene();
    play_sound("laugh");
    pumpkin.move_y(262.0).over(2.5).ease(Ease::OutBounce).alongside(
        pumpkin.animate("laugh").looping(),
    ).await;
    pumpkin.burst(art::confetti(), 60);
    pumpkin.shake(4.0, 0.4).await;
}

fn set_up(director: &mut Director, world: &mut World) -> Script {
    let stage = Stage::of(director);
    art::add_sheets(stage);
    stage.add_sound("sink", rumble(4.0));
    stage.add_sound(
        "laugh",
        tune(Wave::Square, "a4 f4 a4 f4 g#4 e4 g#4 e4 g4 d#4 g4 d#4 d4 - -", 0.14, 0.3).sound(),
    );
    let night = Color::rgb(0.17, 0.17, 0.34);
    let mut actor = |x, y, sprite: Sprite| world.spawn((Position::new(x, y), sprite.scale(2.0)));
    let cast = Cast {
        land: actor(0.0, 0.0, Sprite::new("land").color(night)),
        stars: actor(0.0, 0.0, Sprite::new("stars").layer(1)),
        stone: actor(208.0, 110.0, Sprite::new("stone").layer(2)),
        bank: actor(0.0, 328.0, Sprite::new("bank").layer(3).color(night)),
        pumpkin: actor(372.0, -80.0, Sprite::new("pumpkin").layer(4)),
    };
    director.spawn(master(cast))
}

fn main() -> ExitCode {
    Player::new("Madstone", [512, 384], set_up).main()
}

#[test]
fn the_beats_fall_on_time() {
    let mut director = Director::new();
    let mut world = World::new();
    let script = set_up(&mut director, &mut world);
    let mut after = |secs: f32| {
        director.tick(&mut world, secs);
        let cues: Vec<_> =
            Stage::of(&mut director).take_cues().into_iter().map(|cue| cue.name).collect();
        let [land, _, stone, _, pumpkin] = &View::new(&director, &world).figures()[..] else {
            panic!("an actor is missing");
        };
        let stone = (stone.position[1], stone.color.a, stone.frame);
        (
            cues.concat(),
            stone,
            land.color == Color::WHITE,
            (pumpkin.position[1] == 262.0, pumpkin.frame),
        )
    };
    assert_eq!(after(1.0), ("sink".into(), (110.0, 1.0, 2), false, (false, 0)));
    assert_eq!(after(3.0), (String::new(), (280.0, 0.5, 7), false, (false, 0)));
    assert_eq!(after(3.0), ("laugh".into(), (364.0, 0.0, 7), true, (false, 1)));
    assert_eq!(after(2.0).3, (false, 2));
    assert_eq!(after(1.0).3, (true, 0));
    assert!(script.is_running());
    after(1.4);
    assert_eq!((script.take_result(), director.reports()), (Some(Ok(())), vec![]));
}

#[test]
fn skipping_from_every_frame_leaves_what_watching_does() {
    shared::every_frame::assert_skips_alike(&set_up, |_, _, _| (), 2000);
}
