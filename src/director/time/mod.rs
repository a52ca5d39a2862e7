//! Exact time. Nothing here knows what a task is.
//!
//! Read [`unit`](mod@unit) and [`deadline`], then the timer queues ([`timer_heap`], and
//! [`timer_wheel`] with its [`buckets`]), then the clocks ([`clock_rate`], [`clock_shared`],
//! [`clock_tree`]). [`task_time`] is a script's own time, which stops while it is paused.

mod buckets;
mod clock_rate;
mod clock_shared;
mod clock_tree;
mod deadline;
#[cfg(feature = "save")]
mod saved_clocks;
mod task_time;
mod timer_heap;
mod timer_wheel;
mod unit;

pub(crate) use clock_shared::{ClockShared, SharedTime};
pub(crate) use clock_tree::ClockTree;
pub(crate) use deadline::{Deadline, Reach, Timer};
pub(crate) use task_time::{LocalTime, SharedTaskTime};
pub(crate) use timer_heap::TimerHeap;
pub use unit::Seconds;
pub(crate) use unit::{
    FRAME, NEVER, SECOND, SLACK, Time, frame_length, length, moment, to_duration, to_f32,
};
#[cfg(feature = "save")]
pub(crate) use {
    deadline::{last_sequence, raise_sequence},
    saved_clocks::SavedClocks,
    task_time::TaskTime,
};
