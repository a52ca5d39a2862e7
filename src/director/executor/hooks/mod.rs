//! What a textbook executor does without. The executor calls each of these at a few points.
//!
//! | File | Does |
//! |---|---|
//! | [`runaway`] | ends scripts that go on while no time passes |
//! | [`reports`] | words faults and warnings in a script's name |
//! | [`waits`] | keeps what tasks wait on, for the inspector and for traces |
//! | [`foreign`] | wakes the wakers that are not ours |
//! | [`tweens`] | writes, holds and resumes tweens |
//! | [`frame_jobs`] | runs the closures of `entity.each_frame` and `entity.until` |
//! | [`attach`] | ties a task to an entity |
//! | [`prefetch`] | reads tasks into the cache just before their polls |

mod attach;
mod foreign;
mod frame_jobs;
mod prefetch;
mod reports;
mod runaway;
mod tweens;
mod waits;

use super::engine::Engine;
use super::poll_state;
use super::task::Task;
use crate::director::ids::TaskId;

#[cfg(feature = "save")]
pub(crate) use attach::Attached;
pub(crate) use attach::{attached_to, every_attached};
pub(crate) use foreign::wake_foreign;
pub(super) use prefetch::{Prefetch, frame_batches};

/// Called when a poll has returned `Pending`, before its wake request is applied.
#[inline(always)]
pub(super) fn after_pending_poll(task: &mut Task) {
    if task.cold().is_some() {
        foreign::add_to_request(task);
        waits::drop_old_records(task);
    }
    waits::keep_first_record(task);
    poll_state::with(|poll| task.budget.end_poll(&poll.budget));
}

impl Engine {
    /// Called when a task's future has been dropped.
    #[inline(always)]
    pub(super) fn before_removing(&self, id: TaskId) {
        self.tweens.borrow_mut().disown(id);
        #[cfg(feature = "save")]
        if self.recorder().is_some() {
            self.end_standing(id);
        }
        if self.tracer.borrow().is_some() {
            self.end_task_span(id);
        }
    }
}
