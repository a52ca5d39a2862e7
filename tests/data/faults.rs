//! A fault ends only what is at fault, and its report names the user's line.

use downstage::data::{Playbook, Properties};
use downstage::stage::prelude::*;

use crate::reading::*;

const ENDLESS: &str = "ran away: 10000 recursive starts with no time passing, and no way to end";

/// Plays the first script from one that awaits it and goes on. Gives the reports.
#[track_caller]
fn reports_of(lines: &str) -> Vec<String> {
    let mut reading = Reading::of_files(&[("a.scene", lines)]);
    let script = reading.book.script(&reading.book.scripts()[0]);
    let awaiter = reading.director.spawn(async move {
        let _ = script.await;
        wait(1.0).await;
    });
    reading.tick(5.0);
    assert_eq!(awaiter.take_result(), Some(Ok(())), "{lines}");
    assert!(reading.director.is_empty() && !reading.stage().is_input_locked(), "{lines}");
    reading.reports()
}

#[test]
fn endless_recursion_gives_one_report_and_its_awaiter_goes_on() {
    let cases = [
        ("script a | call a", "`a` (a.scene:2)"),
        ("script a | lock | call a", "`a` (a.scene:3)"),
        ("script a | together | call a | call a | end", "`a` (a.scene:4)"),
        ("script a | add n 1 | repeat 50 | start a | end", "`a` (a.scene:4)"),
        ("script a | if not done | first | call a | call a | end | end", "`a` (a.scene:5)"),
        ("script a | start b | start b | script b | call a", "`a` (a.scene:3)"),
    ];
    for (lines, place) in cases {
        assert_eq!(reports_of(lines), [format!("{place} {ENDLESS}")], "{lines}");
    }
    // Only the first copy starts the recursion again, and not each of the thousands that it left.
    let again = reports_of("script a | start a | start a | wait 1s | start a");
    assert_eq!(again, vec![format!("`a` (a.scene:3) {ENDLESS}"); 2]);
}

#[test]
fn recursion_that_might_have_ended_is_stopped_by_the_director_with_one_report() {
    assert_eq!(
        reports_of("script a | add n 1 | if n > 0 | call a | end"),
        ["`a` (a.scene:4) ran away: 100000 steps with no time passing"]
    );
}

#[test]
fn a_fork_bomb_takes_little_memory() {
    let bomb = || assert_eq!(reports_of("script a | together | call a | call a | end").len(), 1);
    let memory = allocation_counter::measure(bomb);
    assert!(memory.bytes_max < 64 << 20, "{memory:?}");
}

#[test]
fn crowds_that_are_wanted_are_no_runaway() {
    let crowds = [
        "script a | add n 1 | if n <= 15000 | start a | start a | end",
        "script a | repeat 150 | start b | end | add n 1 | script b | repeat 200 | start c | end | script c | add n 1",
    ];
    for lines in crowds {
        let mut reading = Reading::new(lines);
        assert_eq!(reading.tick(1.0).stage().var("n").number(), 30_001.0);
        assert_eq!(reading.reports(), [""; 0]);
    }
    let mut reading = Reading::new("script a | wait 1ms | add n 1 | start a");
    assert_eq!(reading.tick(15.0).stage().var("n").number(), 15_000.0);
}

#[test]
fn a_cycle_of_events_names_an_events_line_and_spares_the_other_events() {
    let world = "<Event Id='slow'><Link Event='late' Delay='1'/></Event><Event Id='late' code='Set(late, 1)'/>
        <Event Id='a' code='Add(n, 1)'><Link Event='b'/></Event><Event Id='b' code='Add(n, 1)'><Link Event='a'/></Event>";
    for head_start in 0..8 {
        let scene = format!("startevent slow | repeat {head_start} | end | startevent a");
        let mut reading = Reading::of_files(&[("w.xml", world), ("a.scene", &scene)]);
        let reports = reading.play("main").tick(2.0).reports();
        let ending = "` (w.xml:2) ran away: 100000 steps with no time passing";
        assert!(matches!(&reports[..], [only] if only.ends_with(ending)), "{reports:?}");
        assert!(reading.stage().var("late").is_true());
    }
}

#[test]
fn a_panic_in_an_elements_builder_loses_only_that_element() {
    let mut reading = Reading::with(Playbook::new(verbs()));
    reading.book.add_element("Dud", |_: &mut Properties<'_>| {
        |me: Entity| {
            me.with(|_: &mut Name| panic!("no fuse"));
            async {}
        }
    });
    reading.load(&[(
        "w.xml",
        "<Event Id='a' code='Mark(1)'/> | <Dud Id='dud'/> | <Player><Position x='1' y='2'/></Player>",
    )]);
    reading.start("startevent a");
    assert_eq!(reading.tick(0.0).reports(), ["`dud` (w.xml:2) panicked: no fuse"]);
    assert_eq!((reading.entity("dud"), reading.at("player")), (None, [1.0, 2.0]));
    assert_eq!(reading.log(), "startevent a@0, 1@0");
}

#[test]
fn a_fault_of_a_script_in_rust_names_where_the_game_added_it() {
    let mut reading = Reading::with(Playbook::new(verbs()));
    let line = line!() + 1;
    reading.book.add_script("rusty", || async { panic!("oops") });
    reading.start("start rusty");
    assert_eq!(
        reading.tick(0.0).reports(),
        [format!("`rusty` ({}:{line}) panicked: oops", file!())]
    );
}

#[test]
fn a_fault_of_an_elements_further_script_names_the_element() {
    let mut reading = Reading::of_files(&[(
        "w.xml",
        " | <Platform IsMoving='true' Speed='1000000000'><Position x='0' y='0'/>
        <Path><point x='0' y='0'/><point x='0.001' y='0'/></Path></Platform>",
    )]);
    let reports = reading.tick(1.0).reports();
    assert!(
        matches!(&reports[..], [only] if only.starts_with("`patrol` (w.xml:2) ran away")),
        "{reports:?}"
    );
}
