//! Journals: what a script was told, so that a load can bring its future back to the same place.
//!
//! A future cannot be saved. So a load calls the script's function again, in no game time. Its
//! reads and waits are answered from the journal, and its effects are skipped, since the saved world
//! has them already. `docs/architecture.md` has an example.
//!
//! Code that scripts call uses these four, which do nothing without the feature `save`:
//!
//! | File | Is for |
//! |---|---|
//! | [`mode`] | whether the running code is being recorded or replayed |
//! | [`steps`] | reads and effects, which take no time |
//! | [`wait`] | waits |
//! | [`repeat`] | loops and verbs, which drop the history that they no longer need |
//!
//! They write `entry`s into `scopes`, through the `recorder`, and `replay` reads those back. Values
//! are encoded by [`data`], and pointers by `handles`. The `registry` has what the game registered,
//! and `named` the futures that it can make again.

pub(crate) mod data;
#[cfg(feature = "save")]
pub(crate) mod entry;
#[cfg(feature = "save")]
pub(crate) mod handles;
mod mode;
#[cfg(feature = "save")]
pub(crate) mod named;
#[cfg(feature = "save")]
pub(crate) mod recorder;
#[cfg(feature = "save")]
pub(crate) mod registry;
mod repeat;
#[cfg(feature = "save")]
pub(crate) mod replay;
#[cfg(feature = "save")]
pub(crate) mod scopes;
mod steps;
mod wait;

pub(crate) use data::Data;
#[cfg(feature = "save")]
pub(crate) use mode::{Mode, Switch};
pub(crate) use mode::{is_on, is_replaying, unrecorded};
#[cfg(feature = "save")]
pub(crate) use repeat::Body;
pub(crate) use repeat::{Fit, Loop, compacted};
#[cfg(feature = "stage")]
pub(crate) use repeat::{forever, verb};
#[cfg(feature = "stage")]
pub(crate) use steps::call;
#[cfg(any(feature = "stage", feature = "save"))]
pub(crate) use steps::is_loading;
pub(crate) use steps::{Effect, cannot_save, effect, recorded};
#[cfg(feature = "save")]
pub(crate) use steps::{call_with, keep, replayed};
#[cfg(feature = "save")]
pub(crate) use wait::answer_with;
pub(crate) use wait::{Journaled, Resumable, answer};
