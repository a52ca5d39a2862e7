//! Typing speeds, lines that close by themselves, and questions with a default or a limit.

use std::time::Duration;

use downstage::stage::prelude::*;
use downstage::toolkit::ScriptGuardExt;
use downstage::{ReportKind, Skipped};

use crate::set::*;

#[test]
fn a_line_is_typed_at_its_own_speed_or_else_the_stages() {
    let typed = |stage_speed: f32, own_speed: Option<f32>| {
        let mut rig = Rig::new();
        rig.stage().set_typing_speed(stage_speed);
        let line = say("abcdefgh");
        rig.spawn(own_speed.into_iter().fold(line, |line, speed| line.typing_speed(speed)));
        rig.watch(3, 0.1, |rig| rig.text()).join(" ")
    };
    assert_eq!(typed(10.0, None), "a ab abc");
    assert_eq!(typed(10.0, Some(30.0)), "abc abcdef abcdefgh");
    for at_once in [f32::INFINITY, 0.0, f32::NAN] {
        assert_eq!(typed(at_once, None), "abcdefgh abcdefgh abcdefgh");
    }
}

#[test]
fn a_line_closes_after_its_time_however_many_pages_it_has_and_on_auto_play_too() {
    for is_auto in [false, true] {
        assert_at_any_rate(20, "short@5 long@12", |rig| {
            rig.stage().set_auto_play(is_auto);
            rig.spawn(async {
                say("Hi").close_after(5.0).await;
                log("short");
            });
            rig.spawn(async {
                say(&"word ".repeat(67)).close_after(7.0).await;
                log("long");
            });
        });
    }
}

#[test]
fn a_lines_time_stands_still_while_it_is_paused_and_steps_aside() {
    assert_at_any_rate(9, "cut in@2 bark@4", |rig| {
        let bark = rig.spawn(async {
            say("Fresh fish!").close_after(3.0).await;
            log("bark");
        });
        rig.spawn(async move {
            wait(1.0).await;
            let _hush = bark.pause_guard();
            say("Quiet!").close_after(1.0).await;
            log("cut in");
        });
    });
}

/// Typing it takes 0.1 s.
fn ask_to_jump(rig: &mut Rig) -> Script {
    rig.spawn(async {
        log(ask("Now?", ["Yes", "No", "Later"]).default_option(1).time_limit(2.0).await)
    })
}

#[test]
fn a_time_limit_picks_the_default_whatever_is_selected() {
    assert_at_any_rate(3, "1@2.1", |rig| drop(ask_to_jump(rig)));
    let mut rig = Rig::new();
    ask_to_jump(&mut rig);
    rig.tick(0.6);
    rig.tap(Button::Down);
    let shown = rig.view().dialogue().unwrap();
    assert_eq!((shown.selected, shown.time_left), (2, Some(Duration::from_millis(1500))));
    rig.tick(9.0);
    assert_eq!(rig.log(), "1@2.1");
}

#[test]
fn the_player_may_answer_in_time_and_a_skip_stops_for_that() {
    let mut rig = Rig::new();
    let scene = ask_to_jump(&mut rig);
    assert_eq!(rig.director.skip(&mut rig.world, &scene, |_, _| ()), Skipped::NeedsInput);
    rig.tick(1.0);
    rig.tap(Button::Up);
    rig.tap(Button::Confirm);
    assert_eq!(rig.log(), "0@1");
}

#[test]
fn a_queued_answer_wins_over_the_default() {
    assert_at_any_rate(3, "2@2.1", |rig| {
        rig.stage().queue_answers([2]);
        ask_to_jump(rig);
    });
}

#[test]
fn a_default_that_is_no_option_and_a_time_of_nan_warn() {
    let mut rig = Rig::new();
    assert_eq!(rig.run(ask("Well?", ["Yes"]).default_option(1).time_limit(0.0)), Ok(0));
    assert!(rig.only_report(ReportKind::Warning).contains("`default_option` of 1"));
    rig.stage().set_auto_play(true);
    assert_eq!(rig.run(say("Hi").close_after(f32::NAN)), Ok(()));
    assert!(rig.only_report(ReportKind::Warning).contains("NaN"));
}
