//! The dialogue box.

use downstage::Skipped;
use downstage::stage::prelude::*;

use crate::set::*;

#[test]
fn one_press_completes_or_advances_or_picks_and_never_two_of_them() {
    let mut rig = Rig::new();
    rig.spawn(async {
        say("Halt!").await;
        log(ask("Friend?", ["Yes", "No"]).await);
        log(format!("{:?}", next_press().await));
    });
    rig.tick(0.0);
    let mut press = |button| {
        rig.tap(button);
        (rig.text(), rig.log())
    };
    let seen = [
        Button::Confirm,
        Button::Confirm,
        Button::Down,
        Button::Confirm,
        Button::Up,
        Button::Confirm,
        Button::Back,
    ]
    .map(&mut press);
    let expected = [
        ("Halt!", ""),
        ("", ""),
        ("", ""),
        ("Friend?", ""),
        ("Friend?", ""),
        ("-", "1@0"),
        ("-", "Back@0"),
    ];
    assert_eq!(seen, expected.map(|(text, log)| (text.to_owned(), log.to_owned())));
}

#[test]
fn the_press_that_ends_a_conversation_does_not_start_it_again() {
    let mut rig = Rig::new();
    rig.world.spawn((Position::default(), Playable::new()));
    rig.spawn(Trigger::new([0.0, 0.0], [9.0, 9.0]).on_interact(|_| say("Hi")));
    rig.tick(0.1);
    let texts = [(); 4].map(|()| {
        rig.tap(Button::Confirm);
        rig.text()
    });
    assert_eq!(texts, ["", "Hi", "-", ""]);
}

#[test]
fn a_command_between_two_lines_runs_once_after_the_first_is_dismissed() {
    let mut rig = Rig::new();
    rig.spawn(async {
        say("One").await;
        log("command");
        say("Two").await;
    });
    rig.tick(9.0);
    rig.stage().press(Button::Confirm);
    rig.stage().press(Button::Confirm);
    rig.ticks(3, 3.0);
    assert_eq!((rig.log(), rig.text()), ("command@9".into(), "Two".into()));
}

#[test]
fn two_scripts_that_talk_at_once_take_turns_and_auto_play_counts_graphemes() {
    assert_at_any_rate(6, "a@1.1 b@2.2 a@3.25", |rig| {
        rig.stage().set_auto_play(true);
        rig.spawn(async {
            say("e\u{301}👩‍🚀").await;
            log("a");
            say("!").await;
            log("a");
        });
        rig.spawn(say("Да").finally(|| log("b")));
    });
}

#[test]
fn text_wraps_at_words_and_pages_when_long() {
    let mut rig = Rig::new();
    rig.stage().set_text_layout(7.0, 2, |text| text.chars().count() as f32);
    rig.spawn(say("to be or not\nsesquipedalian"));
    let pages = rig.watch(3, 5.0, |rig| {
        let page = rig.text();
        rig.tap(Button::Confirm);
        page
    });
    assert_eq!(pages, ["to be|or not", "sesquip|edalian", "-"]);
}

#[test]
fn auto_play_takes_as_long_however_the_text_is_paged() {
    for width in [1.0, 3.0, 8.0, 80.0] {
        assert_at_any_rate(3, "read@1.9", |rig| {
            rig.stage().set_text_layout(width, 1, |text| text.len() as f32);
            rig.stage().set_auto_play(true);
            rig.spawn(say("to be or not to be").finally(|| log("read")));
        });
    }
}

#[test]
fn text_is_revealed_by_whole_graphemes() {
    let mut rig = Rig::new();
    rig.spawn(say("e\u{301}👩‍🚀🇬🇷"));
    assert_eq!(rig.watch(3, 0.025, |rig| rig.text()), ["e\u{301}", "e\u{301}👩‍🚀", "e\u{301}👩‍🚀🇬🇷"]);
}

#[test]
fn cancelling_in_mid_line_closes_the_box() {
    let mut rig = Rig::new();
    let line = rig.spawn(say("A long, long line"));
    rig.tick(0.1);
    line.cancel();
    rig.tick(0.0);
    assert_eq!((rig.text(), rig.stage().is_input_locked()), ("-".into(), false));
}

#[test]
fn cancelling_one_dialogue_and_starting_another_in_one_frame_shows_the_new_line_in_full() {
    let mut rig = Rig::new();
    let old = rig.spawn(say("Old"));
    rig.tick(1.0);
    rig.stage().press(Button::Confirm);
    old.cancel();
    rig.spawn(say("New line"));
    assert_eq!(rig.watch(2, 0.1, |rig| rig.text()), ["New ", "New line"]);
}

#[test]
fn a_cancelled_line_that_was_waiting_does_not_let_a_later_one_jump_the_queue() {
    let mut rig = Rig::new();
    let lines = ["One", "Two", "Three"].map(|text| rig.spawn(say(text)));
    rig.tick(1.0);
    lines[1].cancel();
    rig.tick(1.0);
    let first = rig.text();
    rig.tap(Button::Confirm);
    rig.tick(1.0);
    assert_eq!([first, rig.text()], ["One", "Three"]);
}

#[test]
fn the_box_has_the_speakers_name_and_portrait_and_fills_in_options() {
    let mut rig = Rig::new();
    let smith = rig.world.spawn((Name::new("Smith"), Sprite::new("smith").portrait("face")));
    rig.stage().set_var("price", 5);
    rig.spawn(smith.ask("Well?", ["Pay {price}"]));
    rig.tick(1.0);
    let shown = rig.view().dialogue().unwrap();
    assert_eq!((shown.name.as_deref(), shown.portrait.as_deref()), (Some("Smith"), Some("face")));
    assert_eq!(shown.options, ["Pay 5"]);
}

#[test]
fn a_line_and_an_option_start_their_actions() {
    assert_at_any_rate(4, "wave@0.5 no@2.3", |rig| {
        rig.stage().set_auto_play(true);
        rig.stage().queue_answers([1]);
        rig.spawn(async {
            say("Hi").starting(log_after(0.5, "wave")).await;
            ask("Go", ["Yes", "No"])
                .starting(0, log_after(0.1, "yes"))
                .starting(1, log_after(0.1, "no"))
                .await;
        });
    });
}

#[test]
fn a_skip_reads_lines_and_stops_at_a_question_which_a_click_answers() {
    let mut rig = Rig::new();
    let scene = rig.spawn(async {
        say("Hi").await;
        log(ask("Well?", ["Yes", "No"]).await);
    });
    assert_eq!(rig.director.skip(&mut rig.world, &scene, |_, _| ()), Skipped::NeedsInput);
    assert_eq!(
        [rig.stage().choose(2), rig.stage().choose(1), rig.stage().choose(0)],
        [false, true, false]
    );
    rig.tick(0.0);
    assert_eq!(rig.log(), "1@1.1");
}

#[test]
fn a_skip_stops_at_a_line_that_waits_behind_another_scripts_question() {
    let mut rig = Rig::new();
    rig.spawn(say("Hi"));
    rig.spawn(ask("Well?", ["Yes"]));
    let scene = rig.spawn(say("Later"));
    assert_eq!(rig.director.skip(&mut rig.world, &scene, |_, _| ()), Skipped::NeedsInput);
    assert_eq!(rig.director.clock().now().as_millis(), 1100);
}
