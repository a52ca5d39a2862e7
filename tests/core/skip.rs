//! Skipping a script.

use downstage::prelude::*;
use downstage::{Settings, Skipped};

use crate::rig::*;

fn skip<T>(rig: &mut Rig, script: &Script<T>) -> Skipped {
    rig.director.skip(&mut rig.world, script, |_, _| ())
}

#[test]
fn skip_steps_the_whole_director_and_cuts_the_last_step() {
    let mut rig = Rig::new();
    let scene = rig.spawn(wait(0.04).finally(|| log(skipping())));
    rig.spawn(scene.handle().finally(|| log(skipping())));
    rig.spawn(log_after(0.041, "later"));
    let systems = |_: &mut World, dt: f32| log(format!("{dt:.4}"));
    assert_eq!(rig.director.skip(&mut rig.world, &scene, systems), Skipped::Ended);
    assert_eq!(rig.log(), "0.0167@0.016666667 0.0167@0.033333333 true@0.04 false@0.04 0.0067@0.04");
}

#[test]
fn skip_returns_at_once_for_a_script_that_is_paused_has_ended_or_needs_the_player() {
    let mut rig = Rig::new();
    let scene = rig.spawn(async { branch(needs_player(wait(1.0))).await });
    scene.pause();
    assert_eq!(skip(&mut rig, &scene), Skipped::Paused);
    scene.resume();
    rig.tick(0.0);
    assert_eq!(skip(&mut rig, &scene), Skipped::NeedsInput);
    scene.cancel();
    assert_eq!(skip(&mut rig, &scene), Skipped::Ended);
    assert!(rig.director.clock().now().is_zero());
}

#[test]
fn skip_gives_up_at_the_limit_and_says_what_the_script_waits_on() {
    let mut rig = Rig::with(Director::with_settings(Settings::default().skip_limit(2.0)));
    let (scene, line) = (rig.spawn(Signal::<()>::new().next()), line!());
    let waiting_on = format!("signal at {}:{line}", file!());
    assert_eq!(skip(&mut rig, &scene), Skipped::Limit { waiting_on });
    assert_eq!(
        (rig.director.clock().now().as_secs(), rig.run(async { skipping() })),
        (2, Ok(false))
    );
}

#[test]
fn skip_stops_when_an_awaited_script_needs_the_player_and_not_for_a_stranger() {
    let mut rig = Rig::new();
    rig.spawn(needs_player(forever()));
    let scene = rig.spawn(async {
        wait(1.0).await;
        spawn(async { spawn(needs_player(forever())).await }).await
    });
    assert_eq!(
        (skip(&mut rig, &scene), rig.director.clock().now().as_secs()),
        (Skipped::NeedsInput, 1)
    );
}
