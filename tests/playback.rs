//! Seeking, skipping and reloading a player's scene.

use std::time::Duration;

use downstage::Skipped;
use downstage::data::{Playbook, Source, Verbs};
use downstage::player::{Playback, Player, read_sound};
use downstage::render::read_png;
use downstage::stage::prelude::*;

fn book(source: Source) -> Playbook {
    let book = Playbook::new(Verbs::new());
    book.read_media(read_png, read_sound).load([source]).unwrap();
    book
}

fn player(book: &Playbook) -> Player {
    let book = book.clone();
    Player::new("", [160, 96], move |director, _| {
        let book = book.clone();
        director.spawn(async move {
            book.set_up();
            if let Some(first) = book.scripts().first() {
                let _ = book.script(first).await;
            }
        })
    })
}

#[test]
fn seeking_gives_the_frame_that_playing_gave_pixel_for_pixel() {
    for path in [
        "examples/screenplays/throne.scene",
        "examples/screenplays/pen.scene",
        "examples/platformer/level.xml",
    ] {
        let player = player(&book(Source::file(path)));
        let (mut playback, mut stills) = (Playback::new(&player), Vec::new());
        for frame in 0..600_u32 {
            match frame % 97 {
                5 | 40 => {
                    playback.press([Button::Confirm, Button::Right, Button::Up][frame as usize % 3])
                }
                30 => [Button::Confirm, Button::Up]
                    .into_iter()
                    .for_each(|button| playback.release(button)),
                90 if frame < 200 => drop(playback.skip()),
                _ => {}
            }
            playback.step(Duration::from_micros((3000 + frame * 7919 % 30_000).into()));
            if frame % 50 == 7 {
                stills.push((playback.time(), playback.draw().clone()));
            }
        }
        assert!(stills.windows(2).filter(|pair| pair[0].1 != pair[1].1).count() >= 2, "{path}");
        for (time, still) in [3, 11, 0, 7, 8, 2].map(|index| &stills[index]) {
            playback.seek(*time);
            assert!(playback.time() == *time && playback.draw() == still, "{path} at {time:?}");
            assert_eq!(Stage::of(playback.director()).take_cues(), []);
        }
    }
}

#[test]
fn a_press_after_going_back_starts_a_new_future() {
    let player = player(&book(Source::new("a.scene", "waitbutton b\nwait 9s")));
    let mut playback = Playback::new(&player);
    playback.seek(1.0);
    playback.press(Button::Left);
    playback.seek(3.0);
    playback.seek(0.5);
    playback.press(Button::Right);
    assert_eq!(playback.length().as_millis(), 500);
    playback.seek(2.0);
    assert_eq!(playback.view().stage().var("b").to_string(), "right");
}

#[test]
fn a_reload_returns_to_the_same_moment_of_the_new_text() {
    let book = book(Source::new("a.scene", "wait 100s\nset word 1\nwait 60s"));
    let player = player(&book);
    let mut playback = Playback::new(&player);
    playback.seek(120.0);
    book.load([Source::new("a.scene", "wait 100s\nset word 2\nwait 60s")]).unwrap();
    playback.reload();
    assert_eq!(
        (playback.time().as_millis(), playback.view().stage().var("word").number()),
        (120_000, 2.0)
    );
}

#[test]
fn the_skip_key_ends_one_scene_at_a_time_and_leaves_an_endless_script_alone() {
    let story = "script main\ncall one\ncall two\nwaitfor never\nscript one\nnarrate \"Hi\"\nwait 5s\nscript two\nlock\nwait 2s\nunlock\nwait 1s";
    let player = player(&book(Source::new("a.scene", story)));
    let mut playback = Playback::new(&player);
    let ends = [(); 4].map(|()| {
        (playback.skip() == Skipped::Ended, (playback.time().as_secs_f64() * 100.0).round())
    });
    assert_eq!(ends, [(true, 610.0), (true, 810.0), (true, 910.0), (false, 910.0)]);
}
