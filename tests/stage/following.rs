//! Keeping behind a leader.

use downstage::stage::prelude::*;
use downstage::stage::{Bitmap, OnMap};

use crate::bodies::player;
use crate::set::*;

/// An actor that shows frame 1 while it walks, and 0 while it stands.
fn dog(rig: &mut Rig, x: f32, y: f32) -> Entity {
    let sheet = Sheet::new(Bitmap::default()).frames([16, 16]).animation("walk", [1], 0.1);
    rig.stage().add_sheet("dog", sheet);
    rig.world.spawn((Position::new(x, y), Sprite::new("dog")))
}

/// The widest gap in pixels over some seconds, and the follower's frames without repeats.
fn trail(rig: &mut Rig, secs: u32, dog: Entity, leader: Entity) -> (f32, Vec<u32>) {
    let seen = rig.watch(secs * 60, 1.0 / 60.0, |rig| {
        let (a, b) = (rig.at(dog), rig.at(leader));
        ((a[0] - b[0]).abs() + (a[1] - b[1]).abs(), rig.figure(dog).frame)
    });
    let (gaps, mut frames): (Vec<f32>, Vec<u32>) = seen.into_iter().unzip();
    frames.dedup();
    (gaps.into_iter().fold(0.0, f32::max).round(), frames)
}

#[test]
fn a_follower_keeps_to_one_tile_and_walks_without_a_break_behind_an_equal_or_slower_walker() {
    for speed in [64.0, 50.0, 16.0] {
        for (has_map, is_solid) in [(true, false), (true, true), (false, false), (false, true)] {
            let mut rig = Rig::new();
            if has_map {
                rig.map("..... ####. ####.");
            }
            let (dog, hero) = (dog(&mut rig, 0.0, 0.0), rig.cast(16.0, 0.0));
            rig.spawn(dog.follow(hero));
            rig.spawn(async move {
                dog.set_solid(is_solid);
                hero.set_solid(is_solid);
                hero.set_speed(speed);
                wait(0.51).await;
                hero.walk_to(tile(4, 2)).await;
            });
            let case = (speed, has_map, is_solid);
            assert_eq!(trail(&mut rig, 7, dog, hero), (16.0, vec![0, 1, 0]), "{case:?}");
            assert!([[64.0, 16.0], [48.0, 32.0]].contains(&rig.at(dog)), "{case:?}");
        }
    }
}

#[test]
fn a_follower_keeps_close_behind_a_player_and_stops_a_tile_short() {
    for speed in [64, 20] {
        let mut rig = Rig::new();
        rig.stage().set_var("PlayerSpeed", speed);
        let (dog, hero) = (dog(&mut rig, 0.0, 0.0), player(&mut rig, 16.0, 0.0));
        rig.spawn(dog.follow(hero));
        rig.stage().press(Button::Right);
        let (gap, frames) = trail(&mut rig, 3, dog, hero);
        assert!(gap <= 20.0, "{gap} at {speed}");
        assert_eq!(frames, [0, 1]);
        rig.stage().release(Button::Right);
        assert_eq!(trail(&mut rig, 1, dog, hero).1, [1, 0]);
        assert_eq!((rig.at(hero)[0] - rig.at(dog)[0]).round(), 16.0);
    }
}

#[test]
fn a_line_of_solid_followers_lets_its_leader_out_of_a_dead_end() {
    assert_at_any_rate(6, "Done(96,0)@1 Done(0,0)@3.5 [16.0, 0.0] [32.0, 0.0]@5.5", |rig| {
        rig.map(".......");
        let [cat, dog, hero] = [0, 1, 2].map(|x| rig.solid(x, 0));
        rig.spawn(join([cat.follow(dog), dog.follow(hero)]));
        rig.spawn(async move {
            report(hero, hero.walk_to(tile(6, 0))).await;
            wait(1.0).await;
            report(hero, hero.walk_to(tile(0, 0))).await;
            wait(2.0).await;
            log(format!("{:?} {:?}", dog.position().unwrap(), cat.position().unwrap()));
        });
    });
}

#[test]
fn a_solid_follower_does_not_stop_a_player_and_steps_out_from_under_it() {
    let mut rig = Rig::new();
    rig.map("#....");
    let (dog, hero) = (rig.solid(1, 0), player(&mut rig, 32.0, 0.0));
    rig.spawn(dog.follow(hero));
    rig.stage().press(Button::Left);
    rig.tick(2.0);
    assert_eq!([rig.at(hero), rig.at(dog)], [[16.0, 0.0], [32.0, 0.0]]);
}

#[test]
fn two_solid_followers_of_one_leader_keep_apart() {
    let mut rig = Rig::new();
    let [cat, dog, hero] = [0, 1, 2].map(|x| rig.solid(x, 0));
    rig.spawn(join([cat.follow(hero), dog.follow(hero)]));
    rig.spawn(keep_apart(vec![cat, dog]));
    rig.spawn(hero.walk_path([[128.0, 0.0], [128.0, 64.0], [0.0, 64.0]]));
    rig.tick(9.0);
    assert_eq!(rig.director.reports(), []);
    let steps = [cat, dog].map(|pet| rig.at(pet)).map(|[x, y]| x.abs() + (y - 64.0).abs());
    assert_eq!(steps, [16.0; 2]);
}

#[test]
fn a_follower_waits_while_its_leader_is_on_another_map() {
    let mut rig = Rig::new();
    rig.map(".....");
    let (dog, hero) = (rig.cast(0.0, 0.0), rig.cast(64.0, 0.0));
    rig.world.insert_one(hero, OnMap::new("cellar")).unwrap();
    rig.spawn(dog.follow(hero));
    rig.tick(2.0);
    assert_eq!(rig.at(dog), [0.0, 0.0]);
    rig.world.insert_one(hero, OnMap::new("map")).unwrap();
    rig.tick(2.0);
    assert_eq!(rig.at(dog), [48.0, 0.0]);
}

#[test]
fn a_follower_that_is_placed_while_it_rests_comes_back_round_the_walls() {
    assert_at_any_rate(4, "[32.0, 16.0]@1.8 [16.0, 0.0]@3.8", |rig| {
        rig.map("... ##. ...");
        let (dog, hero) = (rig.cast(32.0, 0.0), rig.cast(0.0, 0.0));
        rig.spawn(dog.follow(hero));
        rig.spawn(async move {
            wait(1.04).await;
            dog.place([0.0, 32.0]);
            for secs in [0.76, 2.0] {
                wait(secs).await;
                log(format!("{:?}", dog.position().unwrap().map(|at| (at / 16.0).round() * 16.0)));
            }
        });
    });
}

#[test]
fn a_follower_that_is_warped_in_mid_step_goes_on_following() {
    assert_at_any_rate(4, "Done(64,16)@1.6 [48.0, 16.0]@3.6", |rig| {
        rig.map(".........");
        rig.stage().add_map("cellar", TileMap::new("tiles", 16, [9, 2]));
        let [dog, hero] = [0, 1].map(|x| rig.solid(x, 0));
        rig.spawn(dog.follow(hero));
        rig.spawn(async move {
            hero.walk_to(tile(8, 0)).timeout(0.6).await;
            downstage::stage::warp(hero, "cellar", [0.0, 16.0]);
            report(hero, hero.walk_to(tile(4, 1))).await;
            wait(2.0).await;
            log(format!("{:?}", dog.position().unwrap()));
        });
    });
}
