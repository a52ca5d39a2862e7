//! A paused script never blocks the others.

use downstage::Skipped;
use downstage::stage::prelude::*;
use downstage::stage::{Bitmap, skip_current_scene};

use crate::set::*;

/// Logs a line's end.
async fn speak(text: &'static str) {
    say(text).await;
    log(text);
}

#[test]
fn a_talking_pilot_steps_aside_for_the_cutscene_that_takes_it_over() {
    // The pilot's line takes 1.25 s, of which 0.5 s pass before the cutscene.
    assert_at_any_rate(9, "Stop@1.7 Hello@3.45", |rig| {
        rig.stage().set_auto_play(true);
        let npc = rig.cast(0.0, 0.0);
        rig.spawn(async move {
            npc.pilot(speak("Hello"));
            wait(0.5).await;
            let _hold = npc.take_over();
            speak("Stop").await;
            wait(1.0).await;
        });
    });
}

#[test]
fn a_paused_line_that_waits_for_the_box_is_passed_and_keeps_its_turn() {
    assert_at_any_rate(9, "a@1.05 c@2.1 b@3.15 d@4.2", |rig| {
        rig.stage().set_auto_play(true);
        rig.spawn(async {
            let [_, b, _, _] = ["a", "b", "c", "d"].map(|text| spawn(speak(text)));
            wait(0.5).await;
            b.pause();
            wait(1.0).await;
            b.resume();
        });
    });
}

#[test]
fn a_question_stays_on_screen_while_paused_and_comes_back_as_it_was() {
    let mut rig = Rig::new();
    let question = rig.spawn(ask("Well?", ["Yes", "No"]));
    rig.tick(1.0);
    rig.tap(Button::Down);
    let before = rig.view().dialogue();
    question.pause();
    rig.tick(1.0);
    assert_eq!(rig.view().dialogue(), before);

    rig.spawn(say("Wait."));
    rig.tick(1.0);
    assert_eq!(rig.text(), "Wait.");
    rig.tap(Button::Confirm);
    assert_eq!(rig.view().dialogue(), before);

    question.resume();
    rig.tick(0.0);
    rig.tap(Button::Confirm);
    assert_eq!(question.take_result(), Some(Ok(1)));
}

#[test]
fn a_line_that_is_resumed_while_it_stands_aside_types_no_further() {
    let mut rig = Rig::new();
    let first = rig.spawn(say("abcdefgh"));
    rig.tick(0.1);
    first.pause();
    rig.spawn(say("x"));
    rig.tick(0.1);
    first.resume();
    rig.tick(5.0);
    assert_eq!(rig.text(), "x");
    rig.tap(Button::Confirm);
    assert_eq!(rig.watch(2, 0.05, |rig| rig.text()), ["abcdef", "abcdefgh"]);
}

#[test]
fn the_pause_menu_gets_the_presses_over_a_paused_question() {
    let mut rig = Rig::new();
    let game = rig.director.clock().child();
    let question = rig.spawn(ask("Well?", ["Yes", "No"])).on_clock(&game);
    let waiting = rig.spawn(next_press()).on_clock(&game);
    rig.tick(1.0);
    game.pause();
    let menu = rig.spawn(async { [next_press().await, next_press().await] });
    rig.tick(0.0);
    assert!(!rig.stage().is_player_needed() && !rig.stage().choose(1));
    rig.tap(Button::Down);
    rig.tap(Button::Confirm);
    assert_eq!(menu.take_result(), Some(Ok([Button::Down, Button::Confirm])));

    let need = rig.stage().next_need();
    let need = rig.spawn(need);
    game.resume();
    rig.tick(1.0);
    assert!(question.is_running() && waiting.is_running() && !need.is_running());
    rig.tap(Button::Confirm);
    assert_eq!(question.take_result(), Some(Ok(0)));
}

#[test]
fn the_press_that_closes_a_pause_menu_sets_off_no_trigger() {
    let mut rig = Rig::new();
    let game = rig.director.clock().child();
    rig.world.spawn((Position::new(1.0, 1.0), Playable::new()));
    let sign = Trigger::new([0.0; 2], [9.0; 2]).on_interact(|_| async { log("read") });
    rig.spawn(sign).on_clock(&game);
    rig.tick(1.0);
    rig.spawn(async move {
        game.pause();
        next_press().await;
        game.resume();
    });
    rig.tick(1.0);
    rig.tap(Button::Confirm);
    assert_eq!(rig.log(), "");
    rig.tap(Button::Confirm);
    assert_eq!(rig.log(), "read@2");
}

#[test]
fn a_paused_hand_over_waits_behind_a_running_one_and_each_gets_its_own_answer() {
    let mut rig = Rig::new();
    let battle = rig.spawn(hand_over("battle"));
    rig.tick(0.0);
    battle.pause();
    rig.tick(0.0);
    assert_eq!(rig.stage().handed_over(), Some("battle"));

    let shop = rig.spawn(hand_over("shop"));
    rig.tick(0.0);
    assert_eq!(rig.stage().handed_over(), Some("shop"));
    battle.resume();
    rig.tick(0.0);
    assert_eq!(rig.stage().handed_over(), Some("shop"));
    rig.stage().hand_back("bought");
    rig.stage().hand_back("won");
    rig.tick(0.0);
    assert_eq!(shop.take_result(), Some(Ok("bought".into())));
    assert_eq!(battle.take_result(), Some(Ok("won".into())));
}

#[test]
fn locks_bars_holds_and_the_camera_are_kept_through_a_pause() {
    let mut rig = Rig::new();
    let hero = rig.cast(0.0, 0.0);
    let scene = rig.spawn(async move {
        let _held = (lock_input(), letterbox(), hero.take_over());
        let camera = take_camera();
        camera.pan_to([560.0, 96.0]).await;
        forever().await;
    });
    rig.tick(1.0);
    scene.pause();
    rig.tick(1.0);
    assert!(rig.stage().is_input_locked());
    assert!(rig.world.satisfies::<&downstage::AutoPilot>(hero));
    assert_eq!((rig.view().letterbox(), rig.view().camera()), (1.0, [400.0, 0.0]));
}

#[test]
fn bars_that_were_let_go_slide_out_though_their_script_is_paused() {
    let mut rig = Rig::new();
    let script = rig.spawn(async {
        let bars = letterbox();
        wait(1.0).await;
        drop(bars);
        forever().await;
    });
    rig.tick(1.0);
    script.pause();
    assert_eq!(rig.watch(2, 0.2, |rig| rig.view().letterbox()), [0.5, 0.0]);
}

#[test]
fn a_paused_scene_does_not_hide_the_one_that_plays_from_the_skip_key() {
    let mut rig = Rig::new();
    let play = async |secs: f64| {
        let _scene = scene();
        wait(secs).await;
    };
    rig.spawn(play(5.0));
    let newer = rig.spawn(play(9.0));
    rig.tick(1.0);
    newer.pause();
    rig.tick(1.0);
    let skipped = skip_current_scene(&mut rig.director, &mut rig.world, |_, _| ());
    assert_eq!((skipped, rig.director.clock().now().as_secs()), (Some(Skipped::Ended), 5));
}

#[test]
fn an_actor_idles_by_the_clock_of_the_script_that_spawned_it() {
    let mut rig = Rig::new();
    let sheet = Sheet::new(Bitmap::default()).animation("idle", 0..9, 1.0);
    rig.stage().add_sheet("cat", sheet);
    let game = rig.director.clock().child();
    let sprite = Sprite::new("cat");
    let cat = rig.spawn(async { spawn_actor("Cat", sprite, [0.0; 2]) }).on_clock(&game);
    rig.tick(1.0);
    let cat = cat.take_result().unwrap().unwrap();
    game.pause();
    assert_eq!(rig.watch(2, 1.0, |rig| rig.figure(cat).frame), [1, 1]);
    game.resume();
    assert_eq!(rig.watch(2, 1.0, |rig| rig.figure(cat).frame), [2, 3]);
}
