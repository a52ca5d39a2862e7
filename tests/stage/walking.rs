//! Finding a way and walking it.

use downstage::stage::bind_walk;
use downstage::stage::prelude::*;

use crate::set::*;

/// Logs each straight leg as the tile that it ends on.
fn log_legs(rig: &mut Rig) {
    bind_walk(&mut rig.director, |actor, to, speed| async move {
        let outcome = actor.move_to(to).at_speed(speed).await;
        log(format!("{},{}", to[0] / 16.0, to[1] / 16.0));
        outcome
    });
}

#[test]
fn a_walk_takes_the_shortest_way_round_walls_at_four_tiles_a_second() {
    assert_at_any_rate(2, "0,1@0.25 1,1@0.5 2,1@0.75 2,0@1 Done(32,0)@1", |rig| {
        rig.map(".#. ... ...");
        log_legs(rig);
        let hero = rig.cast(0.0, 0.0);
        rig.spawn(report(hero, hero.walk_to([32.0, 0.0])));
    });
}

#[test]
fn with_no_map_the_ground_is_open_and_the_walker_turns_as_it_goes() {
    let mut rig = Rig::new();
    let hero = rig.cast(0.0, 0.0);
    rig.spawn(report(hero, hero.walk_to([-32.0, -16.0])));
    let facings = rig.watch(4, 0.2, |rig| rig.figure(hero).facing);
    assert_eq!(facings, [Facing::West, Facing::West, Facing::North, Facing::North]);
    assert_eq!(rig.log(), "Done(-32,-16)@0.75");
}

#[test]
fn no_way_ends_blocked_after_a_tenth_of_a_second() {
    for goal in [[32.0, 0.0], [16.0, 0.0], [-16.0, 0.0], [1e30, 0.0]] {
        assert_at_any_rate(1, "Blocked(0,0)@0.1", |rig| {
            rig.map(".#. .#.");
            let hero = rig.cast(0.0, 0.0);
            rig.spawn(report(hero, hero.walk_to(goal)));
        });
    }
}

#[test]
fn a_tile_that_closes_on_the_way_is_walked_round_or_blocks() {
    for (rows, expected) in [("..... .....", "Done(64,0)@1.5"), (".....", "Blocked(32,0)@0.5")] {
        assert_at_any_rate(2, expected, |rig| {
            rig.map(rows);
            let hero = rig.cast(0.0, 0.0);
            rig.spawn(report(hero, hero.walk_to([64.0, 0.0])));
            rig.spawn(wait(0.3).finally(|| set_tile(3, 0, Tile::solid(1))));
        });
    }
}

#[test]
fn solid_actors_are_in_the_way_until_their_collision_is_off() {
    assert_at_any_rate(3, "Done(32,0)@1 Done(0,0)@1.5", |rig| {
        let (hero, rock) = (rig.cast(0.0, 0.0), rig.cast(16.0, 0.0));
        rig.spawn(async move {
            rock.set_solid(true);
            report(hero, hero.walk_to([32.0, 0.0])).await;
            rock.set_solid(false);
            report(hero, hero.walk_to([0.0, 0.0])).await;
        });
    });
}

#[test]
fn walking_to_an_actor_stops_beside_it_and_faces_it() {
    assert_at_any_rate(2, "Done(0,32)@0.5 South@0.5", |rig| {
        let (hero, king) = (rig.cast(0.0, 0.0), rig.cast(0.0, 48.0));
        rig.spawn(async move {
            report(hero, hero.walk_to(king)).await;
            log(format!("{:?}", hero.facing()));
        });
    });
}

#[test]
fn a_path_is_walked_point_by_point_at_the_actors_speed() {
    assert_at_any_rate(3, "Done(30,0)@1.8", |rig| {
        let hero = rig.cast(0.0, 0.0);
        rig.spawn(async move {
            hero.set_speed(50.0);
            report(hero, hero.walk_path([[30.0, 40.0], [30.0, 0.0]])).await;
        });
    });
}

#[test]
fn a_chase_follows_its_quarry_and_ends_gone_with_it() {
    assert_at_any_rate(3, "Done(32,32)@1 Gone(48,32)@1.25", |rig| {
        let (ghost, hero) = (rig.cast(0.0, 0.0), rig.cast(48.0, 0.0));
        rig.spawn(wait(0.4).finally(move || hero.place([32.0, 32.0])));
        rig.spawn(async move {
            report(ghost, ghost.chase(hero)).await;
            hero.place([160.0, 32.0]);
            spawn(wait(0.1).finally(move || hero.despawn()));
            report(ghost, ghost.chase(hero)).await;
        });
    });
}

#[test]
fn a_follower_keeps_beside_its_leader() {
    assert_at_any_rate(4, "Done(80,0)@1 [64.0, 0.0]@3", |rig| {
        let (dog, hero) = (rig.cast(0.0, 0.0), rig.cast(16.0, 0.0));
        rig.spawn(report(hero, hero.walk_to([80.0, 0.0])));
        rig.spawn(async move {
            wait(3.0).alongside(dog.follow(hero)).await;
            log(format!("{:?}", dog.position().unwrap()));
        });
    });
}

#[test]
fn a_newer_walk_or_a_teleport_replaces_an_older_walk() {
    assert_at_any_rate(3, "Replaced(8,0)@0.5 Done(0,0)@0.625 Replaced(7,7)@1.25", |rig| {
        rig.map("........");
        let hero = rig.cast(0.0, 0.0);
        rig.spawn(report(hero, hero.walk_to([112.0, 0.0])));
        rig.spawn(async move {
            wait(0.3125).await;
            report(hero, hero.walk_to([0.0, 0.0])).await;
            wait(0.375).await;
            spawn(report(hero, hero.walk_to([112.0, 0.0])));
            wait(0.1).await;
            hero.place([7.0, 7.0]);
        });
    });
}

#[test]
fn a_patrol_that_was_taken_elsewhere_finds_its_way_back_round_walls() {
    let mut rig = Rig::new();
    rig.map("..... ####. .....");
    let guard = rig.cast(0.0, 0.0);
    rig.director.attach(guard, report(guard, guard.walk_to([48.0, 0.0])));
    rig.spawn(async move {
        wait(0.1).await;
        let _hold = guard.take_over();
        guard.place([0.0, 32.0]);
        wait(0.9).await;
    });
    rig.tick(5.0);
    assert_eq!(rig.log(), "Done(48,0)@2.75");
}

#[test]
fn a_jump_shows_an_arc_and_leaves_the_position_on_the_ground() {
    let mut rig = Rig::new();
    let frog = rig.cast(0.0, 50.0);
    rig.spawn(report(frog, frog.jump_to([40.0, 50.0], 8.0, 1.0)));
    let shown = rig.watch(4, 0.25, |rig| rig.figure(frog).position);
    assert_eq!(shown, [[10.0, 44.0], [20.0, 42.0], [30.0, 44.0], [40.0, 50.0]]);
    assert_eq!(rig.log(), "Done(40,50)@1");
}

#[test]
fn each_map_keeps_its_changes_and_unknown_ones_warn() {
    let mut rig = Rig::new();
    rig.map("..");
    rig.stage().add_map("Cellar", TileMap::new("tiles", 8, [1, 1]));
    let seen = rig.run(async {
        set_tile(1, 0, Tile::solid(7));
        change_map("cellar");
        let cellar = (tile(2, 1), get_tile(1, 0));
        change_map("attic");
        change_map("map");
        (cellar, get_tile(1, 0))
    });
    assert_eq!(seen, Ok((([16.0, 8.0], None), Some(Tile::solid(7)))));
    assert_eq!(rig.only_report(downstage::ReportKind::Warning), "there is no map `attic`");
}

#[test]
fn a_far_goal_that_is_walled_in_is_blocked_and_one_with_a_gap_is_reached() {
    for (walls, outcome) in [(4, Outcome::Blocked), (3, Outcome::Done)] {
        let mut rig = Rig::new();
        let hero = rig.cast(0.0, 0.0);
        for [x, y] in &[[39.0, 40.0], [40.0, 39.0], [40.0, 41.0], [41.0, 40.0]][..walls] {
            rig.world.spawn((Position::new(x * 16.0, y * 16.0), Solid::new()));
        }
        assert_eq!(rig.run(hero.walk_to([640.0; 2])), Ok(outcome));
    }
}
