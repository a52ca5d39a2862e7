//! A top-down fight: five waves and a boss. The arrows move, Enter or Space slashes, and Backspace
//! dashes through any attack.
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
async fn bout(looks: Sprite) -> bool {
    init_resource(|| Fight::new(MIDDLE));
    spawn_actor("ring", art::centred("ring", 128.0).layer(0), MIDDLE);
    let hero = spawn_actor("hero", looks, MIDDLE);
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

fn set_up(director: &mut Director, _: &mut World) -> Script {
    art::dress(Stage::of(director));
    let looks = WREN.sprite(Stage::of(director)).offset([-8.0, -12.0]).layer(2);
    director.spawn(async move {
        play_music("battle", 1.0);
        loop {
            spawn(fade_in().over(0.4));
            let has_won = branch(bout(looks.clone())).or_fail().await;
            set_var("has_won", has_won);
            add_var("bouts", 1);
            fade_out(Color::BLACK).over(0.4).await;
            leave_world(World::clear).await;
        }
    })
}

fn main() -> ExitCode {
    Player::new("Arena", [320, 192], set_up).zoom(2).stand_in(stand_in::start).main()
}
