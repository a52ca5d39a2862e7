//! The cost of one frame at 60 fps. Each item is one script.

use divan::Bencher;
use downstage::prelude::*;

const COUNTS: [u32; 2] = [10_000, 100_000];
const FRAME: f64 = 1.0 / 60.0;

fn main() {
    divan::main();
}

/// `script` gets its own entity, and a share from 0 to 1 that spreads the scripts out.
fn frames<F: Future + 'static>(
    bencher: Bencher<'_, '_>,
    count: u32,
    script: impl Fn(Entity, f32) -> F,
) {
    let (mut director, mut world) = (Director::new(), World::new());
    for index in 0..count {
        let entity = world.spawn(([0.0_f32; 2], 0_u32));
        director.attach(entity, script(entity, (index as f32 * 0.618_034).fract()));
    }
    (0..180).for_each(|_| director.tick(&mut world, FRAME));
    bencher.counter(count).bench_local(|| director.tick(&mut world, FRAME));
}

#[divan::bench(args = COUNTS, sample_count = 600)]
fn sleep(bencher: Bencher<'_, '_>, count: u32) {
    frames(bencher, count, |_, share| wait(1e6 + share));
}

#[divan::bench(args = COUNTS, sample_count = 600)]
fn ai(bencher: Bencher<'_, '_>, count: u32) {
    frames(bencher, count, |me, share| async move {
        loop {
            wait(0.2 + 1.8 * share).await;
            me.with(|decisions: &mut u32| *decisions += 1);
        }
    });
}

#[divan::bench(args = COUNTS, sample_count = 600)]
fn tween(bencher: Bencher<'_, '_>, count: u32) {
    frames(bencher, count, |me, share| async move {
        wait(share).await;
        loop {
            me.tween(|at: &mut [f32; 2]| at).by([3.0, 4.0]).over(1.0).await;
        }
    });
}

#[divan::bench(args = COUNTS, sample_count = 600)]
fn every_frame(bencher: Bencher<'_, '_>, count: u32) {
    frames(bencher, count, |_, _| async {
        loop {
            wait_frame().await;
        }
    });
}
