//! The skip key.

use downstage::stage::prelude::*;
use downstage::stage::skip_current_scene;
use downstage::{Settings, Skipped};

use crate::set::*;

fn skip(rig: &mut Rig) -> Option<Skipped> {
    skip_current_scene(&mut rig.director, &mut rig.world, |_, _| ())
}

async fn intro_and_game() {
    let intro = lock_input();
    log_after(30.0, "intro").await;
    drop(intro);
    log_after(90.0, "game").await;
}

#[test]
fn outside_a_scene_no_time_passes() {
    let mut rig = Rig::new();
    rig.spawn(intro_and_game());
    rig.tick(1.0);
    assert_eq!([skip(&mut rig), skip(&mut rig)], [Some(Skipped::Ended), None]);
    assert_eq!(rig.log(), "intro@30");
    assert_eq!(rig.director.clock().now().as_secs(), 30);
}

#[test]
fn a_pause_menu_can_resume_and_skip_with_no_tick_between() {
    let mut rig = Rig::new();
    let game = rig.director.clock().child();
    rig.spawn(intro_and_game()).on_clock(&game);
    rig.tick(1.0);
    game.pause();
    assert_eq!(skip(&mut rig), Some(Skipped::Paused));
    rig.tick(1.0);
    game.resume();
    assert_eq!(skip(&mut rig), Some(Skipped::Ended));
    assert_eq!(rig.log(), "intro@31");
}

#[test]
fn a_scene_that_is_paused_on_the_way_stops_the_skip() {
    let mut rig = Rig::new();
    let story = rig.spawn(intro_and_game());
    rig.spawn(wait(2.0).finally(move || story.pause()));
    rig.tick(1.0);
    assert_eq!(skip(&mut rig), Some(Skipped::Paused));
    assert_eq!(rig.director.clock().now().as_secs(), 2);
}

#[test]
fn the_limit_names_the_users_wait() {
    let mut rig = Rig::with(Director::with_settings(Settings::default().skip_limit(1.0)));
    let (never, line) = (Signal::<()>::new().next(), line!());
    rig.spawn(async {
        let _scene = scene();
        never.await;
    });
    rig.tick(0.0);
    let waiting_on = format!("signal at {}:{line}", file!());
    assert_eq!(skip(&mut rig), Some(Skipped::Limit { waiting_on }));
}
