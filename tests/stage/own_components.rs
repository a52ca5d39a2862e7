//! Showing, animating and gesturing with no `Sprite`.

use downstage::stage::prelude::*;
use downstage::stage::{bind_animation, bind_visible};
use downstage::toolkit::ScriptGuardExt;
use downstage::{ReportKind, Skipped};

use crate::set::*;

#[derive(Default)]
struct Model {
    is_hidden: bool,
    pose: String,
    is_broken: bool,
}

fn with_a_model() -> (Rig, Entity) {
    let mut rig = Rig::new();
    bind_visible(&mut rig.director, |model: &mut Model, visible| model.is_hidden = !visible);
    bind_animation(
        &mut rig.director,
        |_: &Model, name| ["idle", "walk", "wave", "angry"].contains(&name).then_some(1.0),
        |model, pose| {
            assert!(!model.is_broken, "no skeleton");
            model.pose = format!("{} {}", pose.animation, pose.secs);
        },
    );
    let actor = rig.world.spawn((Position::new(0.0, 0.0), Model::default()));
    (rig, actor)
}

/// The pose after each of `count` ticks of 0.75 s, or nothing where the stage did not set one.
fn poses(rig: &mut Rig, actor: Entity, count: u32) -> Vec<String> {
    rig.watch(count, 0.75, |rig| {
        std::mem::take(&mut rig.world.get::<&mut Model>(actor).unwrap().pose)
    })
}

#[test]
fn hide_and_show_reach_the_component_and_any_sprite() {
    let (mut rig, actor) = with_a_model();
    let both = rig.world.spawn((Position::new(0.0, 0.0), Model::default(), Sprite::new("imp")));
    let hidden = |rig: &Rig| [actor, both].map(|it| rig.world.get::<&Model>(it).unwrap().is_hidden);
    rig.run(async move { [actor, both].map(ActorExt::hide) }).unwrap();
    assert_eq!((hidden(&rig), rig.view().figures().len()), ([true; 2], 0));
    rig.run(async move { [actor, both].map(ActorExt::show) }).unwrap();
    assert_eq!((hidden(&rig), rig.view().figures().len()), ([false; 2], 1));
    assert_eq!(rig.director.reports(), []);
}

#[test]
fn a_walk_cycles_and_then_hands_the_component_back_in_its_state() {
    let (mut rig, actor) = with_a_model();
    rig.spawn(async move {
        actor.walk_to([128.0, 0.0]).await;
        wait(1.5).await;
        actor.set_state("angry");
        wait(0.75).await;
        actor.set_state("no such animation");
    });
    let expected = ["walk 0.75", "walk 0.5", "idle 0", "", "angry 0", "idle 0", ""];
    assert_eq!(poses(&mut rig, actor, 7), expected);
    assert_eq!((rig.director.len(), rig.director.reports()), (0, vec![]));
}

#[test]
fn an_animation_is_stretched_stands_still_while_paused_and_holds_its_end() {
    let (mut rig, actor) = with_a_model();
    let script = rig.spawn(actor.animate("wave").over(2.0));
    assert_eq!(poses(&mut rig, actor, 1), ["wave 0.375"]);
    let stun = script.pause_guard();
    assert_eq!(poses(&mut rig, actor, 1), ["wave 0.375"]);
    drop(stun);
    assert_eq!(poses(&mut rig, actor, 3), ["wave 0.75", "wave 1", ""]);
    assert_eq!(script.take_result(), Some(Ok(Outcome::Done)));
}

#[test]
fn a_cancel_or_a_skip_goes_back_to_idle() {
    let (mut rig, actor) = with_a_model();
    let script = rig.spawn(actor.animate("wave").looping());
    rig.tick(0.5);
    script.cancel();
    assert_eq!(poses(&mut rig, actor, 2), ["idle 0", ""]);
    let scene = rig.spawn(actor.walk_to([640.0, 0.0]));
    assert_eq!(rig.director.skip(&mut rig.world, &scene, |_, _| ()), Skipped::Ended);
    assert_eq!(poses(&mut rig, actor, 2), ["idle 0", ""]);
}

#[test]
fn an_unknown_animation_warns_and_a_panic_for_one_actor_spares_the_others() {
    let (mut rig, actor) = with_a_model();
    assert_eq!(rig.run(actor.animate("fly")), Ok(Outcome::Gone));
    assert!(rig.only_report(ReportKind::Warning).contains("`fly`"));
    let broken = rig.world.spawn((Model { is_broken: true, ..Model::default() },));
    rig.spawn(join([broken, actor].map(|it| it.animate("wave").looping())));
    assert_eq!(poses(&mut rig, actor, 2), ["wave 0.75", "wave 0.5"]);
    assert!(rig.only_report(ReportKind::Panic).starts_with("no skeleton"));
}

#[test]
fn gestures_list_what_is_under_way_and_figures_only_sprites() {
    let (mut rig, actor) = with_a_model();
    let sprite = rig.cast(0.0, 0.0);
    let script =
        rig.spawn(join([actor, sprite].map(|it| join((it.jump(8.0, 1.0), it.emote('!'))))));
    rig.tick(0.5);
    let gestures = rig.view().gestures();
    let seen: Vec<_> =
        gestures.iter().map(|it| (it.entity, it.offset, it.emote.as_deref())).collect();
    assert_eq!((seen, rig.view().figures().len()), (vec![(actor, [0.0, -8.0], Some("!"))], 1));
    rig.tick(0.5);
    assert_eq!(script.take_result(), Some(Ok([(Outcome::Done, Outcome::Done); 2])));
    assert_eq!((rig.view().gestures(), rig.director.reports()), (vec![], vec![]));
}
