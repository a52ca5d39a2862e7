//! Auto-pilots.

use downstage::AutoPilot;
use downstage::data::{Playbook, Thing};
use downstage::stage::prelude::*;

use crate::reading::*;

#[test]
fn all_twenty_verbs_imply_the_actor_and_ignore_trailing_zeros() {
    let mut reading = Reading::new(
        "script main | moveto a 0 0 | moveto b 0 4 | pilot a one | wait 8s | setflag a go
        script one | Delay 30 0 0 | SetSpeed $10 0 | MoveToTile 1 0 0 | MoveToX 0 0 0 | MoveToY 16 0 | MoveToXY 0 0 0 | GotoScript two 0
        script two | GotoStep 2 0 | Stop | SetTarget 16 0 0 | MoveToTarget 0 | SetTarget b 0 | SetDir Down 0 | MovePix 16 0
        SetDirToX 0 | SetDirToY 0 0 | SetState cross 0 | SetFlag x y 0 0 | ClearFlag x 0 | FlipFlags y z 0 | Wait go 0 | emote self ! | Stop 0 0 | mark 0",
    );
    let expected = "moveto a 0 0@0, moveto b 0 4@0, pilot a one@0, delay 0.5@0, setspeed a 16@0.5, movetotile a 1 0@0.5, movetox a 0@1.5, \
        movetoy a 16@2.5, movetoxy a 0 0@3.5, settarget a 16 0@4.5, movetotarget a@4.5, settarget a b@5.5, setdir a south@5.5, movepix a 16@5.5, \
        setdirtox a 0@6.5, setdirtoy a 0@6.5, setstate a cross@6.5, setflag a x y@6.5, clearflag a x@6.5, flipflags a y z@6.5, setflag a go@8, emote a !@8";
    assert_eq!((&*reading.tick(10.0).log(), reading.reports()), (expected, vec![]));
    let state = reading.director.run(&mut reading.world, async {
        let a = actor("a").unwrap();
        (a.position(), a.facing(), a.state(), ["x", "y", "z"].map(|flag| a.flag(flag)))
    });
    assert_eq!(
        state,
        Ok((Some([16.0; 2]), Facing::North, Some("cross".into()), [false, false, true]))
    );
}

#[test]
fn steps_count_top_level_statements_and_not_labels() {
    assert_plays(
        "gotostep 3 | a: | repeat 2 | mark 0 | mark 0 | end | b: mark 2 | mark 3 | if not seen | set seen true | gotostep b | end",
        "3@0, set seen true@0, 2@0, 3@0",
    );
}

#[test]
fn a_newer_pilot_replaces_an_older_and_the_actor_is_taken_over_meanwhile() {
    let mut reading = Reading::new(
        "script main | spawn a | pilot a p | wait 1.5s | pilot a p late | script p | loop | wait 1s | mark 1 | end | late: wait 2s | mark 2",
    );
    let mut marked = |secs| reading.tick(secs).world.query_mut::<&AutoPilot>().into_iter().count();
    assert_eq!([marked(1.0), marked(2.0), marked(2.0)], [1, 1, 0]);
    assert_eq!(reading.log(), "spawn a@0, pilot a p@0, 1@1, pilot a p late@1.5, 2@3.5");
}

#[test]
fn a_pilot_that_clears_active_or_removes_itself_stops_on_that_line() {
    assert_plays(
        "script main | spawn a | pilot a p | wait 1s | setflag a active | script p | clearflag active | mark 1 | remove self | mark 2",
        "spawn a@0, pilot a p@0, clearflag a active@0, setflag a active@1, 1@1, remove a@1",
    );
}

#[test]
fn cancel_finds_a_pilot_by_the_script_that_it_has_gone_to() {
    assert_plays(
        "script main | spawn a | pilot a p | wait 1.5s | cancel q | script p | gotoscript q | script q | wait 1s | mark 1 | gotoscript q",
        "spawn a@0, pilot a p@0, 1@1, cancel q@1.5",
    );
}

#[test]
fn a_game_pilots_its_own_entities_and_hears_of_an_unknown_label() {
    let mut reading = Reading::with(Playbook::new(verbs()));
    reading
        .book
        .declare(Thing::Pilot, "drift")
        .load([source("a.scene", "script drift | movetox 64")])
        .unwrap();
    let (book, leaf) = (reading.book.clone(), reading.world.spawn((Position::default(),)));
    let result = reading.director.run(&mut reading.world, async move {
        book.pilot(leaf, "drift", None).unwrap().await.unwrap();
        (leaf.position(), book.pilot(leaf, "drift", Some("up")).unwrap_err())
    });
    assert_eq!(
        result,
        Ok((Some([64.0, 0.0]), "`drift` has no label `up` to start from".to_owned()))
    );
}
