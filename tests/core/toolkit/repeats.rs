//! Tweens with a start of their own, and tweens that play more than once.

use downstage::Skipped;
use downstage::toolkit::*;

use crate::rig::*;

/// Logs an actor's x at each of these moments.
pub fn watch<const N: usize>(rig: &mut Rig, actor: Entity, moments: [f64; N]) {
    rig.spawn(async move {
        for moment in moments {
            wait_until_time(moment).await;
            log(actor.with(|at: &mut Pos| at.x).unwrap_or(f32::NAN));
        }
    });
}

pub fn log_end(rig: &mut Rig, tween: impl Future<Output = Outcome> + 'static) -> Script {
    rig.spawn(async { log(format!("{:?}", tween.await)) })
}

#[test]
fn from_is_written_at_the_start_wherever_it_stands_in_the_chain() {
    for form in 0..5 {
        assert_at_any_rate(2, "2@0 5@0.5 Done@1 8@2", |rig| {
            let actor = rig.actor();
            rig.place(actor, if form == 4 { 8.0 } else { -99.0 });
            let tween = match form {
                0 => actor.tween(x).from(2.0).to(8.0).over(1.0),
                1 => actor.tween(x).to(8.0).from(2.0).over(1.0),
                2 => actor.tween(x).by(6.0).at_speed(6.0).from(2.0),
                3 => actor.tween(x).from(2.0).by(6.0).over(1.0),
                _ => actor.tween(x).from(2.0).at_speed(6.0),
            };
            log_end(rig, tween);
            watch(rig, actor, [0.0, 0.5, 2.0]);
        });
    }
}

#[test]
fn a_yoyo_twice_takes_four_legs_and_mirrors_its_ease() {
    assert_at_any_rate(5, "1@0.25 16@1 1@1.75 0@2 9@3.25 Done@4 0@5", |rig| {
        let actor = rig.actor();
        log_end(rig, actor.tween(x).to(16.0).over(1.0).repeat(2).ease(Ease::InQuad).yoyo());
        watch(rig, actor, [0.25, 1.0, 1.75, 2.0, 3.25, 5.0]);
    });
}

#[test]
fn a_repeat_starts_over_and_ends_on_its_target() {
    assert_at_any_rate(4, "0@1 2@2.25 Done@3 8@4", |rig| {
        let actor = rig.actor();
        log_end(rig, actor.tween(x).by(8.0).at_speed(8.0).repeat(3));
        watch(rig, actor, [1.0, 2.25, 4.0]);
    });
}

#[test]
fn no_repeats_and_no_length_take_no_time_and_a_loop_of_no_length_holds() {
    assert_at_any_rate(9, "Done@0 Done@0 0@9 8@9 8@9", |rig| {
        let actors = [(); 3].map(|()| rig.actor());
        log_end(rig, actors[0].tween(x).to(8.0).over(1.0).repeat(0));
        log_end(rig, actors[1].tween(x).to(8.0).over(0.0).repeat(u32::MAX));
        log_end(rig, actors[2].tween(x).to(8.0).over(0.0).looping());
        for actor in actors {
            watch(rig, actor, [9.0]);
        }
    });
}

#[test]
fn a_loop_has_not_drifted_after_a_day_however_short_it_is() {
    let mut rig = Rig::new();
    let [slow, quick] = [(); 2].map(|()| rig.actor());
    rig.spawn(slow.tween(x).to(7.0).over(0.7).yoyo().looping());
    rig.spawn(quick.tween(x).to(4.0).over(4e-6).looping().timeout(3_600.000_001));
    rig.ticks(24, 3600.0);
    // A day is 61,714 rounds and 0.4 s.
    assert_eq!((rig.pos(slow).0, rig.pos(quick).0), (4.0, 1.0));
    assert_eq!(rig.director.reports(), []);
}

#[test]
fn a_loop_that_is_replaced_or_gone_ends_with_its_round() {
    assert_at_any_rate(9, "Gone@2 Replaced@4 -1@9", |rig| {
        let [taken, doomed] = [(); 2].map(|()| rig.actor());
        for actor in [taken, doomed] {
            log_end(rig, actor.tween(x).to(8.0).over(1.0).yoyo().looping());
        }
        rig.spawn(async move {
            wait(0.5).await;
            doomed.despawn();
            // This is the very instant in which a leg ends.
            wait(2.5).await;
            taken.tween(x).to(-1.0).over(0.5).await;
        });
        watch(rig, taken, [9.0]);
    });
}

#[test]
fn a_paused_loop_goes_on_and_one_whose_field_was_changed_first_goes_back() {
    assert_at_any_rate(9, "4@2 2@2.75 14@4 4@5.25 6@5.5 Done@8.75", |rig| {
        let actor = rig.actor();
        let patrol = actor.tween(x).to(8.0).at_speed(8.0).yoyo().repeat(3);
        rig.director.attach(actor, async { log(format!("{:?}", patrol.await)) });
        rig.spawn(async move {
            wait(1.5).await;
            let hold = actor.take_over();
            wait(1.0).await;
            drop(hold);
            wait(1.0).await;
            // Half way out for the second time.
            let _hold = actor.take_over();
            actor.set(Pos { x: 16.0, y: 0.0 });
            wait(0.25).await;
        });
        watch(rig, actor, [2.0, 2.75, 4.0]);
        watch(rig, actor, [5.25, 5.5]);
    });
}

#[test]
fn a_skip_leaves_a_repeated_tween_at_its_end_and_a_cancel_where_it_is() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    let bob = actor.tween(y).to(4.0).over(0.4).yoyo().looping();
    let scene = rig.spawn(actor.tween(x).to(8.0).over(1.5).repeat(3).alongside(bob));
    assert_eq!(rig.director.skip(&mut rig.world, &scene, |_, _| ()), Skipped::Ended);
    assert_eq!(rig.pos(actor), (8.0, 3.0));
}
