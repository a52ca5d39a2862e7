//! A tween, built in three steps: which field, where to, and how fast.

use std::fmt;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_core::FusedFuture;
use hecs::Entity;

use super::lerp::sealed::Sum;
use super::lerp::{Distance, Offset};
use crate::director::journal::Journaled;
use crate::director::leaf::{self, Length, Plan, RunningTween, Target};
use crate::director::time::{self, Seconds};
use crate::director::tweens::{Ease, Lens, Outcome, Playback};
use crate::util::CallSite;

/// A field to tween, from [`tween`](crate::EntityExt::tween).
#[must_use = "a tween needs `.to(..)` or `.by(..)`"]
pub struct TweenField<L> {
    entity: Entity,
    lens: L,
}

impl<L: Lens> TweenField<L> {
    pub(crate) fn new(entity: Entity, lens: L) -> Self {
        Self { entity, lens }
    }

    pub(crate) fn aim(self, target: Target<L::Value>) -> TweenTarget<L> {
        TweenTarget { field: self, from: None, target }
    }

    /// Goes from the value that the field has when the tween starts, to `target`.
    pub fn to(self, target: L::Value) -> TweenTarget<L> {
        self.aim(Target::To(target))
    }

    /// Goes from the value that the field has when the tween starts, to that plus `change`.
    pub fn by<Kind>(self, change: L::Value) -> TweenTarget<L>
    where
        L::Value: Offset<Kind>,
    {
        self.aim(Target::By(change, Sum::sum))
    }
}

/// A field and where it is to go.
#[must_use = "a tween needs `.over(..)` or `.at_speed(..)`"]
pub struct TweenTarget<L: Lens> {
    field: TweenField<L>,
    pub(crate) from: Option<L::Value>,
    pub(crate) target: Target<L::Value>,
}

impl<L: Lens> TweenTarget<L> {
    /// Takes this long. Zero or less takes no time; NaN is a fault of the script.
    #[track_caller]
    pub fn over(self, secs: impl Seconds) -> Tween<L> {
        self.timed(Length::Over(time::length(secs)))
    }

    /// Covers this many units a second, on average if it is eased. At zero it never ends; a
    /// negative or NaN speed is a fault of the script.
    #[track_caller]
    pub fn at_speed(self, speed: f32) -> Tween<L>
    where
        L::Value: Distance,
    {
        self.timed(Length::AtSpeed(speed, Distance::distance))
    }

    /// Puts the field there now, as a plain call. Like any tween it replaces those that it covers.
    ///
    /// # Panics
    /// Outside a script, or inside a closure that has the world.
    #[track_caller]
    pub fn at_once(self) -> Outcome {
        self.plan(Length::Over(Some(0))).carry_out()
    }

    fn plan(self, length: Length<L::Value>) -> Plan<L> {
        let Self { field: TweenField { entity, lens }, from, target } = self;
        Plan { entity, lens, from, target, length, playback: Playback::default() }
    }

    #[track_caller]
    fn timed(self, length: Length<L::Value>) -> Tween<L> {
        Tween { state: State::Planned(self.plan(length)), site: Location::caller() }
    }
}

/// An action that changes a field over time. It reads its start value when first polled.
///
/// - Finished, it leaves exactly its target. Dropped or cancelled, it leaves its value at that
///   instant.
/// - A newer tween that covers its whole field takes over from the current value; this one stops
///   writing and ends [`Replaced`](Outcome::Replaced) at its own time. If they overlap in part,
///   both write, the newer last.
/// - If its entity or component is missing it ends [`Gone`](Outcome::Gone), still taking its
///   duration, or 0.1 s if it has a speed and could not start.
/// - While its script is paused it neither writes nor is replaced. If it then finds its field
///   changed, it starts again from there.
#[must_use = "actions do nothing unless awaited"]
pub struct Tween<L: Lens> {
    state: State<L>,
    site: CallSite,
}

enum State<L: Lens> {
    Planned(Plan<L>),
    Running(Journaled<RunningTween>),
    Ended,
}

impl<L: Lens> Tween<L> {
    /// Follows this curve instead of a straight line. It has no effect once the tween has started.
    pub fn ease(self, ease: Ease) -> Self {
        self.with_plan(|plan| plan.playback.ease = ease)
    }

    pub(crate) fn with_plan(mut self, change: impl FnOnce(&mut Plan<L>)) -> Self {
        if let State::Planned(plan) = &mut self.state {
            change(plan);
        }
        self
    }
}

impl<L: Lens> Unpin for Tween<L> {}

impl<L: Lens> Future for Tween<L> {
    type Output = Outcome;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Outcome> {
        ready!(leaf::enter(self.site, cx));
        if matches!(self.state, State::Planned(_))
            && let State::Planned(plan) = std::mem::replace(&mut self.state, State::Ended)
        {
            self.state = State::Running(ready!(RunningTween::start(plan)));
        }
        let State::Running(tween) = &mut self.state else {
            return Poll::Pending;
        };
        let outcome = ready!(tween.poll(cx));
        self.state = State::Ended;
        Poll::Ready(outcome)
    }
}

impl<L: Lens> FusedFuture for Tween<L> {
    fn is_terminated(&self) -> bool {
        matches!(self.state, State::Ended)
    }
}

/// Nothing implements these. They are here so that awaiting half a tween says what it lacks.
mod unfinished {
    use super::{Context, Lens, Outcome, Pin, Poll, TweenField, TweenTarget};

    #[diagnostic::on_unimplemented(
        message = "this tween has no target",
        label = "add `.to(value)` or `.by(change)`, and then `.over(secs)`"
    )]
    pub trait HasTarget {}

    #[diagnostic::on_unimplemented(
        message = "this tween has no duration",
        label = "add `.over(secs)` or `.at_speed(speed)`, or call `.at_once()` with no `.await`"
    )]
    pub trait HasDuration {}

    #[doc(hidden)]
    impl<L: HasTarget> Future for TweenField<L> {
        type Output = Outcome;

        fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Outcome> {
            Poll::Pending
        }
    }

    #[doc(hidden)]
    impl<L: Lens + HasDuration> Future for TweenTarget<L> {
        type Output = Outcome;

        fn poll(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Outcome> {
            Poll::Pending
        }
    }
}

impl<L> fmt::Debug for TweenField<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TweenField({:?})", self.entity)
    }
}

impl<L: Lens> fmt::Debug for TweenTarget<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "TweenTarget({:?})", self.field.entity)
    }
}

impl<L: Lens> fmt::Debug for Tween<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tween({})", self.site)
    }
}
