//! The two things that an action can wait for: a deadline and a frame end.

use std::task::{Context, Poll, Waker};

use super::context;
use super::notes::{Memo, WaitKind};
use super::relay::Relay;
use super::slots::ScriptId;
use super::time::{NEVER, Time};
use super::timers::Due;
use super::turn;

#[cold]
fn relay(kept: &mut Option<Relay>, due: Option<Due>, waker: &Waker) {
    let engine = context::current();
    let mut slots = engine.slots.borrow_mut();
    let relays = slots[turn::script()].extra().relays.get_or_insert_default().clone();
    drop(slots);
    Relay::arm(kept, relays, due, waker);
}

/// A deadline in a script's own time. Extra polls do no harm.
#[derive(Debug)]
pub(crate) struct Alarm {
    due: Due,
    script: ScriptId,
    kind: WaitKind,
    memo: Memo,
    relay: Option<Relay>,
}

impl Alarm {
    #[inline]
    pub fn after(length: Time, kind: WaitKind) -> Self {
        let script = turn::script();
        let due = turn::with(|turn| {
            turn.order += 1;
            Due { at: turn.now.saturating_add(length), order: turn.order }
        });
        Self { due, script, kind, memo: Memo::default(), relay: None }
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

    #[inline]
    pub fn poll(&mut self, cx: &Context<'_>) -> Poll<()> {
        if self.script != turn::script() {
            self.follow();
        }
        let (reached, is_own) = turn::with(|turn| {
            let (reached, is_own) = (self.due <= turn.reached(), turn.is_own(cx.waker()));
            turn.acted |= reached;
            if is_own && !reached {
                turn.alarm = turn.alarm.min(self.due);
            }
            (reached, is_own)
        });
        if reached {
            return Poll::Ready(());
        }
        self.memo.note(self.kind, self.due.at, cx);
        if !is_own {
            relay(&mut self.relay, Some(self.due), cx.waker());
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
    memo: Memo,
    relay: Option<Relay>,
}

impl FrameAlarm {
    /// Fires first at the next frame end.
    #[inline]
    pub fn next() -> Self {
        turn::script();
        turn::with(|turn| Self {
            tick: turn.next_frame(),
            since: turn.now,
            memo: Memo::default(),
            relay: None,
        })
    }

    /// Fires first at the frame end of a later tick.
    #[inline]
    pub fn next_tick() -> Self {
        let mut alarm = Self::next();
        alarm.tick = turn::with(|turn| turn.tick + 1);
        alarm
    }

    /// Gives the time since it began or last fired.
    #[inline]
    pub fn poll(&mut self, cx: &Context<'_>) -> Poll<Time> {
        let (fired, is_own) = turn::with(|turn| {
            let is_own = turn.is_own(cx.waker());
            if turn.at_frame_end && turn.tick >= self.tick {
                self.tick = turn.tick + 1;
                let since = std::mem::replace(&mut self.since, turn.now);
                return (Poll::Ready(turn.now.saturating_sub(since)), is_own);
            }
            if is_own {
                turn.frame = turn.frame.min(self.tick);
            }
            (Poll::Pending, is_own)
        });
        if fired.is_pending() {
            self.memo.note(WaitKind::Frame, NEVER, cx);
            if !is_own {
                relay(&mut self.relay, None, cx.waker());
            }
        }
        fired
    }
}
