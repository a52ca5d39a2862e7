//! A playable cave. Walk east with the arrow keys; Enter talks, picks and strikes. F5 saves at
//! any moment, and F9 loads.
//!
//! `cargo run --example cave`, or add `-- --render cave.gif`. With `CAVE_GRAPH=1` in the
//! environment, the cutscene is the event graph in place of the `async fn`.

mod art;
mod battle;
mod graph;
#[cfg(feature = "save")]
mod saving;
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

const SIZE: [u32; 2] = [320, 192];

fn populate(stage: &mut Stage, world: &mut World) -> Cast {
    art::spawn_props(stage, world);
    let mut cast = |name, x: f32, y: f32, sprite: Sprite| {
        world.spawn((Name::new(name), Position::new(x * 16.0, y * 16.0), Facing::East, sprite))
    };
    let cast = Cast {
        hero: cast("Wren", 4.0, 6.0, WREN.looks()),
        mage: cast("Isolde", 10.0, 5.0, ISOLDE.looks().hidden()),
        elder: cast("Bram", 10.0, 7.0, BRAM.looks().hidden()),
        door: cast("door", 29.0, 3.0, Sprite::new("door").offset([-8.0, -7.0])),
        monster: cast("Warden", 16.0, -5.0, Sprite::new("warden").portrait("warden face").hidden()),
        chest: cast("chest", 29.5, 1.25, Sprite::new("chest")),
    };
    world.insert_one(cast.hero, Playable::new()).expect("the hero was just spawned");
    stage.camera_follow(cast.hero);
    cast
}

/// Ends when the cutscene does.
async fn explore<F: Future + 'static>(cast: Cast, cutscene: fn(Cast) -> F) {
    let chest =
        Trigger::new([448.0, 8.0], [64.0, 36.0]).once().on_interact(move |_| scene::loot(cast));
    let zone = Trigger::new([192.0, 0.0], [16.0, 224.0]).once().on_enter(move |_| cutscene(cast));
    spawn(chest);
    play_music("cave", 2.0);
    zone.alongside(caption("Walk east with the arrow keys", 2.0)).await;
}

/// Starts a game that has no saves.
#[cfg(any(test, not(feature = "save")))]
fn set_up<F: Future + 'static>(
    director: &mut Director,
    world: &mut World,
    cutscene: fn(Cast) -> F,
) -> Script {
    art::dress(Stage::of(director));
    let cast = populate(Stage::of(director), world);
    director.spawn(explore(cast, cutscene))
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
    #[cfg(feature = "save")]
    let player =
        Player::new("Cave", SIZE, saving::new_game(as_graph)).saves("cave", saving::prepare);
    #[cfg(not(feature = "save"))]
    let player = Player::new("Cave", SIZE, move |director, world| match as_graph {
        true => set_up(director, world, graph::cutscene),
        false => set_up(director, world, scene::cutscene),
    });
    player.zoom(2).systems(systems).stand_in(stand_in).main()
}
