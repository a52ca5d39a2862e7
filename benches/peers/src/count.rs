//! Runs Downstage alone for a number of frames, so that callgrind can count its instructions.

use hecs::World;

use crate::ours::Ours;
use crate::work::{Contender, Workload};

pub fn run(workload: Workload, count: u32, frames: u32) {
    let mut world = World::new();
    let (once, each_frame) = workload.cast(count, &mut world);
    let mut ours = Ours::new(world);
    ours.start(&once);
    ours.frame(false);
    for _ in 0..frames {
        ours.start(&each_frame);
        ours.frame(true);
    }
}
