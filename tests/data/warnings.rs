//! A verb that cannot do its job says so, once, with its line.

use downstage::data::{Playbook, Thing};
use downstage::stage::prelude::*;

use crate::reading::*;

/// Runs a line twice, as line 2. `bare` has only a name, though the game claims much of it.
fn warnings(line: &str) -> Vec<String> {
    let mut verbs = verbs();
    verbs.add("save", || async { Err::<(), _>("the disk is full") });
    let mut reading = Reading::with(Playbook::new(verbs));
    for thing in [Thing::Door, Thing::Platform, Thing::Route, Thing::SpawnPoint, Thing::Art] {
        reading.book.declare(thing, "bare");
    }
    reading.world.spawn((Name::new("bare"),));
    reading.load(&[("w.xml", "<Platform Id='ledge'><Position x='0' y='0'/></Platform>")]);
    reading.start(&format!("repeat 2 | {line} | end"));
    reading.tick(9.0).reports()
}

#[test]
fn each_verb_says_what_it_lacks() {
    let cases = [
        (
            "open bare",
            "only a world's `Door` or `TriggeredDoor`, or a screenplay's `door`, can open and close",
        ),
        (
            "close bare",
            "only a world's `Door` or `TriggeredDoor`, or a screenplay's `door`, can open and close",
        ),
        ("setismoving bare true", "only a world's `Platform` with a `Path` can move"),
        ("setismoving ledge true", "only a world's `Platform` with a `Path` can move"),
        ("release bare", "`release` needs a world's `SpawnPoint`"),
        (
            "respawn bare",
            "an actor cannot respawn unless it is a world's `Player` or has touched a `Checkpoint`",
        ),
        ("walkalong ledge bare", "`walkalong` needs a path with a `Route` component"),
        ("portrait bare bare", "`portrait` needs a `Sprite`; add one to the actor"),
        ("spawn a bare", "`spawn` needs the other actor to have a position; place it first"),
        ("handback ledge", "`handback` needs a `takeover` of that actor in this script"),
        ("save", "the game's code gave an error: the disk is full"),
    ];
    for (line, message) in cases {
        assert_eq!(warnings(line), [format!("`main` (a.scene:2) warns: {message}")], "{line}");
    }
    for harmless in ["setismoving ledge false", "unlock", "cancel main"] {
        assert_eq!(warnings(harmless), [""; 0], "{harmless}");
    }
}

#[test]
fn unlock_says_when_the_lock_is_another_scripts() {
    let mut reading = Reading::new("script main | lock | call other | script other | unlock");
    assert_eq!(
        reading.tick(0.0).reports(),
        [
            "`other` (a.scene:5) warns: `unlock` cannot undo another script's `lock`; unlock it there, or end that script"
        ]
    );
}

#[test]
fn a_missing_actor_gets_one_warning_in_each_director() {
    let book = Playbook::new(verbs());
    book.declare(Thing::Door, "gate");
    for _ in 0..2 {
        let mut reading = Reading::with(book.clone());
        if book.scripts().is_empty() {
            reading.load(&[("a.scene", "repeat 2 | open gate | end")]);
        }
        let reports = reading.play("main").tick(0.0).reports();
        assert_eq!(reports, ["`main` (a.scene:2) warns: `gate` is not on the stage"]);
    }
}

#[test]
fn a_blocked_walk_warns_once_and_is_observed_each_time() {
    let mut reading = Reading::with(Playbook::new(verbs()));
    reading.book.observe_blocked(|step| {
        let arguments: Vec<_> = step.arguments.iter().map(ToString::to_string).collect();
        set_var(
            &format!("at {}", step.time.as_secs()),
            format!("{} {}", step.verb, arguments.join(" ")),
        );
    });
    reading.start(
        "actor a at 0 0 | map m | row \".#.\" | end | repeat 2 | walkto a 2 0 | wait 1s | end | walkto a 0 0",
    );
    assert_eq!(
        reading.tick(9.0).reports(),
        ["`main` (a.scene:6) warns: `walkto` ended blocked: there is no way to get there"]
    );
    let seen: Vec<_> =
        reading.stage().vars().map(|(time, step)| format!("{step} {time}")).collect();
    assert_eq!(seen, ["walkto a 2 0 at 0", "walkto a 2 0 at 1"]);
}
