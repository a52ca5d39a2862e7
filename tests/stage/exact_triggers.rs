//! Triggers test what scripts move on a grid of 1/60 s, along the way that it really went.

use downstage::stage::prelude::*;
use downstage::stage::{OnMap, warp};

use crate::set::*;

/// Logs an event with the number of its step on the grid.
fn log_step(event: String) {
    let step = (downstage::root_clock().now().as_secs_f64() * 60.0 * 1e4).round() / 1e4;
    with_resource(|steps: &mut Vec<String>| steps.push(format!("{event}@{step}")));
}

fn logging(name: &'static str, trigger: Trigger) -> Trigger {
    let event = move |sign| move |_| async move { log_step(format!("{sign}{name}")) };
    trigger.on_enter(event('+')).on_exit(event('-'))
}

fn square(name: &'static str, corner: [f32; 2]) -> Trigger {
    logging(name, Trigger::new(corner, [16.0; 2]))
}

/// Plays for two seconds, with a player at 0, 0, at several frame rates and skipped.
#[track_caller]
fn assert_fires<F: Future + 'static>(script: fn(Entity) -> F, expected: &str) {
    for rate in [Some(1), Some(7), Some(30), Some(60), Some(144), None] {
        let mut rig = Rig::new();
        rig.director.insert_resource(Vec::<String>::new());
        rig.map(&"......... ".repeat(5));
        rig.stage().add_map("cellar", TileMap::new("tiles", 16, [9, 5]));
        let hero = rig.world.spawn((Position::new(0.0, 0.0), Playable::new()));
        rig.spawn(script(hero));
        match rate {
            Some(rate) => (0..2 * rate).for_each(|_| rig.tick(1.0 / f64::from(rate))),
            None => {
                let scene = rig.spawn(wait(2.0));
                rig.director.skip(&mut rig.world, &scene, |_, _| ());
            }
        }
        let steps = rig.director.resource::<Vec<String>>().unwrap();
        assert_eq!(steps.join(" "), expected, "at {rate:?} fps");
    }
}

#[test]
fn a_walk_enters_and_exits_at_the_first_step_after_it_crosses() {
    let script = |hero: Entity| join((square("a", [21.0, 0.0]), hero.move_x(60.0).over(1.0)));
    assert_fires(script, "+a@21 -a@37");
}

#[test]
fn a_walk_round_a_corner_trips_nothing_but_what_is_on_its_way() {
    let script = |hero: Entity| async move {
        spawn(square("inside", [0.0, -16.0]));
        spawn(square("corner", [16.0, 0.0]));
        // The turn falls between two steps.
        hero.set_speed(75.0);
        hero.walk_path([[16.0, 0.0], [16.0, -16.0]]).await;
    };
    assert_fires(script, "+corner@13 -corner@13");
}

#[test]
fn plain_tweens_turn_their_corners_too() {
    let script = |hero: Entity| async move {
        spawn(square("inside", [0.0, -16.0]));
        wait(0.1).await;
        hero.tween(|at: &mut Position| &mut at.x).to(16.0).over(0.004).await;
        hero.tween(|at: &mut Position| &mut at.y).to(-16.0).over(0.004).await;
        hero.tween(|at: &mut Position| &mut at.x).to(8.0).over(0.5).await;
    };
    assert_fires(script, "+inside@7");
}

#[test]
fn a_walk_before_a_teleport_is_not_forgotten_and_the_teleport_does_not_sweep() {
    let script = |hero: Entity| async move {
        spawn(join([square("walked", [16.0, 0.0]), square("over", [64.0, 0.0])]));
        wait(0.5).await;
        hero.move_x(20.0).over(0.005).await;
        hero.place([100.0, 0.0]);
    };
    assert_fires(script, "+walked@31 -walked@31");
}

#[test]
fn a_script_that_writes_a_position_after_a_long_rest_is_noticed_at_the_next_step() {
    let script = |hero: Entity| async move {
        spawn(square("a", [16.0, 0.0]));
        wait(1.505).await;
        hero.with(|at: &mut Position| at.x = 20.0);
    };
    assert_fires(script, "+a@91");
}

#[test]
fn a_trigger_that_starts_over_an_actor_fires_at_the_next_step() {
    let script = |_| async move {
        wait(0.51).await;
        square("a", [0.0, 0.0]).await;
    };
    assert_fires(script, "+a@31");
}

#[test]
fn a_trigger_around_an_actor_moves_with_it_and_goes_with_it() {
    let script = |_| async move {
        let cart = spawn_actor("cart", Sprite::new("cart"), [30.5, -8.0]);
        spawn(logging("cart", Trigger::around(cart)));
        cart.move_x(-4.0).at_speed(60.0).await;
        wait(0.5).await;
        cart.despawn();
    };
    assert_fires(script, "+cart@31 -cart@65");
}

#[test]
fn a_warp_exits_what_it_leaves_and_does_not_enter_what_it_lands_in() {
    let script = |hero: Entity| async move {
        spawn(square("stairs", [16.0, 0.0]).on_map("map"));
        spawn(square("landing", [16.0, 0.0]).on_map("cellar"));
        hero.move_x(20.0).at_speed(60.0).await;
        wait(0.5).await;
        warp(hero, "cellar", [20.0, 0.0]);
        hero.move_x(40.0).at_speed(60.0).await;
        hero.move_x(20.0).at_speed(60.0).await;
    };
    assert_fires(script, "+stairs@16 -stairs@50 -landing@62 +landing@79");
}

#[test]
fn an_actor_on_another_map_sets_off_only_that_maps_triggers() {
    let script = |_| async move {
        let rat = spawn_actor("rat", Sprite::new("rat"), [0.0, 0.0]);
        rat.set(OnMap::new("Cellar"));
        spawn(square("on screen", [16.0, 0.0]).by(rat));
        spawn(square("trap", [16.0, 0.0]).by(rat).on_map("cellar"));
        rat.move_x(20.0).at_speed(60.0).await;
    };
    assert_fires(script, "+trap@16");
}

#[test]
fn an_hour_in_which_nothing_moves_is_not_stepped_through() {
    let mut rig = Rig::new();
    let looks = std::sync::Arc::new(std::sync::atomic::AtomicU32::new(0));
    struct Counted([f32; 2], std::sync::Arc<std::sync::atomic::AtomicU32>);
    downstage::stage::bind_position(&mut rig.director, |own: &mut Counted| {
        own.1.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
        own.0.each_mut()
    });
    rig.world.spawn((Counted([0.0; 2], looks.clone()), Playable::new()));
    rig.spawn(square("a", [99.0, 0.0]));
    rig.tick(3600.0);
    assert!(looks.load(std::sync::atomic::Ordering::Relaxed) < 10);
}
