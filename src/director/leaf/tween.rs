//! Waiting for a tween's end.

use std::rc::Rc;
use std::task::{Context, Poll, ready};

use super::budget::{charge_instant, charge_wait};
use super::site::{check_halted, fail};
use super::sleep::Sleep;
use super::tween_plan::{Length, Plan, Started};
use crate::director::diagnostics::WaitKind;
use crate::director::executor::{Engine, current, poll_state};
use crate::director::journal::{Journaled, Resumable};
use crate::director::parts::DeferredOp;
use crate::director::time::Time;
use crate::director::tweens::{Lens, Outcome, TweenId};
#[cfg(feature = "save")]
use crate::director::{
    time::Deadline,
    tweens::{SavedTween, WriteContext},
};

/// A started tween. It only sleeps until its end: the director writes the values. Dropping it
/// leaves the value of that instant.
pub(crate) struct RunningTween {
    engine: Rc<Engine>,
    /// `None` if it started `Gone`, or has finished.
    tween: Option<TweenId>,
    sleep: Sleep,
    /// A loop has no end to sleep until. It looks this often whether it has lost its field.
    loop_period: Option<Time>,
    /// How it ends if there is no `tween`.
    outcome: Outcome,
}

impl RunningTween {
    /// This is pending if it has ended the script with a fault.
    pub fn start<L: Lens>(plan: Plan<L>) -> Poll<Journaled<Self>> {
        let arguments = if crate::director::journal::is_on() { plan.enter_in_journal() } else { 0 };
        Journaled::start(
            "tween",
            arguments,
            plan,
            Self::start_now,
            #[cfg(feature = "save")]
            Self::resume,
        )
    }

    #[cfg(feature = "save")]
    fn resume<L: Lens>(
        plan: Plan<L>,
        (saved, deadline, loop_period): Progress,
    ) -> Result<Self, String> {
        let engine = current::engine();
        let (tween, outcome) = match saved {
            SavedTween::Ended(outcome) => (None, outcome),
            SavedTween::Live(row, standing) => {
                (Some(plan.restore(&engine, &row, standing)?), Outcome::Gone)
            }
        };
        let sleep = Sleep::until(deadline, WaitKind::Tween);
        Ok(Self { engine, tween, sleep, loop_period, outcome })
    }

    fn start_now<L: Lens>(plan: Plan<L>) -> Poll<Self> {
        let engine = current::engine();
        if let Length::AtSpeed(speed, _) = plan.length
            && speed < 0.0
        {
            return fail(format_args!("a tween's speed is {speed}; give one from 0 up"));
        }
        let playback = plan.playback;
        if playback.ease.has_numbers() && playback.ease.apply(0.5).is_nan() {
            return fail(format_args!(
                "a tween's ease is {:?}; give it finite numbers",
                playback.ease
            ));
        }
        let has_speed = matches!(plan.length, Length::AtSpeed(..));
        let Some(Started { tween, leg }) = plan.start(&engine) else {
            return fail("a tween's duration is NaN");
        };
        let loop_period = playback.loop_period(leg);
        // With a speed and no field, there is no way to repeat.
        let total = if has_speed && tween.is_none() { leg } else { playback.total(leg) };
        let length = loop_period.unwrap_or(total);
        let sleep = Sleep::new(length, WaitKind::Tween);
        let running = Self { engine, tween, sleep, loop_period, outcome: Outcome::Gone };
        ready!(if length == 0 { charge_instant() } else { charge_wait() });
        Poll::Ready(running)
    }

    /// Since the last poll, the future may have moved to another script, or its end may have moved.
    #[inline]
    fn follow_changes(&mut self, tween: TweenId) -> Poll<()> {
        let task = poll_state::running_task();
        if !self.engine.is_current() {
            return fail("a started tween was handed to another director");
        }
        if self.engine.tweens.borrow().task_of(tween) != Some(task) {
            let task_clock = self.engine.task_clock(task);
            self.engine.with_tweens(|tweens, cx| tweens.adopt(tween, task_clock, cx));
        }
        if let Some(end) = self.engine.tweens.borrow_mut().take_new_end(tween)
            && self.loop_period.is_none()
        {
            self.sleep.move_to(end);
        }
        Poll::Ready(())
    }
}

/// The tween, the deadline of its sleep, and its `loop_period`.
#[cfg(feature = "save")]
type Progress = (SavedTween, Deadline, Option<Time>);

impl Resumable for RunningTween {
    type Output = Outcome;
    #[cfg(feature = "save")]
    type Progress = Progress;
    #[cfg(feature = "save")]
    const IS_PACKED: bool = true;

    fn poll(&mut self, cx: &Context<'_>) -> Poll<Outcome> {
        if let Some(tween) = self.tween {
            ready!(self.follow_changes(tween));
        }
        ready!(self.sleep.poll(cx));
        if let (Some(tween), Some(period)) = (self.tween, self.loop_period)
            && !self.engine.with_tweens(|tweens, cx| tweens.has_ended(tween, cx))
        {
            self.sleep = Sleep::new(period, WaitKind::Tween);
            ready!(charge_wait());
            // A period is never zero, so this asks for the next poll.
            ready!(self.sleep.poll(cx));
        }
        let Some(tween) = self.tween.take() else {
            return Poll::Ready(self.outcome);
        };
        let outcome = self.engine.with_tweens(|tweens, cx| tweens.finish(tween, cx));
        // The lens may have panicked in that last write.
        ready!(check_halted(cx));
        Poll::Ready(outcome)
    }

    #[cfg(feature = "save")]
    fn progress(&self) -> Result<Progress, String> {
        let mut deadline = self.sleep.progress()?;
        let Some(tween) = self.tween else {
            return Ok((SavedTween::Ended(self.outcome), deadline, self.loop_period));
        };
        let Engine { tweens, host, clocks, .. } = &*self.engine;
        let tweens = tweens.borrow();
        if let Some(end) = tweens.new_end(tween).filter(|_| self.loop_period.is_none()) {
            deadline = deadline.moved_to(end);
        }
        let world = &mut host.world.borrow_mut();
        let cx = &mut WriteContext {
            world,
            resources: &host.resources,
            clocks: &clocks.borrow(),
            is_stale: false,
        };
        Ok((tweens.save(tween, cx)?, deadline, self.loop_period))
    }

    #[cfg(feature = "save")]
    fn register(&mut self, cx: &Context<'_>) {
        let task = poll_state::running_task();
        if let Some(tween) = self.tween
            && self.engine.tweens.borrow().task_of(tween) != Some(task)
        {
            let clock = self.engine.task_clock(task).clock;
            self.engine.tweens.borrow_mut().reassign(tween, task, clock);
        }
        self.sleep.register(cx);
    }
}

impl Drop for RunningTween {
    fn drop(&mut self) {
        if let Some(tween) = self.tween {
            self.engine.submit(DeferredOp::DropTween(tween));
        }
    }
}
