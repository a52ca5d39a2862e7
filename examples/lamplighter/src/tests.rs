use std::cell::Cell;

use downstage::save::{self, saved};
use downstage::stage::prelude::*;
use macroquad::math::Vec2;

use crate::game::Game;
use crate::world::{Body, Flame, Kind, Look};
use crate::{physics, scripts};

fn new_game() -> Game {
    Game::new(|text| 4.0 * text.len() as f32).unwrap()
}

fn play(game: &mut Game, push: Vec2, frames: u32) {
    for _ in 0..frames {
        game.update(push, 1.0 / 60.0);
    }
    assert_eq!(game.director.reports(), []);
}

fn at(game: &Game, kind: Kind) -> Option<[f32; 2]> {
    let mut all = game.world.query::<(&Body, &Look)>();
    all.iter().find(|(_, look)| look.kind == kind).map(|(body, _)| body.at.into())
}

/// Skips the arrival, walks up to the keeper, and speaks to him.
fn at_the_question() -> Game {
    let mut game = new_game();
    play(&mut game, Vec2::X, 30);
    game.skip();
    assert_eq!(at(&game, Kind::Wick), Some([128.0, 64.0]));
    play(&mut game, Vec2::X, 45);
    game.press(Button::Confirm);
    play(&mut game, Vec2::X, 180);
    game.skip();
    assert_eq!(
        View::new(&game.director, &game.world).dialogue().unwrap().options,
        ["I will.", "Not yet."]
    );
    game
}

#[test]
fn the_errand_ends_in_a_lit_cellar_whether_watched_or_skipped_from_any_second() {
    for skip_at in (0..20).map(Some).chain([None]) {
        let mut game = at_the_question();
        Stage::of(&mut game.director).set_auto_play(true);
        game.press(Button::Confirm);
        play(&mut game, Vec2::ZERO, 1 + 60 * skip_at.unwrap_or(30));
        if skip_at.is_some() {
            game.skip();
        }

        let flames: Vec<_> =
            game.world.query_mut::<&Flame>().into_iter().map(|flame| flame.0).collect();
        let stage = Stage::of(&mut game.director);
        assert_eq!(
            (flames, stage.var("lamps").number(), stage.is_input_locked()),
            (vec![1.0, 1.0, 0.6], 3.0, false)
        );
        assert_eq!((at(&game, Kind::Keeper), game.director.reports()), (None, vec![]));
    }
}

#[test]
fn the_menu_slides_in_while_the_game_stands_still_and_can_skip() {
    let mut game = new_game();
    play(&mut game, Vec2::ZERO, 30);
    let before = (at(&game, Kind::Wick), game.director.clock().now());
    game.press(Button::Back);
    play(&mut game, Vec2::X, 60);
    assert_eq!(
        ((at(&game, Kind::Wick), game.director.clock().now()), game.menu.shown()),
        (before, 1.0)
    );
    for button in [Button::Down, Button::Confirm] {
        game.press(button);
    }
    assert_eq!((at(&game, Kind::Wick), game.menu.is_open), (Some([128.0, 64.0]), false));
    assert_ne!(at(&game, Kind::Cat), Some([112.0, 112.0]));
}

#[test]
fn the_whole_story_plays_the_same_with_a_save_and_a_load_after_every_frame() {
    let book = scripts::playbook().unwrap();
    let new_game = |director: &mut Director, _: &mut World| _ = director.spawn(saved("story", ()));
    let lamps = Cell::new(0.0);
    let frame = |director: &mut Director, world: &mut World, number| {
        director.tick(world, 0.1);
        let stage = Stage::of(director);
        if number % 5 == 0 {
            stage.press(Button::Confirm);
        }
        physics::steer(world, if stage.is_input_locked() { Vec2::ZERO } else { Vec2::X });
        physics::step(world, 0.1);
        lamps.set(stage.var("lamps").number());
    };
    save::check(|| scripts::set_up(&book), new_game, frame, 300).unwrap();
    assert_eq!(lamps.get(), 3.0);
}

#[test]
fn a_load_goes_back_to_the_open_question_and_a_failed_one_changes_nothing() {
    let slot = std::env::temp_dir().join(format!("lamplighter-{}.save", std::process::id()));
    let dialogue = |game: &Game| View::new(&game.director, &game.world).dialogue();
    let mut game = at_the_question();
    let question = dialogue(&game);
    assert!(game.load(&slot).is_err());
    assert_eq!(dialogue(&game), question);

    game.save(&slot).unwrap();
    game.press(Button::Confirm);
    play(&mut game, Vec2::ZERO, 30);
    assert_ne!(dialogue(&game), question);
    game.load(&slot).unwrap();
    std::fs::remove_file(slot).unwrap();
    assert_eq!(dialogue(&game), question);
}
