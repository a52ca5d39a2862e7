//! Scripts that belong to entities, and leaving a world.

use downstage::prelude::*;

use crate::rig::*;

#[test]
fn despawning_cancels_attached_scripts_at_that_instant() {
    let ways: [fn(Entity); 3] = [
        Entity::despawn,
        |actor| with_world(|world| world.despawn(actor).unwrap()),
        |_| with_world(World::clear),
    ];
    for way in ways {
        assert_at_any_rate(2, "sleeper@0.5 mover@0.5 despawned@0.5", |rig| {
            let actor = rig.actor();
            rig.director.attach(actor, forever().finally(|| log("sleeper")));
            rig.spawn(async move {
                actor.attach(actor.tween(x).to(1.0).over(1.0).finally(|| log("mover")));
                wait(0.5).await;
                way(actor);
                log("despawned");
            });
        });
    }
}

#[test]
fn the_hosts_despawn_cleans_up_at_the_next_ticks_start() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    rig.director.attach(actor, log_after(1.5, "woke").finally(|| log("guard")));
    rig.tick(1.0);
    rig.world.despawn(actor).unwrap();
    rig.tick(1.0);
    assert_eq!((rig.log(), rig.director.len()), ("guard@1".into(), 0));
}

#[test]
fn a_script_that_despawns_its_own_entity_stops_at_its_next_await() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    rig.director.attach(actor, async move {
        actor.despawn();
        log(actor.exists());
        log_after(0.0, "after").await;
    });
    rig.tick(1.0);
    assert_eq!(rig.log(), "false@0");
}

#[test]
fn a_script_attached_to_a_missing_entity_never_runs() {
    let mut rig = Rig::new();
    let script = rig.director.attach(Entity::DANGLING, async { log("ran") });
    rig.tick(1.0);
    assert_eq!((script.take_result(), rig.log()), (Some(Err(Stopped::Cancelled)), String::new()));
}

#[test]
fn an_entity_lists_its_running_scripts_even_those_attached_inside_a_closure() {
    let mut rig = Rig::new();
    let script = async {
        let actor = with_world(|world| {
            let actor = world.spawn(());
            for secs in [1.0, 3.0, 4.0] {
                actor.attach(wait(secs));
            }
            actor
        });
        wait(2.0).await;
        actor.scripts()[0].cancel();
        actor.scripts().len()
    };
    assert_eq!(rig.run(script), Ok(1));
}

#[test]
fn leaving_a_world_keeps_scripts_off_the_entities_that_reuse_its_handles() {
    let mut rig = Rig::new();
    let old = rig.actor();
    rig.director.attach(old, forever().finally(move || log(old.exists())));
    rig.spawn(async move {
        let _hold = old.take_over();
        log(format!("{:?}", old.tween(x).to(20.0).over(2.0).await));
    });
    rig.tick(1.0);
    rig.director.attach(old, async { log("unstarted") });
    rig.director.leave_world(&mut rig.world);
    assert!(!rig.world.satisfies::<&downstage::AutoPilot>(old));
    rig.world = World::new();
    let new = rig.actor();
    assert_eq!(new, old);
    rig.spawn(async move {
        let _hold = new.take_over();
        forever().await;
    });
    rig.tick(2.0);
    assert_eq!((rig.log(), rig.pos(new).0), ("true@1 Gone@2".into(), 0.0));
    assert!(rig.world.satisfies::<&downstage::AutoPilot>(new));
}

#[test]
fn a_script_replaces_the_world_even_if_that_cancels_it() {
    for (is_attached, expected) in [
        (false, "old is there@1 second@1 replaced@1 on@1 Gone@2 x 0@2"),
        (true, "old is there@1 second@1 replaced@1 Gone@2 x 0@2"),
    ] {
        assert_at_any_rate(3, expected, |rig| {
            let old = rig.actor();
            rig.director.attach(old, async move {
                let _guard = defer(move || {
                    log(if old.exists() { "old is there" } else { "old is gone" });
                    old.attach(async {
                        let _guard = guard("second");
                        forever().await;
                    });
                });
                forever().await;
            });
            rig.spawn(async move {
                log(format_args!("{:?}", old.tween(x).to(10.0).over(2.0).await));
                log(format_args!("x {}", old.get::<Pos>().unwrap().x));
            });
            let leave = async move {
                wait(1.0).await;
                let replace = |world: &mut World| {
                    *world = World::new();
                    log("replaced");
                    world.spawn((Pos::default(),))
                };
                assert_eq!(downstage::leave_world(replace).await, old);
                log("on");
            };
            if is_attached {
                rig.director.attach(old, leave)
            } else {
                rig.spawn(leave)
            };
        });
    }
}
