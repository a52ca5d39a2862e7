//! Lightning brings a small plane down in a hayfield.
//!
//! `cargo run --example airplane`, or add `-- --render airplane.gif`.

mod art;
#[path = "../shared/mod.rs"]
mod shared;

use std::process::ExitCode;

use downstage::player::Player;
use downstage::stage::prelude::*;
use shared::synth::{rumble, thud};

async fn storm(plane: Entity, bolt: Entity, hay: Entity) {
    plane.move_to([200.0, 50.0]).over(3.0).ease(Ease::OutSine).await;
    bolt.animate("strike").alongside(plane.animate("struck").looping()).await;
    play_sound("thunder");
    plane.attach(plane.emit(art::smoke(), 24.0));
    plane.shake(5.0, 0.8).await;
    plane.move_to([200.0, 250.0]).over(1.6).ease(Ease::InQuad).await;
    play_sound("thud");
    hay.burst(art::straw(), 70);
    plane.animate("wrecked").alongside(hay.shake(5.0, 0.5)).await;
    wait(2.0).await;
}

fn set_up(director: &mut Director, world: &mut World) -> Script {
    let stage = Stage::of(director);
    art::add_sheets(stage);
    stage.add_sound("thunder", rumble(2.5));
    stage.add_sound("thud", thud());
    let mut actor = |x, y, sheet, layer| {
        world.spawn((Position::new(x, y), Sprite::new(sheet).layer(layer).scale(2.0)))
    };
    let land = actor(0.0, 0.0, "land", 0);
    let plane = actor(-110.0, 170.0, "plane", 1);
    let bolt = actor(0.0, 0.0, "bolt", 2);
    let hay = actor(176.0, 280.0, "hay", 3);
    director.attach(land, land.emit(art::rain(), 150.0));
    director.spawn(storm(plane, bolt, hay))
}

fn main() -> ExitCode {
    Player::new("Airplane", [512, 384], set_up).main()
}

#[test]
fn the_beats_fall_on_time_and_the_smoke_goes_on() {
    let mut director = Director::new();
    let mut world = World::new();
    let script = set_up(&mut director, &mut world);
    let mut after = |secs: f32| {
        director.tick(&mut world, secs);
        let cues: Vec<_> =
            Stage::of(&mut director).take_cues().into_iter().map(|cue| cue.name).collect();
        let view = View::new(&director, &world);
        let smoking = view.particles().iter().any(|particle| particle.layer == 1);
        (cues.concat(), view.figures()[1].position, view.figures()[2].frame, smoking)
    };
    assert_eq!(after(3.0), (String::new(), [200.0, 50.0], 1, false));
    assert_eq!(after(0.48), ("thunder".into(), [205.0, 50.0], 0, true));
    assert_eq!(after(2.4), ("thud".into(), [200.0, 250.0], 0, true));
    assert_eq!(after(60.0), (String::new(), [200.0, 250.0], 0, true));
    assert_eq!((script.take_result(), director.reports()), (Some(Ok(())), vec![]));
}

#[test]
fn skipping_from_every_frame_leaves_what_watching_does() {
    shared::every_frame::assert_skips_alike(&set_up, |_, _, _| (), 2000);
}
