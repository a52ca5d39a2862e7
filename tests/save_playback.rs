//! Requests, and a `Player` whose game can be saved.

use std::cell::Cell;
use std::rc::Rc;

use downstage::Skipped;
use downstage::data::{Playbook, Source, Verbs};
use downstage::player::{Playback, Player};
use downstage::save::{Saves, load, saved, side_effect};
use downstage::stage::Request;
use downstage::stage::prelude::*;

fn book(verbs: Verbs, screenplay: &str) -> Playbook {
    let book = Playbook::new(verbs);
    book.load([Source::new("a.scene", screenplay.replace('|', "\n"))]).unwrap();
    book
}

#[test]
fn a_host_of_its_own_takes_each_request_and_its_save_goes_on_after_the_verb() {
    let book = book(Verbs::new(), "save one | set n 1 | quit");
    let set_up = || {
        let mut director = Director::new();
        director.allow_saving(Saves::new("a", 1).playbook(&book));
        director
    };
    let (mut director, mut world) = (set_up(), World::new());
    let script = director.spawn(book.script("main"));
    assert_eq!(director.skip(&mut world, &script, |_, _| ()), Skipped::NeedsInput);
    let before_taking = director.save(&mut world).unwrap();
    let request = Some(Request::Save("one".into()));
    assert_eq!(Stage::of(&mut director).take_request(), request);
    let after_taking = director.save(&mut world).unwrap();

    for (bytes, expected) in [(before_taking, request), (after_taking, Some(Request::Quit))] {
        let mut game = load(&bytes, set_up).unwrap();
        game.director.tick(&mut game.world, 0.1);
        assert_eq!(Stage::of(&mut game.director).take_request(), expected);
        assert_eq!(Stage::of(&mut game.director).take_request(), None);
    }
}

#[test]
fn a_request_that_nobody_takes_warns_once_and_its_script_goes_on() {
    let book = book(Verbs::new(), "repeat 3 | save one | end");
    let mut director = Director::new();
    assert_eq!(director.run(&mut World::new(), book.script("main")), Ok(Ok(())));
    let reports = director.reports();
    assert!(reports.len() == 1 && reports[0].message.contains("take_request"), "{reports:?}");
    assert_eq!((reports[0].line, Stage::of(&mut director).take_request()), (2, None));
}

#[test]
fn a_games_own_verbs_win() {
    let mut verbs = Verbs::new();
    for verb in ["game", "save", "load", "quit"] {
        verbs.add(verb, |name: String| add_var(&name, 1));
    }
    let book = book(verbs, r#"game "n" | save "n" | load "n" | quit "n""#);
    let mut director = Director::new();
    assert_eq!(director.run(&mut World::new(), book.script("main")), Ok(Ok(())));
    assert_eq!(Stage::of(&mut director).var("n").number(), 4.0);
    assert_eq!((book.game(), book.makes_requests()), (("a".to_owned(), 1), false));
}

#[test]
fn a_player_with_no_saves_says_so_and_still_quits() {
    let book = book(Verbs::new(), "save one | wait 1s | quit | set n 1");
    let player =
        Player::new("", [8, 8], move |director, _| director.spawn(book.script("main")).handle());
    let mut playback = Playback::new(&player);
    playback.seek(2.0);
    assert!(playback.has_quit() && !Stage::of(playback.director()).var("n").is_true());
    assert!(playback.reports()[0].message.contains("`Player::saves`"));
    playback.seek(0.5);
    assert!(playback.is_running());
}

/// A player who walks right while that button is held, and how many frames its systems have run.
fn walker(screenplay: &str, can_be_saved: bool) -> (Player, Rc<Cell<usize>>) {
    let book = book(Verbs::new(), screenplay);
    let saves = Saves::new("a", 1).playbook(&book);
    let player = Player::new("", [64, 64], move |director, _| {
        if !can_be_saved {
            director.spawn(wait(9999.0));
        }
        director.spawn(book.script("main")).handle()
    });
    let frames = Rc::new(Cell::new(0));
    let counter = Rc::clone(&frames);
    let player = player.saves("a", move |_| saves.clone());
    (player.systems(move |_, _, _| counter.set(counter.get() + 1)), frames)
}

#[test]
fn stepping_back_gives_the_same_game_from_a_snapshot_as_from_a_replay() {
    let scene =
        "actor Ada player at 0 0 speed 1 | script main | loop | random n 1 999 | wait 1s | end";
    let state = |playback: &mut Playback<'_>| {
        let at = playback.view().figures()[0].position;
        (at, Stage::of(playback.director()).var("n"))
    };
    for (can_be_saved, frames_replayed) in [(true, 7), (false, 48)] {
        let (player, frames) = walker(scene, can_be_saved);
        let mut playback = Playback::new(&player);
        playback.press(Button::Right);
        let mut states = vec![state(&mut playback)];
        for _ in 0..50 {
            playback.step(1.0);
            states.push(state(&mut playback));
        }
        frames.set(0);
        playback.seek(47.0);
        assert_eq!(frames.get(), frames_replayed);
        for secs in [47, 3, 45, 20, 19] {
            playback.seek(secs as f64);
            assert_eq!(state(&mut playback), states[secs], "at {secs} s");
        }

        // Playing on from here lets go of the button, and drops the later snapshots.
        playback.step(30.0);
        playback.step(1.0);
        playback.seek(49.0);
        let ([x, _], dice) = state(&mut playback);
        assert_eq!((x.round(), &dice), (19.0, &states[49].1));
    }
}

#[test]
fn the_check_names_a_value_that_a_save_loses() {
    struct Unregistered(u32);
    async fn count(_: ()) {
        loop {
            wait(1.0).await;
            side_effect(|| {
                let count = with_resource(|count: &mut Unregistered| {
                    count.0 += 1;
                    count.0
                });
                set_var("count", count);
            });
        }
    }
    let player = Player::new("", [8, 8], |director, _| director.spawn(saved("count", ())).handle());
    let player = player.saves("a", |director| {
        director.insert_resource(Unregistered(0));
        Saves::new("a", 1).script("count", count)
    });
    let [mut straight, mut reloaded] = [(); 2].map(|()| Playback::new(&player));
    let outcomes = [(); 2].map(|()| {
        straight.step(1.0);
        reloaded.step(1.0);
        reloaded.check_save(&mut straight).is_ok()
    });
    assert_eq!(outcomes, [true, false]);
}
