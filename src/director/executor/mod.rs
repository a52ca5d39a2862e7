//! The executor: it keeps tasks, and polls each when it has something to do.
//!
//! Read these seven in order. `docs/executor.md` follows one script through them.
//!
//! 1. [`task`]: a future and its life cycle.
//! 2. [`run_queue`]: the tasks that are due.
//! 3. [`waker`]: how a task gets into the run queue.
//! 4. [`poll_state`]: what the executor and a wait tell each other during a poll.
//! 5. [`poll`]: one poll.
//! 6. [`tick`]: one frame.
//! 7. [`stop`]: how a task ends.
//!
//! The rest can be read when it is met. [`engine`] holds all the state, [`task_table`] the tasks,
//! and [`current`] finds the engine from a script. [`spawn`], [`pause`] and [`clocks`] make the
//! other changes, and [`flush`] says when. [`hooks`] is all that a textbook executor does without,
//! and `saving` is its part in a save.
//!
//! # Borrowing
//!
//! A script can call back into the executor at any time. So none of the engine's cells is borrowed
//! while a script's code runs, with two exceptions. The world is borrowed while a closure has it.
//! The tweens and the clocks are borrowed while a lens or an easing runs, and so is the world.

mod clocks;
pub(crate) mod current;
mod engine;
mod flush;
mod hooks;
mod pause;
mod poll;
pub(crate) mod poll_state;
mod run_queue;
#[cfg(feature = "save")]
mod saving;
mod spawn;
mod stop;
mod task;
mod task_table;
mod tick;
mod waker;

pub(crate) use engine::{Engine, Mode};
#[cfg(feature = "save")]
pub(crate) use hooks::Attached;
pub(crate) use hooks::{attached_to, every_attached, wake_foreign};
#[cfg(feature = "save")]
pub(crate) use saving::SavedEngine;
pub(crate) use spawn::ResultSlot;
