//! What the stage needs in order to follow motion exactly: a grid of steps in time, the start of a
//! tick, the start of a tween, and which script is moving an actor.

use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use hecs::Entity;

use crate::director::api::script::Script;
use crate::director::diagnostics::WaitKind;
use crate::director::executor::{current, poll_state};
use crate::director::ids::ROOT_CLOCK;
use crate::director::leaf::Sleep;
use crate::director::parts::TweenWatch;
use crate::director::time::{FRAME, NEVER, Time};

/// A multiple of 1/60 s on the root clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct GridStep(u64);

fn root_time() -> Time {
    current::engine().clocks.borrow().read(ROOT_CLOCK)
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
        let first = current::engine().clocks.borrow_mut().root_time_of_next_timer();
        Self(first.div_ceil(FRAME)).max(Self::after_now())
    }

    pub fn steps_since(self, earlier: Self) -> u64 {
        self.0.saturating_sub(earlier.0)
    }

    /// Waits for this step, in a script on the root clock. Like a timeout, it comes after the
    /// other timers of its instant.
    pub fn wait(self) -> GridWait {
        let length = self.0.checked_mul(FRAME).map_or(NEVER, |at| at.saturating_sub(root_time()));
        GridWait { step: self, sleep: Sleep::new(length, WaitKind::Timeout) }
    }
}

#[must_use = "futures do nothing unless awaited"]
pub(crate) struct GridWait {
    pub step: GridStep,
    sleep: Sleep,
}

impl Future for GridWait {
    type Output = ();

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        self.sleep.poll(cx)
    }
}

/// Whether no time has passed since the last frame end, so that what happens now is the host's
/// doing.
pub(crate) fn is_between_frames() -> bool {
    let engine = current::engine();
    let clocks = engine.clocks.borrow();
    clocks.now() <= clocks.frame_end()
}

/// Resumes as the next tick starts, before any other script. Only one script may wait for this.
pub(crate) async fn next_tick() {
    let tick = || poll_state::with(|poll| poll.input.tick.get());
    let began = tick();
    current::engine().wake_first_in_next_tick(poll_state::running_task());
    poll_fn(|_| if tick() > began { Poll::Ready(()) } else { Poll::Pending }).await;
}

pub(crate) fn has_tweens(entity: Entity) -> bool {
    current::engine().tweens.borrow().any_on(entity)
}

/// Sets or clears the director's one watch on the starts of tweens.
pub(crate) fn watch_tweens(watch: Option<Rc<dyn TweenWatch>>) {
    current::engine().host.tween_watch.replace(watch);
}

/// Whether the running script is this one, or one of its branches at any depth.
pub(crate) fn is_running_within(script: &Script) -> bool {
    let engine = current::engine();
    let tasks = engine.tasks.borrow();
    let mut family =
        std::iter::successors(poll_state::try_running_task(), |id| tasks.get(*id)?.parent());
    tasks.find(&script.status).is_some_and(|own| family.any(|id| id == own))
}
