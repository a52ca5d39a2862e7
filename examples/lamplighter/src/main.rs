//! A small game that has its own loop, components, physics and drawing, and takes only its scripts
//! from Downstage. `scripts.rs` is where the two meet.
//!
//! F5 saves to `lamplighter.save` in the current folder, at any moment, and F9 loads that.

mod draw;
mod game;
mod physics;
mod scripts;
#[cfg(test)]
mod tests;
mod world;

use std::path::Path;

use downstage::stage::prelude::*;
use macroquad::prelude::*;

const KEYS: [(KeyCode, Button); 4] = [
    (KeyCode::Up, Button::Up),
    (KeyCode::Down, Button::Down),
    (KeyCode::Enter, Button::Confirm),
    (KeyCode::Escape, Button::Back),
];

fn window() -> Conf {
    Conf {
        window_title: "Lamplighter".into(),
        window_width: 960,
        window_height: 576,
        ..Default::default()
    }
}

#[macroquad::main(window)]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut game = game::Game::new(draw::width_of)?;
    let slot = Path::new("lamplighter.save");
    while !game.has_quit {
        for (key, button) in KEYS {
            if is_key_pressed(key) {
                game.press(button);
            }
        }
        if is_key_pressed(KeyCode::Tab) && !game.menu.is_open {
            game.skip();
        }
        if is_key_pressed(KeyCode::F5)
            && let Err(error) = game.save(slot)
        {
            eprintln!("cannot save: {error}");
        }
        if is_key_pressed(KeyCode::F9)
            && let Err(error) = game.load(slot)
        {
            eprintln!("cannot load: {error}");
        }
        let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
        let push = vec2(axis(KeyCode::Left, KeyCode::Right), axis(KeyCode::Up, KeyCode::Down));
        game.update(push, get_frame_time().min(0.05));
        for report in game.director.reports().iter() {
            eprintln!("{report}");
        }
        draw::frame(&game);
        next_frame().await;
    }
    Ok(())
}
