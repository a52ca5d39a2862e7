//! Work that could grow faster than its size, each at one size and at ten times it. The items a
//! second should be much the same at both.

use divan::Bencher;
use downstage::stage::prelude::*;
use downstage::stage::{Body, Collider, physics};

const SIZES: [u32; 2] = [10_000, 100_000];
const FRAME: f64 = 1.0 / 60.0;

fn main() {
    divan::Divan::from_args().sample_count(9).sample_size(1).main();
}

/// Times `work`, after `set_up` and a first tick. Every script must have ended by then.
fn time<S>(
    bencher: Bencher<'_, '_>,
    size: u32,
    set_up: impl Fn(&mut Director, &mut World) -> S,
    work: impl Fn(&mut Director, &mut World, &mut S),
) {
    let start = || {
        let (mut director, mut world) = (Director::new(), World::new());
        let state = set_up(&mut director, &mut world);
        director.tick(&mut world, 0.0);
        (director, world, state)
    };
    bencher.counter(size).with_inputs(start).bench_local_refs(|(director, world, state)| {
        work(director, world, state);
        assert!(director.is_empty() && director.reports().is_empty());
    });
}

fn two_seconds<S>(director: &mut Director, world: &mut World, _: &mut S) {
    (0..120).for_each(|_| director.tick(world, FRAME));
}

/// A different time under a second for each index.
fn spread(index: u32) -> f64 {
    (f64::from(index) * 0.618_033_988_7).fract()
}

fn movers(director: &mut Director, world: &mut World, size: u32) -> Vec<Script<Outcome>> {
    let mover = |_| {
        let me = world.spawn((0.0_f32,));
        director.attach(me, me.tween(|x: &mut f32| x).by(1.0).over(1.5))
    };
    (0..size).map(mover).collect()
}

#[divan::bench(args = SIZES)]
fn join_of_a_long_vec(bencher: Bencher<'_, '_>, size: u32) {
    let waits = || (0..size).map(|index| wait(spread(index))).collect::<Vec<_>>();
    time(bencher, size, |director, _| director.spawn(join(waits())), two_seconds);
}

#[divan::bench(args = SIZES)]
fn one_signal_with_many_waiters(bencher: Bencher<'_, '_>, size: u32) {
    let set_up = |director: &mut Director, _: &mut World| {
        let signal = Signal::new();
        (0..size).for_each(|_| drop(director.spawn(signal.next())));
        signal
    };
    time(bencher, size, set_up, |director, world, signal| {
        signal.emit(());
        director.tick(world, FRAME);
    });
}

#[divan::bench(args = SIZES)]
fn one_script_with_many_waiters(bencher: Bencher<'_, '_>, size: u32) {
    let set_up = |director: &mut Director, _: &mut World| {
        let awaited = director.spawn(wait(1.0));
        (0..size).for_each(|_| drop(director.spawn(awaited.handle())));
    };
    time(bencher, size, set_up, two_seconds);
}

#[divan::bench(args = SIZES)]
fn mass_cancel(bencher: Bencher<'_, '_>, size: u32) {
    time(
        bencher,
        size,
        |director, world| movers(director, world, size),
        |director, world, all| {
            all.iter().for_each(Script::cancel);
            director.tick(world, FRAME);
        },
    );
}

#[divan::bench(args = SIZES)]
fn mass_despawn(bencher: Bencher<'_, '_>, size: u32) {
    time(
        bencher,
        size,
        |director, world| movers(director, world, size),
        |director, world, _| {
            world.clear();
            director.tick(world, FRAME);
        },
    );
}

#[divan::bench(args = SIZES)]
fn a_clock_for_each_script(bencher: Bencher<'_, '_>, size: u32) {
    time(
        bencher,
        size,
        |_, _| (),
        |director, world, ()| {
            for index in 0..size {
                let clock = director.clock().child();
                clock.set_scale(0.75);
                director.spawn(wait(spread(index))).on_clock(&clock);
            }
            two_seconds(director, world, &mut ());
        },
    );
}

#[divan::bench(args = SIZES)]
fn moving_old_scripts_to_another_clock(bencher: Bencher<'_, '_>, size: u32) {
    let set_up = |director: &mut Director, _: &mut World| {
        (0..size).map(|_| director.spawn(wait(1.0))).collect::<Vec<_>>()
    };
    time(bencher, size, set_up, |director, world, scripts| {
        let clock = director.clock().child();
        scripts.drain(..).for_each(|script| drop(script.on_clock(&clock)));
        two_seconds(director, world, &mut ());
    });
}

/// A hundred calls, each in an instant of its own.
#[divan::bench(args = SIZES)]
fn with_world_beside_many_tweens(bencher: Bencher<'_, '_>, size: u32) {
    let set_up = |director: &mut Director, world: &mut World| {
        movers(director, world, size);
        director.spawn(async {
            for _ in 0..100 {
                wait(0.01).await;
                with_world(|world| divan::black_box(world.len()));
            }
        });
    };
    time(bencher, size, set_up, |director, world, ()| director.tick(world, 2.0));
}

#[divan::bench(args = SIZES)]
fn a_deep_chain_of_branches(bencher: Bencher<'_, '_>, size: u32) {
    fn descend(left: u32) -> std::pin::Pin<Box<dyn Future<Output = ()>>> {
        Box::pin(async move {
            wait(1e-6).await;
            if left > 0 {
                branch(descend(left - 1));
            }
            wait(9.0).await;
        })
    }
    time(
        bencher,
        size,
        |director, _| director.spawn(descend(size)),
        |director, world, top| {
            director.tick(world, 1.0);
            top.pause();
            top.resume();
            top.cancel();
            director.tick(world, FRAME);
        },
    );
}

/// The size is in tiles. The way leads through all of them, round one wall after another.
#[divan::bench(args = [100_000, 1_000_000])]
fn a_path_through_a_maze(bencher: Bencher<'_, '_>, size: u32) {
    let side = size.isqrt() as i32 / 4 * 4 + 1;
    let set_up = |director: &mut Director, world: &mut World| {
        let row = |y: i32| -> String {
            (0..side)
                .map(|x| if y % 2 == 0 || x == (y % 4 / 2) * (side - 1) { '.' } else { '#' })
                .collect()
        };
        let text: Vec<_> = (0..side).map(row).collect();
        let tile = |letter| if letter == '#' { Tile::solid(1) } else { Tile::open(0) };
        Stage::of(director).add_map("maze", TileMap::from_text("maze", 16, &text.join("\n"), tile));
        world.spawn((Position::new(0.0, 0.0),))
    };
    time(bencher, size, set_up, |director, world, hero| {
        let walk = hero.walk_to([0.0, 16.0 * (side - 1) as f32]).timeout(1.0);
        assert_eq!(director.run(world, walk), Ok(None));
    });
}

/// The larger size is far past the cap on particles.
#[divan::bench(args = [500, 5000])]
fn bursts_of_particles(bencher: Bencher<'_, '_>, size: u32) {
    bencher.counter(size).bench_local(|| {
        let (mut director, mut world) = (Director::new(), World::new());
        let anvil = world.spawn((Position::default(),));
        let bursts = async move {
            for _ in 0..size {
                anvil.burst(Effect::new(), 100);
            }
        };
        director.run(&mut world, bursts)
    });
}

#[divan::bench(args = SIZES)]
fn holders_of_a_lock(bencher: Bencher<'_, '_>, size: u32) {
    let work = |director: &mut Director, world: &mut World, _: &mut ()| {
        for index in 0..size {
            director.spawn(async move {
                let _lock = lock_input();
                caption("Wait", spread(index)).await;
            });
        }
        two_seconds(director, world, &mut ());
    };
    time(bencher, size, |_, _| (), work);
}

/// The size is how many tiles away the goal is.
#[divan::bench(args = [100, 1000])]
fn a_far_goal_that_is_walled_in(bencher: Bencher<'_, '_>, size: u16) {
    bencher.bench_local(|| {
        let (mut director, mut world) = (Director::new(), World::new());
        let far = f32::from(size) * 16.0;
        for [x, y] in [[16.0, 0.0], [-16.0, 0.0], [0.0, 16.0], [0.0, -16.0]] {
            world.spawn((Position::new(far + x, far + y), Solid::new()));
        }
        let hero = world.spawn((Position::default(),));
        assert_eq!(director.run(&mut world, hero.walk_to([far; 2])), Ok(Outcome::Blocked));
    });
}

const CROWDS: [u32; 2] = [200, 2000];

/// Times two seconds of a crowd. Each member has a plot of ten tiles by ten, whose corner `add` is
/// given, so a larger crowd is no denser.
fn time_crowd(
    bencher: Bencher<'_, '_>,
    size: u32,
    add: impl Fn(&mut Director, &mut World, u32, [f32; 2]),
) {
    let start = || {
        let (mut director, mut world) = (Director::new(), World::new());
        let plots = size.isqrt() + 1;
        Stage::of(&mut director).add_map("field", TileMap::new("tiles", 16, [10 * plots; 2]));
        for index in 0..size {
            let corner = [index % plots, index / plots].map(|plot| plot as f32 * 160.0);
            add(&mut director, &mut world, index, corner);
        }
        (director, world)
    };
    bencher.counter(size).with_inputs(start).bench_local_refs(|(director, world)| {
        two_seconds(director, world, &mut ());
        assert!(director.reports().is_empty());
    });
}

/// Has a solid actor set off for a point, at a moment of its own.
fn solid_walker(
    director: &mut Director,
    world: &mut World,
    index: u32,
    [from, to]: [[f32; 2]; 2],
) -> Entity {
    let walker = world.spawn((Position::new(from[0], from[1]), Solid::new()));
    director.spawn(async move {
        wait(spread(index) / 4.0).await;
        walker.walk_to(to).await
    });
    walker
}

/// The size is in pairs, whose routes cross.
#[divan::bench(args = CROWDS)]
fn solid_walkers(bencher: Bencher<'_, '_>, size: u32) {
    time_crowd(bencher, size, |director, world, index, [x, y]| {
        solid_walker(director, world, index, [[x, y + 48.0], [x + 128.0, y + 48.0]]);
        solid_walker(director, world, index, [[x + 48.0, y], [x + 48.0, y + 128.0]]);
    });
}

/// Each has a leader of its own, and both are solid.
#[divan::bench(args = CROWDS)]
fn followers(bencher: Bencher<'_, '_>, size: u32) {
    time_crowd(bencher, size, |director, world, index, [x, y]| {
        let leader = solid_walker(director, world, index, [[x + 16.0, y], [x + 96.0, y + 64.0]]);
        let follower = world.spawn((Position::new(x, y), Solid::new()));
        director.spawn(follower.follow(leader));
    });
}

/// Each falls on a floor of its own.
#[divan::bench(args = CROWDS)]
fn bodies(bencher: Bencher<'_, '_>, size: u32) {
    time_crowd(bencher, size, |director, world, index, [x, y]| {
        if index == 0 {
            Stage::of(director).set_var("Gravity", 600);
            director.spawn(physics());
        }
        let mut body = Body::new([16.0; 2]);
        body.velocity = [40.0, 0.0];
        world.spawn((Position::new(x, y), body));
        world.spawn((Position::new(x, y + 96.0), Collider::new([0.0; 2], [144.0, 16.0])));
    });
}
