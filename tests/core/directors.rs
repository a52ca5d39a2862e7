//! Several directors, and the end of one.

use std::cell::Cell;
use std::rc::Rc;

use downstage::prelude::*;

use crate::rig::*;

#[test]
fn two_directors_share_a_thread_and_a_world() {
    let (mut a, mut b) = (Rig::new(), Rig::new());
    let actor = a.actor();
    a.director.attach(actor, log_after(1.0, "a"));
    let other = b.director.attach(actor, log_after(9.0, "b"));
    b.director.tick(&mut a.world, 5.0);
    a.tick(1.0);
    a.world.despawn(actor).unwrap();
    assert_eq!((a.log(), b.log(), other.is_running()), ("a@1".into(), String::new(), false));
}

#[test]
fn a_director_ticks_inside_anothers_script_and_reaches_its_handles() {
    assert_at_any_rate(3, "cancelled@1 inner@0.5@1 heard@1 outer@2", |rig| {
        let (actor, signal) = (rig.actor(), Signal::new());
        let victim = rig.spawn(forever().finally(|| log("cancelled")));
        rig.spawn(signal.next().finally(|| log("heard")));
        let host = async move {
            wait(1.0).await;
            let mut inner = Rig::new();
            inner.spawn(async move {
                actor.tween(x).to(3.0).over(0.5).or_fail().await;
                victim.cancel();
                signal.emit(());
                log("inner");
            });
            with_world(|world| inner.director.tick(world, 9.0));
            log(inner.log());
        };
        rig.spawn(join((log_after(2.0, "outer"), host)));
    });
}

#[test]
fn actions_dropped_while_another_director_ticks_leave_that_directors_alone() {
    // A leaf that did not know its director disarmed the other's timer.
    let (mut a, mut b) = (Rig::new(), Rig::new());
    let scene = |actor: Entity| Box::pin(join((wait(2.0), actor.tween(x).to(2.0).over(2.0))));
    let (in_a, in_b) = (a.actor(), b.actor());
    let started = a.run(async move {
        let mut started = scene(in_a);
        assert!(futures::poll!(&mut started).is_pending());
        Some(started)
    });
    b.spawn(scene(in_b).finally(|| log("end")));
    b.spawn(wait(1.0).finally(move || drop(started)));
    b.tick(3.0);
    a.tick(3.0);
    assert_eq!((b.log(), b.pos(in_b).0, a.pos(in_a).0), ("end@2".into(), 2.0, 0.0));
}

#[test]
fn dropping_a_director_never_panics_and_discards_guards_unrun() {
    struct UsesWorld(Rc<Cell<u32>>);
    impl Drop for UsesWorld {
        fn drop(&mut self) {
            with_world(|_| self.0.set(self.0.get() + 1));
            spawn(forever());
            panic!("and then this");
        }
    }
    let (mut rig, count) = (Rig::new(), Rc::new(Cell::new(0)));
    let (actor, user, ran) = (rig.actor(), UsesWorld(Rc::clone(&count)), Rc::clone(&count));
    let script = rig.director.attach(actor, async move {
        let _user = user;
        actor.tween(x).to(1.0).over(9.0).finally(move || ran.set(100)).await;
    });
    rig.tick(1.0);
    let clock = rig.director.clock();
    drop(rig.director);
    clock.child().pause();
    assert_eq!((count.get(), Rc::strong_count(&count)), (1, 1));
    assert_eq!(script.take_result(), Some(Err(Stopped::Cancelled)));
}

#[test]
fn shutdown_runs_guards_with_the_world_and_leaves_a_usable_director() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    rig.spawn(forever().finally(move || {
        actor.despawn();
        spawn(forever().finally(|| log("late")));
    }));
    rig.tick(1.0);
    rig.director.shutdown(&mut rig.world);
    assert_eq!((rig.world.len(), rig.director.len(), rig.log()), (0, 0, "late@1".into()));
    assert_eq!(rig.run(wait(1.0)), Ok(()));
}
