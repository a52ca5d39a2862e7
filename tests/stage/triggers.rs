//! Trigger areas.

use downstage::stage::prelude::*;

use crate::set::*;

fn player(rig: &mut Rig, x: f32) -> Entity {
    rig.world.spawn((Position::new(x, 0.0), Playable::new()))
}

/// A square of 10 pixels that logs its events.
fn square(name: &'static str, x: f32) -> Trigger {
    let event = move |sign| move |_| async move { log(format!("{sign}{name}")) };
    Trigger::new([x, 0.0], [10.0, 10.0])
        .on_enter(event('+'))
        .on_exit(event('-'))
        .on_interact(event('!'))
}

/// Moves an actor as the host would, once a second.
fn steps(rig: &mut Rig, actor: Entity, places: &[f32]) {
    for x in places {
        rig.world.get::<&mut Position>(actor).unwrap().x = *x;
        rig.tick(1.0);
    }
}

#[test]
fn the_left_edge_is_inside_and_the_right_edge_is_not() {
    let mut rig = Rig::new();
    let hero = player(&mut rig, 0.0);
    rig.spawn(square("a", 20.0));
    steps(&mut rig, hero, &[19.9, 20.0, 29.9, 30.0, 31.0, 30.0]);
    assert_eq!(rig.log(), "+a@2 -a@4");
}

#[test]
fn a_fast_mover_enters_and_exits_each_area_in_the_order_it_meets_them() {
    for far in [900.0, 1e9] {
        let mut rig = Rig::new();
        let hero = player(&mut rig, 0.0);
        rig.spawn(square("far", 600.0));
        rig.spawn(square("near", 20.0));
        steps(&mut rig, hero, &[0.0, far]);
        assert_eq!(rig.log(), "+near@2 -near@2 +far@2 -far@2");
    }
}

#[test]
fn a_teleport_does_not_sweep() {
    let mut rig = Rig::new();
    let hero = player(&mut rig, 0.0);
    rig.spawn(join([square("a", 0.0), square("b", 20.0), square("c", 400.0)]));
    rig.tick(1.0);
    rig.spawn(async move { hero.place([400.0, 0.0]) });
    rig.tick(1.0);
    assert_eq!(rig.log(), "+a@1 -a@1.016666667 +c@1.016666667");
}

#[test]
fn an_actor_that_is_inside_a_new_trigger_enters_and_one_that_is_despawned_exits() {
    let mut rig = Rig::new();
    let hero = player(&mut rig, 5.0);
    rig.spawn(square("old", 99.0));
    rig.tick(1.0);
    rig.spawn(square("new", 0.0));
    rig.tick(1.0);
    rig.world.despawn(hero).unwrap();
    rig.tick(1.0);
    assert_eq!(rig.log(), "+new@2 -new@3");
}

#[test]
fn it_does_not_enter_again_while_its_script_runs() {
    let mut rig = Rig::new();
    let hero = player(&mut rig, 0.0);
    rig.spawn(Trigger::new([20.0, 0.0], [10.0, 10.0]).on_enter(|_| log_after(2.5, "done")));
    steps(&mut rig, hero, &[25.0, 0.0, 25.0, 0.0, 25.0, 25.0, 25.0, 25.0]);
    assert_eq!(rig.log(), "done@3.5 done@7.5");
}

#[test]
fn once_counts_only_when_the_condition_holds_and_then_leaves_no_script() {
    let mut rig = Rig::new();
    let hero = player(&mut rig, 0.0);
    let trap = Trigger::new([20.0, 0.0], [10.0, 10.0]).once().when(|_| now().as_secs() > 1);
    rig.spawn(trap.on_enter(|_| log_after(0.0, "sprung")));
    steps(&mut rig, hero, &[25.0, 0.0, 25.0, 0.0, 25.0]);
    assert_eq!((rig.log(), rig.director.len()), ("sprung@3".into(), 0));
}

#[test]
fn by_answers_to_those_actors_alone() {
    let mut rig = Rig::new();
    let (hero, boulder) = (player(&mut rig, 0.0), rig.cast(0.0, 0.0));
    rig.spawn(square("plate", 20.0).by(boulder));
    rig.spawn(square("door", 20.0));
    steps(&mut rig, boulder, &[25.0]);
    steps(&mut rig, hero, &[25.0]);
    assert_eq!(rig.log(), "+plate@1 +door@2");
}

#[test]
fn a_press_sets_off_one_trigger_and_none_while_input_is_locked() {
    let mut rig = Rig::new();
    player(&mut rig, 5.0);
    rig.spawn(join([square("a", 0.0), square("b", 0.0)]));
    rig.tick(1.0);
    rig.tap(Button::Confirm);
    rig.tap(Button::Up);
    let _lock = rig.run(async { lock_input() });
    rig.tap(Button::Confirm);
    assert_eq!(rig.log(), "+a@1 +b@1 !a@1");
}

#[test]
fn a_paused_trigger_lets_others_work_and_resumes_with_what_is_true_then() {
    let mut rig = Rig::new();
    let (hero, game) = (player(&mut rig, 25.0), rig.director.clock().child());
    rig.spawn(square("game", 20.0)).on_clock(&game);
    rig.spawn(square("menu", 40.0));
    rig.tick(1.0);
    game.pause();
    rig.tap(Button::Confirm);
    steps(&mut rig, hero, &[0.0, 45.0, 45.0]);
    game.resume();
    rig.tick(1.0);
    assert_eq!(rig.log(), "+game@1 +menu@3 -game@4");
}

#[test]
fn a_huge_area_works_and_a_senseless_one_never_fires() {
    let mut rig = Rig::new();
    let hero = player(&mut rig, 0.0);
    for (name, corner, size) in
        [("huge", -1e9, 2e9), ("nan", f32::NAN, 9.0), ("inside out", 9.0, -20.0)]
    {
        rig.spawn(Trigger::new([corner; 2], [size; 2]).on_enter(move |_| log_after(0.0, name)));
    }
    steps(&mut rig, hero, &[0.0, 50.0]);
    assert_eq!(rig.log(), "huge@1");
}
