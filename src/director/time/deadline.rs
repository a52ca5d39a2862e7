//! When a wait ends, and in what order waits end that tie.

use std::cell::Cell;
use std::cmp::Ordering;

use super::unit::{NEVER, Time};

/// Set in a timeout's sequence number, so that it sorts after every other wait of its instant.
const TIMEOUT_BIT: u64 = 1 << 63;

thread_local! {
    /// All directors on a thread share the count, because a started wait can move between them.
    static LAST_SEQUENCE: Cell<u64> = const { Cell::new(0) };
}

/// The time at which a wait ends. Equal times sort in the order that they were set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Deadline {
    time: Time,
    sequence: u64,
}

/// Which of the deadlines at the present instant a poll sees as reached.
#[derive(Clone, Copy)]
pub(crate) enum Reach {
    /// None. The timer that fired belonged to a wait that has been dropped, and another wait must
    /// not take its place in the order.
    Nothing,
    /// All but the timeouts.
    Waits,
    /// The timeouts too, because everything else in this instant has run.
    Timeouts,
}

impl Deadline {
    pub const NEVER: Self = Self { time: NEVER, sequence: u64::MAX };

    /// A deadline that sorts after all that have been set for this time so far.
    #[inline]
    pub fn new(time: Time) -> Self {
        let sequence = LAST_SEQUENCE.get() + 1;
        LAST_SEQUENCE.set(sequence);
        Self { time, sequence }
    }

    /// The latest deadline that counts as reached at `now`.
    #[inline]
    pub fn reached(now: Time, reach: Reach) -> Self {
        let sequence = match reach {
            Reach::Nothing => return Self::first_at(now),
            Reach::Waits => TIMEOUT_BIT - 1,
            // A timeout that is set during this poll must wait for its own turn.
            Reach::Timeouts => TIMEOUT_BIT | LAST_SEQUENCE.get(),
        };
        Self { time: now, sequence }
    }

    /// Sorts before every real deadline at this time.
    #[inline]
    pub const fn first_at(time: Time) -> Self {
        Self { time, sequence: 0 }
    }

    #[inline]
    pub fn time(self) -> Time {
        self.time
    }

    /// Whether this is any other than [`NEVER`](Self::NEVER). An infinite wait has a real deadline.
    #[inline]
    pub fn is_set(self) -> bool {
        self.sequence != u64::MAX
    }

    /// Another time, with the same place among ties.
    #[inline]
    pub fn moved_to(self, time: Time) -> Self {
        Self { time, ..self }
    }

    pub fn into_timeout(self) -> Self {
        Self { sequence: self.sequence | TIMEOUT_BIT, ..self }
    }

    #[inline]
    pub fn is_timeout(self) -> bool {
        self.sequence & TIMEOUT_BIT != 0
    }

    /// Both fields as one number, which compares with no branch.
    #[inline]
    fn key(self) -> u128 {
        u128::from(self.time) << 64 | u128::from(self.sequence)
    }
}

impl Ord for Deadline {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Deadline {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A deadline in a queue, ordered by that deadline alone.
///
/// A timer is never taken out early. Its owner *disarms* it by changing its own token, and the
/// queue drops the timer when it next meets it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Timer {
    pub deadline: Deadline,
    /// The index of the task, clock or waker that it is for.
    pub owner: u32,
    pub token: u32,
}

impl Ord for Timer {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.deadline.cmp(&other.deadline)
    }
}

impl PartialOrd for Timer {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[cfg(feature = "save")]
pub(crate) fn last_sequence() -> u64 {
    LAST_SEQUENCE.get()
}

/// Has new deadlines come after those of a loaded game, in any tie.
#[cfg(feature = "save")]
pub(crate) fn raise_sequence(saved: u64) -> Result<(), String> {
    if saved > TIMEOUT_BIT / 4 {
        return Err("its deadlines are numbered too high".to_owned());
    }
    LAST_SEQUENCE.set(LAST_SEQUENCE.get().max(saved));
    Ok(())
}
