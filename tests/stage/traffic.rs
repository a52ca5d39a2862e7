//! Walkers among other walkers, colliders and maps.

use downstage::ReportKind;
use downstage::stage::prelude::*;
use downstage::stage::{Collider, OnMap};

use crate::bodies::player;
use crate::set::*;

/// Sends solid actors from one tile to another, all at once.
fn send(rig: &mut Rig, walks: &[([i16; 2], [i32; 2])]) -> Vec<Entity> {
    let mut actors = Vec::new();
    for &([x, y], [to_x, to_y]) in walks {
        let actor = rig.solid(x, y);
        rig.spawn(async move { report(actor, actor.walk_to(tile(to_x, to_y))).await });
        actors.push(actor);
    }
    rig.spawn(keep_apart(actors.clone()));
    actors
}

#[test]
fn at_a_crossing_the_second_waits_for_the_first() {
    assert_at_any_rate(3, "Done(128,80)@1.5 Done(80,128)@2", |rig| {
        send(rig, &[([2, 5], [8, 5]), ([5, 2], [5, 8])]);
    });
}

#[test]
fn two_that_meet_in_the_open_pass_each_other() {
    assert_at_any_rate(4, "Done(0,0)@2 Done(96,0)@2", |rig| {
        send(rig, &[([0, 0], [6, 0]), ([6, 0], [0, 0])]);
    });
}

#[test]
fn in_a_corridor_the_one_nearer_to_a_passing_place_backs_off() {
    assert_at_any_rate(9, "Done(160,0)@3.05 Done(0,0)@4.55", |rig| {
        rig.map("........... #######.###");
        send(rig, &[([0, 0], [10, 0]), ([10, 0], [0, 0])]);
    });
}

#[test]
fn two_pairs_get_through_one_corridor() {
    assert_at_any_rate(
        20,
        "Done(144,0)@2.8 Done(144,32)@3.3 Done(0,0)@5.05 Done(0,32)@5.55",
        |rig| {
            rig.map("...####... .......... ...####...");
            send(rig, &[([2, 1], [9, 0]), ([1, 1], [9, 2]), ([7, 1], [0, 0]), ([8, 1], [0, 2])]);
        },
    );
}

#[test]
fn with_no_room_to_pass_both_give_up() {
    assert_at_any_rate(3, "Blocked(32,0)@1.6 Blocked(48,0)@1.75", |rig| {
        rig.map("......");
        send(rig, &[([0, 0], [5, 0]), ([5, 0], [0, 0])]);
    });
}

#[test]
fn a_queue_that_sets_off_from_the_back_gets_through() {
    assert_at_any_rate(3, "Done(96,0)@1 Done(80,0)@1.25 Done(64,0)@1.5", |rig| {
        rig.map(".......");
        send(rig, &[([0, 0], [4, 0]), ([1, 0], [5, 0]), ([2, 0], [6, 0])]);
    });
}

const TWO_ROOMS: &str = "..#.. ..... ..#..";

#[test]
fn a_walker_waits_for_one_who_is_moving_through_the_door_in_any_way() {
    for is_walk in [true, false] {
        assert_at_any_rate(9, "Done(64,0)@3.75", |rig| {
            rig.map(TWO_ROOMS);
            let (hero, snail) = (rig.cast(0.0, 16.0), rig.solid(2, 1));
            rig.spawn(report(hero, hero.walk_to([64.0, 0.0])));
            rig.spawn(async move {
                snail.set_speed(8.0);
                let to = [64.0, 16.0];
                if is_walk { snail.walk_to(to).await } else { snail.move_to(to).await }
            });
        });
    }
}

#[test]
fn one_who_stands_or_is_paused_in_the_door_is_not_waited_for() {
    for is_paused in [false, true] {
        assert_at_any_rate(2, "Blocked(0,16)@0.2", |rig| {
            rig.map(TWO_ROOMS);
            let (hero, guard) = (rig.solid(0, 1), rig.solid(2, 1));
            rig.spawn(async move {
                if is_paused {
                    guard.pilot(guard.walk_to([64.0, 16.0]));
                }
                wait(0.1).await;
                let _hold = guard.take_over();
                report(hero, hero.walk_to([64.0, 0.0])).await;
            });
        });
    }
}

#[test]
fn a_walk_that_waits_is_replaced_cancelled_and_gone_like_any_other() {
    let cases: [(fn(Entity), _); 2] = [
        (|hero| hero.place([0.0, 0.0]), "Replaced(0,0)@1.05"),
        (Entity::despawn, "Gone(NaN,NaN)@1.05"),
    ];
    for (interrupt, expected) in cases {
        assert_at_any_rate(2, expected, |rig| {
            rig.map(TWO_ROOMS);
            let (hero, snail) = (rig.solid(1, 1), rig.solid(2, 1));
            rig.spawn(snail.walk_to([64.0, 16.0]).timeout(1.5));
            rig.world.insert_one(snail, downstage::stage::Pilot::default().speed(1.0)).unwrap();
            rig.spawn(report(hero, hero.walk_to([64.0, 0.0])));
            rig.spawn(wait(1.01).finally(move || interrupt(hero)));
        });
    }
}

#[test]
fn a_guard_who_paces_a_corridor_forever_hangs_nobody() {
    let mut rig = Rig::new();
    rig.map("........");
    let (hero, guard) = (rig.solid(0, 0), rig.solid(4, 0));
    rig.spawn(async move {
        loop {
            guard.walk_to(tile(5, 0)).await;
            guard.walk_to(tile(4, 0)).await;
        }
    });
    assert_eq!(rig.run(hero.walk_to([112.0, 0.0]).timeout(40.0)), Ok(Some(Outcome::Blocked)));
}

#[test]
fn a_solid_player_and_a_walker_do_not_cut_into_each_other() {
    for x in (0..60).step_by(7) {
        let mut rig = Rig::new();
        let hero = player(&mut rig, x as f32, 40.0);
        rig.world.insert_one(hero, Solid::new()).unwrap();
        let walker = rig.solid(4, 0);
        rig.spawn(keep_apart(vec![hero, walker]));
        let walk = rig.spawn(walker.walk_to([64.0, 96.0]));
        rig.tick(0.1);
        rig.stage().press(Button::Right);
        rig.tick(4.0);
        assert_eq!((walk.take_result(), rig.director.reports()), (Some(Ok(Outcome::Done)), vec![]));
    }
}

fn crate_at(rig: &mut Rig, x: f32, y: f32) -> Entity {
    rig.world.spawn((Name::new("Crate"), Position::new(x, y), Collider::new([0.0; 2], [16.0; 2])))
}

#[test]
fn colliders_are_walked_round_with_a_map_or_without_unless_there_is_gravity() {
    for (has_map, gravity, expected) in
        [(true, 0, "Done(64,0)@1.5"), (false, 0, "Done(64,0)@1.5"), (true, 600, "Done(64,0)@1")]
    {
        assert_at_any_rate(2, expected, |rig| {
            if has_map {
                rig.map("..... .....");
            }
            rig.stage().set_var("Gravity", gravity);
            crate_at(rig, 32.0, 0.0);
            let hero = rig.cast(0.0, 0.0);
            rig.spawn(report(hero, hero.walk_to([64.0, 0.0])));
        });
    }
}

#[test]
fn a_collider_that_leaves_no_way_is_walked_through_with_one_warning_unless_it_is_only_brushed() {
    for (y, warnings) in [(0.0, 1), (13.0, 0)] {
        let mut rig = Rig::new();
        rig.map(".....");
        crate_at(&mut rig, 32.0, y);
        let hero = rig.cast(0.0, 0.0);
        rig.spawn(async move {
            for x in [4, 0] {
                report(hero, hero.walk_to(tile(x, 0))).await;
            }
        });
        rig.tick(3.0);
        assert_eq!(rig.log(), "Done(64,0)@1 Done(0,0)@2");
        let reports = rig.director.reports();
        assert_eq!(reports.len(), warnings);
        assert!(reports.iter().all(|it| it.message.starts_with("a walk goes through `Crate`")));
    }
}

#[test]
fn a_hidden_solid_actor_warns_only_if_it_is_in_the_way() {
    for (rows, y) in [(".....", 0), ("..... .....", 0), ("..... .....", 1)] {
        let mut rig = Rig::new();
        rig.map(rows);
        let (hero, ghost) = (rig.cast(0.0, 0.0), rig.solid(2, y));
        rig.run(async move { ghost.hide() }).unwrap();
        rig.run(hero.walk_to([64.0, 0.0])).unwrap();
        if y == 0 {
            assert!(rig.only_report(ReportKind::Warning).contains("is hidden but still solid"));
        }
        assert_eq!(rig.director.reports(), []);
    }
}

#[test]
fn a_walker_goes_by_the_walls_cells_and_actors_of_its_own_map() {
    assert_at_any_rate(2, "Done(64,0)@1", |rig| {
        rig.map("#");
        let tile = |letter| if letter == '#' { Tile::solid(1) } else { Tile::open(0) };
        rig.stage().add_map("yard", TileMap::from_text("tiles", 32, ".#.\n...", tile));
        rig.solid(2, 2);
        crate_at(rig, 40.0, 40.0);
        let guard = rig.solid(0, 0);
        rig.world.insert_one(guard, OnMap::new("yard")).unwrap();
        rig.spawn(report(guard, guard.walk_to([64.0, 0.0])));
    });
}

#[test]
fn two_of_any_speeds_pass_in_a_corridor_with_one_passing_place() {
    for (place, speed) in (1..6).flat_map(|place| [23.0, 37.0, 100.0].map(|speed| (place, speed))) {
        let mut rig = Rig::new();
        rig.map(&format!("....... {}.{}", "#".repeat(place), "#".repeat(6 - place)));
        let pair = send(&mut rig, &[([0, 0], [6, 0]), ([6, 0], [0, 0])]);
        rig.world.insert_one(pair[0], downstage::stage::Pilot::default().speed(speed)).unwrap();
        rig.tick(12.0);
        assert_eq!([rig.at(pair[0]), rig.at(pair[1])], [[96.0, 0.0], [0.0; 2]], "{place} {speed}");
        assert_eq!(rig.director.reports(), []);
    }
}
