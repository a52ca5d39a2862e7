//! The cutscene's beats, in both of its forms.

use super::*;
use crate::shared::beats::{Rehearsal, assert_beats, figure};

fn as_function(director: &mut Director, world: &mut World) -> Script {
    set_up(director, world, scene::cutscene)
}

fn outline(view: &View<'_>) -> String {
    let stage = view.stage();
    let line = view.dialogue().filter(|line| line.complete).and_then(|line| line.name);
    let marks = [
        (stage.is_input_locked(), "locked"),
        (view.camera()[0] > 280.0, "at-door"),
        (figure(view, "Isolde").is_some(), "party"),
        (figure(view, "warden").is_some(), "monster"),
        (stage.handed_over().is_some(), "battle"),
        (view.fade().a == 1.0, "black"),
        (line.is_some(), line.as_deref().unwrap_or("")),
    ];
    marks.iter().filter(|(on, _)| *on).map(|(_, mark)| *mark).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_beats_fall_on_time() {
    let mut cave = Rehearsal::new(as_function).systems(systems).stand_in(stand_in);
    assert_beats(
        &cave.beats(30, outline),
        "
        2.51 ♪click
        2.51 locked
        4.84 locked at-door
        5.01 ♪door
        6.21 locked at-door party
        6.89 locked party
        8.90 locked party Isolde
        10.57 locked party
        11.27 locked party Bram
        12.97 locked party
        13.52 locked party Bram
        15.07 locked party monster
        15.57 ♪thud
        17.27 locked party monster battle
        21.18 locked party monster
        21.19 ♪victory
        22.66 locked party monster Isolde
        24.33 locked party monster
        24.93 locked party black
        24.94 locked party
        25.53 party
        ",
    );
    assert!(!cave.script.is_running());
}

#[test]
fn the_party_can_then_walk_through_the_door_and_open_the_chest() {
    let mut cave = Rehearsal::new(as_function).systems(systems).stand_in(stand_in);
    cave.beats(30, outline);
    let stars = cave.director.spawn(async {
        let hero = actor("wren").unwrap();
        hero.walk_to(tile(29, 2)).or_fail().await;
        hold(Button::Confirm, 0.1).await;
        hero.count("star")
    });
    cave.beats(9, outline);
    assert_eq!(stars.take_result(), Some(Ok(1)));
}

#[test]
fn the_graph_gives_the_same_timeline_as_the_function() {
    let everything = |view: &View<'_>| {
        let music: Vec<_> = view.stage().music().collect();
        format!(
            "{:?}",
            (
                outline(view),
                view.figures(),
                view.particles(),
                view.camera(),
                view.dialogue(),
                view.fade(),
                view.letterbox(),
                music
            )
        )
    };
    let as_graph =
        |director: &mut Director, world: &mut World| set_up(director, world, graph::cutscene);
    let [function, graph] = [as_function, as_graph].map(|set_up| {
        Rehearsal::new(set_up).systems(systems).stand_in(stand_in).beats(30, everything)
    });
    assert!(function.len() > 1000);
    assert_eq!(function.len(), graph.len());
    for (function, graph) in function.iter().zip(&graph) {
        assert_eq!(function, graph);
    }
}

#[test]
fn skipping_either_form_from_every_frame_leaves_what_watching_does() {
    for as_graph in [false, true] {
        let start = |director: &mut Director, world: &mut World| {
            match as_graph {
                true => set_up(director, world, graph::cutscene),
                false => as_function(director, world),
            };
            stand_in(director, world)
        };
        shared::every_frame::assert_skips_alike(&start, systems, 2000);
    }
}

#[cfg(feature = "save")]
#[test]
fn either_form_plays_the_same_through_saves_and_loads() {
    for as_graph in [false, true] {
        let has_ended = std::cell::Cell::new(false);
        let frame = |director: &mut Director, world: &mut World, number| {
            let stage = Stage::of(director);
            match number {
                0 => stage.press(Button::Right),
                10 => stage.release(Button::Right),
                _ if number % 2 == 0 => stage.press(Button::Confirm),
                _ => stage.release(Button::Confirm),
            }
            for _ in 0..9 {
                director.tick(world, 1.0 / 30.0);
                systems(Stage::of(director), world, 1.0 / 30.0);
            }
            has_ended.set(number > 10 && !Stage::of(director).is_input_locked());
        };
        shared::saving::check(saving::prepare, saving::new_game(as_graph), frame, 90);
        assert!(has_ended.get());
    }
}
