//! Two playbooks on one director, and what a name means.

use downstage::data::{Playbook, Thing};
use downstage::stage::prelude::*;

use crate::reading::*;

/// Sets up another book beside the reading's own. Its verbs are not logged.
fn other_book(reading: &mut Reading, files: &[(&str, &str)]) -> Playbook {
    let own = std::mem::replace(&mut reading.book, Playbook::new(verbs()));
    reading.load(files);
    reading.set_up();
    std::mem::replace(&mut reading.book, own)
}

#[test]
fn startevent_and_open_take_their_own_books_even_from_files_of_one_path() {
    let level = |x| {
        format!(
            "<Event Id='go' code='Set(ran, {x})'/>
            <Door Id='gate'><ClosedCollisionArea x='{x}' y='0' w='1' h='1'/></Door>"
        )
    };
    let mut reading = Reading::with(Playbook::new(verbs()));
    other_book(&mut reading, &[("w.xml", &level(1))]);
    reading.load(&[("w.xml", &level(2)), ("a.scene", "startevent go | open gate")]);
    assert_eq!(reading.play("main").tick(1.0).stage().var("ran").number(), 2.0);

    let doors = reading.world.query_mut::<(&Position, &downstage::data::Door)>();
    let doors: Vec<_> = doors.into_iter().map(|(at, door)| (at.x, door.is_open())).collect();
    assert_eq!(doors, [(1.0, false), (2.0, true)]);
}

#[test]
fn a_declared_event_is_another_books() {
    let mut reading = Reading::with(Playbook::new(verbs()));
    other_book(&mut reading, &[("w.xml", "<Event Id='go' code='Set(ran, 1)'/>")]);
    reading.book.declare(Thing::Event, "go");
    reading.start("startevent go");
    assert!(reading.tick(1.0).stage().var("ran").is_true());
}

#[test]
fn cancel_spares_another_books_script_of_that_name() {
    let mut reading = Reading::with(Playbook::new(verbs()));
    let other = other_book(&mut reading, &[("b.scene", "script bell | wait 2s | add theirs 1")]);
    reading.director.spawn(other.script("bell"));
    reading.start(
        "script main | start bell | wait 1s | cancel bell | script bell | wait 2s | add ours 1",
    );
    reading.tick(3.0);
    assert_eq!(["theirs", "ours"].map(|name| reading.stage().var(name).number()), [1.0, 0.0]);
}

#[test]
fn cancel_finds_a_pilot_under_the_script_that_it_has_switched_to_and_a_script_in_rust() {
    let mut reading = Reading::with(Playbook::new(verbs()));
    reading.book.add_script("rusty", || wait(60.0));
    reading.start(
        "script main | spawn a | pilot a one | start rusty | wait 1s | cancel one | wait 1s | cancel TWO | cancel rusty
        script one | gotoscript two | script two | wait 1.5s | mark 1 | wait 1s | mark 2",
    );
    assert!(reading.tick(5.0).log().ends_with("1@1.5, cancel two@2, cancel rusty@2"));
    assert!(reading.director.is_empty());
}

#[test]
fn a_newcomer_is_not_spawned_twice_whenever_the_game_renames_an_entity() {
    let mut verbs = verbs();
    verbs.add("rename", |who: Entity, name: String| who.set(Name::new(name)));
    let mut reading = Reading::with(Playbook::new(verbs));
    reading.book.add_script("rusty", || async { actor("e").unwrap().set(Name::new("y")) });
    reading.start(
        "spawn a | spawn b | spawn c | spawn A | rename c \"x\" | spawn x | spawn d | spawn e | call rusty | spawn y | spawn c",
    );
    let names = reading.tick(0.0).world.query_mut::<&Name>().into_iter();
    let mut names: Vec<_> = names.map(Name::as_str).collect();
    names.sort_unstable();
    assert_eq!(names, ["a", "b", "c", "d", "x", "y"]);
}
