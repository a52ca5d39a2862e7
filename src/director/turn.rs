//! The notes that the director and the script being polled pass each other.
//!
//! A wait does not register with the director. Each time it is polled it notes here what it is
//! waiting for, and after the poll the director arms one timer for the script, at the earliest
//! deadline noted. So a wait allocates nothing, and dropping one leaves nothing to undo.

use std::cell::RefCell;
use std::task::{Context, Poll, Waker};

use super::context;
use super::notes::Note;
use super::report::Place;
use super::runaway::{self, MAX_STEPS, MAX_WAITS};
use super::slots::ScriptId;
use super::time::Time;
use super::timers::Due;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Turn {
    // From the director.
    pub(super) script: Option<ScriptId>,
    /// The address of the script's own waker. A wait polled with another one needs a relay.
    pub(super) waker: usize,
    /// The script's own time, which stands still while it is paused.
    pub(super) now: Time,
    pub(super) tick: u64,
    pub(super) at_frame_end: bool,
    pub(super) is_traced: bool,
    /// Deadlines at `now` are due up to this order.
    pub(super) due_order: u64,
    /// The script has been cancelled or paused, and must not get past its next await.
    pub(super) halted: bool,

    // From the script.
    pub(super) alarm: Due,
    /// The first tick at whose frame end it must be polled.
    pub(super) frame: u64,
    pub(super) woke_itself: bool,
    /// Whether it started or ended an action.
    pub(super) acted: bool,
    /// The last action it polled.
    pub(super) place: Option<Place>,
    /// It is inside an action that stands for all those that it is made of.
    pub(super) place_is_fixed: bool,
    /// The first thing that it waits on, and how many more are in its slot's list.
    pub(super) note: Option<Note>,
    pub(super) listed: u32,
    /// Even the first goes in the list, since it has a line of a data file or is being traced.
    pub(super) lists_notes: bool,
    /// The length of the chain of steps that led here with no time passing.
    pub(super) steps: u32,
    /// The actions it has started in this tick.
    pub(super) waits: u32,

    /// The order of the last deadline set on this thread.
    pub(super) order: u64,
}

impl Turn {
    pub(super) const NO_FRAME: u64 = u64::MAX;
    pub(super) const NOBODY: Self = Self {
        script: None,
        waker: 0,
        now: 0,
        tick: 0,
        at_frame_end: false,
        is_traced: false,
        due_order: 0,
        halted: false,
        alarm: Due::NEVER,
        frame: Self::NO_FRAME,
        woke_itself: false,
        acted: false,
        place: None,
        place_is_fixed: false,
        note: None,
        listed: 0,
        lists_notes: false,
        steps: 0,
        waits: 0,
        order: 0,
    };

    #[inline]
    pub(super) fn is_own(&self, waker: &Waker) -> bool {
        waker.data().addr() == self.waker
    }

    /// Makes way for the guards of a script that has ended. They are halted, so they note no waits.
    #[inline]
    pub(super) fn interrupt(&mut self, script: ScriptId, steps: u32) -> Interrupted {
        let Self { script: outer, halted, woke_itself, place, .. } = *self;
        let interrupted =
            Interrupted { script: outer, halted, woke_itself, place, steps: self.steps };
        (self.script, self.halted, self.steps) = (Some(script), true, self.steps.max(steps));
        interrupted
    }

    #[inline]
    pub(super) fn go_on(
        &mut self,
        Interrupted { script, halted, woke_itself, place, steps }: Interrupted,
    ) {
        (self.script, self.halted, self.woke_itself) = (script, halted, woke_itself);
        (self.place, self.steps) = (place, steps);
    }

    /// The latest deadline that has been reached.
    #[inline]
    pub(super) fn reached(&self) -> Due {
        Due { at: self.now, order: self.due_order }
    }

    /// The tick of the first frame end still to come.
    #[inline]
    pub(super) fn next_frame(&self) -> u64 {
        self.tick + u64::from(self.at_frame_end)
    }
}

pub(super) struct Interrupted {
    script: Option<ScriptId>,
    halted: bool,
    woke_itself: bool,
    place: Option<Place>,
    steps: u32,
}

thread_local! {
    static TURN: RefCell<Turn> = const { RefCell::new(Turn::NOBODY) };
}

/// The closure must not call out.
#[inline(always)]
pub(super) fn with<O>(access: impl FnOnce(&mut Turn) -> O) -> O {
    // Unlike `with`, `try_with` is inlined into other crates.
    match TURN.try_with(|turn| access(&mut turn.borrow_mut())) {
        Ok(output) => output,
        Err(_) => unreachable!("a turn has no destructor"),
    }
}

/// The turn, for a loop that opens many. It must not stay borrowed while a script runs.
pub(super) type Desk = RefCell<Turn>;

#[inline]
pub(super) fn at_desk<O>(work: impl FnOnce(&Desk) -> O) -> O {
    TURN.with(work)
}

/// Swaps in another turn. The order of deadlines runs on.
#[inline]
pub(super) fn replace(next: Turn) -> Turn {
    with(|turn| {
        let order = turn.order;
        std::mem::replace(turn, Turn { order, ..next })
    })
}

/// Opens every poll of every action, and holds a halted script at this await.
#[inline]
pub(crate) fn enter(place: Place, cx: &Context<'_>) -> Poll<()> {
    with(|turn| {
        if !turn.place_is_fixed {
            turn.place = Some(place);
        }
    });
    proceed(cx)
}

/// Has the actions that `poll` polls count as written at `place`. The outermost such place wins.
pub(crate) fn at_place<O>(place: Place, poll: impl FnOnce() -> O) -> O {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            with(|turn| turn.place_is_fixed = self.0);
        }
    }

    let _restore = with(|turn| {
        if !turn.place_is_fixed {
            turn.place = Some(place);
        }
        Restore(std::mem::replace(&mut turn.place_is_fixed, true))
    });
    poll()
}

/// Holds a halted script, and sees to it that the caller is polled when it resumes.
#[inline]
pub(crate) fn proceed(cx: &Context<'_>) -> Poll<()> {
    if with(|turn| turn.halted) {
        cx.waker().wake_by_ref();
        return Poll::Pending;
    }
    Poll::Ready(())
}

/// Counts the start of an action. It is pending for good if that is one too many.
#[inline]
pub(crate) fn begin() -> Poll<()> {
    let too_many = with(|turn| {
        turn.acted = true;
        turn.waits += u32::from(turn.script.is_some());
        turn.waits > MAX_WAITS
    });
    if too_many {
        runaway::too_many_waits();
        return Poll::Pending;
    }
    Poll::Ready(())
}

/// Counts an action that took no time. It is pending for good if that is one too many.
#[inline]
pub(crate) fn step() -> Poll<()> {
    let too_many = with(|turn| {
        turn.acted = true;
        turn.steps += u32::from(turn.script.is_some());
        turn.steps > MAX_STEPS
    });
    if too_many {
        runaway::too_many_steps();
        return Poll::Pending;
    }
    Poll::Ready(())
}

/// Notes the end of an action.
#[inline]
pub(crate) fn end() {
    with(|turn| turn.acted = true);
}

/// The script being polled.
#[inline]
pub(crate) fn script() -> ScriptId {
    match with(|turn| turn.script) {
        Some(script) => script,
        None => context::outside(),
    }
}

/// Counts the steps of a group's members as chains side by side, not as one long chain.
pub struct Abreast {
    start: u32,
    longest: u32,
    waits: u32,
    /// The notes from before the group.
    notes: (bool, u32),
}

impl Abreast {
    #[inline]
    pub(crate) fn new() -> Self {
        with(|turn| Self {
            start: turn.steps,
            longest: turn.steps,
            waits: turn.waits,
            notes: (turn.note.is_some(), turn.listed),
        })
    }

    #[inline]
    pub fn member<O>(&mut self, poll: impl FnOnce() -> O) -> O {
        with(|turn| turn.steps = self.start);
        let output = poll();
        with(|turn| {
            // A member that ran away has reset the count for its clean-up.
            if !turn.halted {
                self.longest = self.longest.max(turn.steps);
                turn.steps = self.longest;
            }
        });
        output
    }

    /// Counts the group as an action if its members counted nothing, so that a loop over a group
    /// of foreign futures that are always ready is still stopped.
    #[inline]
    pub fn finish(self) -> Poll<()> {
        with(|turn| {
            // The members that are still waiting are about to be dropped.
            (turn.note, turn.listed) = (turn.note.filter(|_| self.notes.0), self.notes.1);
        });
        if with(|turn| turn.waits == self.waits && turn.steps == self.start) {
            return begin();
        }
        Poll::Ready(())
    }
}
