//! A playable cave. Walk east with the arrow keys; Enter talks, picks and strikes.
//!
//! `cargo run --example cave`, or add `-- --render cave.gif`. With `CAVE_GRAPH=1` in the
//! environment, the cutscene is the event graph in place of the `async fn`.

mod art;
mod battle;
mod graph;
mod scene;
#[path = "../shared/mod.rs"]
mod shared;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use downstage::player::Player;
use downstage::stage::prelude::*;
use scene::Cast;
use shared::people::{BRAM, ISOLDE, WREN};
use shared::steering::{hold, steer};

fn set_up<F: Future + 'static>(
    director: &mut Director,
    world: &mut World,
    cutscene: fn(Cast) -> F,
) -> Script {
    let stage = Stage::of(director);
    art::dress(stage, world);
    let mut cast = |name, x: f32, y: f32, sprite: Sprite| {
        world.spawn((Name::new(name), Position::new(x * 16.0, y * 16.0), Facing::East, sprite))
    };
    let cast = Cast {
        hero: cast("Wren", 4.0, 6.0, WREN.sprite(stage)),
        mage: cast("Isolde", 10.0, 5.0, ISOLDE.sprite(stage).hidden()),
        elder: cast("Bram", 10.0, 7.0, BRAM.sprite(stage).hidden()),
        door: cast("door", 29.0, 3.0, Sprite::new("door").offset([-8.0, -7.0])),
        monster: cast("Warden", 16.0, -5.0, Sprite::new("warden").portrait("warden face").hidden()),
        chest: cast("chest", 29.5, 1.25, Sprite::new("chest")),
    };
    world.insert_one(cast.hero, Playable::new()).expect("the hero was just spawned");
    stage.camera_follow(cast.hero);

    let chest =
        Trigger::new([448.0, 8.0], [64.0, 36.0]).once().on_interact(move |_| scene::loot(cast));
    let zone = Trigger::new([192.0, 0.0], [16.0, 224.0]).once().on_enter(move |_| cutscene(cast));
    director.spawn(chest);
    director.spawn(async {
        play_music("cave", 2.0);
        zone.alongside(caption("Walk east with the arrow keys", 2.0)).await;
    })
}

fn systems(stage: &mut Stage, world: &mut World, dt: f32) {
    steer(stage, world, dt);
    battle::run(stage, world, dt);
}

/// Walks into the zone, answers the question, and wins the battle.
fn stand_in(director: &mut Director, _: &mut World) -> Script {
    Stage::of(director).queue_answers([0]);
    let in_battle = || with_resource(|stage: &mut Stage| stage.handed_over().is_some());
    director.spawn(async move {
        wait(0.5).await;
        hold(Button::Right, 2.2).await;
        until(in_battle).await;
        wait(0.4).await;
        while in_battle() {
            hold(Button::Confirm, 0.8).await;
            wait(0.8).await;
        }
        until(|| with_resource(|stage: &mut Stage| !stage.is_input_locked())).await;
        hold(Button::Right, 1.5).await;
    })
}

fn main() -> ExitCode {
    let as_graph = std::env::var_os("CAVE_GRAPH").is_some();
    let set_up = move |director: &mut Director, world: &mut World| match as_graph {
        true => set_up(director, world, graph::cutscene),
        false => set_up(director, world, scene::cutscene),
    };
    Player::new("Cave", [320, 192], set_up).zoom(2).systems(systems).stand_in(stand_in).main()
}
