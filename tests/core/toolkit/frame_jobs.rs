//! `entity.each_frame` and `entity.until`, which run without their scripts.

use std::cell::Cell;
use std::future::poll_fn;
use std::ops::ControlFlow;
use std::pin::pin;
use std::rc::Rc;

use downstage::toolkit::*;
use downstage::{ReportKind, Skipped, leave_world};
use futures::StreamExt;
use futures::stream::FuturesUnordered;

use crate::rig::*;

/// Adds each frame's length to x, and its count to y, until x reaches `goal`.
fn advance(actor: Entity, goal: f32) -> impl Future<Output = Option<f32>> {
    actor.each_frame(move |at: &mut Pos, dt| {
        at.x += dt;
        at.y += 1.0;
        if at.x < goal { ControlFlow::Continue(()) } else { ControlFlow::Break(at.x) }
    })
}

#[test]
fn the_script_is_polled_only_as_it_starts_and_ends() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    let script = rig.spawn(async move {
        wait(0.25).await;
        let (mut job, mut polls) = (pin!(advance(actor, 3.0)), 0);
        let counted = poll_fn(|cx| {
            polls += 1;
            job.as_mut().poll(cx)
        });
        (counted.await, polls, now().as_secs())
    });
    rig.ticks(9, 1.0);
    assert_eq!(script.take_result(), Some(Ok((Some(3.75), 2, 4))));
    assert_eq!(rig.pos(actor), (3.75, 4.0));
}

#[test]
fn one_that_starts_at_a_frame_end_waits_for_the_next() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    rig.spawn(async move {
        for _ in 0..3 {
            log(format!("{:?}", advance(actor, 0.0).await));
        }
    });
    rig.ticks(3, 1.0);
    assert_eq!(rig.log(), "Some(1.0)@1 Some(2.0)@2 Some(3.0)@3");
}

#[test]
fn it_follows_its_scripts_pauses_clocks_and_take_overs() {
    let mut rig = Rig::new();
    let (actor, clock) = (rig.actor(), rig.director.clock().child());
    let script = rig.director.attach(actor, advance(actor, 99.0)).on_clock(&clock);
    let tick = |rig: &mut Rig| {
        rig.tick(1.0);
        rig.pos(actor)
    };
    assert_eq!(tick(&mut rig), (1.0, 1.0));
    script.pause();
    assert_eq!(tick(&mut rig), (1.0, 1.0));
    script.resume();
    clock.set_scale(0.5);
    assert_eq!(tick(&mut rig), (1.5, 2.0));
    clock.pause();
    assert_eq!(tick(&mut rig), (1.5, 2.0));
    clock.resume();
    rig.spawn(async move {
        let _hold = actor.take_over();
        wait(1.5).await;
    });
    assert_eq!([tick(&mut rig), tick(&mut rig)], [(1.5, 2.0), (1.75, 3.0)]);
    script.cancel();
    assert_eq!(tick(&mut rig), (1.75, 3.0));
}

#[test]
fn it_is_gone_after_a_despawn_a_removal_or_a_change_of_world() {
    let mut rig = Rig::new();
    let actors = [(); 3].map(|()| rig.actor());
    for actor in actors {
        rig.spawn(async move { log(format!("{:?}", advance(actor, 99.0).await)) });
    }
    rig.spawn(async move {
        wait(0.5).await;
        actors[0].despawn();
        wait(1.0).await;
        actors[1].remove::<Pos>();
        wait(1.0).await;
        let fresh = |world: &mut World| {
            *world = World::new();
            [(); 3].map(|()| world.spawn((Pos::default(),)))
        };
        assert_eq!(leave_world(fresh).await, actors);
    });
    rig.ticks(4, 1.0);
    assert_eq!(rig.log(), "None@1 None@2 None@3");
    assert_eq!((rig.pos(actors[2]), rig.director.reports()), ((0.0, 0.0), vec![]));
}

#[test]
fn until_tests_at_once_sees_tweens_and_warns_once_of_a_missing_component() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    rig.spawn(actor.tween(x).to(10.0).over(10.0));
    rig.spawn(async move {
        wait(0.5).await;
        for least in [0.5, 2.0] {
            log(format!("{:?}", actor.until(move |at: &Pos| at.x >= least).await));
        }
        for _ in 0..2 {
            log(format!("{:?}", actor.until(|_: &u8| true).await));
        }
    });
    rig.ticks(5, 1.0);
    assert_eq!(rig.log(), "Done@0.5 Done@2 Gone@3 Gone@4");
    assert!(rig.only_report(ReportKind::Warning).contains("has no `u8`"));
}

#[test]
fn a_panic_ends_one_script_and_the_pass_goes_on() {
    let mut rig = Rig::new();
    let actors = [(); 3].map(|()| rig.actor());
    rig.place(actors[1], -1.0);
    for (actor, name) in actors.into_iter().zip(["a", "b", "c"]) {
        let step = |at: &mut Pos, _| {
            assert!(at.x >= 0.0, "out of bounds");
            at.y += 1.0;
        };
        rig.spawn(actor.each_frame(step).finally(move || log(name))).named(name);
    }
    rig.ticks(2, 1.0);
    assert_eq!(
        (rig.log().as_str(), actors.map(|actor| rig.pos(actor).1)),
        ("b@1", [2.0, 0.0, 2.0])
    );
    let reports = rig.director.reports();
    let reports: Vec<_> = reports.iter().map(|it| (it.kind, &*it.name, &*it.message)).collect();
    assert_eq!(reports, [(ReportKind::Panic, "b", "out of bounds")]);
}

#[test]
fn a_closure_runs_as_its_script_and_its_cancel_stops_a_later_one() {
    let mut rig = Rig::new();
    let (actor, victim) = (rig.actor(), Rc::new(Cell::new(None::<Script>)));
    let fast = rig.director.clock().child();
    fast.set_scale(3.0);
    let job = |name: &'static str| {
        let victim = Rc::clone(&victim);
        actor.each_frame(move |_: &mut Pos, _| {
            log(format!("{name} at {:?}", now()));
            if let Some(victim) = victim.take() {
                victim.cancel();
                spawn(log_after(0.0, "spawned"));
            }
        })
    };
    rig.spawn(job("first")).on_clock(&fast);
    victim.set(Some(rig.spawn(job("second")).handle()));
    rig.spawn(job("third"));
    rig.tick(1.0);
    assert_eq!(rig.log(), "first at 3s@1 third at 1s@1 spawned@1");
}

#[test]
fn it_wakes_a_foreign_waker_and_follows_its_future_to_another_script() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    rig.spawn(async move {
        let mut jobs = FuturesUnordered::from_iter([advance(actor, 2.0)]);
        jobs.next().timeout(1.5).await;
        spawn(async move { log(format!("{:?}", jobs.next().await)) });
    });
    rig.ticks(5, 1.0);
    assert_eq!((rig.log().as_str(), rig.pos(actor)), ("Some(Some(2.0))@3", (2.0, 2.0)));
}

#[test]
fn a_crowd_that_ends_in_one_frame_is_no_runaway() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    for _ in 0..110_000 {
        rig.spawn(advance(actor, 0.0));
    }
    rig.tick(1.0);
    assert_eq!((rig.director.len(), rig.director.reports()), (0, vec![]));
}

#[test]
fn a_skip_runs_it_at_the_skip_step() {
    let mut rig =
        Rig::with(Director::with_settings(downstage::Settings::default().skip_step(0.25)));
    let actor = rig.actor();
    let scene = rig.spawn(advance(actor, 2.0));
    assert_eq!(rig.director.skip(&mut rig.world, &scene, |_, _| ()), Skipped::Ended);
    assert_eq!(rig.pos(actor), (2.0, 8.0));
}

#[test]
fn a_condition_sees_this_frames_work_whichever_started_first() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    rig.spawn(actor.until(|at: &Pos| at.y >= 3.0).alongside(advance(actor, 99.0)));
    rig.ticks(9, 1.0);
    assert_eq!(rig.pos(actor), (3.0, 3.0));
}
