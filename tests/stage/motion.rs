//! Moves, fades and tints, on the stage's components and on a game's own.

use downstage::ReportKind;
use downstage::stage::prelude::*;
use downstage::stage::{bind_color, bind_position};

use crate::set::*;

#[test]
fn moves_take_their_duration_or_go_at_a_speed() {
    assert_at_any_rate(9, "Done(30,40)@5 Done(62,40)@5.5 Done(62,0)@7.5", |rig| {
        let imp = rig.cast(0.0, 0.0);
        rig.spawn(async move {
            report(imp, imp.move_to([30.0, 40.0]).at_speed(10.0)).await;
            report(imp, imp.move_x(62.0)).await;
            report(imp, imp.move_y(0.0).over(2.0).ease(Ease::OutBack)).await;
        });
    });
}

#[test]
fn place_replaces_a_move() {
    assert_at_any_rate(3, "Replaced(7,8)@2", |rig| {
        let imp = rig.cast(0.0, 0.0);
        rig.spawn(report(imp, imp.move_x(100.0).over(2.0)));
        rig.spawn(wait(1.0).finally(move || imp.place((7.0, 8.0))));
    });
}

#[test]
fn a_fade_and_a_tint_leave_each_other_alone() {
    let mut rig = Rig::new();
    let imp = rig.cast(0.0, 0.0);
    rig.spawn(join((imp.fade(0.0).over(4.0), imp.tint(Color::rgb(1.0, 0.0, 0.5)).over(2.0))));
    rig.tick(1.0);
    assert_eq!(rig.figure(imp).color, Color::rgb(1.0, 0.5, 0.75).alpha(0.75));
}

#[test]
fn verbs_and_the_view_use_a_games_own_components() {
    struct Paint([f32; 4]);
    let mut rig = Rig::new();
    bind_position(&mut rig.director, xy);
    bind_color(&mut rig.director, |paint: &mut Paint| paint.0.each_mut());
    let imp = rig.world.spawn((Pos::default(), Paint([1.0; 4]), Sprite::new("imp")));
    rig.spawn(join((imp.move_to([8.0, 4.0]).over(2.0), imp.fade(0.5))));
    rig.tick(1.0);
    assert_eq!((rig.pos(imp), rig.world.get::<&Paint>(imp).unwrap().0[3]), ((4.0, 2.0), 0.5));
    assert_eq!((rig.figure(imp).position, rig.figure(imp).color.a), ([4.0, 2.0], 0.5));
}

#[test]
fn a_runaway_names_the_scripts_line_and_not_the_stages() {
    let mut rig = Rig::new();
    let (imp, line) = (rig.cast(0.0, 0.0), line!() + 3);
    rig.spawn(async move {
        loop {
            imp.move_x(0.0).await;
        }
    });
    rig.tick(1.0);
    assert!(rig.only_report(ReportKind::Runaway).ends_with(&format!("{}:{line}", file!())));
}

#[test]
fn figures_are_sorted_by_layer_and_then_by_foot() {
    let mut rig = Rig::new();
    let [low, high, front, hidden] = [9.0, 5.0, 0.0, 0.0].map(|y| rig.cast(0.0, y));
    rig.run(async move {
        front.with(|sprite: &mut Sprite| sprite.layer = 1);
        hidden.hide();
    })
    .unwrap();
    assert_eq!(
        rig.view().figures().iter().map(|figure| figure.entity).collect::<Vec<_>>(),
        [high, low, front]
    );
}

#[test]
fn moves_fades_and_pans_repeat_like_any_tween() {
    use downstage::toolkit::RepeatExt;

    let mut rig = Rig::new();
    let actor = rig.cast(0.0, 0.0);
    rig.spawn(async move { report(actor, actor.move_x(8.0).over(1.0).yoyo().repeat(2)).await });
    rig.spawn(async {
        log(format!("{:?}", fade_out(Color::BLACK).over(1.0).yoyo().looping().await))
    });
    rig.spawn(async {
        wait(4.5).await;
        fade_in().await;
    });
    let seen = rig.watch(4, 1.25, |rig| (rig.figure(actor).position[0], rig.view().fade().a));
    assert_eq!(seen, [(6.0, 0.75), (4.0, 0.5), (2.0, 0.25), (0.0, 0.0)]);
    rig.tick(9.0);
    assert_eq!(rig.log(), "Done(0,0)@4 Replaced@6");
}
