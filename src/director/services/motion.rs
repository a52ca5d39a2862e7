//! What the stage needs in order to follow motion exactly: a grid of steps in time, the start of a
//! tick, the start of a tween, and which script is moving an actor.

use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Context, Poll, ready};

use hecs::Entity;

use crate::director::api::script::Script;
use crate::director::diagnostics::WaitKind;
use crate::director::executor::{current, poll_state};
use crate::director::ids::ROOT_CLOCK;
use crate::director::journal::{Journaled, Resumable, recorded};
use crate::director::leaf::Sleep;
use crate::director::parts::TweenWatch;
use crate::director::time::{Deadline, FRAME, NEVER, Time};

/// A multiple of 1/60 s on the root clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct GridStep(u64);

fn root_time() -> Time {
    recorded("now", || current::engine().clocks.borrow().read(ROOT_CLOCK))
}

impl GridStep {
    /// The first step that is not before this instant.
    pub fn from_now() -> Self {
        Self(root_time().div_ceil(FRAME))
    }

    /// The first step after this instant.
    pub fn after_now() -> Self {
        Self(root_time() / FRAME + 1)
    }

    /// The first step after this instant by which some script's timer may have fired.
    pub fn after_next_timer() -> Self {
        let first = recorded("next timer", || current::engine().root_time_of_next_timer());
        Self(first.div_ceil(FRAME)).max(Self::after_now())
    }

    pub fn steps_since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    /// Waits for this step, in a script on the root clock. Like a timeout, it comes after the
    /// other timers of its instant.
    pub fn wait(self) -> GridWait {
        recorded("grid", || {
            let length =
                self.0.checked_mul(FRAME).map_or(NEVER, |at| at.saturating_sub(root_time()));
            GridWait { step: self, deadline: Sleep::deadline_after(length, WaitKind::Timeout) }
        })
    }
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct GridWait {
    pub step: GridStep,
    deadline: Deadline,
}

impl GridWait {
    /// It keeps its place among ties, however often this is called.
    pub fn reached(self) -> impl Future<Output = ()> {
        let mut sleep = None;
        poll_fn(move |cx| match &mut sleep {
            Some(sleep) => Journaled::poll(sleep, cx),
            None => sleep
                .insert(ready!(Sleep::journaled(0, WaitKind::Timeout, || self.deadline)))
                .poll(cx),
        })
    }
}

/// Whether no time has passed since the last frame end, so that what happens now is the host's
/// doing.
pub(crate) fn is_between_frames() -> bool {
    recorded("is_between_frames", || {
        let engine = current::engine();
        let clocks = engine.clocks.borrow();
        clocks.now() <= clocks.frame_end()
    })
}

/// Resumes as the next tick starts, before any other script. Only one script may wait for this.
pub(crate) async fn next_tick() {
    let start = |()| {
        current::engine().wake_first_in_next_tick(poll_state::running_task());
        Poll::Ready(NextTick { after: tick() })
    };
    let wait = Journaled::start(
        "next_tick",
        0,
        (),
        start,
        #[cfg(feature = "save")]
        |(), after| Ok(NextTick { after }),
    );
    match wait {
        Poll::Ready(mut wait) => poll_fn(|cx| wait.poll(cx)).await,
        Poll::Pending => std::future::pending().await,
    }
}

fn tick() -> u64 {
    poll_state::with(|poll| poll.input.tick.get())
}

struct NextTick {
    after: u64,
}

impl Resumable for NextTick {
    type Output = ();
    #[cfg(feature = "save")]
    type Progress = u64;

    fn poll(&mut self, _: &Context<'_>) -> Poll<()> {
        if tick() > self.after { Poll::Ready(()) } else { Poll::Pending }
    }

    #[cfg(feature = "save")]
    fn progress(&self) -> Result<u64, String> {
        Ok(self.after)
    }

    /// The run queue is saved, and has the wake.
    #[cfg(feature = "save")]
    fn register(&mut self, _: &Context<'_>) {}
}

pub(crate) fn has_tweens(entity: Entity) -> bool {
    recorded("has_tweens", || current::engine().tweens.borrow().any_on(entity))
}

/// Sets or clears the director's one watch on the starts of tweens.
pub(crate) fn watch_tweens(watch: Option<Rc<dyn TweenWatch>>) {
    current::engine().host.tween_watch.replace(watch);
}

/// Whether the running script is this one, or one of its branches at any depth.
pub(crate) fn is_running_within(script: &Script) -> bool {
    recorded("is_running_within", || {
        let engine = current::engine();
        let tasks = engine.tasks.borrow();
        let mut family =
            std::iter::successors(poll_state::try_running_task(), |id| tasks.get(*id)?.parent());
        tasks.find(&script.status).is_some_and(|own| family.any(|id| id == own))
    })
}
