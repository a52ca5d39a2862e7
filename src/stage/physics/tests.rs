//! Bodies against polygons and polylines, which only the crate can make.

use hecs::{Entity, World};
use rand_core::{Rng, SeedableRng};

use super::{Body, Collider, physics};
use crate::Director;
use crate::stage::values::shape::Shape;
use crate::stage::{Button, Position, Stage};

struct Level {
    director: Director,
    world: World,
    hero: Entity,
}

impl Level {
    fn new(gravity: i32, shapes: Vec<Shape>, [x, y]: [f32; 2]) -> Self {
        let (mut director, mut world) = (Director::new(), World::new());
        Stage::of(&mut director).set_var("Gravity", gravity);
        let mut body = Body::new([16.0; 2]);
        body.player = Some(0);
        let hero = world.spawn((Position::new(x, y), body));
        let ground = world.spawn((Position::default(),));
        director.spawn(async move {
            Collider::set_shapes(ground, &shapes);
            physics().await;
        });
        Self { director, world, hero }
    }

    /// Holds buttons for so many sixtieths of a second, and gives where the hero ends.
    fn hold(&mut self, buttons: &[Button], frames: u32) -> [f32; 2] {
        for button in buttons {
            Stage::of(&mut self.director).press(*button);
        }
        self.director.tick(&mut self.world, f64::from(frames) / 60.0);
        for button in buttons {
            Stage::of(&mut self.director).release(*button);
        }
        (*self.world.get::<&Position>(self.hero).unwrap()).into()
    }

    fn body(&mut self) -> &mut Body {
        self.world.query_one_mut::<&mut Body>(self.hero).unwrap()
    }
}

fn floor(from: f32, to: f32, y: f32) -> Shape {
    Shape::Rectangle { corner: [from, y], size: [to - from, 200.0] }
}

#[test]
fn a_body_lands_on_a_polygon_a_line_a_peak_and_in_a_hollow() {
    let cases = [
        (Shape::Polygon(vec![[0.0, 96.0], [128.0, 96.0], [128.0, 112.0], [0.0, 112.0]]), 80.0),
        (Shape::Polyline(vec![[0.0, 96.0], [128.0, 96.0]]), 80.0),
        (Shape::Polygon(vec![[30.0, 200.0], [40.0, 96.0], [50.0, 200.0]]), 80.0),
        (Shape::Polyline(vec![[0.0, 20.0], [40.0, 120.0], [80.0, 20.0]]), 84.0),
        // It starts two pixels deep, and is lifted out.
        (Shape::Polygon(vec![[0.0, 14.0], [128.0, 14.0], [128.0, 112.0], [0.0, 112.0]]), -2.0),
    ];
    for (shape, y) in cases {
        let mut level = Level::new(600, vec![shape.clone()], [32.0, 0.0]);
        let end = level.hold(&[], 120);
        assert_eq!((end.map(f32::round), level.body().grounded), ([32.0, y], true), "{shape:?}");
    }
}

#[test]
fn a_player_runs_over_a_hill_at_full_speed_and_never_leaves_the_ground() {
    // The slope ends a pixel below the top, as one that is drawn by hand may.
    let up = Shape::Polygon(vec![[32.0, 100.0], [72.0, 61.0], [72.0, 100.0]]);
    let down = Shape::Polyline(vec![[104.0, 60.0], [144.0, 100.0]]);
    let hill = vec![floor(-99.0, 400.0, 100.0), up, floor(72.0, 104.0, 60.0), down];
    let mut level = Level::new(600, hill, [0.0, 84.0]);
    let mut flat = Level::new(600, vec![floor(-99.0, 400.0, 100.0)], [0.0, 84.0]);
    let mut top = f32::MAX;
    for button in [Button::Right, Button::Left] {
        for _ in 0..120 {
            let [x, y] = level.hold(&[button], 1);
            assert!((x - flat.hold(&[button], 1)[0]).abs() < 0.01, "it is slowed at {x}");
            assert!(level.body().grounded, "it is in the air at {x}");
            top = top.min(y);
        }
    }
    assert_eq!((top, level.hold(&[], 30)[1]), (44.0, 84.0));
}

#[test]
fn a_player_stands_still_on_a_gentle_slope_and_can_jump_from_it() {
    let slope = Shape::Polyline(vec![[0.0, 100.0], [100.0, 50.0]]);
    let mut level = Level::new(600, vec![slope], [24.0, 0.0]);
    assert_eq!([level.hold(&[], 60), level.hold(&[], 60)], [[24.0, 64.0]; 2]);
    assert!(level.hold(&[Button::Up], 20)[1] < 24.0);
}

#[test]
fn a_steep_slope_cannot_be_climbed_or_stood_on() {
    let cliff = Shape::Polygon(vec![[50.0, 100.0], [90.0, 0.0], [90.0, 100.0]]);
    let mut level = Level::new(600, vec![floor(-99.0, 99.0, 100.0), cliff], [60.0, 0.0]);
    assert_eq!(level.hold(&[], 90).map(f32::round), [34.0, 84.0]);
    assert_eq!(level.hold(&[Button::Right], 90).map(f32::round), [34.0, 84.0]);
}

#[test]
fn from_above_a_player_slides_along_a_slanted_wall_and_a_ball_bounces_off_it() {
    let wall = || vec![Shape::Polyline(vec![[0.0, -32.0], [300.0, 268.0]])];
    let mut level = Level::new(0, wall(), [0.0, 0.0]);
    let [x, y] = level.hold(&[Button::Right], 120);
    assert!((x - y - 16.0).abs() < 0.02 && (75.0..85.0).contains(&y), "{x}, {y}");

    let mut level = Level::new(0, wall(), [0.0, 0.0]);
    level.body().player = None;
    level.body().velocity = [60.0, 0.0];
    level.hold(&[], 60);
    assert_eq!(level.body().velocity.map(f32::round), [0.0, 60.0]);
}

#[test]
fn shapes_count_only_while_their_collider_is_unchanged() {
    let gate = Shape::Polyline(vec![[48.0, -99.0], [48.0, 99.0]]);
    let mut level = Level::new(0, vec![gate], [0.0, 0.0]);
    assert_eq!(level.hold(&[Button::Right], 60), [32.0, 0.0]);
    for collider in level.world.query_mut::<&mut Collider>() {
        collider.size = [0.0; 2];
    }
    assert!(level.hold(&[Button::Right], 60)[0] > 99.0);
}

#[test]
fn nothing_gets_out_of_a_random_pen_at_any_speed() {
    for seed in 0..60 {
        let mut rng = rand_pcg::Pcg32::seed_from_u64(seed);
        let mut share = move || (rng.next_u32() % 1000) as f32 / 1000.0;
        let middle = if seed % 3 == 0 { 9000.0 } else { 0.0 };
        let corner = |index: u8| {
            let (sin, cos) = libm::sincosf((f32::from(index) + share() * 0.8) * 0.52);
            let radius = 50.0 + 70.0 * share();
            [middle + cos * radius, middle + sin * radius]
        };
        let mut fence: Vec<_> = (0..12).map(corner).collect();
        fence.push(fence[0]);
        let gravity = if seed % 2 == 0 { 0 } else { 600 };
        let mut level = Level::new(gravity, vec![Shape::Polyline(fence)], [middle - 8.0; 2]);
        Stage::of(&mut level.director).set_var("PlayerSpeed", f64::from(40.0 + share() * 900.0));
        if seed % 5 == 0 {
            level.body().player = None;
            level.body().velocity = [1200.0 * share(), 1200.0 * share()];
        }
        for _ in 0..40 {
            let buttons = [Button::Left, Button::Right, Button::Up, Button::Down];
            let held: Vec<_> = buttons.into_iter().filter(|_| share() < 0.4).collect();
            let at = level.hold(&held, 20);
            assert!(at.iter().all(|at| (at - middle).abs() < 120.0), "seed {seed}: {at:?}");
        }
    }
}
