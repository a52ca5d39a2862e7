//! Random crowds of solid walkers: none overlap, none hang, and the frame rate changes nothing.

use downstage::stage::Collider;
use downstage::stage::prelude::*;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::set::*;

/// No walk on these small maps may take longer, however often it is held up.
const LONGEST_WALK: f64 = 120.0;

/// Sets up a random room with walkers in it, and gives the script that ends when they all have.
fn crowd(rig: &mut Rig, seed: u64) -> Script<()> {
    let mut rng = Pcg32::seed_from_u64(seed);
    let mut below = |limit: u32| rng.next_u32() % limit;
    // One crowd in forty is large enough for the stage to keep an index of it.
    let (side, count) = if seed % 40 == 9 { (16, 36) } else { (4 + below(5), 2 + below(5)) };
    let mut map = TileMap::new("tiles", 16, [side; 2]);
    let mut open = Vec::new();
    for square in (0..side * side).map(|index| [index % side, index / side].map(|it| it as i16)) {
        if below(6) == 0 {
            map.set(square[0].into(), square[1].into(), Tile::solid(1));
        } else {
            open.push(square);
        }
    }
    if !seed.is_multiple_of(7) {
        rig.stage().add_map("room", map);
    }
    let far = Position::new(-999.0, 0.0);
    rig.world.spawn((far, Collider::new([0.0; 2], [16.0; 2])));

    let mut free = open.clone();
    let (mut actors, mut walks) = (Vec::new(), Vec::new());
    for _ in 0..count.min(open.len() as u32) {
        let [x, y] = free.swap_remove(below(free.len() as u32) as usize);
        let actor = rig.solid(x, y);
        let speed = [64.0, 64.0, 37.0, 100.0][below(4) as usize];
        let mut goal = || {
            let nudge = if below(8) == 0 { below(14) as f32 - 7.0 } else { 0.0 };
            open[below(open.len() as u32) as usize].map(|it| f32::from(it) * 16.0 + nudge)
        };
        let goals = [goal(), goal()];
        let delay = f64::from(below(3)) * 0.13;
        let cancel_after = if below(6) == 0 { 0.4 } else { f64::INFINITY };
        let paused_at = (below(4) == 0).then(|| f64::from(below(100)) / 50.0);
        let script = rig.director.attach(actor, async move {
            actor.set_speed(speed);
            wait(delay).await;
            report(actor, actor.walk_to(goals[0])).timeout(cancel_after).await;
            report(actor, actor.walk_to(goals[1])).await;
        });
        if let Some(secs) = paused_at {
            rig.spawn(async move {
                wait(secs).await;
                let _hold = actor.take_over();
                wait(0.7).await;
            });
        }
        actors.push(actor);
        walks.push(script);
    }
    rig.spawn(async move { drop(join(walks).alongside(keep_apart(actors)).await) })
}

/// How each walk ended, where and when.
fn play(seed: u64, dt: f64) -> String {
    let mut rig = Rig::new();
    let all = crowd(&mut rig, seed);
    while all.is_running() {
        rig.tick(dt);
        let secs = rig.director.clock().now().as_secs_f64();
        assert!(secs < 2.0 * LONGEST_WALK, "seed {seed} hangs");
    }
    assert_eq!(rig.director.reports(), [], "seed {seed}");
    rig.log()
}

/// `CROWDS=5000` plays that many.
#[test]
fn solid_walkers_never_overlap_or_hang_at_any_frame_rate() {
    let seeds = std::env::var("CROWDS").map_or(40, |count| count.parse().unwrap());
    let (mut done, mut blocked) = (0, 0);
    for seed in 0..seeds {
        let log = play(seed, 10.0);
        let fps = [7.0, 60.0, 144.0][seed as usize % 3];
        assert_eq!(play(seed, 1.0 / fps), log, "seed {seed} at {fps} fps");
        done += log.matches("Done").count();
        blocked += log.matches("Blocked").count();
    }
    // Some goals are walled in, or have someone standing on them.
    println!("{done} done, {blocked} blocked");
    assert!(done > 2 * blocked, "{done} walks were done, and {blocked} blocked");
}
