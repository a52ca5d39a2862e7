//! `hud`, `bark`, `rename` and `input`.

use downstage::data::{Playbook, Source};
use downstage::stage::Anchor;
use downstage::stage::prelude::*;

use crate::reading::*;

fn huds(reading: &Reading) -> String {
    reading.view().huds().into_iter().map(|hud| hud.text).collect::<Vec<_>>().join("+")
}

fn barks(reading: &Reading) -> String {
    reading.view().barks().iter().map(|bark| &*bark.text).collect::<Vec<_>>().join("+")
}

#[test]
fn a_hud_outlives_its_script_and_its_world_but_the_scripts_lock_does_not() {
    let mut reading = Reading::new(r#"lock | hud purse Top_Left "Gold: {gold}" | set gold 1"#);
    assert_eq!(huds(reading.tick(0.0)), "Gold: 1");
    assert_eq!(reading.view().huds()[0].anchor, Anchor::TopLeft);
    assert!(!reading.stage().is_input_locked() && reading.world.is_empty());
    reading.change_world();
    reading.stage().set_var("gold", 2);
    assert_eq!(huds(reading.tick(0.0)), "Gold: 2");
}

#[test]
fn a_hud_is_replaced_hidden_shown_and_removed_by_its_name() {
    let mut reading = Reading::new(
        r#"hud a top "1" | hud b top "2" | wait 1s | hud A top "3" | wait 1s | hide a | wait 1s | show a | wait 1s | remove a | remove b | wait 1s | show b"#,
    );
    let seen = [0.5, 1.0, 1.0, 1.0, 1.0, 1.0].map(|dt| huds(reading.tick(dt)));
    assert_eq!(seen, ["1+2", "3+2", "2", "3+2", "", ""]);
    let reports = reading.reports();
    assert!(reports.len() == 1 && reports[0].contains("there is no hud `b` now"), "{reports:?}");
    assert!(reading.director.is_empty());
}

#[test]
fn a_hud_sees_what_is_set_at_a_frame_end_while_its_makers_clock_is_paused() {
    let mut reading = Reading::with(Playbook::new(verbs()));
    let clock = reading.director.clock().child();
    reading.start(r#"hud n top "{n}" | wait 9s"#).on_clock(&clock);
    reading.tick(0.1);
    clock.pause();
    reading.director.spawn(async {
        loop {
            add_var("n", 1);
            wait_frame().await;
        }
    });
    for _ in 0..3 {
        assert_eq!(huds(reading.tick(0.1)), reading.stage().var("n").to_string());
    }
}

#[test]
fn a_wrong_place_hud_or_name_is_a_load_error() {
    let first = |lines| diagnose(source("a.scene", lines)).join("; ");
    assert!(first(r#"hud a topleft "x""#).ends_with("(did you mean `top_left`?)"));
    assert!(first(r#"hud purse top "x" | hide prse"#).ends_with("(did you mean `purse`?)"));
    assert_eq!(first(r#"actor a | hud a top "x""#), "2:5 `a` is an actor already");
    assert!(first(r#"actor a name "{b}""#).contains("`rename` takes those"));
}

#[test]
fn a_bark_is_not_waited_for_and_a_newer_one_ends_it() {
    let scene = r#"moveto a 1 1 | set n 2 | bark a "Long" 9s | wait 1s | bark a "{n}" | mark 1"#;
    let mut reading = Reading::new(scene);
    let seen = [0.5, 1.0, 1.4, 0.1].map(|dt| barks(reading.tick(dt)));
    assert_eq!(seen, ["Long", "2", "2", ""]);
    assert!(reading.log().ends_with("1@1"));
}

#[test]
fn a_bark_goes_with_its_actor() {
    let scene = r#"moveto a 1 1 | bark a "Hi" 9s | wait 1s | hide a | wait 1s | show a | wait 1s | remove a"#;
    let mut reading = Reading::new(scene);
    assert_eq!(reading.tick(0.5).view().barks()[0].head, [24.0, 16.0]);
    assert_eq!([(); 3].map(|()| barks(reading.tick(1.0))), ["", "Hi", ""]);
}

#[test]
fn the_shown_name_changes_and_the_real_one_still_works() {
    let mut reading = Reading::new(
        r#"actor King name "A beggar" | set who "Alfred" | talk King "" | rename King "King {who}" | talk King "" | rename King "" | talk King """#,
    );
    let names = [0.5, 1.0, 1.0].map(|dt| reading.tick(dt).view().dialogue().unwrap().name);
    assert_eq!(names, [Some("A beggar".into()), Some("King Alfred".into()), None]);
}

#[test]
fn on_auto_play_input_takes_a_lines_time_and_keeps_the_value() {
    assert_plays(
        r#"set hero "Wren" | input hero "Who?" | mark hero"#,
        "set hero Wren@0, input hero Who?@0, Wren@1.2",
    );
}

#[test]
fn a_games_own_verbs_of_these_names_win() {
    let mut verbs = verbs();
    for name in ["hud", "input", "rename", "bark"] {
        verbs.add(name, |_: u32| ());
    }
    let scene = Source::new("a.scene", "hud 1\ninput 2\nrename 3\nbark 4");
    assert_eq!(Playbook::new(verbs).load([scene]), Ok(vec![]));
}
