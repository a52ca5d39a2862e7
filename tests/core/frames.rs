//! The actions that count frames.

use std::ops::ControlFlow;

use downstage::prelude::*;

use crate::rig::*;

#[test]
fn wait_frame_resumes_at_the_end_of_a_later_tick_with_the_time_since_it_began() {
    let mut rig = Rig::new();
    rig.spawn(async {
        wait(0.25).await;
        log(wait_frame().await);
        log(wait_frame().await);
        log(wait_frames(2).await);
    });
    for dt in [1.0, 2.0, 0.0, 1.0, 0.5] {
        rig.tick(dt);
    }
    assert_eq!(rig.log(), "2.75@3 0@3 1.5@4.5");
}

#[test]
fn extra_polls_do_not_end_a_frame_wait_early() {
    let mut rig = Rig::new();
    let busy = async {
        loop {
            wait(0.01).await;
        }
    };
    rig.spawn(async { log(wait_frames(2).alongside((busy, each_frame(|_| ()))).await) });
    rig.ticks(4, 1.0);
    assert_eq!(rig.log(), "3@3");
}

#[test]
fn each_frame_starts_at_the_first_frame_end_after_it_began() {
    let mut rig = Rig::new();
    rig.spawn(async {
        wait(0.75).await;
        each_frame(|dt| {
            log(dt);
            if dt == 1.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
        .await;
        each_frame(|dt| log(format!("again-{dt}"))).await;
    });
    rig.ticks(3, 1.0);
    assert_eq!(rig.log(), "0.25@1 1@2 again-1@3");
}

#[test]
fn until_tests_at_once_and_then_only_at_frame_ends() {
    let mut rig = Rig::new();
    let condition = || {
        log("test");
        now().as_secs_f32() > 1.2
    };
    rig.spawn(until(condition).alongside((wait(0.5), wait(1.5))));
    rig.ticks(3, 1.0);
    assert_eq!(rig.log(), "test@0 test@1 test@2");
}

#[test]
fn frame_waiters_see_tweens_as_of_the_frame_end() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    rig.spawn(each_frame(move |_| {
        log(with_world_stale(|world| world.get::<&Pos>(actor).unwrap().x))
    }));
    rig.spawn(actor.tween(x).to(40.0).over(4.0));
    rig.ticks(2, 1.0);
    assert_eq!(rig.log(), "10@1 20@2");
}

#[test]
fn paused_frames_count_neither_as_frames_nor_as_time() {
    let mut rig = Rig::new();
    let script = rig.spawn(async { log(wait_frames(2).await) });
    rig.ticks(2, 1.0);
    script.pause();
    rig.ticks(5, 1.0);
    script.resume();
    rig.tick(1.0);
    assert_eq!(rig.log(), "3@8");
}

#[test]
fn an_idle_script_is_not_polled() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    let mut work = Box::pin(async move {
        select((wait_frame(), wait(1.0))).await;
        wait(2.0).await;
        actor.tween(x).to(1.0).over(2.0).await;
    });
    rig.spawn(std::future::poll_fn(move |cx| {
        log("poll");
        work.as_mut().poll(cx)
    }));
    rig.ticks(100, 0.1);
    assert_eq!(rig.log(), "poll@0 poll@0.2 poll@2.2 poll@4.2");
}
