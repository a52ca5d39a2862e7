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
        // With nothing changed, a reload gives the same recording.
        let length = playback.length();
        playback.reload();
        assert!(playback.reload_warning().is_none() && playback.length() == length, "{path}");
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

const VERDICT: &str = r#"narrate "He is ours."
# above
choice Ada "Well?"
option "Kill him."
  set fate "killed"
option "Spare him."
  set fate "spared"
end
narrate "So be it."
# below
waitbutton way
narrate "Next scene."
narrate "The end."
"#;

/// Plays `VERDICT` as far as "Next scene.", sparing him and going left, and then edits the file.
fn edited(old: &str, new: &str, check: impl FnOnce(&mut Playback<'_>)) {
    let source = |text: &str| Source::new("a.scene", format!("moveto Ada 4 6\n{text}"));
    let book = book(source(VERDICT));
    let player = player(&book);
    let mut playback = Playback::new(&player);
    for button in [Button::Confirm, Button::Down, Button::Confirm, Button::Confirm, Button::Left] {
        playback.seek(playback.time().as_secs_f64() + 1.0);
        playback.press(button);
        playback.release(button);
    }
    playback.seek(6.0);
    assert_eq!(state(&playback), "spared, left, Next scene.");
    assert!(VERDICT.contains(old));
    book.load([source(&VERDICT.replace(old, new))]).unwrap();
    check(&mut playback);
}

/// Both decisions, and the line that is showing.
fn state(playback: &Playback<'_>) -> String {
    let view = playback.view();
    let [fate, way] = ["fate", "way"].map(|name| view.stage().var(name).to_string());
    format!("{fate}, {way}, {}", view.dialogue().unwrap_or_default().lines.concat())
}

#[test]
fn a_reload_makes_the_same_decisions_wherever_they_have_moved() {
    let edits = [
        ("# above", "narrate \"Decide.\""),
        ("# above", "narrate \"One.\"\nwait 30s\nnarrate \"Two.\"\nnarrate \"Three.\""),
        ("narrate \"He is ours.\"", ""),
        ("narrate \"He is ours.\"", "wait 9s\nnarrate \"He is ours.\""),
        ("He is ours.", &"He is ours, at long last. ".repeat(9)),
        ("option \"Kill him.\"", "option \"Wait.\"\noption \"Run.\"\noption \"Kill him.\""),
        ("option \"Kill him.\"\n  set fate \"killed\"", ""),
        ("Kill him.", "End him."),
        ("narrate \"So be it.\"", ""),
        ("# below", "narrate \"Which way?\"\nlock\nwait 5s\nunlock"),
    ];
    for (old, new) in edits {
        edited(old, new, |playback| {
            // The second reload works from the recording that the first one made.
            for _ in 0..2 {
                playback.reload();
                assert_eq!(playback.reload_warning(), None, "{new}");
                assert_eq!(state(playback), "spared, left, Next scene.", "{new}");
            }
            let end = playback.time();
            playback.seek(0.0);
            playback.seek(end);
            assert_eq!(state(playback), "spared, left, Next scene.", "{new}");
            assert_eq!(playback.view().stage().held(), []);
        });
    }
}

#[test]
fn a_reload_stops_at_a_decision_that_no_longer_fits_and_says_why() {
    let other = "choice Ada \"Sure?\"\noption \"No.\"\noption \"Spare him.\"\nend";
    let cases = [
        (
            "Spare him.",
            "Free him.",
            r#"3.00 s: the question "Well?" no longer has the option "Spare him.""#,
        ),
        (
            "Kill him.",
            "Spare him.",
            r#"3.00 s: the question "Well?" has changed, and "Spare him." could mean more than one option"#,
        ),
        (
            "# above",
            other,
            r#"3.00 s: the question "Sure?" comes in place of the question "Well?""#,
        ),
        (
            "# above",
            "waitbutton",
            r#"3.00 s: a wait for a button comes in place of the question "Well?""#,
        ),
        (
            "# above",
            "waitfor never",
            r#"3.00 s: the scene no longer comes to the question "Well?""#,
        ),
    ];
    for (old, new, warning) in cases {
        edited(old, new, |playback| {
            playback.reload();
            let warning = format!("the replay stopped at {warning}");
            assert_eq!(playback.reload_warning(), Some(&*warning));
            assert_eq!(playback.length(), playback.time());
            playback.seek(9.0);
            assert!(!playback.view().stage().var("fate").is_true(), "{new}");
        });
    }
}

#[test]
fn a_reload_after_going_back_fits_the_decisions_that_lie_ahead() {
    edited("# above", "narrate \"Decide.\"", |playback| {
        playback.seek(0.5);
        let moment = playback.time();
        playback.reload();
        assert_eq!(playback.time(), moment);
        playback.seek(playback.length());
        assert_eq!(state(playback), "spared, left, Next scene.");
    });
}

#[test]
fn a_reload_leaves_the_last_line_open_after_lines_are_added_or_removed() {
    let lines = |text: &str| {
        let lines: Vec<_> = text.chars().map(|letter| format!("narrate \"{letter}\"")).collect();
        Source::new("a.scene", lines.join("\n"))
    };
    for (new, open) in
        [("axbcde", "d"), ("xyabcde", "d"), ("ade", "d"), ("aBcde", "d"), ("abcDe", "D")]
    {
        let book = book(lines("abcde"));
        let player = player(&book);
        let mut playback = Playback::new(&player);
        for second in [1.0, 2.0, 3.0] {
            playback.seek(second);
            playback.press(Button::Confirm);
        }
        playback.seek(4.0);
        book.load([lines(new)]).unwrap();
        playback.reload();
        assert_eq!(playback.view().dialogue().unwrap().lines, [open], "{new}");
    }
}

#[test]
fn a_press_in_play_never_answers_a_new_question() {
    let book = book(Source::new("a.scene", "moveto Ada 4 6\nwait 9s"));
    let player = player(&book);
    let mut playback = Playback::new(&player);
    playback.seek(1.0);
    playback.press(Button::Confirm);
    playback.seek(2.0);
    let asking = "moveto Ada 4 6\nchoice Ada \"Well?\"\noption \"Yes\"\nend";
    book.load([Source::new("a.scene", asking)]).unwrap();
    playback.reload();
    let warning = r#"the replay stopped at 1.00 s: the question "Well?" is new"#;
    assert_eq!(playback.reload_warning(), Some(warning));
    assert_eq!(playback.view().dialogue().unwrap().options, ["Yes"]);
}

#[test]
fn a_reload_makes_a_decision_that_followed_a_skip() {
    let story = |more: &str| {
        let menu = "choice Ada \"Well?\"\noption \"A\"\noption \"B\"\nset fate 2\nend";
        Source::new("a.scene", format!("moveto Ada 4 6\nnarrate \"Hi\"\n{more}\n{menu}\nwait 9s"))
    };
    let book = book(story(""));
    let player = player(&book);
    let mut playback = Playback::new(&player);
    assert_eq!(playback.skip(), Skipped::NeedsInput);
    playback.seek(3.0);
    playback.press(Button::Down);
    playback.press(Button::Confirm);
    playback.seek(4.0);
    book.load([story("narrate \"More\"\nwait 200s")]).unwrap();
    playback.reload();
    assert_eq!(playback.reload_warning(), None);
    assert_eq!(playback.view().stage().var("fate").number(), 2.0);
}

const NAMING: &str = "# above\ninput hero \"Name?\"\nwait 9s";

/// Types a name with a slip in it, and confirms it.
fn type_name(playback: &mut Playback<'_>) {
    playback.seek(1.0);
    playback.type_text("A\"x");
    playback.press(Button::Back);
    playback.release(Button::Back);
    playback.seek(2.0);
    playback.type_text("da");
    playback.press(Button::Confirm);
    playback.release(Button::Confirm);
    playback.seek(3.0);
}

fn hero(playback: &Playback<'_>) -> String {
    playback.view().stage().var("hero").to_string()
}

#[test]
fn typing_is_replayed_by_a_seek_and_by_its_recording() {
    let player = player(&book(Source::new("a.scene", NAMING)));
    let mut playback = Playback::new(&player);
    type_name(&mut playback);
    playback.seek(1.5);
    assert_eq!(playback.view().dialogue().unwrap().field.unwrap().text, "A\"");
    playback.seek(3.0);
    assert_eq!(hero(&playback), "A\"da");

    let written = playback.to_input().to_string();
    let input = downstage::player::InputFile::load(Source::new("a.input", &*written)).unwrap();
    assert_eq!(input.to_string(), written);
    let mut replay = Playback::with_input(&player, input);
    replay.step(3.0);
    assert_eq!((hero(&replay), replay.director().reports()), ("A\"da".into(), vec![]));
}

#[test]
fn a_reload_types_the_same_text_wherever_the_field_has_moved() {
    for above in ["", "wait 1.5s", "wait 20s", "narrate \"New.\""] {
        let book = book(Source::new("a.scene", NAMING));
        let player = player(&book);
        let mut playback = Playback::new(&player);
        type_name(&mut playback);
        book.load([Source::new("a.scene", NAMING.replace("# above", above))]).unwrap();
        playback.reload();
        assert_eq!((&*hero(&playback), playback.reload_warning()), ("A\"da", None), "{above}");
    }
}
