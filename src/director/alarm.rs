//! The two things that an action can wait for: a deadline and a frame end.

use std::task::{Context, Poll};

use super::context;
use super::notes::{Memo, WaitKind};
use super::relay::Relay;
use super::slots::ScriptId;
use super::time::{NEVER, Time};
use super::timers::Due;
use super::turn;

/// What only a wait under another waker, in a trace or beside another wait needs.
#[derive(Debug, Default)]
struct Rare {
    memo: Memo,
    relay: Option<Relay>,
}

/// Notes that a wait is pending, and has it relayed if its waker is not the script's.
#[inline(never)]
fn suspend_slowly(
    rare: &mut Option<Box<Rare>>,
    kind: WaitKind,
    due: Option<Due>,
    cx: &Context<'_>,
) {
    let until = due.map_or(NEVER, |due| due.at);
    let is_own = turn::with(|turn| turn.is_own(cx.waker()));
    if is_own && rare.is_none() && turn::with(|turn| !turn.is_traced) {
        return Memo::default().note(kind, until, cx);
    }
    let rare = rare.get_or_insert_default();
    rare.memo.note(kind, until, cx);
    if !is_own {
        let engine = context::current();
        let mut slots = engine.slots.borrow_mut();
        let relays = slots[turn::script()].extra().relays.get_or_insert_default().clone();
        drop(slots);
        Relay::arm(&mut rare.relay, relays, due, cx.waker());
    }
}

/// A deadline in a script's own time. Extra polls do no harm.
#[derive(Debug)]
pub(crate) struct Alarm {
    due: Due,
    script: ScriptId,
    kind: WaitKind,
    rare: Option<Box<Rare>>,
}

impl Alarm {
    #[inline]
    pub fn after(length: Time, kind: WaitKind) -> Self {
        let script = turn::script();
        let due = turn::with(|turn| {
            turn.order += 1;
            Due { at: turn.now.saturating_add(length), order: turn.order }
        });
        Self { due, script, kind, rare: None }
    }

    /// Makes it fire after everything else in its instant.
    pub fn late(mut self) -> Self {
        self.due.order |= Due::LATE;
        self.kind = WaitKind::Timeout;
        self
    }

    /// Moves it to a moment of the current script's time, keeping its turn.
    pub fn move_to(&mut self, at: Time) {
        self.due.at = at;
        self.script = turn::script();
    }

    #[inline(always)]
    pub fn poll(&mut self, cx: &Context<'_>) -> Poll<()> {
        if self.script != turn::script() {
            self.follow();
        }
        if turn::with(|turn| self.due <= turn.reached()) {
            turn::end();
            return Poll::Ready(());
        }
        let is_noted = turn::with(|turn| {
            let is_own = turn.is_own(cx.waker());
            if is_own {
                turn.alarm = turn.alarm.min(self.due);
            }
            is_own && self.rare.is_none() && turn.note_first(self.kind, self.due.at)
        });
        if !is_noted {
            suspend_slowly(&mut self.rare, self.kind, Some(self.due), cx);
        }
        Poll::Pending
    }

    /// Keeps the time left when a started wait is handed to another script. If the old script has
    /// ended there is nothing to do: the scripts it spawned count on from its time.
    #[cold]
    fn follow(&mut self) {
        let at = match context::current().time_of(self.script) {
            Some(then) if self.due.at != NEVER => {
                let left = self.due.at.saturating_sub(then);
                turn::with(|turn| turn.now).saturating_add(left)
            }
            _ => self.due.at,
        };
        self.move_to(at);
    }
}

/// Fires once at each frame end. Extra polls do no harm.
#[derive(Debug)]
pub(crate) struct FrameAlarm {
    tick: u64,
    since: Time,
    rare: Option<Box<Rare>>,
}

impl FrameAlarm {
    /// Fires first at the next frame end.
    #[inline]
    pub fn next() -> Self {
        turn::script();
        turn::with(|turn| Self { tick: turn.next_frame(), since: turn.now, rare: None })
    }

    /// Fires first at the frame end of a later tick.
    #[inline]
    pub fn next_tick() -> Self {
        let mut alarm = Self::next();
        alarm.tick = turn::with(|turn| turn.tick + 1);
        alarm
    }

    /// Gives the time since it began or last fired.
    #[inline(always)]
    pub fn poll(&mut self, cx: &Context<'_>) -> Poll<Time> {
        let (tick, now, at_frame_end) = turn::with(|turn| (turn.tick, turn.now, turn.at_frame_end));
        if at_frame_end && tick >= self.tick {
            self.tick = tick + 1;
            return Poll::Ready(now.saturating_sub(std::mem::replace(&mut self.since, now)));
        }
        let is_noted = turn::with(|turn| {
            let is_own = turn.is_own(cx.waker());
            if is_own {
                turn.frame = turn.frame.min(self.tick);
            }
            is_own && self.rare.is_none() && turn.note_first(WaitKind::Frame, NEVER)
        });
        if !is_noted {
            suspend_slowly(&mut self.rare, WaitKind::Frame, None, cx);
        }
        Poll::Pending
    }
}
