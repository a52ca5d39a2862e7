//! The tree of clocks as data.

use serde::{Deserialize, Serialize};

use super::clock_rate::ClockRate;
use super::unit::Time;

/// `H` names a clock.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedClocks<H> {
    pub now: Time,
    pub(super) frame_end: Time,
    /// The root comes first, and each other after its parent.
    pub(super) clocks: Vec<SavedClock<H>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedClock<H> {
    pub handle: H,
    /// An index in the list.
    pub parent: Option<usize>,
    pub scale: f64,
    pub is_paused_by_handle: bool,
    pub rate: ClockRate,
}
