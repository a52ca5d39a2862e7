//! Tweens. The rig also compares every position after every frame.

use crate::rig::*;

fn log_end(outcome: Outcome, entity: Entity) {
    let Pos { x, y } = entity.get().unwrap_or_default();
    log(format!("{outcome:?}({x},{y})"));
}

#[test]
fn a_tween_keeps_its_start_its_ease_and_its_speed() {
    scene(async |Cast { hero, .. }| {
        log_end(hero.tween(x).by(8.0).over(1.1).ease(Ease::OutBack).await, hero);
        log_end(hero.tween_fields(xy).to([11.0, 4.0]).at_speed(4.0).await, hero);
    })
    .gives("Done(8,0)@1.1 Done(11,4)@2.35");
}

#[test]
fn a_paused_tween_stays_paused() {
    scene(async |Cast { hero, .. }| log_end(hero.tween(x).to(8.0).over(1.0).await, hero))
        .at(500, |game| game.main().pause())
        .at(1750, |game| game.main().resume())
        .gives("Done(8,0)@2.25");
}

#[test]
fn a_tween_that_was_taken_over_starts_again_from_where_it_was_left() {
    scene(async |Cast { hero, .. }| {
        hero.attach(async move { log_end(hero.tween(x).to(8.0).at_speed(8.0).await, hero) });
        wait(0.5).await;
        let _hold = hero.take_over();
        log_end(hero.tween(x).to(-4.0).over(0.5).await, hero);
    })
    .gives("Done(-4,0)@1 Done(8,0)@2.5");
}

#[test]
fn a_replaced_tween_stays_replaced() {
    scene(async |Cast { hero, .. }| {
        spawn(async move { log_end(hero.tween(x).to(8.0).over(2.0).await, hero) });
        wait(0.5).await;
        log_end(hero.tween(x).to(-4.0).over(0.5).await, hero);
    })
    .gives("Done(-4,0)@1 Replaced(-4,0)@2");
}

#[test]
fn a_tween_that_is_layered_on_a_wider_one_stays_on_top() {
    scene(async |Cast { hero, .. }| {
        spawn(async move { log_end(hero.tween_fields(xy).to([8.0; 2]).over(2.0).await, hero) });
        wait(0.5).await;
        log_end(hero.tween(x).to(-4.0).over(1.0).await, hero);
    })
    .gives("Done(-4,6)@1.5 Done(8,8)@2");
}

#[test]
fn loops_keep_their_phase() {
    scene(async |Cast { hero, troll, .. }| {
        let bob = hero.tween(y).to(4.0).over(0.5).yoyo().looping();
        branch(async move { log_end(bob.await, hero) });
        log_end(troll.tween(x).from(2.0).to(4.0).over(0.4).yoyo().repeat(2).await, troll);
        wait(0.65).await;
        log(hero.get::<Pos>().unwrap().y);
    })
    .gives("Done(2,0)@1.6 2@2.25");
}

#[test]
fn paths_punches_and_turns_keep_their_routes() {
    scene(async |Cast { hero, troll, .. }| {
        let corners = [[4.0, 0.0], [4.0, 4.0]];
        log_end(hero.tween_fields(xy).through(corners).at_speed(8.0).await, hero);
        log_end(troll.tween_fields(xy).curve_through(corners).over(0.6).await, troll);
        log_end(hero.tween(x).punch(3.0, 3).over(0.6).await, hero);
        log_end(hero.tween(y).turn_to_degrees(350.0).over(0.6).await, hero);
    })
    .gives("Done(4,4)@1 Done(4,4)@1.6 Done(4,4)@2.2 Done(4,350)@2.8");
}

#[test]
fn a_tween_of_a_resource_goes_on() {
    scene(async |_| {
        branch(tween_resource(|score: &mut Score| &mut score.0).to(8.0).over(2.0));
        wait(1.5).await;
        log(with_resource(|score: &mut Score| score.0));
    })
    .gives("6@1.5");
}

#[test]
fn a_started_tween_stays_with_the_script_that_it_was_handed_to() {
    scene(async |Cast { hero, .. }| {
        let mut slide = Box::pin(hero.tween(x).to(8.0).over(2.0));
        (&mut slide).timeout(0.5).await;
        let heir = spawn(async move { log_end(slide.await, hero) });
        wait(0.5).await;
        heir.pause();
        wait(0.5).await;
        heir.resume();
    })
    .gives("Done(8,0)@2.5");
}

#[test]
fn a_tween_whose_entity_is_despawned_ends_gone_and_on_time() {
    scene(async |Cast { hero, .. }| log_end(hero.tween(x).to(8.0).over(2.0).await, hero))
        .at(1000, |game| game.world.despawn(game.cast().hero).unwrap())
        .gives("Gone(0,0)@2");
}
