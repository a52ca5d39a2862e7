//! Reading, playing and recording input files.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use downstage::data::{Playbook, Source, Verbs};
use downstage::player::{InputFile, Playback, Player};
use downstage::stage::Name;
use downstage::stage::prelude::*;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

fn source(name: &str, lines: &str) -> Source {
    Source::new(name, lines.replace(" | ", "\n"))
}

fn input(lines: &str) -> InputFile {
    InputFile::load(source("a.input", lines)).unwrap()
}

/// Each press that scripts hear, as its microsecond and all the buttons that are down.
fn presses(lines: &str, fps: u32) -> Vec<String> {
    let heard = Rc::new(RefCell::new(Vec::new()));
    let log = Rc::clone(&heard);
    let player = Player::new("", [8, 8], move |director, _| {
        let log = Rc::clone(&log);
        director.spawn(async move {
            loop {
                next_press().await;
                let held = with_resource(|stage: &mut Stage| stage.held().to_vec());
                log.borrow_mut().push(format!("{} {held:?}", now().as_micros()));
            }
        })
    });
    let mut playback = Playback::with_input(&player, input(lines));
    for _ in 0..5 * fps {
        playback.step(1.0 / f64::from(fps));
    }
    assert_eq!(playback.view().stage().held(), []);
    heard.take()
}

#[test]
fn presses_land_at_their_exact_times_at_any_frame_rate() {
    let cases: [(&str, &[&str]); 7] = [
        ("confirm | confirm | back", &["0 [Confirm]", "16666 [Confirm]", "33333 [Back]"]),
        ("up 1s | up+left 1s | left 1s | up", &["0 [Up]", "1000000 [Up, Left]", "3000000 [Up]"]),
        ("up 1s | up | up 1s", &["0 [Up]", "1000000 [Up]", "1016666 [Up]"]),
        ("up 1s | wait 0s | up 1s", &["0 [Up]", "1000000 [Up]"]),
        ("up 1s | # why | \n up 1s", &["0 [Up]"]),
        (
            "wait 1.000001s | secondleft+back",
            &["1000001 [SecondLeft]", "1000001 [SecondLeft, Back]"],
        ),
        ("wait 250ms | down 0s | down 0s | up 0s", &["250000 [Down]", "250000 [Up]"]),
    ];
    for (lines, expected) in cases {
        for fps in [1, 7, 60, 144] {
            assert_eq!(presses(lines, fps), expected, "{lines} at {fps} fps");
        }
    }
}

#[test]
fn a_file_reads_the_same_however_it_is_typed_or_saved() {
    let clean = "up+left 1.5s\nconfirm\nwait 0.2s\nright+skip\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let files = [
        clean.into(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        "# To the door\n\tUp + LEFT\u{a0}1500MS # é\n\nConfirm  \nWAIT .2S\nSkip +right".into(),
    ];
    for bytes in files {
        assert_eq!(InputFile::load(Source::new("a.input", bytes)).unwrap().to_string(), clean);
    }
}

#[test]
fn a_wrong_line_is_named_with_its_cause() {
    let cases = [
        ("rigth 1s", 1, "no button `rigth`", "did you mean `right`?"),
        ("up+Enter", 4, "no button `Enter`", "did you mean `confirm`?"),
        ("jump", 1, "no button `jump`", "`secondup`"),
        ("up 30", 4, "`30` needs its unit", "`200ms`"),
        ("wait 1 s", 6, "`1` needs its unit", "straight after"),
        ("up 2min", 4, "`2min` is not a time", "`ms`"),
        ("up 0,5s", 5, "the comma", "with a point"),
        ("up -1s", 4, "negative", ""),
        ("up 1s left", 7, "ends after its time", "a line of its own"),
        ("up left", 4, "no `+` before `left`", "`up+left`"),
        ("up+ 1s", 3, "between two buttons", ""),
        ("+up", 1, "between two buttons", ""),
        ("up+UP", 4, "twice", ""),
        ("wait", 1, "needs a time", "`wait 1s`"),
        ("wait+up 1s", 1, "stands alone", "leave out"),
        ("skip 1s", 1, "takes no time", "`wait`"),
        ("1s", 1, "starts with a button", "`up 1s`"),
        ("wait 86400s", 1, "a day", ""),
        ("wait 1e300s", 1, "a day", ""),
    ];
    for (line, column, message, help) in cases {
        let error = InputFile::load(source("a.input", &format!("up | {line} | up"))).unwrap_err();
        let [found] = &error.diagnostics[..] else { panic!("{error}") };
        assert_eq!((found.line, found.column), (2, column), "{error}");
        assert!(found.message.contains(message), "{error}");
        assert!(found.help.as_deref().unwrap_or_default().contains(help), "{error}");
    }
}

const WORLD: &str = "<Level><Player Id='red'><Position x='0' y='0'/></Player></Level>";
const STORY: &str = "script main | start listen | loop | wait 0.7s | call chat | end
script listen | loop | waitbutton last | add presses 1 | end
script chat | narrate \"A line that takes a moment to type.\" | wait 0.31s | random die 1 1000
choice \"Go on?\" | option \"Yes\" | add yes 1 | option \"No\" | add no 1 | end";

/// A game, and a log of each verb that its last set-up has started.
fn game() -> (Playbook, Player, Rc<RefCell<Vec<String>>>) {
    let book = Playbook::new(Verbs::new());
    book.load([source("a.xml", WORLD), source("a.scene", STORY)]).unwrap();
    let events = Rc::new(RefCell::new(Vec::new()));
    let log = Rc::clone(&events);
    book.observe(move |step| log.borrow_mut().push(format!("{:?} {}", step.time, step.verb)));
    let (own_book, log) = (book.clone(), Rc::clone(&events));
    let player = Player::new("", [160, 96], move |director, _| {
        log.borrow_mut().clear();
        let book = own_book.clone();
        director.spawn(async move {
            book.set_up();
            let _ = book.script("main").await;
        })
    });
    (book, player, events)
}

fn state(playback: &Playback<'_>) -> String {
    let view = playback.view();
    let mut actors = playback.world().query::<(&Name, &Position)>();
    let actors: Vec<_> = actors.iter().collect();
    let vars: Vec<_> = view.stage().vars().collect();
    format!("{actors:?} {vars:?} {:?}", view.dialogue())
}

/// Plays as an author might: uneven frames, two keys for one button, skips, seeks and reloads.
fn improvise(playback: &mut Playback<'_>, book: &Playbook, rng: &mut Pcg32) {
    let buttons = [Button::Confirm, Button::Confirm, Button::Down, Button::Right, Button::SecondUp];
    for _ in 0..300 {
        let button = buttons[rng.next_u32() as usize % buttons.len()];
        match rng.next_u32() % 100 {
            0..20 => playback.press(button),
            20..40 => playback.release(button),
            40..43 if playback.view().dialogue().is_some() => drop(playback.skip()),
            43 => playback.seek(playback.time().saturating_sub(Duration::from_millis(300))),
            44 => {
                let edit = format!("narrate \"New.\" | wait {}ms | choice", rng.next_u32() % 99);
                book.load([source("a.scene", &STORY.replace("choice", &edit))]).unwrap();
                playback.reload();
            }
            45..50 => playback.step(0.0),
            50..75 => playback.step(1.0 / 60.0),
            _ => playback.step(Duration::from_nanos(u64::from(rng.next_u32() % 100_000_000))),
        }
    }
    playback.step(0.1);
}

#[test]
fn a_recording_plays_back_to_the_same_game_at_any_frame_rate() {
    let mut all_text = String::new();
    for seed in 0..24 {
        let (book, player, events) = game();
        let mut live = Playback::new(&player);
        improvise(&mut live, &book, &mut Pcg32::seed_from_u64(seed));
        let expected = (state(&live), events.take());
        let text = live.to_input().to_string();

        let end = live.director().clock().now();
        for fps in [1.0, 7.0, 144.0] {
            let mut replay = Playback::with_input(&player, input(&text));
            replay.director().spawn(async {
                downstage::player::input_ended().await;
                downstage::root_clock().pause();
            });
            while replay.time() <= live.time() + Duration::from_millis(1) {
                replay.step(1.0 / fps);
            }
            assert_eq!(replay.director().clock().now(), end, "seed {seed} at {fps} fps");
            assert_eq!((state(&replay), events.take()), expected, "seed {seed} at {fps} fps");
        }
        all_text += &text;
    }
    for form in ["\nskip\n", "+skip\n", "\nconfirm\n", " 0s\n"] {
        assert!(all_text.contains(form), "no session had {form:?}");
    }
}

#[test]
fn seeking_keeps_the_rest_of_the_file_and_stepping_from_the_past_drops_it() {
    let player =
        Player::new("", [8, 8], |director, _| director.spawn(downstage::player::input_ended()));
    let mut playback = Playback::with_input(&player, input("up 1s | wait 1s | down 9s"));
    playback.step(1.5);
    playback.seek(0.5);
    playback.seek(2.5);
    assert_eq!(playback.view().stage().held(), [Button::Down]);
    assert!(playback.is_running());

    playback.seek(1.0);
    playback.step(2.0);
    assert_eq!(playback.to_input().to_string(), "up 1s\nwait 2s\n");
    assert!(!playback.is_running());
}
