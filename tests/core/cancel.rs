//! Cancelling, branches and handles.

use downstage::prelude::*;

use crate::rig::*;

async fn family() {
    let _guard = guard("parent");
    branch(async {
        let _guard = guard("elder");
        branch(forever().finally(|| log("grandchild")));
        forever().await;
    });
    branch(forever().finally(|| log("younger")));
    log_after(2.0, "resumed").await;
}

#[test]
fn cancelling_drops_branches_then_own_guards_before_any_other_script_runs() {
    assert_at_any_rate(3, "younger@1 grandchild@1 elder@1 parent@1 false@1 other@1", |rig| {
        let parent = rig.spawn(family());
        rig.spawn(async move {
            wait(1.0).await;
            parent.cancel();
            parent.cancel();
            log(parent.is_running());
        });
        rig.spawn(log_after(1.0, "other"));
    });
}

#[test]
fn the_hosts_cancel_cleans_up_at_the_next_ticks_start_and_the_count_returns() {
    let mut rig = Rig::new();
    rig.spawn(forever());
    let parent = rig.spawn(family());
    rig.tick(1.0);
    assert_eq!(rig.director.len(), 5);
    rig.spawn(async { log("spawned") });
    parent.cancel();
    assert_eq!((parent.take_result(), rig.log()), (Some(Err(Stopped::Cancelled)), String::new()));
    rig.tick(5.0);
    assert_eq!(rig.log(), "younger@1 grandchild@1 elder@1 parent@1 spawned@1");
    assert_eq!(rig.director.len(), 1);
}

#[test]
fn branches_end_with_their_parent_and_spawned_scripts_do_not() {
    assert_at_any_rate(3, "branch@1 spawned@2", |rig| {
        rig.spawn(async {
            branch(forever().finally(|| log("branch")));
            spawn(log_after(2.0, "spawned"));
            wait(1.0).await;
        });
    });
}

#[test]
fn a_script_that_cancels_itself_stops_at_its_next_await() {
    let mut rig = Rig::new();
    spawn_with_handle(&mut rig, async |me| {
        let _guard = guard("guard");
        join((async { me.cancel() }, async { log("sibling") })).await;
        log("after");
    });
    spawn_with_handle(&mut rig, async |me| {
        me.cancel();
        log("still-here");
        log_after(0.0, "after").await;
    });
    rig.tick(1.0);
    assert_eq!(rig.log(), "guard@0 still-here@0");
}

#[test]
fn a_branch_that_cancels_its_parent_is_dropped_first() {
    let mut rig = Rig::new();
    spawn_with_handle(&mut rig, async |parent| {
        let _guard = guard("parent");
        branch(async move {
            let _guard = guard("branch");
            parent.cancel();
            log_after(0.0, "after").await;
        });
        forever().await;
    });
    rig.tick(1.0);
    assert_eq!(rig.log(), "branch@0 parent@0");
}

#[test]
fn a_branch_that_pauses_its_parent_stops_at_its_next_await() {
    let mut rig = Rig::new();
    let parent = spawn_with_handle(&mut rig, async |parent| {
        let pauser = async move {
            parent.pause();
            log_after(0.0, "after").await;
        };
        branch(pauser).await.unwrap();
    });
    rig.tick(1.0);
    parent.resume();
    rig.tick(1.0);
    assert_eq!(rig.log(), "after@1");
}

#[test]
fn a_script_that_cancels_itself_as_it_ends_does_not_make_its_neighbour_miss_a_tick() {
    let mut rig = Rig::new();
    let script = spawn_with_handle(&mut rig, async |me| {
        wait_frame().await;
        me.cancel();
    });
    rig.spawn(each_frame(|_| log("neighbour")));
    rig.ticks(3, 1.0);
    assert_eq!(rig.log(), "neighbour@1 neighbour@2 neighbour@3");
    assert_eq!(script.take_result(), Some(Err(Stopped::Cancelled)));
}

#[test]
fn cancelling_a_deep_chain_of_branches_does_not_recurse() {
    fn chain(depth: u32) {
        branch(async move {
            if depth > 0 {
                chain(depth - 1);
            }
            forever().await;
        });
    }
    let mut rig = Rig::new();
    let root = rig.spawn(async {
        chain(50_000);
        forever().await;
    });
    rig.tick(0.0);
    assert_eq!(rig.director.len(), 50_002);
    root.pause();
    root.cancel();
    rig.tick(0.0);
    assert!(rig.director.is_empty());
}

#[test]
fn a_long_chain_of_guards_that_cancel_each_other_does_not_recurse() {
    let mut rig = Rig::new();
    let mut last = rig.spawn(forever());
    for _ in 0..50_000 {
        last = rig.spawn(forever().finally(move || last.cancel()));
    }
    rig.tick(0.0);
    last.cancel();
    rig.tick(0.0);
    assert!(rig.director.is_empty());
}

#[test]
fn a_guard_may_spawn_but_its_branches_end_at_once() {
    let mut rig = Rig::new();
    let script = rig.spawn(forever().finally(|| {
        spawn(async { log("spawned") });
        branch(async { log("branch") });
    }));
    script.cancel();
    rig.tick(1.0);
    assert_eq!((rig.log(), rig.director.len()), ("spawned@0".into(), 0));
}

#[test]
fn waiters_learn_how_a_script_ended_and_a_finished_one_returns_at_once() {
    assert_at_any_rate(2, "Ok(3)@1 Ok(())@1 Err(Cancelled)@2", |rig| {
        rig.spawn(async {
            let (early, doomed) = (spawn(async { 3 }), spawn(forever()));
            let (again, canceller) = (early.handle(), doomed.clone());
            spawn(wait(2.0).finally(move || canceller.cancel()));
            wait(1.0).await;
            log(format!("{:?}", early.await));
            log(format!("{:?}", again.await));
            log(format!("{:?}", doomed.await));
        });
    });
}

#[test]
fn a_result_is_taken_once() {
    let mut rig = Rig::new();
    let script = rig.spawn(async { String::from("gold") });
    assert_eq!(script.take_result(), None);
    rig.tick(0.0);
    assert_eq!([script.take_result(), script.take_result()], [Some(Ok("gold".into())), None]);
    assert_eq!(rig.run(script), Err(Stopped::Faulted));
    assert!(rig.only_report(downstage::ReportKind::Failed).contains("already taken"));
}

#[test]
fn a_stale_handle_or_waker_never_touches_a_newer_script() {
    let mut rig = Rig::new();
    let old = rig.spawn(wait(0.0));
    let waker =
        rig.run(std::future::poll_fn(|cx| std::task::Poll::Ready(cx.waker().clone()))).unwrap();
    let polled = || {
        std::future::poll_fn(|_| {
            log("poll");
            std::task::Poll::<()>::Pending
        })
    };
    let new = [rig.spawn(polled()), rig.spawn(polled())];
    rig.tick(1.0);
    old.pause();
    old.cancel();
    rig.run(async { waker.wake() }).unwrap();
    assert!(new.iter().all(Script::is_running) && !old.is_running());
    assert_eq!(rig.log(), "poll@0 poll@0");
}

#[test]
fn handles_are_components_and_work_from_other_threads() {
    let mut rig = Rig::new();
    let (script, signal) = (rig.spawn(family()), Signal::<u8>::new());
    rig.world.spawn((script.handle(), rig.director.clock(), signal.listen(), signal));
    rig.tick(1.0);
    std::thread::spawn(move || script.cancel()).join().unwrap();
    rig.tick(5.0);
    assert!(rig.log().ends_with("parent@1"));
}

#[test]
fn a_script_that_another_thread_cancels_in_mid_tick_is_not_resumed() {
    let mut rig = Rig::new();
    let victim = rig.spawn(log_after(0.5, "resumed"));
    rig.spawn(async move {
        wait(0.1).await;
        std::thread::spawn(move || victim.cancel()).join().unwrap();
        log("cancelled");
    });
    rig.tick(1.0);
    assert_eq!(rig.log(), "cancelled@0.1");
}
