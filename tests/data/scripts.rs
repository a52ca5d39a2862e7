//! Screenplays among other scripts.

use downstage::Skipped;
use downstage::data::Playbook;
use downstage::stage::prelude::*;

use crate::reading::*;

#[test]
fn call_waits_start_does_not_and_signals_wake_in_the_same_instant() {
    assert_plays(
        "script main | start side | call inner | emit go | wait 1s | cancel side | script inner | wait 1s | script side | waitfor GO | mark 1 | wait 2s | mark 2",
        "start side@0, call inner@0, waitfor GO@0, emit go@1, 1@1, cancel side@2",
    );
}

#[test]
fn a_screenplay_and_rust_await_each_other() {
    let mut reading = Reading::with(Playbook::new(verbs()));
    let book = reading.book.clone();
    reading.book.add_script("Rusty", move || join((wait(1.0), book.script("inner"))));
    let scene =
        reading.start("script main | call rusty | mark 2 | script inner | wait 2s | mark 1");
    assert_eq!(
        (reading.tick(5.0).log(), scene.take_result()),
        ("call Rusty@0, 1@2, 2@2".into(), Some(Ok(Ok(()))))
    );
}

#[test]
fn the_same_scene_in_rust_and_as_a_screenplay_gives_the_same_timeline() {
    let mut written = Reading::new(
        "moveto smith 4 6 | moveto boy 5 6 | face boy west | talk boy \"The fire is out.\" | wait 30
        together | walkto boy 7 9 | do | emote smith ! | jump smith | end | meanwhile fade smith 0.2 9s | end
        repeat 2 | add coal 1 | quake 2 0.25s | end | talk smith \"{coal} sacks!\" | fadeout 1s",
    );
    let mut rust = Reading::new("moveto smith 4 6 | moveto boy 5 6");
    rust.director.spawn(async {
        wait(0.001).timeout(0.0).await;
        let [smith, boy] = ["smith", "boy"].map(|name| actor(name).unwrap());
        boy.face(Facing::West);
        boy.say("The fire is out.").await;
        wait(0.5).await;
        let react = async {
            smith.emote('!').await;
            smith.jump(8.0, 0.4).await;
        };
        join((boy.walk_to(tile(7, 9)), react)).alongside(smith.fade(0.2).over(9.0)).await;
        for _ in 0..2 {
            add_var("coal", 1);
            shake_camera(2.0, 0.25).await;
        }
        smith.say("{coal} sacks!").await;
        fade_out(Color::BLACK).over(1.0).await;
    });
    for _ in 0..420 {
        let [written, rust] = [&mut written, &mut rust].map(|reading| {
            let view = reading.tick(1.0 / 60.0).view();
            (view.figures(), view.dialogue(), view.camera(), view.fade())
        });
        assert_eq!(written, rust);
    }
    assert_eq!(written.view().fade(), Color::BLACK);
}

#[test]
fn starting_an_unknown_script_names_it_and_everything_else_keeps_running() {
    let mut reading = Reading::new("wait 1s | mark 1");
    reading.director.spawn(reading.book.script("mian"));
    let reports = reading.tick(2.0).reports();
    assert!(
        reports[0]
            .contains("there is no script `mian` (did you mean `main`?), at tests/data/scripts.rs"),
        "{reports:?}"
    );
    assert_eq!(reading.log(), "1@1");
}

#[test]
fn a_fault_names_its_line_ends_its_callers_and_gives_back_what_they_held() {
    let mut reading = Reading::with(Playbook::new(verbs()));
    let scene = reading.start("script main | start other | lock | set x \"a\" | call inner | mark 0 | script inner | together | wait 9s | do | wait 1s | wait x | end | end | script other | wait 2s | mark 2");
    assert_eq!(
        reading.tick(3.0).reports(),
        [
            "`inner` (a.scene:12) failed: the variable `x` holds the text `a`, and a number is needed"
        ]
    );
    assert!(reading.log().ends_with("call inner@0, 2@2"));
    assert_eq!(
        (scene.take_result(), reading.stage().is_input_locked()),
        (Some(Ok(Err(Stopped::Faulted))), false)
    );
}

#[test]
fn an_actor_is_looked_up_at_each_use_and_a_missing_one_warns_once() {
    let mut reading = Reading::new(
        "spawn a | remove a | repeat 3 | walkto a 1 0 | end | spawn a | walkto a 1 0 | mark 1",
    );
    assert_eq!(reading.tick(1.0).reports(), ["`main` (a.scene:4) warns: `a` is not on the stage"]);
    assert!(reading.log().ends_with("1@0.55"));
}

#[test]
fn reloading_a_file_in_mid_wait_disturbs_no_script_and_a_typo_keeps_the_old_version() {
    let mut reading = Reading::with(Playbook::new(verbs()));
    reading
        .book
        .load([
            source("a.scene", "script main | repeat 3 | call bell | end"),
            source("b.scene", "script bell | wait 1s | mark 1"),
        ])
        .unwrap();
    reading.director.spawn(reading.book.script("main"));
    reading.tick(0.5).book.load([source("b.scene", "script bell | wait 1s | mark 2")]).unwrap();
    reading.tick(1.0).book.load([source("b.scene", "script bell | wiat 1s")]).unwrap_err();
    reading.book.load([source("b.scene", "script gong")]).unwrap_err();
    assert_eq!(reading.tick(5.0).log(), "call bell@0, 1@1, call bell@1, 2@2, call bell@2, 2@3");
}

#[test]
fn skipping_runs_every_remaining_instant_command_once_in_order() {
    let mut reading = Reading::with(Playbook::new(verbs()));
    reading.stage().set_auto_play(false);
    let scene = reading
        .start("lock | mark 1 | narrate \"Hi\" | mark 2 | repeat 2 | wait 1s | mark 3 | end");
    reading.tick(0.5);
    assert_eq!(reading.director.skip(&mut reading.world, &scene, |_, _| ()), Skipped::Ended);
    assert_eq!(
        (&*reading.log(), reading.stage().is_input_locked()),
        ("lock@0, 1@0, narrate Hi@0, 2@1.1, 3@2.1, 3@3.1", false)
    );
}

#[test]
fn a_running_scripts_position_is_plain_data() {
    let mut reading =
        Reading::new("repeat 5 | together | wait 1s | wait 0.1s | wait 0.9s | end | end");
    let marks = reading.tick(2.5).book.clone().bookmarks(&reading.director);
    let [mark] = &marks[..] else { panic!("{marks:?}") };
    assert_eq!(
        (&*mark.script, &mark.lines[..], &mark.repeats[..]),
        ("main", &[2, 3, 5][..], &[(1, 2)][..])
    );
}

#[test]
fn inspect_names_verbs_and_their_lines() {
    let mut reading = Reading::new("moveto a 0 0 | together | walkto a 8 0 | waitfor bell | end");
    assert_eq!(
        reading.tick(0.5).director.inspect()[1].to_string(),
        "  main\n    - walkto at a.scene:3, 1.50 s left\n    - waitfor at a.scene:4"
    );
}
