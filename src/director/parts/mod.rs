//! State that the executor is built from. Each part guards its own fields, and none knows the
//! executor. They can be read in any order.
//!
//! | Part | Is |
//! |---|---|
//! | [`status`] | whether a task has ended, as its handles see it |
//! | [`remote`] | the inbox through which handles reach a director from outside a tick |
//! | [`deferred`] | the changes that wait until the world is free |
//! | [`wake_up`] | the deadline and the frame that a task waits for |
//! | [`foreign_wakers`] | the waits inside a task that need a waker of their own woken |
//! | [`frame_jobs`] | the closures that run on components at each frame end |
//! | [`budget`] | the counts that catch a runaway script |
//! | [`host`] | what the game lends to its scripts |
//! | [`skip`], [`settings`] | what a skip is waiting for, and the director's limits |

mod budget;
mod deferred;
mod foreign_wakers;
mod frame_jobs;
mod host;
mod player_needs;
mod remote;
#[cfg(feature = "save")]
mod saving;
mod settings;
mod skip;
mod status;
mod wake_up;

pub(crate) use budget::{MAX_STEPS, MAX_WAITS, POSTPONE_STEPS, PollBudget, Runaways, TaskBudget};
pub(crate) use deferred::{Borrowed, Cleanup, Deferred, DeferredOp, Guard, Owner, SpawnInfo};
pub(crate) use foreign_wakers::{ForeignWakerTimer, ForeignWakers};
#[cfg(feature = "save")]
pub(crate) use frame_jobs::TableName;
pub(crate) use frame_jobs::{FrameJob, FrameJobs, JobKind, JobOwner, PassContext, Permission};
pub(crate) use host::Host;
#[cfg(feature = "stage")]
pub(crate) use host::TweenWatch;
#[cfg(any(feature = "stage", feature = "save"))]
pub(crate) use host::WorldEpoch;
pub(crate) use player_needs::PlayerNeeds;
pub(crate) use remote::{ClockChange, Command, Remote, TaskChange, Waiter};
#[cfg(feature = "save")]
pub(crate) use saving::{Saving, Standing};
pub use settings::Settings;
pub(crate) use skip::SkipState;
pub(crate) use status::Status;
pub use status::Stopped;
#[cfg(feature = "save")]
pub(crate) use wake_up::SavedWakeUp;
pub(crate) use wake_up::{FrameWait, WakeRequest, WakeUp};
