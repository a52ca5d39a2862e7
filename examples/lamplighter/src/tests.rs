use downstage::stage::prelude::*;
use macroquad::math::Vec2;

use crate::game::Game;
use crate::world::{Body, Flame, Kind, Look};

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
    let mut game = Game::new().unwrap();
    play(&mut game, Vec2::X, 30);
    game.skip();
    assert_eq!(at(&game, Kind::Wick), Some([128.0, 80.0]));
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
    let mut game = Game::new().unwrap();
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
    assert_eq!((at(&game, Kind::Wick), game.menu.is_open), (Some([128.0, 80.0]), false));
    assert_ne!(at(&game, Kind::Cat), Some([112.0, 112.0]));
}
