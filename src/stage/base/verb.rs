//! What the stage's actions have in common.

use std::panic::Location;
use std::task::{Context, Poll};

use crate::internal::{Data, journaled_verb};
use crate::util::BoxFuture;
use crate::{ActionExt, Outcome, wait};

/// What an action with no stated duration takes if it cannot start, so that loops do not spin.
///
/// A core tween that cannot start takes the same time.
pub(crate) async fn give_up(outcome: Outcome) -> Outcome {
    wait(0.1).await;
    outcome
}

/// An action's options, until it starts.
pub(crate) trait Plan: 'static {
    type Output: Data;
    /// What a journal calls it.
    const NAME: &str;

    /// A hash of the options that its output depends on. A load refuses an output for others.
    fn arguments(&self) -> u64 {
        0
    }

    async fn run(self) -> Self::Output;
}

/// The inside of an action that has options. Setting one after the start has no effect.
pub(crate) struct Verb<P: Plan> {
    plan: Option<P>,
    running: Option<BoxFuture<'static, P::Output>>,
    pub place: &'static Location<'static>,
}

impl<P: Plan> Unpin for Verb<P> {}

impl<P: Plan> Verb<P> {
    #[track_caller]
    pub fn new(plan: P) -> Self {
        Self { plan: Some(plan), running: None, place: Location::caller() }
    }

    pub fn with(mut self, change: impl FnOnce(&mut P)) -> Self {
        if let Some(plan) = &mut self.plan {
            change(plan);
        }
        self
    }

    pub fn poll(&mut self, cx: &mut Context<'_>) -> Poll<P::Output> {
        if let Some(plan) = self.plan.take() {
            let run = journaled_verb(P::NAME, plan.arguments(), plan.run());
            self.running = Some(Box::pin(run.located(self.place)));
        }
        let poll = self.running.as_mut().map_or(Poll::Pending, |running| running.as_mut().poll(cx));
        if poll.is_ready() {
            self.running = None;
        }
        poll
    }

    pub fn has_ended(&self) -> bool {
        self.plan.is_none() && self.running.is_none()
    }
}

/// Declares a public action around a [`Plan`].
macro_rules! verb {
    ($(#[$docs:meta])* $name:ident($plan:ty) => $output:ty) => {
        $(#[$docs])*
        #[must_use = "actions do nothing unless awaited"]
        pub struct $name($crate::stage::base::verb::Verb<$plan>);

        impl Future for $name {
            type Output = $output;

            fn poll(
                mut self: std::pin::Pin<&mut Self>,
                cx: &mut std::task::Context<'_>,
            ) -> std::task::Poll<$output> {
                self.0.poll(cx)
            }
        }

        impl futures_core::FusedFuture for $name {
            fn is_terminated(&self) -> bool {
                self.0.has_ended()
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, "{}({})", stringify!($name), self.0.place)
            }
        }
    };
}
pub(crate) use verb;
