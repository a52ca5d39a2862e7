//! The camera, what covers the screen, and music.

use downstage::stage::prelude::*;

use crate::set::*;

#[test]
fn the_camera_centres_an_actor_and_keeps_to_the_map() {
    let mut rig = Rig::new();
    rig.stage().set_view_size([64.0, 64.0]);
    rig.map(".......... ..........");
    let hero = rig.cast(0.0, 0.0);
    rig.stage().camera_follow(hero);
    rig.spawn(hero.move_x(144.0).over(9.0));
    assert_eq!(
        rig.watch(3, 3.0, |rig| rig.view().camera()),
        [[24.0, -16.0], [72.0, -16.0], [96.0, -16.0]]
    );
    rig.run(async move { hero.place([0.0, 0.0]) }).unwrap();
    assert_eq!(rig.view().camera(), [0.0, -16.0]);
}

#[test]
fn a_pan_returns_to_where_the_followed_actor_has_got_to() {
    let mut rig = Rig::new();
    rig.stage().set_view_size([16.0, 16.0]);
    let hero = rig.cast(0.0, 0.0);
    rig.spawn(async move {
        camera_follow(hero);
        let camera = take_camera();
        camera.pan_to([108.0, 8.0]).at_speed(50.0).await;
        hero.place([20.0, 0.0]);
        camera.pan_back().over(2.0).await;
    });
    assert_eq!(rig.watch(5, 1.0, |rig| rig.view().camera()[0]), [50.0, 100.0, 60.0, 20.0, 20.0]);
}

#[test]
fn a_camera_shake_dies_away() {
    let mut rig = Rig::new();
    rig.spawn(shake_camera(8.0, 1.0));
    let strengths =
        rig.watch(4, 0.25, |rig| Distance::distance(&rig.view().camera(), &[0.0; 2]).round());
    assert_eq!(strengths, [6.0, 4.0, 2.0, 0.0]);
}

#[test]
fn a_newer_fade_takes_over_from_where_the_older_is() {
    let mut rig = Rig::new();
    let out = rig.spawn(fade_out(Color::WHITE).over(2.0));
    rig.spawn(wait(1.0).finally(|| drop(spawn(fade_in().over(1.0)))));
    assert_eq!(
        rig.watch(4, 0.5, |rig| rig.view().fade()),
        [0.25, 0.5, 0.25, 0.0].map(|a| Color::WHITE.alpha(a))
    );
    assert_eq!(out.take_result(), Some(Ok(Outcome::Replaced)));
}

#[test]
fn a_flash_and_a_caption_come_and_go() {
    let mut rig = Rig::new();
    rig.stage().set_var("level", 2);
    rig.spawn(join((flash(Color::WHITE, 0.25), caption("Stage {level}", 0.5))));
    let shown = rig.watch(4, 0.125, |rig| {
        format!("{:?} {:?}", rig.view().flash().map(|flash| flash.a), rig.view().caption())
    });
    assert_eq!(
        shown,
        [
            r#"Some(0.5) Some(("Stage 2", 0.5))"#,
            r#"None Some(("Stage 2", 1.0))"#,
            r#"None Some(("Stage 2", 0.5))"#,
            "None None"
        ]
    );
}

#[test]
fn music_cross_fades_and_ends_up_the_same_after_a_skip() {
    let heard = |rig: &mut Rig| {
        rig.stage()
            .music()
            .map(|music| format!("{} {}", music.name, music.volume))
            .collect::<Vec<_>>()
            .join(", ")
    };
    let scene = async || {
        play_music("town", 0.0);
        wait(1.0).await;
        play_music("fight", 2.0);
        wait(1.5).await;
    };
    let mut rig = Rig::new();
    rig.spawn(scene());
    assert_eq!(
        rig.watch(3, 1.25, heard),
        ["town 0.875, fight 0.125", "town 0.25, fight 0.75", "fight 1"]
    );

    let mut rig = Rig::new();
    let script = rig.spawn(scene());
    rig.director.skip(&mut rig.world, &script, |_, _| ());
    assert_eq!(heard(&mut rig), "town 0.25, fight 0.75");
}
