//! Clocks and stopwatches.

use downstage::{Stopwatch, current_clock};

use crate::rig::*;

#[test]
fn a_tree_of_clocks_keeps_its_scales_and_pauses() {
    scene(async |Cast { clock, .. }| {
        let inner = clock.child();
        clock.set_scale(0.5);
        inner.set_scale(4.0);
        spawn(log_after(2.0, "inner")).on_clock(&inner);
        spawn(log_after(0.75, "outer")).on_clock(&clock);
        wait(0.5).await;
        clock.pause();
        wait(1.0).await;
        log(inner.now().as_secs_f32());
        clock.resume();
    })
    .gives("1@1.5 inner@2 outer@2.5");
}

#[test]
fn a_clock_is_still_equal_to_its_other_handles() {
    scene(async |Cast { clock, .. }| {
        let own = clock.clone();
        let child = async move {
            wait(1.0).await;
            log(current_clock() == own
                && own == with_resource(|cast: &mut Cast| cast.clock.clone()));
        };
        spawn(child).on_clock(&clock);
    })
    .gives("true@1");
}

#[test]
fn a_stopwatch_leaves_out_its_scripts_pauses_and_outlives_it() {
    scene(async |_| {
        let timer = spawn(async {
            let stopwatch = Stopwatch::start();
            wait(1.0).await;
            stopwatch
        });
        wait(0.5).await;
        timer.pause();
        wait(0.75).await;
        timer.resume();
        let stopwatch = timer.await.unwrap();
        log(stopwatch.elapsed().as_secs_f32());
        wait(1.0).await;
        log(stopwatch.elapsed().as_secs_f32());
    })
    .gives("1@1.75 2@2.75");
}

#[test]
fn wait_until_time_keeps_its_moment_through_a_pause() {
    scene(async |_| {
        wait_until_time(2.0).await;
        log("noon");
    })
    .at(500, |game| game.main().pause())
    .at(1500, |game| game.main().resume())
    .gives("noon@2");
}
