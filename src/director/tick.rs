//! The three phases of a tick.

use super::calendar::BATCH;
use super::engine::Engine;
use super::report::Place;
use super::runaway::{CARRY_OVER, MAX_STEPS};
use super::slots::{Frame, ScriptId, Slots};
use super::time::{SLACK, Time};
use super::timers::{Due, Timer};
use super::turn::{self, Desk};

/// The room that an idle queue keeps.
const QUEUE_ROOM: usize = 1024;
/// So few scripts stay in the cache from one turn to the next.
const FITS_CACHE: usize = 1024;

impl Engine {
    /// Lets the time pass, if nothing happens in it. That needs no world.
    #[inline]
    pub(super) fn tick_idly(&self, dt: Time) -> bool {
        let (end, mut clocks) = (self.end_after(dt), self.clocks.borrow_mut());
        let is_idle = self.frame_list.borrow().is_empty()
            && self.tweens.borrow().is_empty()
            && !clocks.may_fire(end.saturating_add(SLACK))
            && !self.link.has_mail()
            && self.is_settled()
            && self.ready.borrow().is_empty()
            && self.carried.borrow().is_empty();
        if is_idle {
            self.ticks.set(self.ticks.get() + 1);
            self.frame_end.set(end);
            clocks.advance_to(end);
        }
        is_idle
    }

    #[inline]
    fn end_after(&self, dt: Time) -> Time {
        self.frame_end.get().saturating_add(dt.min(self.settings.max_step))
    }

    /// Gives back the room that the queues took for a crowd of new scripts, once it has started.
    #[inline]
    fn tidy_queues(&self) {
        let peak = self.slots.borrow().peak();
        if peak > 2 * self.tidied_at.get() + QUEUE_ROOM {
            self.tidied_at.set(peak);
            self.chores.borrow_mut().shrink_to(QUEUE_ROOM);
            self.ready.borrow_mut().shrink_to(QUEUE_ROOM);
        }
    }

    /// Start: what the host did since the last tick takes effect, at the old time.
    pub(super) fn start_tick(&self) {
        self.ticks.set(self.ticks.get() + 1);
        self.runaways.set(0);
        let is_traced = self.tracer.borrow().is_some();
        turn::with(|turn| {
            (turn.tick, turn.at_frame_end, turn.is_traced) = (self.ticks.get(), false, is_traced)
        });
        for script in self.carried.borrow_mut().drain(..) {
            self.enqueue(script, 0);
        }
        self.collect_mail();

        self.settle();
        turn::at_desk(|desk| self.run_ready(desk));
        self.tidy_queues();
    }

    /// Timers, then frame end. Returns the time that passed, which is less than `dt` if `cut`
    /// came true on the way.
    pub(super) fn finish_tick(&self, dt: Time, cut: impl Fn() -> bool) -> Time {
        let old_end = self.frame_end.get();
        let mut end = self.end_after(dt);
        turn::at_desk(|desk| {
            let now = || self.clocks.borrow().now();
            self.fire_timers(desk, end.saturating_add(SLACK), &cut);
            if cut() {
                end = end.min(now());
                self.fire_timers(desk, now(), &|| false);
            }
            self.frame_end.set(end);
            self.clocks.borrow_mut().advance_to(end);
            if !self.tweens.borrow().is_empty() {
                self.with_tweens(|tweens, at| tweens.sync_all(at));
            }
            desk.borrow_mut().at_frame_end = true;
            self.run_frame_list(desk);
            self.fire_timers(desk, now(), &|| false);
        });
        end - old_end
    }

    /// Runs the script with each deadline up to `limit`, and all that it sets off, until `cut`.
    fn fire_timers(&self, desk: &Desk, limit: Time, cut: &dyn Fn() -> bool) {
        while !cut() {
            let mut slots = self.slots.borrow_mut();
            let warm = |timers: &[Timer]| self.warm(&slots, timers.iter().map(|timer| timer.owner));
            let Some((owner, late)) = self.clocks.borrow_mut().fire_next(limit, &slots, warm)
            else {
                return;
            };
            let script = slots.id_at(owner);
            slots[script].alarm = Due::NEVER;
            self.poll(desk, slots, script, late);
            self.run_ready(desk);
        }
    }

    /// Brings what these scripts will need into the cache. Fetched together, a batch takes little
    /// longer than one script would.
    #[inline(never)]
    fn warm(&self, slots: &Slots, scripts: impl Iterator<Item = u32> + Clone) {
        if slots.len() > FITS_CACHE {
            slots.warm(scripts.clone(), &self.world.borrow());
            let tweens = self.tweens.borrow();
            if !tweens.is_empty() {
                tweens.warm(scripts);
            }
        }
    }

    fn run_frame_list(&self, desk: &Desk) {
        let tick = self.ticks.get() as u32;
        let mut list = self.frame_list.replace(self.spare_frame_list.take());
        // The processor fetches ahead by itself through scripts that lie side by side.
        let is_scattered = 2 * list.len() < self.slots.borrow().len();
        for batch in list.chunks(BATCH) {
            if is_scattered {
                self.warm(&self.slots.borrow(), batch.iter().map(|script| script.slot));
            }
            self.run_frame_batch(desk, batch, tick);
        }
        list.clear();
        self.spare_frame_list.set(list);
    }

    #[inline(always)]
    fn run_frame_batch(&self, desk: &Desk, batch: &[ScriptId], tick: u32) {
        for &script in batch {
            let mut slots = self.slots.borrow_mut();
            let Some(slot) = slots.live_mut(script) else {
                continue;
            };
            if slot.frame == Frame::Later && slot.tick == tick {
                self.frame_list.borrow_mut().push(script);
                continue;
            }
            slot.in_frame_list = false;
            if slot.frame != Frame::None {
                self.poll(desk, slots, script, false);
                self.run_ready(desk);
            }
        }
    }

    #[inline(always)]
    fn run_ready(&self, desk: &Desk) {
        if !self.ready.borrow().is_empty() {
            self.drain_ready(desk);
        }
    }

    #[inline(never)]
    fn drain_ready(&self, desk: &Desk) {
        let next = || self.ready.borrow_mut().pop_front();
        while let Some(script) = next() {
            let slots = self.slots.borrow_mut();
            if slots.live(script).is_some() {
                self.poll(desk, slots, script, false);
            }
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

    #[inline]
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
}
