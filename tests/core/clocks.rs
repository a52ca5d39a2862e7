//! Clocks, and pausing scripts.

use std::time::Duration;

use downstage::ReportKind;
use downstage::prelude::*;

use crate::rig::*;

#[test]
fn scripts_run_on_their_spawners_clock() {
    assert_at_any_rate(1, "true@0.5", |rig| {
        let fast = rig.director.clock().child();
        fast.set_scale(2.0);
        let expected = fast.clone();
        let child = async move {
            wait(1.0).await;
            log(current_clock() == expected && now() == Duration::from_secs(1));
        };
        rig.spawn(async { drop(spawn(child)) }).on_clock(&fast);
    });
}

#[test]
fn pause_and_scale_pass_down_and_apply_at_the_instant_of_the_call() {
    assert_at_any_rate(4, "done@3.5", |rig| {
        let outer = rig.director.clock().child();
        let inner = outer.child();
        inner.set_scale(2.0);
        rig.spawn(log_after(5.0, "done")).on_clock(&inner);
        rig.spawn(async move {
            wait(0.5).await;
            outer.pause();
            wait(2.0).await;
            outer.set_scale(2.0);
            outer.resume();
        });
    });
}

#[test]
fn deadlines_of_all_clocks_fire_in_root_time_order() {
    assert_at_any_rate(2, "fast@0.5 slow@1 root@1 tenth@1 fast@1.5", |rig| {
        for (scale, secs, name) in [
            (4.0, 6.0, "fast"),
            (0.5, 0.5, "slow"),
            (1.0, 1.0, "root"),
            (0.1, 0.1, "tenth"),
            (4.0, 2.0, "fast"),
        ] {
            let clock = rig.director.clock().child();
            clock.set_scale(scale);
            rig.spawn(log_after(secs, name)).on_clock(&clock);
        }
    });
}

#[test]
fn a_scaled_clock_stands_at_each_deadline_and_does_not_drift() {
    let mut rig = Rig::new();
    rig.director.clock().set_scale(7.3);
    let script = rig.spawn(async {
        for step in 1..=5000 {
            wait(0.001).await;
            assert_eq!(now(), Duration::from_millis(step));
        }
    });
    rig.ticks(7, 1.0 / 7.0);
    assert_eq!(script.take_result(), Some(Ok(())));
}

#[test]
fn at_scale_fifteen_chained_tweens_end_in_script_order() {
    assert_at_any_rate(1, "1@0.013333333 2@0.02", |rig| {
        let (actor, clock) = (rig.actor(), rig.director.clock().child());
        clock.set_scale(15.0);
        let script = async move {
            for (target, secs) in [(1.0, 0.2), (2.0, 0.1)] {
                actor.tween(x).to(target).over(secs).await;
                log(actor.get::<Pos>().unwrap().x);
            }
        };
        rig.spawn(script).on_clock(&clock);
    });
}

#[test]
fn a_spawn_loop_on_a_paused_clock_keeps_its_wait_while_the_menu_runs_on() {
    let mut rig = Rig::new();
    let (game, menu) = (rig.director.clock().child(), rig.director.clock().child());
    let spawner = async {
        loop {
            wait(1.0).await;
            spawn(async { log("enemy") });
        }
    };
    rig.spawn(spawner).on_clock(&game);
    rig.spawn(log_after(5.0, "menu")).on_clock(&menu);
    rig.tick(1.25);
    game.pause();
    rig.tick(10.0);
    game.resume();
    rig.tick(1.0);
    assert_eq!(rig.log(), "enemy@1 menu@5 enemy@12");
    assert_eq!(
        (game.now(), menu.now()),
        (Duration::from_millis(2250), Duration::from_millis(12_250))
    );
}

#[test]
fn a_script_that_pauses_its_own_clock_neither_repeats_nor_loses_a_command() {
    let mut rig = Rig::new();
    let clock = rig.director.clock().child();
    let script = async {
        log("a");
        current_clock().pause();
        log("b");
        log_after(0.0, "c").await;
        log_after(1.0, "d").await;
    };
    rig.spawn(script).on_clock(&clock);
    rig.ticks(3, 1.0);
    clock.resume();
    rig.ticks(3, 1.0);
    assert_eq!(rig.log(), "a@0 b@0 c@3 d@4");
}

#[test]
fn pausing_a_script_covers_its_branches_but_not_what_it_spawned() {
    assert_at_any_rate(5, "spawned@2 self@4 branch@4 twig@4", |rig| {
        let script = rig.spawn(async {
            spawn(log_after(2.0, "spawned"));
            branch(async {
                branch(log_after(2.0, "twig"));
                log_after(2.0, "branch").await;
                forever().await;
            });
            log_after(2.0, "self").await;
            forever().await;
        });
        rig.spawn(async move {
            wait(1.0).await;
            script.pause();
            script.pause();
            wait(2.0).await;
            script.resume();
        });
    });
}

#[test]
fn a_branch_paused_by_itself_stays_paused_when_its_parent_resumes() {
    let mut rig = Rig::new();
    let parent = rig.spawn(async {
        branch(log_after(1.0, "branch")).pause();
        log_after(1.0, "parent").await;
        forever().await;
    });
    rig.tick(0.0);
    parent.pause();
    parent.resume();
    rig.tick(5.0);
    assert_eq!(rig.log(), "parent@1");
}

#[test]
fn a_paused_script_is_not_polled_and_keeps_its_wakes() {
    for by_clock in [false, true] {
        let mut rig = Rig::new();
        let (signal, clock) = (Signal::new(), rig.director.clock().child());
        let next = signal.next();
        let script = rig.spawn(async { log(next.await) }).on_clock(&clock);
        rig.tick(1.0);
        if by_clock {
            clock.pause()
        } else {
            script.pause()
        }
        signal.emit(7);
        rig.tick(1.0);
        if by_clock {
            clock.resume()
        } else {
            script.resume()
        }
        rig.tick(1.0);
        assert_eq!(rig.log(), "7@2");
    }
}

#[test]
fn moving_to_another_clock_keeps_the_remaining_time_and_the_tween() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    let script = rig.spawn(async move {
        actor.tween(x).to(40.0).over(4.0).await;
        log("done");
    });
    rig.tick(2.0);
    let clock = rig.director.clock().child();
    clock.set_scale(2.0);
    script.on_clock(&clock);
    rig.tick(0.5);
    assert_eq!(rig.pos(actor).0, 30.0);
    rig.tick(5.0);
    assert_eq!(rig.log(), "done@3");
}

#[test]
fn at_scale_zero_time_stands_but_frames_still_come() {
    let mut rig = Rig::new();
    let clock = rig.director.clock().child();
    clock.set_scale(0.0);
    rig.spawn(join((each_frame(log), log_after(0.001, "never")))).on_clock(&clock);
    rig.ticks(2, 1.0);
    assert_eq!(rig.log(), "0@1 0@2");
}

#[test]
fn a_bad_scale_or_a_foreign_clock_is_reported_and_ignored() {
    let mut rig = Rig::new();
    rig.director.clock().set_scale(f32::NAN);
    rig.tick(0.0);
    assert!(rig.only_report(ReportKind::Warning).contains("scale of NaN"));
    rig.spawn(log_after(1.0, "on-time")).on_clock(&Director::new().clock());
    rig.tick(1.0);
    assert!(rig.only_report(ReportKind::Warning).contains("another director's clock"));
    assert_eq!(rig.log(), "on-time@1");
}

#[test]
fn cancel_all_covers_the_clock_and_those_beneath_it() {
    let mut rig = Rig::new();
    let level = rig.director.clock().child();
    let scripts = [
        rig.spawn(forever()),
        rig.spawn(forever()).on_clock(&level),
        rig.spawn(forever()).on_clock(&level.child()),
    ];
    rig.tick(1.0);
    level.cancel_all();
    rig.tick(0.0);
    assert_eq!(scripts.each_ref().map(Script::is_running), [true, false, false]);
}

#[test]
fn a_clock_outlives_its_handles_while_a_script_needs_it() {
    let mut rig = Rig::new();
    let slow = rig.director.clock().child();
    slow.set_scale(0.5);
    rig.spawn(log_after(1.0, "done")).on_clock(&slow.child());
    drop(slow);
    for _ in 0..100 {
        rig.director.clock().child().set_scale(9.0);
        rig.tick(0.1);
    }
    assert_eq!(rig.log(), "done@2");
}

#[test]
fn a_stopwatch_follows_its_scripts_pause_and_clock_and_outlives_it() {
    let mut rig = Rig::new();
    let script = rig.spawn(async {
        init_resource(downstage::Stopwatch::start);
        forever().await;
    });
    let fast = rig.director.clock().child();
    fast.set_scale(10.0);
    let mut after_a_second = || {
        rig.tick(1.0);
        rig.director.resource::<downstage::Stopwatch>().unwrap().elapsed().as_secs()
    };
    assert_eq!(after_a_second(), 1);
    let script = script.on_clock(&fast);
    assert_eq!(after_a_second(), 11);
    script.pause();
    assert_eq!(after_a_second(), 11);
    script.cancel();
    assert_eq!(after_a_second(), 21);
}
