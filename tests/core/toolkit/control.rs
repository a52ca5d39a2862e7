//! Guards, and waits for a condition, a value, a despawn or a moment.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use downstage::toolkit::*;
use downstage::{ReportKind, Skipped, WaitKind, leave_world};
use futures::StreamExt;
use futures::stream::FuturesUnordered;

use crate::rig::*;

#[test]
fn unless_does_not_start_an_action_whose_condition_holds() {
    assert_at_any_rate(1, "None@0", |rig| {
        rig.spawn(async { log(format!("{:?}", log_after(0.0, "started").unless(|| true).await)) });
    });
}

#[test]
fn unless_drops_its_action_at_the_frame_end_and_an_earlier_end_is_in_time() {
    let mut rig = Rig::new();
    let alarm = Rc::new(Cell::new(false));
    for secs in [1.5, 2.0, 2.5] {
        let alarm = Rc::clone(&alarm);
        rig.spawn(async move {
            let work = async {
                let _guard = guard("dropped");
                wait(secs).await;
            };
            log(format!("{:?}", work.unless(|| alarm.get()).await));
        });
    }
    rig.tick(1.0);
    alarm.set(true);
    rig.tick(1.0);
    assert_eq!(rig.log(), "dropped@1.5 Some(())@1.5 dropped@2 Some(())@2 dropped@2 None@2");
}

#[test]
fn a_helper_ends_with_its_guard_however_the_state_ends() {
    assert_at_any_rate(3, "helper@1 next@1 helper@2", |rig| {
        let state = async || {
            let helper = async {
                let _guard = guard("helper");
                forever().await;
            };
            let _helper = spawn(helper).cancel_on_drop();
            forever().await;
        };
        let script = rig.spawn(async move {
            state().timeout(1.0).await;
            log("next");
            state().await;
        });
        rig.spawn(async move {
            wait(2.0).await;
            script.cancel();
        });
    });
}

#[test]
fn pause_guards_count_and_resume_does_not_undo_them() {
    assert_at_any_rate(9, "branch@3.5 done@4", |rig| {
        let victim = rig.spawn(async {
            branch(log_after(1.5, "branch"));
            log_after(2.0, "done").await;
        });
        for (from, secs) in [(1.0, 1.5), (2.0, 1.0)] {
            let victim = victim.handle();
            rig.spawn(async move {
                wait(from).await;
                let _stunned = victim.pause_guard();
                victim.resume();
                wait(secs).await;
            });
        }
    });
}

#[test]
fn the_hosts_pause_guard_leaves_a_pause_by_handle_in_place() {
    let mut rig = Rig::new();
    let script = rig.spawn(log_after(1.0, "done"));
    let stun = script.pause_guard();
    rig.tick(2.0);
    script.pause();
    drop(stun);
    rig.tick(2.0);
    script.resume();
    rig.tick(2.0);
    assert_eq!(rig.log(), "done@5");
}

#[test]
fn next_where_misses_nothing_in_one_instant_or_while_paused() {
    assert_at_any_rate(4, "12@1 30@3", |rig| {
        let hits = Signal::new();
        let [_, second] = [10, 20].map(|least| {
            let hit = hits.next_where(move |damage| *damage >= least);
            rig.spawn(async { log(hit.await) })
        });
        rig.spawn(async move {
            let _stunned = second.pause_guard();
            wait(1.0).await;
            for damage in [1, 12, 2, 30, 40] {
                hits.emit(damage);
            }
            wait(2.0).await;
        });
    });
}

#[test]
fn despawned_resumes_at_the_instant_of_a_scripts_despawn_or_change_of_world() {
    assert_at_any_rate(2, "0@0.3 again@0.3 1@0.6 2@0.9", |rig| {
        let actors = [(); 3].map(|()| rig.actor());
        for (number, actor) in actors.into_iter().enumerate() {
            rig.spawn(async move {
                actor.despawned().await;
                log(number);
                if number == 0 {
                    actor.despawned().await;
                    log("again");
                }
            });
        }
        rig.spawn(async move {
            wait(0.3).await;
            actors[0].despawn();
            wait(0.3).await;
            with_world(|world| world.despawn(actors[1])).unwrap();
            wait(0.3).await;
            // The old world lives on elsewhere, with its entities.
            let _old_world = leave_world(std::mem::take).await;
            forever().await;
        });
    });
}

#[test]
fn despawned_resumes_at_the_next_start_after_the_hosts_despawn() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    rig.spawn(async move {
        actor.despawned().await;
        log("gone");
    });
    rig.tick(1.0);
    assert_eq!(rig.director.inspect()[0].waits[0].kind, WaitKind::Despawn);
    rig.world.despawn(actor).unwrap();
    rig.tick(1.0);
    assert_eq!(rig.log(), "gone@1");
}

#[test]
fn a_moment_does_not_move_with_the_scripts_pause() {
    assert_at_any_rate(9, "cue 2@3 cue 5@5 foreign@5", |rig| {
        let cue = async |secs: f64| {
            wait_until_time(secs).await;
            log(format!("cue {secs}"));
        };
        let foreign = async {
            FuturesUnordered::from_iter([wait_until_time(5.0)]).next().await;
            log("foreign");
        };
        let scripts = [rig.spawn(cue(2.0)), rig.spawn(cue(5.0)), rig.spawn(foreign)];
        rig.spawn(async move {
            wait(1.0).await;
            let _stunned = scripts.each_ref().map(|script| script.pause_guard());
            wait(2.0).await;
        });
    });
}

#[test]
fn a_moment_is_on_the_scripts_present_clock() {
    assert_at_any_rate(9, "2s@4 2s@4", |rig| {
        let slow = rig.director.clock().child();
        slow.set_scale(0.5);
        let cue = async || {
            wait_until_time(2.0).await;
            log(format!("{:?}", now()));
        };
        rig.spawn(cue()).on_clock(&slow);
        let moved = rig.spawn(cue());
        rig.spawn(async move {
            wait(1.0).await;
            moved.on_clock(&slow);
        });
    });
}

#[test]
fn a_duration_is_waited_for_to_the_nanosecond_and_the_past_takes_no_time() {
    let moment = Duration::new(1, 234_567_123);
    let script = async move {
        wait_until_time(moment).await;
        wait_until_time(0.5).await;
        now()
    };
    assert_eq!(Rig::new().run(script), Ok(moment));
}

#[test]
fn loops_of_waits_that_take_no_time_are_runaways_and_nan_is_a_fault() {
    let mut rig = Rig::new();
    let tokens = Semaphore::new(1);
    rig.spawn(async {
        loop {
            wait_until_time(0.0).await
        }
    });
    rig.spawn(async {
        loop {
            Entity::DANGLING.despawned().await
        }
    });
    rig.spawn(async move {
        loop {
            drop(tokens.acquire().await)
        }
    });
    rig.spawn(async {
        loop {
            forever().unless(|| true).await;
        }
    });
    rig.spawn(wait_until_time(f32::NAN));
    rig.tick(1.0);
    let kinds: Vec<_> = rig.director.reports().iter().map(|report| report.kind).collect();
    assert_eq!(kinds, [[ReportKind::Runaway; 4].as_slice(), &[ReportKind::Failed]].concat());
}

#[test]
fn a_skip_goes_through_them() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    let scene = rig.spawn(async move {
        let _fuse = spawn(wait_until_time(3.0).finally(move || actor.despawn())).cancel_on_drop();
        actor.despawned().await;
        log("gone");
    });
    assert_eq!(rig.director.skip(&mut rig.world, &scene, |_, _| ()), Skipped::Ended);
    assert_eq!(rig.log(), "gone@3");
}
