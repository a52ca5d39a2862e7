//! Saving and loading 10,000 entities with a saved script each: half in a wait, half in a tween.

use divan::Bencher;
use downstage::prelude::*;
use downstage::save::{self, Saves, saved, saved_loop};
use serde::{Deserialize, Serialize};

const ENTITIES: u32 = 10_000;

fn main() {
    divan::main();
}

#[derive(Serialize, Deserialize)]
struct Position {
    x: f32,
    y: f32,
}

async fn idle((me, secs): (Entity, f32)) {
    saved_loop(0_u32, async |turns| {
        *turns += 1;
        me.with(|at: &mut Position| at.y += 1.0);
        wait(secs).await;
    })
    .await
}

async fn pace((me, secs): (Entity, f32)) {
    saved_loop(16.0_f32, async |step| {
        *step = -*step;
        me.tween(|at: &mut Position| &mut at.x).by(*step).over(secs).await;
    })
    .await
}

fn set_up() -> Director {
    let saves = Saves::new("crowd", 1).component::<Position>("position");
    let mut director = Director::new();
    director.allow_saving(saves.script("idle", idle).script("pace", pace));
    director
}

/// The game after five seconds, when every script is past its first iteration.
fn crowd() -> (Director, World) {
    let (mut director, mut world) = (set_up(), World::new());
    for index in 0..ENTITIES {
        let me = world.spawn((Position { x: index as f32, y: 0.0 },));
        let secs = 0.5 + index as f32 / ENTITIES as f32;
        director.attach(me, saved(["idle", "pace"][index as usize % 2], (me, secs)));
    }
    director.tick(&mut world, 5.0);
    assert_eq!(director.reports(), []);
    (director, world)
}

#[divan::bench(sample_count = 20)]
fn save(bencher: Bencher<'_, '_>) {
    let (mut director, mut world) = crowd();
    bencher.bench_local(|| director.save(&mut world).unwrap());
}

#[divan::bench(sample_count = 20)]
fn load(bencher: Bencher<'_, '_>) {
    let (mut director, mut world) = crowd();
    let bytes = director.save(&mut world).unwrap();
    bencher.counter(divan::counter::BytesCount::of_slice(&bytes)).bench_local(|| {
        let loaded = save::load(&bytes, set_up).unwrap();
        assert_eq!(loaded.director.len(), ENTITIES as usize);
        loaded
    });
}

/// A frame of the same crowd, which shows what the journals cost.
#[divan::bench(sample_count = 300)]
fn frame(bencher: Bencher<'_, '_>) {
    let (mut director, mut world) = crowd();
    bencher.bench_local(|| director.tick(&mut world, 1.0 / 60.0));
}
