//! Tweens that share a component, and tweens that are paused.

use downstage::prelude::*;

use crate::rig::*;

fn spawn_logged(
    rig: &mut Rig,
    name: &'static str,
    tween: impl Future<Output = Outcome> + 'static,
) -> Script {
    rig.spawn(async move { log(format!("{name}-{:?}", tween.await)) })
}

#[test]
fn a_looping_rotation_and_a_one_shot_scale_leave_each_other_alone() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    rig.spawn(async move {
        loop {
            actor.tween(x).by(90.0).over(1.0).or_fail().await;
        }
    });
    spawn_logged(&mut rig, "scale", actor.tween(y).to(2.0).over(1.5));
    rig.ticks(10, 0.25);
    assert_eq!((rig.pos(actor), rig.log()), ((225.0, 2.0), "scale-Done@1.5".into()));
}

#[test]
fn a_newer_tween_starts_from_the_current_value_and_replaces_the_older() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    spawn_logged(&mut rig, "old", actor.tween(x).to(40.0).over(4.0));
    spawn_logged(&mut rig, "new", async move {
        wait(1.0).await;
        actor.tween_fields(xy).to([0.0, 10.0]).over(1.0).await
    });
    rig.tick(1.5);
    assert_eq!(rig.pos(actor), (5.0, 5.0));
    rig.ticks(3, 1.0);
    assert_eq!((rig.pos(actor), rig.log()), ((0.0, 10.0), "new-Done@2 old-Replaced@4".into()));
}

#[test]
fn fields_that_together_cover_a_whole_component_replace_its_tween() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    let whole = actor.tween_with(|pos: &mut Pos| pos, |from, _, _| *from);
    spawn_logged(&mut rig, "whole", whole.to(Pos { x: 9.0, y: 9.0 }).over(2.0));
    rig.spawn(actor.tween_fields(xy).to([1.0, 1.0]).over(1.0));
    rig.tick(2.0);
    assert_eq!((rig.pos(actor), rig.log()), ((1.0, 1.0), "whole-Replaced@2".into()));
}

#[test]
fn a_hop_during_a_walk_writes_last_and_the_walk_goes_on() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    // The hop's table is made first, so that table order would give the wrong answer.
    rig.run(actor.tween(y).to(0.0).over(0.0)).unwrap();
    spawn_logged(&mut rig, "walk", actor.tween_fields(xy).to([40.0, 40.0]).over(4.0));
    rig.tick(1.0);
    spawn_logged(&mut rig, "hop", actor.tween(y).by(-10.0).over(1.0));
    rig.tick(0.5);
    assert_eq!(rig.pos(actor), (15.0, 5.0));
    rig.tick(1.5);
    assert_eq!(rig.pos(actor), (30.0, 30.0));
    rig.tick(1.0);
    assert_eq!(rig.log(), "hop-Done@2 walk-Done@4");
}

#[test]
fn a_tween_that_ends_as_another_starts_is_done_and_not_replaced() {
    assert_at_any_rate(2, "first-Done@1", |rig| {
        let actor = rig.actor();
        rig.spawn(async move {
            wait(1.0).await;
            actor.tween(x).by(1.0).over(1.0).await;
        });
        spawn_logged(rig, "first", actor.tween(x).to(5.0).over(1.0));
    });
}

#[test]
fn set_replaces_that_components_tweens_only() {
    let mut rig = Rig::new();
    let actor = rig.world.spawn((Pos::default(), 0.0_f32));
    spawn_logged(&mut rig, "pos", actor.tween(x).to(4.0).over(2.0));
    spawn_logged(&mut rig, "other", actor.tween(|other: &mut f32| other).to(4.0).over(2.0));
    rig.spawn(wait(0.5).finally(move || actor.set(Pos { x: -1.0, y: 0.0 })));
    rig.ticks(2, 1.0);
    assert_eq!((rig.pos(actor).0, rig.log()), (-1.0, "pos-Replaced@2 other-Done@2".into()));
}

#[test]
fn a_paused_tween_goes_on_from_where_it_was() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    let walk = spawn_logged(&mut rig, "walk", actor.tween(x).to(16.0).over(4.0).ease(Ease::InQuad));
    rig.tick(1.0);
    walk.pause();
    rig.tick(5.0);
    walk.resume();
    rig.tick(1.0);
    assert_eq!(rig.pos(actor).0, 4.0);
    rig.tick(9.0);
    assert_eq!(rig.log(), "walk-Done@9");
}

#[test]
fn a_resumed_tween_whose_field_changed_restarts_at_its_speed_or_for_its_duration() {
    for (by_speed, after_a_second, end) in
        [(true, 30.0, "walk-Done@4"), (false, 25.0, "walk-Done@6")]
    {
        let mut rig = Rig::new();
        let (actor, clock) = (rig.actor(), rig.director.clock().child());
        let target = actor.tween(x).to(40.0);
        let tween = if by_speed { target.at_speed(10.0) } else { target.over(4.0) };
        // Under a waker that is not the script's own, the moved end must still be noticed.
        let relayed = async {
            futures::StreamExt::into_future(futures::stream::FuturesUnordered::from_iter([tween]))
                .await
                .0
                .unwrap()
        };
        spawn_logged(&mut rig, "walk", relayed).on_clock(&clock);
        rig.tick(1.0);
        clock.pause();
        rig.spawn(actor.tween(x).to(20.0).over(0.5));
        rig.tick(1.0);
        clock.resume();
        rig.tick(1.0);
        assert_eq!(rig.pos(actor).0, after_a_second);
        rig.tick(9.0);
        assert_eq!(rig.log(), end);
    }
}

#[test]
fn a_paused_tween_is_not_replaced_and_counts_as_the_newest_when_resumed() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    let patrol = spawn_logged(&mut rig, "patrol", actor.tween(x).to(40.0).at_speed(10.0));
    rig.tick(1.0);
    patrol.pause();
    spawn_logged(&mut rig, "scene", actor.tween(x).by(-80.0).over(8.0));
    rig.tick(1.0);
    patrol.resume();
    rig.tick(9.0);
    assert_eq!((rig.pos(actor).0, rig.log()), (40.0, "patrol-Done@6 scene-Replaced@9".into()));
}

#[test]
fn a_walk_and_a_hop_paused_together_resume_together_undisturbed() {
    let mut rig = Rig::new();
    let (actor, clock) = (rig.actor(), rig.director.clock().child());
    let hop = async move {
        wait(1.0).await;
        actor.tween(y).by(-10.0).over(1.0).await
    };
    spawn_logged(&mut rig, "hop", hop).on_clock(&clock);
    spawn_logged(&mut rig, "walk", actor.tween_fields(xy).to([40.0, 40.0]).over(4.0))
        .on_clock(&clock);
    rig.tick(1.5);
    clock.pause();
    rig.tick(10.0);
    clock.resume();
    rig.tick(10.0);
    assert_eq!(rig.log(), "hop-Done@12 walk-Done@14");
}

#[test]
fn at_once_replaces_what_it_covers_even_from_a_guard() {
    let mut rig = Rig::new();
    let actor = rig.actor();
    spawn_logged(&mut rig, "x", actor.tween(x).to(4.0).over(2.0));
    spawn_logged(&mut rig, "y", actor.tween(y).to(4.0).over(2.0));
    let teleport = move || log(format!("{:?}", actor.tween(x).by(-9.0).at_once()));
    let script = rig.spawn(forever().finally(teleport));
    rig.tick(1.0);
    script.cancel();
    rig.tick(1.0);
    assert_eq!((rig.pos(actor), rig.log()), ((-7.0, 4.0), "Done@1 x-Replaced@2 y-Done@2".into()));
}

#[test]
fn a_layered_tween_that_is_left_unpolled_stops_writing_at_its_end() {
    assert_at_any_rate(3, "100@2", |rig| {
        let hero = rig.actor();
        rig.spawn(async move {
            hero.tween_fields(xy).to([100.0, 100.0]).over(2.0).await;
            log(hero.get::<Pos>().unwrap().y);
        });
        rig.spawn(async move {
            let mut hop = hero.tween(y).to(-5.0).over(1.0);
            (&mut hop).timeout(0.5).await;
            wait(2.0).await;
            hop.await;
        });
    });
}

#[test]
fn moving_a_script_to_another_clock_keeps_its_tweens_beneath_newer_ones() {
    let mut rig = Rig::new();
    let hero = rig.actor();
    let walk = rig.spawn(hero.tween_fields(xy).to([100.0, 0.0]).over(4.0));
    let hop = rig.spawn(hero.tween(y).to(-50.0).over(1.0));
    rig.tick(0.5);
    walk.on_clock(&rig.director.clock().child());
    rig.tick(0.5);
    assert_eq!((hop.take_result(), rig.pos(hero)), (Some(Ok(Outcome::Done)), (25.0, -50.0)));
}

#[test]
fn setting_a_component_of_a_despawned_entity_leaves_its_tween_gone() {
    assert_at_any_rate(2, "slide-Gone@1", |rig| {
        let actor = rig.world.spawn((Pos::default(),));
        spawn_logged(rig, "slide", actor.tween(x).to(9.0).over(1.0));
        rig.spawn(async move {
            wait(0.5).await;
            actor.despawn();
            actor.set(Pos::default());
        });
    });
}
