//! Bringing the tasks that are about to be polled into the processor's cache.
//!
//! Timers fire in an order that has nothing to do with where their tasks lie in memory, so each
//! poll would begin by waiting for several cache misses in a row. Reading a little of a whole batch
//! first lets those misses overlap. This changes nothing but the time that a frame takes.
//!
//! Speed: at 100,000 scripts, the ai workload takes 55% longer without this, and the game workload
//! 15% longer without the part for frame waiters.

use std::hint::black_box;

use crate::director::executor::engine::Engine;
use crate::director::executor::task_table::TaskTable;
use crate::director::ids::TaskId;

/// This many tasks are read at once.
const BATCH: usize = 32;
/// With no more tasks than this, all are in the cache already.
const FEW_TASKS: usize = 1024;

/// Is told of each poll in one pass over the timers, and reads a batch ahead.
#[derive(Default)]
pub(in crate::director::executor) struct Prefetch {
    /// How many polls are left of the last batch.
    left: usize,
}

impl Prefetch {
    #[inline]
    pub fn before_timer(&mut self, engine: &Engine, tasks: &TaskTable) {
        if self.left > 0 {
            self.left -= 1;
        } else if tasks.peak() > FEW_TASKS {
            let clocks = engine.clocks.borrow();
            let timers = clocks.next_root_timers(BATCH);
            self.left = timers.len();
            read(engine, tasks, timers.iter().map(|timer| timer.owner));
        }
    }
}

/// Splits the frame waiters into batches, and reads each as it is taken. If most tasks wait, they
/// lie side by side, and the processor reads ahead by itself.
pub(in crate::director::executor) fn frame_batches<'a>(
    engine: &Engine,
    waiters: &'a [TaskId],
) -> impl Iterator<Item = &'a [TaskId]> {
    let is_scattered = engine.tasks.borrow().len() > FEW_TASKS.max(2 * waiters.len());
    waiters.chunks(BATCH).inspect(move |batch| {
        if is_scattered {
            read(engine, &engine.tasks.borrow(), batch.iter().map(|id| id.index()));
        }
    })
}

#[inline(never)]
fn read(engine: &Engine, tasks: &TaskTable, indices: impl Iterator<Item = u32> + Clone) {
    let batch = indices.filter_map(|index| tasks.at(index));
    // A task may lie across three cache lines.
    for task in batch.clone() {
        black_box((task.is_being_polled(), task.owner, task.state()));
    }
    // What a task points to can be asked for only when the task has arrived.
    let world = engine.host.world.borrow();
    for task in batch {
        black_box(task.status().is_running());
        black_box(task.owner.is_some_and(|owner| world.contains(owner)));
    }
}
