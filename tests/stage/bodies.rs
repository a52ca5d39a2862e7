//! Players among solid actors, doorways and several maps.

use downstage::ReportKind;
use downstage::stage::prelude::*;
use downstage::stage::{Body, Collider, ForceField, OnMap, Sensor, physics};

use crate::set::*;

pub fn player(rig: &mut Rig, x: f32, y: f32) -> Entity {
    let mut body = Body::new([16.0; 2]);
    body.player = Some(0);
    rig.spawn(physics());
    rig.world.spawn((Position::new(x, y), body, Playable::new()))
}

/// Where a player is after these buttons have been held for two seconds, which must be the same at
/// any frame rate.
#[track_caller]
fn after_holding(buttons: &[Button], scene: impl Fn(&mut Rig) -> Entity) -> [f32; 2] {
    let ends = [1, 7, 60, 144].map(|fps| {
        let mut rig = Rig::new();
        let hero = scene(&mut rig);
        for button in buttons {
            rig.stage().press(*button);
        }
        rig.ticks(2 * fps, 1.0 / f64::from(fps));
        assert_eq!(rig.director.reports(), []);
        rig.at(hero)
    });
    assert_eq!(ends, [ends[0]; 4]);
    ends[0]
}

#[test]
fn a_solid_actor_stops_a_player_but_no_other_body() {
    let end = after_holding(&[Button::Right], |rig| {
        rig.world.spawn((Position::new(64.0, 32.0), Solid::new()));
        player(rig, 16.0, 32.0)
    });
    assert_eq!(end, [48.0, 32.0]);

    let end = after_holding(&[], |rig| {
        rig.world.spawn((Position::new(64.0, 32.0), Solid::new()));
        player(rig, 0.0, 0.0);
        let mut ball = Body::new([16.0; 2]);
        ball.velocity = [60.0, 0.0];
        rig.world.spawn((Position::new(16.0, 32.0), ball))
    });
    assert_eq!(end, [136.0, 32.0]);
}

#[test]
fn a_player_walks_out_of_a_solid_actor_either_way_and_is_not_stopped_by_itself() {
    for (button, x) in [(Button::Left, 0.0), (Button::Right, 64.0)] {
        for has_collider in [false, true] {
            let end = after_holding(&[button], |rig| {
                rig.map("####### ......# #######");
                rig.world.spawn((Position::new(-8.0, 16.0), Collider::new([0.0; 2], [8.0, 16.0])));
                rig.world.spawn((Position::new(80.0, 16.0), Solid::new()));
                let smith = rig.world.spawn((Position::new(36.0, 16.0), Solid::new()));
                if has_collider {
                    rig.world.insert_one(smith, Collider::new([0.0; 2], [16.0; 2])).unwrap();
                }
                let hero = player(rig, 32.0, 16.0);
                rig.world.insert_one(hero, Solid::new()).unwrap();
                hero
            });
            assert_eq!(end, [x, 16.0]);
        }
    }
}

#[test]
fn a_hidden_solid_actor_that_stops_a_player_warns_once() {
    let mut rig = Rig::new();
    let ghost = (Name::new("Ghost"), Sprite::new("imp").hidden(), Solid::new());
    let ghost = rig.world.spawn(ghost);
    rig.world.insert_one(ghost, Position::new(32.0, 0.0)).unwrap();
    player(&mut rig, 0.0, 0.0);
    rig.tick(1.0);
    assert_eq!(rig.director.reports(), []);
    rig.stage().press(Button::Right);
    rig.tick(1.0);
    assert!(rig.only_report(ReportKind::Warning).starts_with("`Ghost` is hidden but still solid"));
}

const DOORWAY: &str = "####### #.....# ###.### #.....# #######";

#[test]
fn a_player_is_steered_into_a_doorway_that_it_misses_by_a_few_pixels() {
    for (x, end) in [
        (49.0, [48.0, 16.0]),
        (42.0, [48.0, 16.0]),
        (54.0, [48.0, 16.0]),
        (56.0, [56.0, 48.0]),
        (20.0, [20.0, 48.0]),
    ] {
        let scene = |rig: &mut Rig| {
            rig.map(DOORWAY);
            player(rig, x, 48.0)
        };
        assert_eq!(after_holding(&[Button::Up], scene), end, "from {x}");
    }
}

#[test]
fn a_player_who_slides_along_a_wall_turns_into_its_doorway() {
    let end = after_holding(&[Button::Up, Button::Right], |rig| {
        rig.map(DOORWAY);
        player(rig, 17.3, 48.0)
    });
    assert_eq!(end, [80.0, 16.0]);
}

#[test]
fn with_gravity_nobody_is_steered_round_a_corner() {
    let end = after_holding(&[Button::Right], |rig| {
        rig.stage().set_var("Gravity", 600);
        rig.world.spawn((Position::new(0.0, 16.0), Collider::new([0.0; 2], [400.0, 16.0])));
        rig.world.spawn((Position::new(64.0, 15.0), Collider::new([0.0; 2], [16.0, 1.0])));
        player(rig, 0.0, 0.0)
    });
    assert_eq!(end, [48.0, 0.0]);
}

#[test]
fn a_body_meets_only_what_is_on_its_own_map() {
    let play = |map: &'static str| {
        let mut rig = Rig::new();
        rig.map("........#");
        let tile = |letter| if letter == '#' { Tile::solid(1) } else { Tile::open(0) };
        rig.stage().add_map("cellar", TileMap::from_text("tiles", 32, "......#", tile));
        let hero = player(&mut rig, 0.0, 0.0);
        rig.world.insert_one(hero, OnMap::new(map)).unwrap();
        let cellar = || OnMap::new("Cellar");
        let sensor = Sensor::new([16.0; 2]);
        let touch = rig.spawn(sensor.touched.next());
        rig.world.spawn((Position::new(20.0, 0.0), sensor, cellar()));
        rig.world.spawn((Position::new(96.0, 0.0), Solid::new()));
        let mut fan = ForceField::new([999.0; 2]);
        fan.push = [0.0, 999.0];
        for x in [20.0, 40.0] {
            let attic = (Position::new(x, 0.0), OnMap::new("attic"));
            let wall = rig.world.spawn(attic);
            rig.world.insert(wall, (fan, Solid::new(), Collider::new([0.0; 2], [9.0; 2]))).unwrap();
        }
        rig.stage().press(Button::Right);
        rig.tick(3.0);
        (rig.at(hero), !touch.is_running())
    };
    assert_eq!(play("map"), ([80.0, 0.0], false));
    assert_eq!(play("cellar"), ([176.0, 0.0], true));
}

#[test]
fn a_crowd_of_bodies_moves_as_each_would_alone() {
    let ends = |numbers: std::ops::Range<u8>| {
        let mut rig = Rig::new();
        rig.stage().set_var("Gravity", 600);
        for number in 0..40_u8 {
            let at = Position::new(f32::from(number) * 40.0, 90.0 + f32::from(number % 3) * 9.0);
            rig.world.spawn((at, Collider::new([0.0; 2], [40.0, 30.0])));
        }
        let spawn = |number: u8| {
            let mut body = Body::new([8.0; 2]);
            body.velocity = [f32::from(number) * 7.0, 0.0];
            rig.world.spawn((Position::new(f32::from(number) * 50.0, 0.0), body))
        };
        let bodies: Vec<_> = numbers.map(spawn).collect();
        rig.spawn(physics());
        rig.tick(2.0);
        bodies.into_iter().map(|body| rig.at(body)).collect::<Vec<_>>()
    };
    let alone: Vec<_> = (0..20).flat_map(|number| ends(number..number + 1)).collect();
    assert_eq!(ends(0..20), alone);
}

#[test]
fn a_player_goes_at_its_actors_speed_only_if_its_body_says_so() {
    for (uses_actor_speed, speed, expected) in [
        (true, Some(30.0), 30.0),
        (true, None, 90.0),
        (false, Some(30.0), 90.0),
        (true, Some(0.0), 0.0),
    ] {
        let mut rig = Rig::new();
        let hero = player(&mut rig, 0.0, 0.0);
        rig.world.get::<&mut Body>(hero).unwrap().uses_actor_speed = uses_actor_speed;
        rig.stage().press(Button::Right);
        rig.tick(1.0);
        if let Some(speed) = speed {
            rig.spawn(async move { hero.set_speed(speed) });
        }
        rig.tick(1.0);
        assert_eq!(rig.world.get::<&Body>(hero).unwrap().velocity, [expected, 0.0]);
    }
}
