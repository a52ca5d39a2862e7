//! Taking an actor over and handing it back.

use downstage::AutoPilot;
use downstage::prelude::*;

use crate::rig::*;

fn piloted(actor: Entity) -> bool {
    actor.with(|_: &mut AutoPilot| ()).is_some()
}

async fn hold(actor: Entity, from: f64, to: f64) {
    wait(from).await;
    let hold = actor.take_over();
    wait(to - from).await;
    drop(hold);
    log(piloted(actor));
}

#[test]
fn the_last_hold_dropped_resumes_the_patrol_and_removes_the_marker() {
    assert_at_any_rate(6, "true@3 false@4 patrol@5", |rig| {
        let actor = rig.actor();
        rig.director.attach(actor, log_after(2.0, "patrol"));
        rig.spawn(hold(actor, 1.0, 3.0));
        rig.spawn(hold(actor, 2.0, 4.0));
    });
}

#[test]
fn an_attached_script_does_not_pause_itself_even_from_a_branch() {
    assert_at_any_rate(3, "false@2", |rig| {
        let actor = rig.actor();
        rig.director.attach(actor, async move { branch(hold(actor, 1.0, 2.0)).await });
    });
}

#[test]
fn a_pilot_that_holds_its_actor_goes_on_after_a_scene_borrows_it() {
    assert_at_any_rate(5, "true@2 false@4", |rig| {
        let actor = rig.actor();
        rig.director.attach(actor, hold(actor, 0.0, 3.0));
        rig.spawn(hold(actor, 1.0, 2.0));
    });
}

#[test]
fn a_cancelled_scene_hands_back_and_the_patrol_walks_on_without_a_jump() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    rig.director.attach(actor, actor.tween(x).to(100.0).at_speed(10.0));
    rig.tick(1.0);
    let scene = rig.spawn(async move {
        let _hold = actor.take_over();
        actor.tween(x).to(-90.0).over(2.0).await;
    });
    rig.tick(1.0);
    scene.cancel();
    rig.tick(7.0);
    assert_eq!(rig.pos(actor).0, 30.0);
    assert!(!rig.world.satisfies::<&AutoPilot>(actor));
}

#[test]
fn handing_back_does_not_undo_a_pause_by_handle() {
    assert_at_any_rate(4, "false@2", |rig| {
        let actor = rig.actor();
        rig.director.attach(actor, log_after(1.0, "patrol")).pause();
        rig.spawn(hold(actor, 1.0, 2.0));
    });
}

#[test]
fn handing_back_resumes_tweens_in_their_own_order() {
    // Scripts resumed one at a time, so the older walk replaced the newer hop.
    assert_at_any_rate(3, "Done@2.1", |rig| {
        let hero = rig.actor();
        rig.director.attach(hero, async move {
            wait(0.1).await;
            log(format!("{:?}", hero.tween(y).to(-50.0).over(1.0).await));
        });
        rig.director.attach(hero, hero.tween_fields(xy).to([100.0, 0.0]).over(4.0));
        rig.spawn(async move {
            wait(0.6).await;
            let _hold = hero.take_over();
            wait(1.0).await;
        });
    });
}

#[test]
fn it_covers_a_script_attached_in_the_same_resource_closure() {
    assert_at_any_rate(2, "patrol@1.5", |rig| {
        let guard = rig.actor();
        rig.director.insert_resource(0_u8);
        rig.spawn(async move {
            let _hold = with_resource(|_: &mut u8| {
                guard.attach(log_after(0.5, "patrol"));
                guard.take_over()
            });
            wait(1.0).await;
        });
    });
}
