//! Reaching the world and the resources.

use std::panic::{AssertUnwindSafe, catch_unwind};

use downstage::ReportKind;
use downstage::prelude::*;

use crate::rig::*;

#[test]
fn the_world_and_distinct_resources_nest() {
    let mut rig = Rig::new();
    rig.actor();
    let script = async {
        init_resource(|| 1_u32);
        init_resource(|| 5_u32);
        init_resource(|| 10_u8);
        with_resource(|a: &mut u32| {
            with_world(|world| with_resource(|b: &mut u8| *a + world.len() + u32::from(*b)))
        })
    };
    assert_eq!(rig.run(script), Ok(12));
}

#[test]
fn the_same_one_twice_panics_naming_the_fix_and_nothing_is_lost() {
    async fn greedy(actor: Entity) {
        with_world(|_| actor.get::<Pos>());
    }
    let mut rig = Rig::new();
    let actor = rig.actor();
    rig.director.insert_resource(3_u8);
    rig.run(greedy(actor)).unwrap_err();
    let expected =
        "script `greedy` nested two world accesses; end the first closure before the second";
    assert_eq!(rig.only_report(ReportKind::Panic), expected);
    rig.run(async { with_resource(|_: &mut u8| with_resource(|_: &mut u8| ())) }).unwrap_err();
    assert!(
        rig.only_report(ReportKind::Panic)
            .contains("two accesses to the resource `u8`; end the first")
    );
    assert_eq!((rig.director.remove_resource(), rig.world.len()), (Some(3_u8), 1));
}

#[test]
fn a_missing_resource_names_the_fix() {
    let mut rig = Rig::new();
    rig.run(async { with_resource(|_: &mut u8| ()) }).unwrap_err();
    assert!(
        rig.only_report(ReportKind::Panic)
            .contains("no resource `u8`; add it with `Director::insert_resource`")
    );
}

#[test]
fn clean_up_caused_inside_a_closure_runs_when_it_returns() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    let victim = rig.spawn(forever().finally(move || log(actor.exists())));
    let script = async move {
        let own = defer(move || log(actor.get::<Pos>().is_some()));
        with_world(|_| {
            victim.cancel();
            drop(own);
            log("inside");
        });
        log("after");
    };
    rig.run(script).unwrap();
    assert_eq!(rig.log(), "inside@0 true@0 true@0 after@0");
}

#[test]
fn a_guard_dropped_by_the_host_runs_at_the_next_ticks_start() {
    let mut rig = Rig::new();
    let escaped = rig.run(async { guard("guard") }).unwrap();
    rig.tick(1.0);
    drop(escaped);
    rig.tick(1.0);
    assert_eq!(rig.log(), "guard@1");
}

#[test]
fn a_script_function_outside_a_script_points_to_run() {
    let calls: [fn(); 5] = [
        || with_world(|_| ()),
        || drop(spawn(wait(1.0))),
        || Entity::DANGLING.despawn(),
        || futures::executor::block_on(wait(0.0)),
        || _ = futures::executor::block_on(wait_frame()),
    ];
    for call in calls {
        let message = catch_unwind(call).unwrap_err();
        assert!(message.downcast_ref::<&str>().unwrap().contains("`Director::run`"));
    }
}

#[test]
fn with_and_get_give_none_for_what_is_missing() {
    let mut rig = Rig::new();
    let bare = rig.world.spawn(());
    let script = async move {
        Entity::DANGLING.set(1_u8);
        (
            bare.get::<Pos>(),
            bare.get::<&str>(),
            Entity::DANGLING.with(|_: &mut Pos| ()),
            bare.remove::<u8>(),
        )
    };
    assert_eq!(rig.run(script), Ok((None, None, None, None)));
    assert_eq!(rig.director.reports(), []);
}

#[test]
fn getting_a_missing_reference_warns_once_with_the_fix() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    let holder = rig.world.spawn((&Pos { x: 1.0, y: 2.0 },));
    let script = async move { [actor, actor, holder].map(|who| who.get::<&Pos>().is_some()) };
    assert_eq!(rig.run(script), Ok([false, false, true]));
    assert!(rig.only_report(ReportKind::Warning).ends_with("write `get::<core::rig::pos::Pos>()`"));
}

#[test]
fn lent_state_comes_back_even_after_a_panic_and_so_does_the_displaced_resource() {
    let mut rig = Rig::new();
    rig.director.insert_resource(1_u8);
    let mut state = 10_u8;
    let lend = || {
        rig.director.lend(&mut state, |director| {
            director
                .run(&mut rig.world, async { with_resource(|state: &mut u8| *state += 1) })
                .unwrap();
            panic!("the host's own fault");
        })
    };
    catch_unwind(AssertUnwindSafe(lend)).unwrap_err();
    assert_eq!((state, rig.director.resource()), (11, Some(&1_u8)));
}

#[test]
fn a_cancel_or_pause_inside_a_resource_closure_holds_at_that_instant() {
    // These waited for the closure's end, and `exists` then marked them as stale.
    assert_at_any_rate(2, "51@0.51 arrived@1", |rig| {
        let (a, b) = (rig.actor(), rig.actor());
        let walk = |walker: Entity| async move {
            walker.tween(x).to(100.0).over(1.0).await;
            log("arrived");
        };
        let walks = [rig.spawn(walk(a)), rig.spawn(walk(b))];
        rig.director.insert_resource(walks);
        rig.spawn(async move {
            wait(0.51).await;
            with_resource(|walks: &mut [Script; 2]| {
                walks[0].cancel();
                walks[1].pause();
                assert!(a.exists());
            });
            log(a.get::<Pos>().unwrap().x);
            with_resource(|walks: &mut [Script; 2]| walks[1].resume());
        });
    });
}

#[test]
fn cancel_then_teleport_inside_a_resource_closure_stays_teleported() {
    let mut rig = Rig::new();
    let hero = rig.actor();
    let walk = rig.spawn(hero.tween(x).to(100.0).over(1.0)).handle();
    rig.director.insert_resource(walk);
    rig.spawn(async move {
        wait(0.5).await;
        with_resource(|walk: &mut Script| {
            walk.cancel();
            hero.with(|pos: &mut Pos| pos.x = -7.0);
            with_world(|world| world.spawn(()));
        });
    });
    rig.tick(2.0);
    assert_eq!(rig.pos(hero).0, -7.0);
}
