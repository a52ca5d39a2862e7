//! Bodies, and what they meet.

use downstage::data::{Playbook, Source};
use downstage::stage::Body;

use crate::reading::*;

fn level(more: &str) -> Reading {
    Reading::of_world(&format!(
        "<Constants><Gravity>600</Gravity></Constants><Player><Position x='0' y='-16'/></Player>{more}"
    ))
}

const FLOOR: &str = "<Platform><Position x='-500' y='0'/><Size x='1000' y='1'/></Platform>";

#[test]
fn a_body_never_tunnels_and_ends_the_same_at_any_frame_rate() {
    let wall = "<Platform><Position x='300' y='-9000'/><Size x='0.5' y='9000'/></Platform>";
    let ends = [(1, 8.0), (56, 1.0 / 7.0), (1152, 1.0 / 144.0)].map(|(ticks, dt)| {
        let mut reading = level(&format!("{FLOOR}{wall}<JumpPad><Area x='90' y='-2' w='4' h='2'/><Velocity x='99999' y='-99999'/></JumpPad>"));
        reading.hold("R");
        (0..ticks).for_each(|_| _ = reading.tick(dt));
        reading.at("player")
    });
    assert_eq!(ends, [[284.0, -16.0]; 3]);
}

#[test]
fn a_jump_is_as_high_as_its_speed_says_and_needs_ground() {
    let mut reading = level(FLOOR);
    reading.tick(0.1).hold("U");
    let top = (0..45).map(|_| reading.tick(1.0 / 60.0).at("player")[1]).fold(0.0, f32::min);
    assert!((top + 16.0 + 230.0 * 230.0 / 1200.0).abs() < 1.5, "{top}");
}

#[test]
fn a_moving_platform_carries_its_rider_every_way() {
    let path = "<Path><point x='0' y='0'/><point x='100' y='-50'/><point x='100' y='150'/></Path>";
    let mut reading = level(&format!(
        "<Platform Id='p' IsMoving='true' Speed='90' ReverseOnPathEnd='true'><Position x='0' y='0'/>{path}</Platform>"
    ));
    let start = reading.tick(0.1).at("player")[0] - reading.at("p")[0];
    for _ in 0..80 {
        let ([x, y], platform) = (reading.tick(0.1).at("player"), reading.at("p"));
        assert!(
            (x - platform[0] - start).abs() < 0.01 && (y + 16.0 - platform[1]).abs() < 0.01,
            "{x} {y} {platform:?}"
        );
    }
}

#[test]
fn a_platform_that_does_not_reverse_loops_and_a_path_with_no_length_is_no_runaway() {
    let mut reading = Reading::of_world(
        "<Platform Id='a' IsMoving='true' Speed='10'><Position x='0' y='0'/><Path><point x='0' y='0'/><point x='30' y='0'/><point x='30' y='40'/></Path></Platform>
        <Platform IsMoving='true'><Position x='0' y='0'/><Path><point x='0' y='0'/></Path></Platform>",
    );
    assert_eq!(
        [3.0, 6.5, 3.5].map(|secs| reading.tick(secs).at("a")),
        [[30.0, 0.0], [15.0, 20.0], [10.0, 0.0]]
    );
    assert_eq!(reading.reports(), [""; 0]);
}

#[test]
fn a_triggered_door_stays_open_while_anyone_is_inside() {
    let mut reading = Reading::of_world(
        "<TriggeredDoor Id='d'><ClosedCollisionArea x='0' y='0' w='1' h='1'/><TriggerArea x='32' y='0' w='9' h='9'/></TriggeredDoor>",
    );
    reading.start(
        "wait 1.5s | moveto a 2 0 | moveto b 2 0 | wait 1s | moveto a 0 0 | wait 1s | remove b",
    );
    assert_eq!([(); 4].map(|()| reading.tick(1.0).is_open("d")), [false, true, true, false]);
}

#[test]
fn with_no_gravity_players_walk_four_ways_and_a_game_can_leave_physics_out() {
    let xml =
        "<Player><Position x='0' y='0'/></Player><Platform><Position x='-9' y='40'/></Platform>";
    assert_eq!(Reading::of_world(xml).hold("D").tick(2.0).at("player"), [0.0, 24.0]);

    let mut reading = Reading::with(Playbook::new(verbs()));
    reading.book.leave_out_physics().load([Source::new("w.xml", xml)]).unwrap();
    reading.set_up();
    assert_eq!(reading.hold("D").tick(2.0).at("player"), [0.0, 0.0]);
    assert_eq!(reading.world.query_mut::<&Body>().into_iter().count(), 1);
}
