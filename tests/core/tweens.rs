//! One tween: its values, its end, and what scripts see of it.

use downstage::ReportKind;
use downstage::prelude::*;
use futures::future::FusedFuture;

use crate::rig::*;

#[test]
fn the_time_left_over_from_one_tween_goes_into_the_next() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    rig.spawn(async move {
        actor.tween(x).to(1.0).over(0.1).await;
        actor.tween(y).to(1000.0).over(1.0).await;
    });
    rig.tick(0.098);
    rig.tick(0.016);
    assert_eq!(rig.pos(actor), (1.0, 14.0));
}

#[test]
fn one_long_tick_finishes_a_short_move_exactly_on_target() {
    let mut rig = Rig::new();
    let actor = rig.world.spawn((Pos { x: 1e7, y: 0.0 },));
    let script = rig.spawn(actor.tween(x).to(0.1).over(0.3).ease(Ease::Custom(|t| t / 2.0)));
    rig.tick(2.0);
    assert_eq!((script.take_result(), rig.pos(actor).0), (Some(Ok(Outcome::Done)), 0.1));
}

#[test]
fn a_tween_reads_its_start_value_when_first_polled() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    let mut tween = actor.tween(x).by(10.0).at_speed(5.0);
    rig.place(actor, 100.0);
    rig.spawn(async move {
        (&mut tween).await;
        log(tween.is_terminated());
    });
    rig.tick(1.0);
    assert_eq!(rig.pos(actor).0, 105.0);
    rig.tick(2.0);
    assert_eq!(rig.log(), "true@2");
}

#[test]
fn a_dropped_tween_leaves_its_value_at_that_instant() {
    assert_at_any_rate(3, "25@2", |rig| {
        let actor = rig.actor();
        rig.spawn(async move {
            actor.tween(x).to(100.0).over(1.0).timeout(0.25).await;
            wait(1.75).await;
            log(actor.get::<Pos>().unwrap().x);
        });
    });
}

#[test]
fn cancel_then_teleport_stays_teleported_from_a_script() {
    fn teleport(world: &mut World, actor: Entity) {
        world.get::<&mut Pos>(actor).unwrap().x = -1.0;
    }
    let ways: [fn(Script, Entity); 5] = [
        |walk, actor| {
            walk.cancel();
            assert_eq!(with_world_stale(|world| world.get::<&Pos>(actor).unwrap().x), 25.0);
            with_world_stale(|world| teleport(world, actor));
        },
        |walk, actor| {
            actor.with(|pos: &mut Pos| {
                walk.cancel();
                pos.x = -1.0;
            });
        },
        |walk, actor| {
            with_world(|world| {
                walk.cancel();
                teleport(world, actor);
            });
        },
        |walk, actor| {
            with_world_stale(|world| {
                walk.cancel();
                teleport(world, actor);
            });
        },
        |walk, actor| {
            let in_guard = forever().finally(move || {
                walk.cancel();
                with_world_stale(|world| teleport(world, actor));
            });
            spawn(in_guard).cancel();
        },
    ];
    for way in ways {
        assert_at_any_rate(2, "-1@1.25", |rig| {
            let actor = rig.actor();
            let walk = rig.spawn(actor.tween(x).to(100.0).over(1.0)).handle();
            rig.spawn(async move {
                wait(0.25).await;
                way(walk, actor);
                wait(1.0).await;
                log(actor.get::<Pos>().unwrap().x);
            });
        });
    }
}

#[test]
fn cancel_or_pause_then_teleport_stays_teleported_from_the_host() {
    for stop in [Script::cancel, Script::pause] {
        let mut rig = Rig::new();
        let actor = rig.actor();
        let walk = rig.spawn(actor.tween(x).to(100.0).over(1.0));
        rig.tick(0.25);
        stop(&walk);
        assert_eq!(rig.pos(actor).0, 25.0);
        rig.place(actor, -1.0);
        rig.ticks(2, 0.25);
        assert_eq!(rig.pos(actor).0, -1.0);
    }
}

#[test]
fn scripts_see_tweens_as_of_now() {
    assert_at_any_rate(1, "10@0.1 20@0.2 50@0.5", |rig| {
        let actor = rig.actor();
        rig.spawn(actor.tween(x).to(100.0).over(1.0));
        rig.spawn(async move {
            wait(0.1).await;
            log(actor.get::<Pos>().unwrap().x);
            wait(0.1).await;
            actor.with(|pos: &mut Pos| log(pos.x));
            wait(0.3).await;
            log(with_world(|world| world.get::<&Pos>(actor).unwrap().x));
        });
    });
}

#[test]
fn with_writes_one_entity_and_with_world_makes_one_pass_an_instant() {
    let mut rig = Rig::new();
    for name in ["a", "b"] {
        let lerp = move |from: &f32, _: &f32, _| {
            log(name);
            *from
        };
        let actor = rig.actor();
        rig.spawn(actor.tween_with(x, lerp).to(1.0).over(9.0));
    }
    let third = rig.actor();
    let first = rig.world.iter().map(|entity| entity.entity()).min().unwrap();
    rig.spawn(async move {
        wait(0.25).await;
        with_world_stale(|_| ());
        third.get::<Pos>();
        first.get::<Pos>();
        first.get::<Pos>();
        wait(0.25).await;
        with_world(|_| ());
        with_world(|_| ());
    });
    rig.tick(1.0);
    assert_eq!(rig.log(), "a@0.25 a@0.5 b@0.5 a@1 b@1");
}

#[test]
fn capturing_lenses_and_function_pointers_each_keep_their_own_field() {
    // One lens stored per closure type would send all of these to one field.
    let mut rig = Rig::new();
    let actor = rig.world.spawn(([0.0_f32; 3], Pos::default()));
    for (index, target) in [(0, 10.0), (2, 30.0)] {
        rig.spawn(actor.tween(move |all: &mut [f32; 3]| &mut all[index]).to(target).over(2.0));
    }
    for (lens, target) in [(x as fn(&mut Pos) -> &mut f32, 2.0), (y, 4.0)] {
        rig.spawn(actor.tween(lens).to(target).over(2.0));
    }
    rig.tick(1.0);
    assert_eq!(*rig.world.get::<&[f32; 3]>(actor).unwrap(), [5.0, 0.0, 15.0]);
    assert_eq!(rig.pos(actor), (1.0, 2.0));
}

#[test]
fn integers_round_and_arrays_move_by_an_amount() {
    let mut rig = Rig::new();
    let actor = rig.world.spawn((200_u8, [1.0_f64, 1.0]));
    rig.spawn(actor.tween(|level: &mut u8| level).to(5).over(2.0));
    rig.spawn(actor.tween(|both: &mut [f64; 2]| both).by([6.0, 8.0]).at_speed(5.0));
    rig.tick(1.0);
    assert_eq!(rig.world.query_one_mut::<(&u8, &[f64; 2])>(actor), Ok((&102, &[4.0, 5.0])));
    assert_eq!(Lerp::lerp(&0_u8, &250, 1.1), 255);
}

#[test]
fn a_tween_whose_target_is_gone_still_takes_its_duration() {
    assert_at_any_rate(4, "Gone@2 Gone@3 Gone@3.1", |rig| {
        let actor = rig.actor();
        rig.spawn(async move {
            log(format!("{:?}", actor.tween(x).to(2.0).at_speed(1.0).await));
            log(format!("{:?}", actor.tween(x).to(2.0).over(1.0).await));
            log(format!("{:?}", actor.tween(x).to(2.0).at_speed(1.0).await));
        });
        rig.spawn(wait(0.5).finally(move || actor.despawn()));
    });
}

#[test]
fn a_missing_component_warns_once() {
    let mut rig = Rig::new();
    let bare = rig.world.spawn(());
    rig.spawn(async move {
        loop {
            assert_eq!(bare.tween(x).to(1.0).at_speed(1.0).await, Outcome::Gone);
        }
    });
    rig.tick(60.0);
    assert_eq!(
        rig.only_report(ReportKind::Warning),
        "entity 0v1 has no `core::rig::pos::Pos` to tween"
    );
}

#[test]
fn removing_the_component_ends_the_tween_gone_even_if_it_comes_back() {
    assert_at_any_rate(2, "Gone@1 0@1", |rig| {
        let actor = rig.actor();
        rig.spawn(async move {
            log(format!("{:?}", actor.tween(x).to(2.0).over(1.0).await));
            log(actor.get::<Pos>().unwrap().x);
        });
        rig.spawn(wait(0.5).finally(move || {
            assert_eq!(actor.remove::<Pos>().unwrap().x, 1.0);
            actor.set(Pos::default());
        }));
    });
}

#[test]
fn a_started_tween_and_wait_go_on_in_the_script_they_are_handed_to() {
    assert_at_any_rate(5, "30@3 Done@4", |rig| {
        let actor = rig.actor();
        rig.spawn(async move {
            let mut both = Box::pin(join((actor.tween(x).to(40.0).over(4.0), wait(4.0))));
            (&mut both).timeout(1.0).await;
            spawn(async { log(format!("{:?}", both.await.0)) });
        });
        rig.spawn(wait(3.0).finally(move || log(actor.get::<Pos>().unwrap().x)));
    });
}

#[cfg(feature = "glam")]
#[test]
fn glam_vectors_are_tweened() {
    let mut rig = Rig::new();
    let actor = rig.world.spawn((glam::Vec2::ZERO,));
    rig.spawn(actor.tween(|at: &mut glam::Vec2| at).by(glam::vec2(6.0, 8.0)).at_speed(5.0));
    rig.tick(1.0);
    assert_eq!(*rig.world.get::<&glam::Vec2>(actor).unwrap(), glam::vec2(3.0, 4.0));
}

#[test]
fn by_stops_at_an_integers_limit() {
    let mut rig = Rig::new();
    let actor = rig.world.spawn((250_u8, [-120_i8, 5]));
    rig.spawn(actor.tween(|health: &mut u8| health).by(10).over(1.0));
    rig.spawn(actor.tween(|pair: &mut [i8; 2]| pair).by([-20, 1]).over(1.0));
    rig.tick(1.0);
    assert_eq!(rig.director.reports(), []);
    assert_eq!(*rig.world.get::<&u8>(actor).unwrap(), 255);
    assert_eq!(*rig.world.get::<&[i8; 2]>(actor).unwrap(), [-128, 6]);
}

#[cfg(feature = "glam")]
#[test]
fn by_composes_glam_rotations() {
    use glam::{Quat, Vec3};

    let mut rig = Rig::new();
    let quarter = std::f32::consts::FRAC_PI_2;
    let actor = rig.world.spawn((Quat::from_rotation_z(quarter),));
    rig.spawn(actor.tween(|turn: &mut Quat| turn).by(Quat::from_rotation_x(quarter)).over(1.0));
    rig.tick(1.0);
    // The first turn takes x to y, and the second takes y to z.
    let turned = *rig.world.get::<&Quat>(actor).unwrap() * Vec3::X;
    assert!(turned.abs_diff_eq(Vec3::Z, 1e-6), "{turned}");
}
