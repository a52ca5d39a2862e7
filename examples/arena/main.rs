//! A top-down fight: five waves and a boss. The arrows move, Enter or Space slashes, and Backspace
//! dashes through any attack. F5 saves at any moment, and F9 loads.
//!
//! `cargo run --example arena`, or add `-- --render arena.gif`. Read [`enemies`] first, and then
//! [`boss`].

mod art;
mod boss;
mod enemies;
mod fight;
mod ground;
mod hero;
mod hud;
#[cfg(feature = "save")]
mod saving;
#[path = "../shared/mod.rs"]
mod shared;
mod stand_in;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use downstage::leave_world;
use downstage::player::Player;
use downstage::stage::prelude::*;
use downstage::toolkit::*;
use enemies::Kind::{self, Bat, Mage, Slime};
use fight::{Fight, Health};
use ground::MIDDLE;
use hero::HEARTS;
use shared::people::WREN;
use shared::saving::saved_loop;

const SIZE: [u32; 2] = [320, 192];
const WAVES: [&[Kind]; 5] = [
    &[Slime, Slime, Slime],
    &[Bat, Bat, Slime, Bat],
    &[Mage, Slime, Mage, Slime],
    &[Bat, Bat, Bat, Mage, Bat, Bat],
    &[Slime, Mage, Bat, Slime, Bat, Mage, Slime, Bat],
];

/// Ends when all the waves and the boss are beaten.
async fn campaign(hero: Entity) {
    caption("Arrows move. Space slashes. Backspace dashes.", 2.5).await;
    for (number, wave) in (1..).zip(WAVES) {
        caption(&format!("Wave {number}"), 1.2).await;
        let mut enemies = Vec::new();
        for &kind in wave {
            enemies.push(enemies::summon(kind).despawned());
            wait(0.7).await;
        }
        join(enemies).await;
        hero::heal(hero);
        wait(0.6).await;
    }
    caption("The Horned King", 1.6).await;
    boss::battle(hero).await;
}

/// Returns whether the hero won.
async fn bout() -> bool {
    init_resource(|| Fight::new(MIDDLE));
    spawn_actor("ring", art::centred("ring", 128.0).layer(0), MIDDLE);
    let hero = spawn_actor("hero", WREN.looks().offset([-8.0, -12.0]).layer(2), MIDDLE);
    hero.set(Health(HEARTS));
    branch(hud::score());
    for index in 0..HEARTS {
        branch(hud::heart(hero, index));
    }

    // Whatever the fight spawns is on this clock too, so hit-stop freezes all of it.
    let clock = current_clock().child();
    branch(fight::hit_stop(clock.clone()));
    let ending = spawn(async move { select((campaign(hero), hero::play(hero))).await });
    let has_won = matches!(ending.on_clock(&clock).await, Ok(Winner::First(())));
    wait(0.2).await;
    clock.cancel_all();
    if has_won {
        play_sound("win");
        caption("You win!", 3.0).alongside(hero.jump(14.0, 0.5)).await;
    } else {
        play_sound("lose");
        caption("You fall...", 2.0).alongside(hero.fade(0.0).over(1.5)).await;
    }
    has_won
}

async fn bouts() {
    play_music("battle", 1.0);
    saved_loop((), async |()| {
        spawn(fade_in().over(0.4));
        let has_won = branch(bout()).or_fail().await;
        set_var("has_won", has_won);
        add_var("bouts", 1);
        fade_out(Color::BLACK).over(0.4).await;
        leave_world(World::clear).await;
    })
    .await
}

/// Starts a game that has no saves.
#[cfg(any(test, not(feature = "save")))]
fn set_up(director: &mut Director, _: &mut World) -> Script {
    art::dress(Stage::of(director));
    director.spawn(bouts())
}

fn main() -> ExitCode {
    #[cfg(feature = "save")]
    let player = Player::new("Arena", SIZE, saving::new_game).saves("arena", saving::prepare);
    #[cfg(not(feature = "save"))]
    let player = Player::new("Arena", SIZE, set_up);
    player.zoom(2).stand_in(stand_in::start).main()
}
