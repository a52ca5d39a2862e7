//! Memory stays flat, and a steady frame allocates nothing. This binary counts allocations.

use allocation_counter::measure;
use downstage::toolkit::*;
use futures::stream::{FuturesUnordered, StreamExt};

const FRAME: f64 = 1.0 / 60.0;

/// Runs `step` once to warm up, then `count` times, and checks that memory has not grown.
#[track_caller]
fn assert_flat(
    mut director: Director,
    count: u32,
    mut step: impl FnMut(&mut Director, &mut World),
) {
    let mut world = World::new();
    step(&mut director, &mut world);
    let memory = measure(|| (0..count).for_each(|_| step(&mut director, &mut world)));
    assert!(memory.bytes_max < 64 * 1024, "{memory:?}");
    assert_eq!(director.reports(), []);
}

fn assert_flat_for_an_hour(script: impl Future<Output = ()> + 'static) {
    let mut director = Director::new();
    let script = director.spawn(script);
    assert_flat(director, 216_000, |director, world| {
        director.tick(world, FRAME);
        assert!(script.is_running());
    });
}

#[test]
fn a_million_spawn_and_cancel_cycles_leave_memory_flat() {
    assert_flat(Director::new(), 10_000, |director, world| {
        let scripts = [(); 100].map(|()| director.spawn(wait(3600.0)));
        director.tick(world, FRAME);
        scripts.iter().for_each(Script::cancel);
    });
}

#[test]
fn an_hour_of_abandoned_timers_leaves_memory_flat() {
    assert_flat_for_an_hour(async {
        loop {
            select((wait_frame(), wait(3600.0))).await;
        }
    });
}

#[test]
fn an_hour_of_abandoned_waits_under_other_wakers_leaves_memory_flat() {
    assert_flat_for_an_hour(async {
        let (signal, sleeper) = (Signal::<()>::new(), spawn(wait(f32::INFINITY)));
        loop {
            let race = select((wait_frame(), wait(3600.0), signal.next(), sleeper.handle()));
            FuturesUnordered::from_iter([race]).next().await;
        }
    });
}

#[test]
fn an_hour_of_branches_clocks_and_attached_tweens_leaves_memory_flat() {
    assert_flat_for_an_hour(async {
        let actor = with_world(|world| world.spawn((0.0_f32,)));
        loop {
            branch(wait(0.05)).on_clock(&current_clock().child());
            let mover = actor.attach(actor.tween(|x: &mut f32| x).by(1.0).over(3600.0));
            wait(0.1).await;
            mover.cancel();
        }
    });
}

#[test]
fn an_hour_of_abandoned_toolkit_waits_leaves_memory_flat() {
    assert_flat_for_an_hour(async {
        let actor = with_world(|world| world.spawn((0.0_f32,)));
        let tokens = Semaphore::new(0);
        loop {
            let waits = (actor.despawned(), tokens.acquire(), actor.until(|_: &f32| false));
            wait_frame().alongside(waits).alongside(wait_until_time(1e6)).await;
        }
    });
}

#[test]
fn a_steady_frame_of_loops_and_per_frame_closures_allocates_nothing() {
    let (mut director, mut world) = (Director::new(), World::new());
    for _ in 0..20 {
        let actor = world.spawn((0.0_f32, 0_u32));
        director.spawn(actor.each_frame(|frames: &mut u32, _| *frames += 1));
        director.spawn(actor.tween(|x: &mut f32| x).to(1.0).over(0.2).yoyo().looping());
    }
    let mut play = || (0..120).for_each(|_| director.tick(&mut world, FRAME));
    play();
    assert_eq!(measure(play).count_total, 0);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let (mut director, mut world) = (Director::new(), World::new());
    let signal = Signal::new();
    for index in 0..100 {
        let (actor, secs) = (world.spawn(([0.0_f32; 2], 0_u32)), 0.2 + f64::from(index) / 100.0);
        let signal = signal.clone();
        director.attach(actor, async move {
            loop {
                wait(secs).await;
                actor.with(|count: &mut u32| *count += 1);
                signal.emit(());
                let hop = actor.tween(|at: &mut [f32; 2]| at).by([1.0, 2.0]).over(secs);
                select((hop.ease(Ease::OutQuad).alongside(wait(0.1)), wait(9.0))).await;
            }
        });
        director.spawn(async {
            loop {
                wait_frame().await;
            }
        });
    }
    director.spawn(signal.listen().count());
    let mut minute = || (0..3600).for_each(|_| director.tick(&mut world, FRAME));
    minute();
    assert_eq!(measure(minute).count_total, 0);
}

/// The bytes that each of 100,000 sleeping scripts takes, beyond its future.
fn bytes_a_sleeper(attached: bool, secs: f32) -> usize {
    let (mut director, mut world, count) = (Director::new(), World::new(), 100_000);
    let owners: Vec<_> = (0..count).map(|_| world.spawn(())).collect();
    let memory = measure(|| {
        for owner in &owners {
            if attached {
                director.attach(*owner, wait(secs))
            } else {
                director.spawn(wait(secs))
            };
        }
        (0..2).for_each(|_| director.tick(&mut world, FRAME));
    });
    assert_eq!(director.len(), count);
    memory.bytes_current as usize / count - size_of_val(&wait(secs))
}

#[test]
fn a_sleeping_script_takes_at_most_200_bytes_beyond_its_future() {
    for secs in [2.0, 1e6] {
        let [free, attached] = [false, true].map(|attached| bytes_a_sleeper(attached, secs));
        println!("{free} bytes, or {attached} with the component that hecs keeps for an owner");
        assert!(free <= 200 && attached <= free + 28);
    }
}
