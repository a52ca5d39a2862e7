//! The counts that catch a script which goes on and on while no time passes.
//!
//! A *step* is an action that takes no time, a wake or a spawn. Steps form a chain: a task that is
//! woken or spawned counts on from the task that did it. So two scripts that wake each other
//! forever are caught as surely as one that loops alone.

use std::cell::Cell;

/// The longest chain of steps in one instant.
pub(crate) const MAX_STEPS: u32 = 100_000;
/// A chain can pass `MAX_STEPS` with no live script to blame. From this length on its wakes are put
/// off to the next tick, so that this tick ends.
pub(crate) const POSTPONE_STEPS: u32 = 2 * MAX_STEPS;
/// The most actions that one script may start in one tick.
pub(crate) const MAX_WAITS: u32 = 1_000_000;
/// A task that wakes itself this often without progress is put off to the next tick.
const MAX_IDLE_POLLS: u8 = 64;
/// After this many runaways in a tick, those who await them resume in the next tick. Otherwise a
/// script that restarts its runaway child would hang the game.
const MAX_RUNAWAYS: u32 = 16;

/// The counts during one poll.
pub(crate) struct PollBudget {
    /// The length of the chain that led here.
    pub steps: Cell<u32>,
    /// The actions that the task has started in this tick.
    pub waits: Cell<u32>,
    /// Whether an action started or ended in this poll.
    pub made_progress: Cell<bool>,
}

impl PollBudget {
    pub const fn new() -> Self {
        Self { steps: Cell::new(0), waits: Cell::new(0), made_progress: Cell::new(false) }
    }

    pub fn swap(&self, other: &Self) {
        self.steps.swap(&other.steps);
        self.waits.swap(&other.waits);
        self.made_progress.swap(&other.made_progress);
    }
}

/// The counts that a task keeps between polls.
pub(crate) struct TaskBudget {
    /// The longest chain among the wakes since its last poll.
    steps: u32,
    waits: u32,
    /// The low bits of the tick in which it was last polled.
    last_tick: u32,
    idle_polls: u8,
    never_polled: bool,
}

impl TaskBudget {
    pub const NEW: Self =
        Self { steps: 0, waits: 0, last_tick: 0, idle_polls: 0, never_polled: true };

    /// Whether its first poll has yet to end.
    pub fn never_polled(&self) -> bool {
        self.never_polled
    }

    #[inline]
    pub fn was_polled_in(&self, tick: u64) -> bool {
        self.last_tick == tick as u32
    }

    /// Has the next poll count on from a chain of this length.
    #[inline]
    pub fn join_chain(&mut self, steps: u32) {
        self.steps = self.steps.max(steps);
    }

    /// The chain that its clean-up counts on from. A task that never ran is still part of the chain
    /// that spawned it, or guards that spawn doomed scripts could go on forever.
    pub fn clean_up_steps(&self) -> u32 {
        if self.never_polled { self.steps } else { 0 }
    }

    #[inline]
    pub fn begin_poll(&mut self, tick: u64, poll: &PollBudget) {
        poll.waits.set(if self.was_polled_in(tick) { self.waits } else { 0 });
        poll.steps.set(std::mem::take(&mut self.steps));
        poll.made_progress.set(false);
        self.last_tick = tick as u32;
    }

    #[inline]
    pub fn end_poll(&mut self, poll: &PollBudget) {
        self.waits = poll.waits.get();
        self.never_polled = false;
    }

    #[inline]
    pub fn count_sleep(&mut self) {
        self.idle_polls = 0;
    }

    /// Counts a poll in which the task woke itself. Returns whether it may run again in this tick.
    pub fn count_self_wake(&mut self, made_progress: bool) -> bool {
        self.idle_polls = if made_progress { 0 } else { (self.idle_polls % MAX_IDLE_POLLS) + 1 };
        self.idle_polls < MAX_IDLE_POLLS
    }
}

/// What a director remembers about runaways.
#[derive(Default)]
pub(crate) struct Runaways {
    in_this_tick: Cell<u32>,
    /// The last instant at which a script spawned past `max_scripts`.
    over_spawn_limit: Cell<u64>,
}

impl Runaways {
    pub fn begin_tick(&self) {
        self.in_this_tick.set(0);
    }

    pub fn count(&self) -> u32 {
        self.in_this_tick.get()
    }

    /// Counts a runaway, and returns the chain that those who await it count on from.
    pub fn add(&self) -> u32 {
        self.in_this_tick.update(|count| count.saturating_add(1));
        if self.count() <= MAX_RUNAWAYS { 0 } else { POSTPONE_STEPS }
    }

    pub fn hit_spawn_limit(&self, instant: u64) {
        self.over_spawn_limit.set(instant);
    }

    pub fn was_over_spawn_limit(&self, instant: u64) -> bool {
        self.over_spawn_limit.get() == instant
    }
}

#[cfg(feature = "save")]
impl TaskBudget {
    pub fn restored(never_polled: bool) -> Self {
        Self { never_polled, ..Self::NEW }
    }
}
