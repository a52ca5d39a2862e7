//! Auto-pilots and their state.

use downstage::AutoPilot;
use downstage::stage::Bitmap;
use downstage::stage::prelude::*;

use crate::set::*;

#[test]
fn a_pilot_takes_its_actor_from_a_patrol_and_hands_it_back() {
    let mut rig = Rig::new();
    let guard = rig.cast(0.0, 0.0);
    rig.director.attach(guard, log_after(1.0, "patrol"));
    rig.spawn(
        wait(0.5).finally(move || drop(guard.pilot(report(guard, guard.walk_forward(64.0))))),
    );
    let marked = rig.watch(5, 0.4, |rig| rig.world.satisfies::<&AutoPilot>(guard));
    assert_eq!(marked, [false, true, true, false, false]);
    assert_eq!(rig.log(), "Done(0,64)@1.5 patrol@2");
}

#[test]
fn a_newer_pilot_replaces_an_older() {
    assert_at_any_rate(3, "dropped@0.5 new@1.5", |rig| {
        let ghost = rig.cast(0.0, 0.0);
        rig.spawn(async move {
            ghost.pilot(log_after(1.0, "old").finally(|| log("dropped")));
            wait(0.5).await;
            ghost.pilot(log_after(1.0, "new"));
        });
    });
}

#[test]
fn a_pilot_that_starts_its_own_successor_stops_there() {
    assert_at_any_rate(3, "second@1", |rig| {
        let ghost = rig.cast(0.0, 0.0);
        rig.spawn(async move {
            ghost.pilot(async move {
                ghost.pilot(log_after(1.0, "second"));
                log_after(0.5, "first").await;
            });
        });
    });
}

#[test]
fn without_active_the_pilot_stands_still() {
    assert_at_any_rate(3, "Done(64,0)@2", |rig| {
        let ghost = rig.cast(0.0, 0.0);
        rig.spawn(async move {
            ghost.set_target([64.0, 0.0]);
            ghost.pilot(report(ghost, ghost.walk_to_target()));
            wait(0.5).await;
            ghost.set_flag("Active", false);
            wait(1.0).await;
            assert_eq!(ghost.position(), Some([32.0, 0.0]));
            ghost.set_flag("active", true);
        });
    });
}

#[test]
fn waiting_for_a_flag_ends_at_the_instant_it_is_set_or_its_actor_goes() {
    assert_at_any_rate(2, "Done(0,0)@0.3 Done(0,0)@0.3 Gone(NaN,NaN)@0.7", |rig| {
        let ghost = rig.cast(0.0, 0.0);
        rig.spawn(async move {
            for flag in ["free", "FREE", "never"] {
                report(ghost, ghost.wait_for_flag(flag)).await;
            }
        });
        rig.spawn(wait(0.3).finally(move || ghost.set_flag("free", true)));
        rig.spawn(wait(0.7).finally(move || ghost.despawn()));
    });
}

#[test]
fn the_frame_follows_state_walking_and_facing_and_west_mirrors_east() {
    let mut rig = Rig::new();
    let sheet = Sheet::new(Bitmap::default())
        .animation("idle", [1], 1.0)
        .animation("walk_east", [2], 1.0)
        .animation("scared", [3], 1.0);
    rig.stage().add_sheet("ghost", sheet);
    let ghost = rig.world.spawn((Position::default(), Sprite::new("ghost")));
    rig.spawn(async move {
        wait(1.1).await;
        ghost.walk_to([-64.0, 0.0]).await;
        ghost.set_state("scared");
    });
    let shown = rig.watch(3, 1.0, |rig| (rig.figure(ghost).frame, rig.figure(ghost).flipped));
    assert_eq!(shown, [(1, false), (2, true), (3, false)]);
}

#[test]
fn a_flag_that_is_set_and_cleared_in_one_instant_ends_a_wait_for_it() {
    assert_at_any_rate(2, "Done(0,0)@1", |rig| {
        let guard = rig.cast(0.0, 0.0);
        rig.spawn(report(guard, guard.wait_for_flag("Alarm")));
        rig.spawn(async move {
            guard.set_flag("other", true);
            guard.set_flag("alarm", false);
            wait(1.0).await;
            guard.set_flag("alarm", true);
            guard.set_flag("alarm", false);
        });
    });
}
