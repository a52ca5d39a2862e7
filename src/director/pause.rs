//! Pausing and resuming scripts, and changes to clocks.

use std::sync::Arc;

use super::clock::Clock;
use super::engine::Engine;
use super::link::{ClockChange, Command, ScriptChange};
use super::report::ReportKind;
use super::slots::{Extra, ScriptId, Slot};
use super::time::Time;
use super::turn;

/// The number that was meant: `0.1_f32` is a tenth.
fn tidy(scale: f32) -> f64 {
    let tidy = (f64::from(scale) * 1e6).round() / 1e6;
    if tidy as f32 == scale { tidy } else { f64::from(scale) }
}

impl Engine {
    /// Whether a script is live, and neither it nor its clock is paused.
    pub(super) fn may_run(&self, script: ScriptId) -> bool {
        self.slots.borrow().live(script).is_some_and(|slot| {
            !slot.paused
                && !self.clocks.borrow().node(slot.clock).paused
                && slot.status.is_running()
        })
    }

    /// A script's own time, unless it is gone.
    pub(super) fn time_of(&self, script: ScriptId) -> Option<Time> {
        let slots = self.slots.borrow();
        let slot = slots.get(script)?;
        Some(slot.time(self.clocks.borrow().read(slot.clock)))
    }

    /// Changes these scripts' reasons to be paused, and passes the result down their branches.
    pub(super) fn change_pause(&self, roots: &[ScriptId], change: impl Fn(&mut Extra)) {
        let (mut slots, mut flipped) = (self.slots.borrow_mut(), Vec::new());
        for &root in roots {
            slots.live_mut(root).map(Slot::extra).map(&change);
            for script in slots.family(root) {
                let from_above = slots[script].parent().is_some_and(|parent| slots[parent].paused);
                let slot = &mut slots[script];
                let paused = from_above || slot.extra().paused_by_handle || slot.extra().holds > 0;
                if paused != slot.paused {
                    slot.set_paused(paused, self.clocks.borrow().read(slot.clock));
                    self.update_stopwatches(slot);
                    self.arm(script, &mut slots);
                    flipped.push(script);
                }
            }
        }
        drop(slots);
        self.follow_pause(&flipped);
    }

    /// Brings the tweens and the kept wakes of these scripts in line with whether they may run.
    fn follow_pause(&self, scripts: &[ScriptId]) {
        let mut resumed = Vec::new();
        for &script in scripts {
            if self.may_run(script) {
                resumed.push(script);
            } else {
                self.suspend_tweens(script);
            }
        }
        self.resume_tweens(&resumed);
        for script in resumed {
            if std::mem::take(&mut self.slots.borrow_mut()[script].wake_kept) {
                self.wake(script);
            }
        }
    }

    pub(super) fn move_to_clock(&self, script: ScriptId, handle: Clock) {
        if !Arc::ptr_eq(&handle.0.link, &self.link) {
            let message = "ignored `on_clock` with another director's clock".to_owned();
            return self.report(Some(script), ReportKind::Warning, message);
        }
        let Some(&clock) = handle.0.index.get() else {
            // Another thread made the clock during this tick.
            let status = Arc::clone(&self.slots.borrow()[script].status);
            return self.link.post(Command::Script(status, ScriptChange::MoveTo(handle)));
        };
        self.with_tweens(|tweens, at| tweens.change_clock(script, clock, at));
        let (mut slots, clocks) = (self.slots.borrow_mut(), self.clocks.borrow());
        let slot = &mut slots[script];
        slot.set_time(slot.time(clocks.read(slot.clock)), clocks.read(clock));
        slots.set_clock(script, clock);
        drop(clocks);
        self.update_stopwatches(&slots[script]);
        self.arm(script, &mut slots);
        drop(slots);
        self.follow_pause(&[script]);
    }

    pub(super) fn change_clock(&self, handle: Clock, change: ClockChange) {
        let known = match &change {
            ClockChange::Join(parent) => parent,
            _ => &handle,
        };
        let Some(&clock) = known.0.index.get() else {
            // Another thread made the clock during this tick.
            return self.link.post(Command::Clock(handle, change));
        };
        let mut clocks = self.clocks.borrow_mut();
        match change {
            ClockChange::Join(_) => return clocks.add(handle, clock, &self.slots.borrow()),
            ClockChange::Pause(paused) => clocks.node_mut(clock).paused_by_handle = paused,
            ClockChange::Scale(scale) if scale.is_finite() && scale >= 0.0 => {
                clocks.node_mut(clock).scale = tidy(scale);
            }
            ClockChange::Scale(scale) => {
                let message =
                    format!("ignored a clock scale of {scale}; give a finite one from 0 up");
                return self.report(turn::with(|turn| turn.script), ReportKind::Warning, message);
            }
            ClockChange::CancelAll => {
                drop(clocks);
                return self.cancel_all(clock);
            }
        }
        let flipped = clocks.retime(clock);
        drop(clocks);
        self.follow_pause(&self.scripts_on(&flipped));
    }
}
