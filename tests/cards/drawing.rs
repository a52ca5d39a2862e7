//! Pictures and credits, pixel by pixel.

use std::time::Instant;

use downstage::render::Renderer;
use downstage::stage::{Bitmap, Translation, credits, hud, picture, set_picture};

use crate::rig::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

fn showing(sheet: Sheet) -> Game {
    let mut game = Game::default();
    game.stage().add_sheet("a", sheet);
    game.director.spawn(async {
        set_picture(Some("a"));
        hud("purse", downstage::stage::Anchor::Center, "Coins");
        let _bars = letterbox();
        fade_out(Color::WHITE).over(0.0).await;
        wait(99.0).await;
    });
    game.tick(1.0);
    game
}

fn draw(game: &Game, size: [u32; 2]) -> Bitmap {
    Renderer::new(size).draw(&game.view()).clone()
}

/// The least and the greatest column and row of the pixels that are not black.
fn inked(frame: &Bitmap) -> Option<[u32; 4]> {
    let [width, height] = frame.size();
    let all = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    let boxes = all.filter(|(x, y)| frame.pixel(*x, *y) != BLACK).map(|(x, y)| [x, y, x, y]);
    boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

#[test]
fn a_picture_is_fitted_on_black_over_the_fade_the_bars_and_the_huds() {
    for (size, expected) in [
        ([4, 2], [0, 0, 39, 19]),
        ([1, 1], [10, 0, 29, 19]),
        ([8, 1], [0, 7, 39, 11]),
        ([400, 100], [0, 5, 39, 14]),
        ([100, 400], [17, 0, 21, 19]),
        ([4096, 1], [0, 9, 39, 9]),
    ] {
        let frame = draw(&showing(plain(size, RED)), [40, 20]);
        assert_eq!(inked(&frame), Some(expected), "{size:?}");
        assert!(frame.pixels().iter().all(|pixel| [RED, BLACK].contains(pixel)), "{size:?}");
    }
}

#[test]
fn a_shrunk_picture_is_averaged_and_only_a_sheets_first_frame_shows() {
    let mut stripes = Bitmap::new([8, 4]);
    for (index, pixel) in stripes.pixels_mut().iter_mut().enumerate() {
        *pixel = if index % 8 >= 4 { RED } else { [[255; 4], BLACK][index % 2] };
    }
    let frame = draw(&showing(Sheet::new(stripes).frames([4, 4])), [2, 2]);
    assert_eq!(frame.pixels(), [[128, 128, 128, 255]; 4]);
}

#[test]
fn empty_pictures_and_frames_do_not_panic() {
    for (art, frame) in [([0, 0], [8, 8]), ([8, 8], [0, 0]), ([8, 8], [0, 8]), ([8, 8], [1, 1])] {
        let mut game = showing(plain(art, RED));
        game.director.spawn(credits("# A\nb", 2.0));
        draw(game.tick(1.0), frame);
    }
}

#[test]
fn a_timed_picture_comes_out_of_black() {
    for side in [1, 64] {
        let mut game = Game::default();
        game.stage().add_sheet("a", plain([side; 2], RED));
        game.director.spawn(picture("a", 4.0));
        assert_eq!(draw(game.tick(0.2), [4, 4]).pixel(2, 2), [128, 0, 0, 255]);
    }
}

#[test]
fn dialogue_and_captions_are_over_a_picture_and_credits() {
    let mut game = showing(plain([320, 192], RED));
    game.director.spawn(join((credits("", 9.0), caption("Dawn", 9.0), say("Once."))));
    let frame = draw(game.tick(4.0), [320, 192]);
    let has_paper = |rows: std::ops::Range<u32>| {
        rows.flat_map(|y| (0..320).map(move |x| (x, y))).any(|(x, y)| frame.pixel(x, y)[1] > 240)
    };
    assert!(has_paper(0..96) && has_paper(140..192));
    assert_eq!(frame.pixel(0, 110), [115, 0, 0, 255]);
}

#[test]
fn credits_roll_from_below_the_screen_to_above_it_and_wrap() {
    let mut game = Game::default();
    game.director.spawn(credits(&"many words ".repeat(20), 10.0));
    let seen = [0.0, 3.0, 2.0, 4.99].map(|dt| inked(&draw(game.tick(dt), [320, 192])));
    let [None, Some(early), Some(middle), None] = seen else { panic!("{seen:?}") };
    assert!(early[1] > middle[1] + 40, "{seen:?}");
    assert!(middle[0] >= 32 && middle[2] <= 288 && middle[3] - middle[1] > 36, "{seen:?}");
    assert!((middle[1] + middle[3]).abs_diff(192) < 6, "{seen:?}");
}

#[test]
fn a_renderer_that_has_drawn_credits_gives_the_same_pixels_as_a_new_one() {
    let mut game = Game::default();
    game.director.spawn(credits("Goose", 10.0));
    let mut renderer = Renderer::new([160, 96]);
    let english = renderer.draw(&game.tick(5.0).view()).clone();
    let mut german = Translation::new("de");
    german.insert(None, "Goose", "Gans");
    game.stage().set_translation(Some(german));
    assert!(*renderer.draw(&game.view()) == draw(&game, [160, 96]));
    assert!(*renderer.draw(&game.view()) != english);
    let zoomed = Renderer::new([160, 96]).zoom(2).draw(&game.view()).clone();
    assert!(*renderer.zoom(2).draw(&game.view()) == zoomed);
}

#[test]
fn a_frame_of_long_credits_costs_far_less_than_wrapping_them() {
    let mut game = Game::default();
    game.director.spawn(credits(&"One more name\n".repeat(20_000), 100.0));
    let mut renderer = Renderer::new([160, 96]);
    let mut time_frame = |game: &Game| {
        let started = Instant::now();
        renderer.draw(&game.view());
        started.elapsed()
    };
    let first = time_frame(game.tick(50.0));
    let later = (0..9).map(|_| time_frame(game.tick(0.1))).min().unwrap();
    assert!(later * 20 < first, "{later:?} against {first:?}");
}
