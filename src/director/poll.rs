//! The polling of one script: its turn is opened, it runs, and what it noted is arranged.
//!
//! This is the hottest code. What needs a slot's [`Extra`] is kept out of line.

use std::cell::RefMut;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::task::{Context, Poll, Waker};

use super::engine::{Chore, Engine};
use super::report::{Panic, ReportKind, panic_message};
use super::runaway::MAX_IDLE_POLLS;
use super::slots::{Extra, Frame, Phase, ScriptId, Slot, Slots, Task};
use super::time::NEVER;
use super::timers::{Due, Timer};
use super::turn::{self, Desk, Turn};
use super::waker::ScriptWaker;

type Polled = Result<Poll<()>, Panic>;

#[inline(always)]
fn poll_task(desk: &Desk, task: &mut Task, waker: &Waker) -> Polled {
    desk.borrow_mut().waker = waker.data().addr();
    let task = task.as_mut();
    catch_unwind(AssertUnwindSafe(move || task.poll(&mut Context::from_waker(waker))))
}

impl Engine {
    /// Polls a live script, unless it is paused. `late` says that everything else in this instant
    /// has run, so timeouts are due.
    #[inline(always)]
    pub(super) fn poll(
        &self,
        desk: &Desk,
        mut slots: RefMut<'_, Slots>,
        script: ScriptId,
        late: bool,
    ) {
        let slot = &mut slots[script];
        let Some(mut task) = self.open_turn(desk, script, slot, late) else {
            return;
        };
        let has_waker = slot
            .extra
            .as_ref()
            .is_some_and(|extra| extra.waker.is_some() || extra.relays.is_some());
        drop(slots);
        let polled = if has_waker {
            let (polled, same) = self.poll_with_own_waker(desk, script, task);
            task = same;
            polled
        } else {
            let spare = self.spare_waker.borrow();
            spare.point_at(script);
            let polled = poll_task(desk, &mut task, &spare.waker);
            if spare.is_kept() {
                drop(spare);
                self.give_waker(script);
            }
            polled
        };
        match polled {
            Ok(Poll::Pending) => self.suspend(desk, script, task),
            Ok(Poll::Ready(())) => self.finish(script, task),
            Err(panic) => self.crash(script, task, panic),
        }
        let mut turn = desk.borrow_mut();
        (turn.script, turn.halted, turn.waits) = (None, false, 0);
        if !self.is_settled() {
            drop(turn);
            self.settle();
            turn = desk.borrow_mut();
        }
        turn.steps = 0;
    }

    #[inline(always)]
    fn open_turn(
        &self,
        desk: &Desk,
        script: ScriptId,
        slot: &mut Slot,
        late: bool,
    ) -> Option<Task> {
        slot.queued = false;
        let Some(clock_time) =
            self.clocks.borrow().read_running(slot.clock).filter(|_| !slot.paused)
        else {
            slot.wake_kept = true;
            return None;
        };
        // Another thread may have cancelled it during this tick.
        if self.link.has_mail() && !slot.status.is_running() {
            return None;
        }
        let turn = &mut *desk.borrow_mut();
        let same_tick = std::mem::replace(&mut slot.tick, turn.tick as u32) == turn.tick as u32;
        turn.script = Some(script);
        turn.now = clock_time.wrapping_sub(slot.base);
        turn.due_order = if late { Due::LATE | turn.order } else { Due::LATE - 1 };
        turn.steps = std::mem::take(&mut slot.steps);
        turn.waits = if same_tick { slot.waits } else { 0 };
        (turn.alarm, turn.frame) = (Due::NEVER, Turn::NO_FRAME);
        (turn.place, turn.note, turn.listed) = (None, None, 0);
        (turn.lists_notes, turn.woke_itself, turn.acted) = (turn.is_traced, false, false);
        slot.task.take()
    }

    #[inline(never)]
    fn poll_with_own_waker(&self, desk: &Desk, script: ScriptId, mut task: Task) -> (Polled, Task) {
        let mut slots = self.slots.borrow_mut();
        let extra = slots[script].extra();
        let own = extra.waker.take().unwrap_or_else(|| ScriptWaker::new(&self.link));
        let relays = extra.relays.clone();
        drop(slots);
        own.point_at(script);
        let fired = catch_unwind(AssertUnwindSafe(|| {
            if let Some(relays) = relays {
                let turn = *desk.borrow();
                relays.borrow_mut().fire(&turn);
                desk.borrow_mut().woke_itself = false;
            }
        }));
        let polled = fired.and_then(|()| poll_task(desk, &mut task, &own.waker));
        self.slots.borrow_mut()[script].extra().waker = Some(own);
        (polled, task)
    }

    #[cold]
    fn crash(&self, script: ScriptId, task: Task, panic: Panic) {
        self.slots.borrow_mut()[script].task = Some(task);
        self.fault(Some(script), ReportKind::Panic, panic_message(panic));
    }

    #[cold]
    fn give_waker(&self, script: ScriptId) {
        let waker = self.spare_waker.replace(ScriptWaker::new(&self.link));
        self.slots.borrow_mut()[script].extra().waker = Some(waker);
    }

    /// Arranges the next poll of a script that is pending.
    #[inline(always)]
    fn suspend(&self, desk: &Desk, script: ScriptId, task: Task) {
        let mut slots = self.slots.borrow_mut();
        let slot = &mut slots[script];
        // The slot is empty, so nothing needs dropping.
        std::mem::forget(slot.task.replace(task));
        if slot.phase != Phase::Live {
            return;
        }
        let mut turn = desk.borrow_mut();
        if let Some(extra) = &mut slot.extra {
            note_extras(extra, &mut turn);
        }
        (slot.fresh, slot.waits) = (false, turn.waits);
        slot.frame = Frame::None;
        if turn.frame != Turn::NO_FRAME {
            slot.frame = if turn.frame > turn.tick { Frame::Later } else { Frame::Any };
            if !std::mem::replace(&mut slot.in_frame_list, true) {
                self.frame_list.borrow_mut().push(script);
            }
        }
        slot.keep_note(&turn);
        let idle_polls = std::mem::take(&mut slot.idle_polls);
        if turn.alarm.at <= turn.now {
            slot.steps = slot.steps.max(turn.steps);
        }
        if turn.alarm != slot.alarm {
            slot.alarm = turn.alarm;
            self.arm(script, &mut slots);
        }
        if turn.halted {
            slots[script].wake_kept = true;
        } else if turn.woke_itself {
            drop((slots, turn));
            self.poll_again(script, idle_polls);
        }
    }

    #[inline(never)]
    fn poll_again(&self, script: ScriptId, idle_polls: u8) {
        let idle_polls = if turn::with(|turn| turn.acted) { 0 } else { idle_polls + 1 };
        if idle_polls == MAX_IDLE_POLLS {
            self.carried.borrow_mut().push(script);
        } else {
            self.slots.borrow_mut()[script].idle_polls = idle_polls;
            self.enqueue(script, self.next_step(None));
        }
    }

    /// Ends a script that has returned.
    #[inline(never)]
    fn finish(&self, script: ScriptId, task: Task) {
        let mut slots = self.slots.borrow_mut();
        let slot = &mut slots[script];
        slot.status.end(Ok(()));
        let leaves_nothing = slot.phase == Phase::Live
            && slot.extra.is_none()
            && self.is_settled()
            && !self.tweens.borrow().any_of(script);
        if leaves_nothing {
            self.mark_stopped(script, slot);
            drop(slots);
            self.cleaning.set(true);
            self.reap_task(script, task);
            self.cleaning.set(false);
        } else {
            slot.task = Some(task);
            self.chores.borrow_mut().push_back(Chore::Stop(script));
        }
    }

    /// Replaces the script's timer with one for its alarm, unless it is paused.
    pub(super) fn arm(&self, script: ScriptId, slots: &mut Slots) {
        let slot = &mut slots[script];
        slot.disarm();
        if slot.paused || slot.alarm.at == NEVER {
            return;
        }
        let mut clocks = self.clocks.borrow_mut();
        let (clock, clock_time) = (slot.clock, clocks.read(slot.clock));
        let left = slot.alarm.at.saturating_sub(slot.time(clock_time));
        let timer = Timer {
            due: Due { at: clock_time.saturating_add(left), ..slot.alarm },
            owner: script.slot,
            token: slot.timer_token,
        };
        clocks.arm(clock, timer, slots);
    }
}

/// Adds what the script's relays wait for to its turn, and drops the notes of its last poll.
#[inline(never)]
fn note_extras(extra: &mut Extra, turn: &mut Turn) {
    extra.notes.truncate(turn.listed as usize);
    if let Some(relays) = &extra.relays {
        let mut relays = relays.borrow_mut();
        turn.alarm = turn.alarm.min(relays.next_due());
        if relays.wants_frame() {
            turn.frame = turn.frame.min(turn.next_frame());
        }
    }
}
