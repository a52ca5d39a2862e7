//! What other folders need from the executor beyond its public API. `stage` and `data` reach it
//! through `crate::internal`.
//!
//! `epoch` remembers entities across a change of world, `motion` lets triggers follow moves
//! exactly, [`pause_watch`] follows other scripts' pauses, [`player`] says who needs the player,
//! `journal` helps verbs to be saved, `reporter` reports on another script's behalf, and `waits` says what one waits on.

#[cfg(feature = "stage")]
pub(crate) mod epoch;
#[cfg(feature = "stage")]
pub(crate) mod journal;
#[cfg(feature = "stage")]
pub(crate) mod motion;
pub(crate) mod pause_watch;
pub(crate) mod player;
#[cfg(feature = "stage")]
pub(crate) mod reporter;
#[cfg(feature = "data")]
pub(crate) mod waits;
