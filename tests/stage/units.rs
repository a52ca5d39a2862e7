//! Games whose y points up, and games that count in tiles.

use downstage::stage::prelude::*;
use downstage::stage::{Body, Collider, physics};

use crate::set::*;

#[test]
fn with_y_up_north_is_towards_greater_y() {
    assert_at_any_rate(3, "north@0 Done(0,32)@0.5 south@1 Done(0,-16)@1.25", |rig| {
        rig.stage().set_y_up(true);
        let actor = rig.cast(0.0, 0.0);
        rig.spawn(async move {
            actor.face([0.0, 9.0]);
            log(actor.facing());
            report(actor, actor.walk_forward(32.0)).await;
            actor.walk_to([0.0, 0.0]).await;
            log(actor.facing());
            report(actor, actor.walk_forward(16.0)).await;
        });
    });
}

#[test]
fn with_y_up_a_jump_rises_and_the_lower_actor_is_in_front() {
    let mut rig = Rig::new();
    rig.stage().set_y_up(true);
    let [low, high] = [0.0, 4.0].map(|y| rig.cast(0.0, y));
    rig.spawn(low.jump(8.0, 1.0));
    rig.tick(0.5);
    let figures: Vec<_> =
        rig.view().figures().iter().map(|it| (it.entity, it.position[1])).collect();
    assert_eq!(figures, [(high, 4.0), (low, 8.0)]);
}

#[test]
fn physics_with_y_up_is_the_mirror_image_of_y_down() {
    let heights = |is_up: bool| {
        let down = if is_up { -1.0 } else { 1.0 };
        let mut rig = Rig::new();
        rig.stage().set_y_up(is_up);
        rig.stage().set_var("Gravity", 600.0 * f64::from(down));
        let mut body = Body::new([8.0; 2]);
        body.player = Some(0);
        let hero = rig.world.spawn((Position::new(0.0, 0.0), body, Sprite::new("imp")));
        rig.world.spawn((Position::new(0.0, 8.0 * down), Collider::new([0.0; 2], [8.0; 2])));
        rig.spawn(physics());
        rig.stage().press(Button::Up);
        rig.watch(8, 0.1, |rig| {
            (-down * rig.figure(hero).position[1], rig.figure(hero).upside_down)
        })
    };
    assert_eq!(heights(true), heights(false));
    assert!(heights(true)[3].0 > 40.0);
}

#[test]
fn a_game_in_tiles_of_one_unit_plays_like_one_in_pixels() {
    let expected = "entered@0.983333333 Done[2.0, 0.0]@1.5 Done[0.0, 0.0]@13.5 Done[0.0, 0.25]@14";
    for size in [1, 16] {
        let mut rig = Rig::new();
        let unit = size as f32;
        let tile_of = |letter| if letter == '#' { Tile::solid(1) } else { Tile::open(0) };
        rig.stage().add_map("map", TileMap::from_text("tiles", size, ".#.\n.#.\n...", tile_of));
        let actor = rig.world.spawn((Position::new(0.0, 0.0), Playable::default()));
        let corner = Trigger::new([1.9 * unit, 1.9 * unit], [unit; 2]);
        rig.spawn(corner.once().on_enter(|_| log_after(0.0, "entered")));
        rig.spawn(async move {
            let report = |outcome: Outcome| {
                log(format!("{outcome:?}{:?}", actor.position().unwrap().map(|at| at / unit)));
            };
            report(actor.walk_to(tile(2, 0)).await);
            actor.set_speed(0.5 * unit);
            report(actor.walk_to(tile(0, 0)).await);
            actor.face(Facing::South);
            report(actor.walk_forward(0.25 * unit).await);
        });
        rig.ticks(60, 0.25);
        assert_eq!((rig.log().as_str(), rig.director.reports()), (expected, vec![]));
    }
}
