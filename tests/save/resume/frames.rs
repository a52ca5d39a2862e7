//! The actions that count frames.

use std::ops::ControlFlow;

use crate::rig::*;

#[test]
fn scripts_that_wait_for_one_frame_keep_their_order() {
    scene(async |_| {
        // They join the list of frame waiters in the opposite order to their spawns.
        for (name, delay) in [("a", 0.9), ("b", 0.6), ("c", 0.3)] {
            spawn(async move {
                wait(delay).await;
                until(|| now().as_secs() == 2).await;
                log(name);
            });
        }
    })
    .gives("c@2 b@2 a@2");
}

#[test]
fn each_frame_keeps_what_its_closure_has_counted() {
    scene(async |_| {
        let mut frames = 0;
        let count = |_| {
            frames += 1;
            if now().as_secs() == 2 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        each_frame(count).await;
        log(frames);
    })
    .gives_by_rate(["8@2", "40@2"]);
}

#[test]
fn wait_frames_keeps_its_count_and_its_time() {
    scene(async |_| log(wait_frames(7).await)).gives_by_rate(["2@2", "0.4@0.4"]);
}

#[test]
fn until_keeps_what_its_last_test_wrote_to_a_local() {
    scene(async |cast: Cast| {
        branch(cast.hero.tween(x).to(8.0).over(2.0));
        let mut seen = 0.0;
        until(|| {
            seen = x_of(cast.hero);
            seen >= 4.0
        })
        .await;
        log_after(1.0, seen).await;
    })
    .gives("4@2");
}

#[test]
fn unless_gives_up_in_the_same_frame() {
    scene(async |cast: Cast| log(forever().unless(|| !cast.troll.exists()).await.is_none()))
        .at(1000, |game| game.world.despawn(game.cast().troll).unwrap())
        .gives_by_rate(["true@1.25", "true@1.05"]);
}

#[test]
fn an_entitys_each_frame_and_until_go_on() {
    scene(async |Cast { hero, .. }| {
        let run = hero.each_frame(|pos: &mut Pos, dt| pos.x += (dt * 20.0).round());
        let watch = async {
            log(hero.until(|pos: &Pos| pos.x >= 30.0).await == Outcome::Done);
            wait(0.6).await;
            hero.despawn();
        };
        log(join((run, watch)).await.0.is_none());
    })
    .gives_by_rate(["true@1.5 true@2.25", "true@1.5 true@2.1"]);
}

#[test]
fn two_closures_of_one_function_keep_their_turns_in_the_frame() {
    scene(async |Cast { hero, .. }| {
        let double = || hero.each_frame(|pos: &mut Pos, _| pos.x *= 2.0);
        let add = || hero.each_frame(|pos: &mut Pos, _| pos.x += 1.0);
        // The closure that was used first runs first, though only an old iteration knows of that.
        saved_loop(true, async |is_first| {
            if std::mem::take(is_first) {
                double().timeout(0.4).await;
            } else {
                hero.set(Pos::default());
                select((add(), double(), wait_frames(2))).await;
                log(x_of(hero));
                forever().await;
            }
        })
        .await
    })
    .gives_by_rate(["7@1", "7@0.5"]);
}
