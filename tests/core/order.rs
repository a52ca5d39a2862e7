//! Who goes first within an instant.

use downstage::prelude::*;

use crate::rig::*;

#[test]
fn equal_deadlines_wake_scripts_in_the_order_they_were_set() {
    assert_at_any_rate(2, "b@2 c@2 a@2", |rig| {
        for (first, name) in [(1.5, "a"), (0.0, "b"), (1.0, "c")] {
            rig.spawn(async move {
                wait(first).await;
                log_after(2.0 - first, name).await;
            });
        }
    });
}

#[test]
fn a_woken_script_sees_all_its_due_waits_in_written_order() {
    assert_at_any_rate(2, "written-first@2 set-first@2 other@2", |rig| {
        let late = async {
            wait(1.0).await;
            log_after(1.0, "written-first").await;
        };
        rig.spawn(join((late, log_after(2.0, "set-first"))));
        rig.spawn(log_after(2.0, "other"));
    });
}

#[test]
fn a_timeout_fires_last_in_its_instant() {
    assert_at_any_rate(1, "sibling@1 Some(())@1 bystander@1 None@1", |rig| {
        let signal = Signal::new();
        rig.spawn(async { log(format!("{:?}", forever().timeout(1.0).await)) });
        let next = signal.next();
        let answered = async { log(format!("{:?}", next.timeout(1.0).await)) };
        rig.spawn(join((answered, log_after(1.0, "sibling"))));
        rig.spawn(async move {
            wait(1.0).await;
            spawn(async move { signal.emit(()) });
        });
        rig.spawn(log_after(1.0, "bystander"));
    });
}

#[test]
fn a_zero_timeout_lets_the_instant_finish_and_takes_no_frame() {
    let mut rig = Rig::new();
    rig.spawn(async {
        wait_frame().await;
        forever().timeout(0.0).await;
        log(format!("{:?}", spawn(async { 1 }).timeout(0.0).await));
    });
    rig.ticks(2, 1.0);
    assert_eq!(rig.log(), "Some(Ok(1))@2");
}

#[test]
fn a_spawned_script_first_runs_in_that_instant_after_its_spawner_suspends() {
    assert_at_any_rate(2, "spawner@0.5 first@0.5 second@0.5 back@1.5", |rig| {
        rig.spawn(async {
            wait(0.5).await;
            spawn(async { log("first") });
            branch(async { log("second") });
            log("spawner");
            log_after(1.0, "back").await;
        });
    });
}

#[test]
fn the_hosts_calls_take_effect_in_the_order_made() {
    let mut rig = Rig::new();
    rig.spawn(async { log("cancelled") });
    rig.director.clock().cancel_all();
    rig.spawn(async { log("kept") });
    rig.tick(0.0);
    assert_eq!(rig.log(), "kept@0");
}

#[test]
fn a_wait_that_lost_a_select_passes_its_place_to_nobody() {
    assert_at_any_rate(2, "second@1 third@1", |rig| {
        let go = Signal::new();
        let heard = go.next();
        rig.spawn(async move {
            select((wait(1.0), heard)).await;
            log_after(0.5, "third").await;
        });
        rig.spawn(log_after(1.0, "second"));
        rig.spawn(wait(0.5).finally(move || go.emit(())));
    });
}

#[test]
fn a_long_group_that_pauses_itself_resumes_in_written_order() {
    let mut rig = Rig::new();
    let script = spawn_with_handle(&mut rig, |me| async move {
        let go = Signal::new();
        let member = |index| {
            let (me, go, heard) = (me.clone(), go.clone(), go.next());
            async move {
                match index {
                    0 | 5 => heard.await,
                    3 => {
                        wait(1.0).await;
                        go.emit(());
                        return me.pause();
                    }
                    _ => return,
                }
                log(index);
            }
        };
        join((0..10).map(member).collect::<Vec<_>>()).await;
    });
    rig.tick(2.0);
    script.resume();
    rig.tick(0.0);
    assert_eq!(rig.log(), "0@2 5@2");
}

#[test]
fn a_script_that_is_woken_while_it_runs_goes_after_those_that_it_spawns() {
    let mut rig = Rig::new();
    let gone = Signal::new();
    let heard = gone.next();
    let victim = rig.spawn(forever().finally(move || gone.emit(())));
    rig.spawn(async move {
        let listen = async {
            heard.await;
            log("woken");
        };
        let act = async {
            victim.cancel();
            spawn(async { log("spawned") });
        };
        join((listen, act)).await;
    });
    rig.tick(0.0);
    assert_eq!(rig.log(), "spawned@0 woken@0");
}
