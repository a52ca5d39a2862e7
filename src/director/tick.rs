//! The three phases of a tick, and the polling of one script.

use std::task::{Context, Poll, Waker};

use super::engine::{Chore, Engine};
use super::relay::SharedRelays;
use super::report::{Place, ReportKind, shielded};
use super::runaway::{CARRY_OVER, MAX_IDLE_POLLS, MAX_STEPS};
use super::slots::{Phase, ScriptId, Slots, Task};
use super::time::{NEVER, SLACK, Time};
use super::timers::{Due, Timer};
use super::turn::{self, Turn};

impl Engine {
    /// Start: what the host did since the last tick takes effect, at the old time.
    pub(super) fn start_tick(&self) {
        self.ticks.set(self.ticks.get() + 1);
        self.runaways.set(0);
        turn::with(|turn| (turn.tick, turn.at_frame_end) = (self.ticks.get(), false));
        for script in self.carried.borrow_mut().drain(..) {
            self.enqueue(script, 0);
        }
        self.collect_mail();
        self.settle();
        self.run_ready();
    }

    /// Timers, then frame end. Returns the time that passed, which is less than `dt` if `cut`
    /// came true on the way.
    pub(super) fn finish_tick(&self, dt: Time, cut: impl Fn() -> bool) -> Time {
        let old_end = self.frame_end.get();
        let mut end = old_end.saturating_add(dt.min(self.settings.max_step));
        loop {
            if cut() {
                end = end.min(self.clocks.borrow().now());
                self.fire_timers_of_this_instant();
                break;
            }
            if !self.fire_timer(end.saturating_add(SLACK)) {
                break;
            }
        }
        self.frame_end.set(end);
        self.clocks.borrow_mut().advance_to(end);
        self.with_tweens(|tweens, at| tweens.sync_all(at));
        turn::with(|turn| turn.at_frame_end = true);
        self.run_frame_list();
        self.fire_timers_of_this_instant();
        end - old_end
    }

    fn fire_timers_of_this_instant(&self) {
        let now = self.clocks.borrow().now();
        while self.fire_timer(now) {}
    }

    /// Runs the script with the next deadline up to `limit`, and all that it sets off.
    fn fire_timer(&self, limit: Time) -> bool {
        let mut slots = self.slots.borrow_mut();
        let Some(timer) = self.clocks.borrow_mut().fire_next(limit, &slots) else {
            return false;
        };
        let script = slots.id_at(timer.owner);
        slots[script].alarm = Due::NEVER;
        drop(slots);
        self.poll(script, timer.due.is_late());
        self.run_ready();
        true
    }

    fn run_frame_list(&self) {
        let next_tick = (self.ticks.get() as u32).wrapping_add(1);
        let mut list = self.frame_list.replace(self.spare_frame_list.take());
        for script in list.drain(..) {
            let mut slots = self.slots.borrow_mut();
            let Some(slot) = slots.live_mut(script) else {
                continue;
            };
            if slot.frame == Some(next_tick) {
                self.frame_list.borrow_mut().push(script);
                continue;
            }
            slot.in_frame_list = false;
            if slot.frame.is_some() {
                drop(slots);
                self.poll(script, false);
                self.run_ready();
            }
        }
        self.spare_frame_list.set(list);
    }

    #[inline]
    fn run_ready(&self) {
        let next = || self.ready.borrow_mut().pop_front();
        while let Some(script) = next() {
            self.poll(script, false);
        }
    }

    /// Has a script polled in this instant. It runs no script's code.
    pub(super) fn wake(&self, script: ScriptId) {
        if !self.is_current.get() {
            self.enqueue(script, 0);
        } else if turn::with(|turn| turn.script == Some(script)) {
            turn::with(|turn| turn.woke_itself = true);
        } else {
            self.enqueue(script, self.next_step(None));
        }
    }

    /// The length of the current chain of steps with one more, for a script that it wakes or spawns.
    pub(super) fn next_step(&self, place: Option<Place>) -> u32 {
        if turn::with(|turn| turn.steps >= MAX_STEPS) {
            self.run_away_by_steps(place);
        }
        turn::with(|turn| turn.steps.saturating_add(1))
    }

    pub(super) fn enqueue(&self, script: ScriptId, steps: u32) {
        let mut slots = self.slots.borrow_mut();
        let Some(slot) = slots.live_mut(script) else {
            return;
        };
        if steps >= CARRY_OVER {
            self.carried.borrow_mut().push(script);
            return;
        }
        slot.steps = slot.steps.max(steps);
        if !std::mem::replace(&mut slot.queued, true) {
            self.ready.borrow_mut().push_back(script);
        }
    }

    /// `late` says that everything else in this instant has run, so timeouts are due.
    fn poll(&self, script: ScriptId, late: bool) {
        let Some((mut task, waker, relays)) = self.open_turn(script, late) else {
            return;
        };
        let polled = shielded(|| {
            if let Some(relays) = relays {
                relays.borrow_mut().fire(&turn::with(|turn| *turn));
                turn::with(|turn| turn.woke_itself = false);
            }
            task.as_mut().poll(&mut Context::from_waker(&waker))
        });
        let mut slots = self.slots.borrow_mut();
        slots[script].running = Some((task, waker));
        match polled {
            Ok(Poll::Pending) if slots[script].phase == Phase::Live => {
                self.note_waits(script, &mut slots);
                drop(slots);
                self.note_self_wake(script);
            }
            Ok(Poll::Pending) => drop(slots),
            Ok(Poll::Ready(())) => {
                slots[script].status.end(Ok(()));
                drop(slots);
                self.chores.borrow_mut().push_back(Chore::Stop(script));
            }
            Err(message) => {
                drop(slots);
                self.fault(Some(script), ReportKind::Panic, message);
            }
        }
        turn::with(|turn| (turn.script, turn.halted, turn.waits) = (None, false, 0));
        self.settle();
        turn::with(|turn| turn.steps = 0);
    }

    #[inline]
    fn open_turn(
        &self,
        script: ScriptId,
        late: bool,
    ) -> Option<(Task, Waker, Option<SharedRelays>)> {
        let (mut slots, clocks) = (self.slots.borrow_mut(), self.clocks.borrow());
        let slot = slots.live_mut(script)?;
        slot.queued = false;
        if slot.paused || clocks.node(slot.clock).paused {
            slot.wake_kept = true;
            return None;
        }
        // Another thread may have cancelled it during this tick.
        if self.link.has_mail() && !slot.status.is_running() {
            return None;
        }
        let (task, waker) = slot.running.take()?;
        let now = slot.time(clocks.read(slot.clock));
        turn::with(|turn| {
            let same_tick = slot.waits_tick == turn.tick as u32;
            *turn = Turn {
                script: Some(script),
                waker: waker.data().addr(),
                now,
                tick: turn.tick,
                at_frame_end: turn.at_frame_end,
                due_order: if late { Due::LATE | turn.order } else { Due::LATE - 1 },
                steps: std::mem::take(&mut slot.steps),
                waits: if same_tick { slot.waits } else { 0 },
                order: turn.order,
                lists_notes: self.tracer.borrow().is_some(),
                ..Turn::NOBODY
            };
        });
        Some((task, waker, slot.relays().cloned()))
    }

    /// Arranges the next poll of a script that has suspended.
    #[inline]
    fn note_waits(&self, script: ScriptId, slots: &mut Slots) {
        let turn = turn::with(|turn| *turn);
        let slot = &mut slots[script];
        let (mut alarm, mut frame) = (turn.alarm, turn.frame);
        if let Some(relays) = slot.relays() {
            let mut relays = relays.borrow_mut();
            alarm = alarm.min(relays.next_due());
            if relays.wants_frame() {
                frame = frame.min(turn.next_frame());
            }
        }
        slot.fresh = false;
        slot.note = turn.note;
        if let Some(extra) = &mut slot.extra {
            extra.notes.truncate(turn.listed as usize);
        }
        (slot.waits, slot.waits_tick) = (turn.waits, turn.tick as u32);
        slot.wake_kept |= turn.halted;
        slot.frame = (frame != Turn::NO_FRAME).then_some(frame as u32);
        if slot.frame.is_some() && !std::mem::replace(&mut slot.in_frame_list, true) {
            self.frame_list.borrow_mut().push(script);
        }
        if alarm.at <= turn.now {
            slot.steps = slot.steps.max(turn.steps);
        }
        if alarm != slot.alarm {
            slot.alarm = alarm;
            self.arm(script, slots);
        }
    }

    #[inline]
    fn note_self_wake(&self, script: ScriptId) {
        let (woke, acted) = turn::with(|turn| (turn.woke_itself && !turn.halted, turn.acted));
        let mut slots = self.slots.borrow_mut();
        let idle_polls = &mut slots[script].idle_polls;
        *idle_polls = if woke && !acted { *idle_polls + 1 } else { 0 };
        if *idle_polls == MAX_IDLE_POLLS {
            *idle_polls = 0;
            self.carried.borrow_mut().push(script);
        } else if woke {
            drop(slots);
            self.enqueue(script, self.next_step(None));
        }
    }

    /// Replaces the script's timer with one for its alarm, unless it is paused.
    #[inline]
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
