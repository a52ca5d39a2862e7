//! The members of a group, whatever its shape.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use pin_project::pin_project;

use crate::director::leaf::{self, GroupBudget};

/// How many members must end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    All,
    First,
}

pub trait Members {
    type All;

    /// Polls the running members in written order, until the goal is met.
    fn poll(
        self: Pin<&mut Self>,
        goal: Goal,
        cx: &mut Context<'_>,
        steps: &mut GroupBudget,
    ) -> Poll<()>;
    fn take_all(self: Pin<&mut Self>) -> Option<Self::All>;
}

pub trait Rivals: Members {
    type First;

    fn take_first(self: Pin<&mut Self>) -> Option<Self::First>;
}

/// One future, dropped as soon as it ends.
#[pin_project(project = MaybeDoneProjection, project_replace = MaybeDoneParts)]
pub enum MaybeDone<F: Future> {
    Running(#[pin] F),
    Ended(F::Output),
    Taken,
}

impl<F: Future> MaybeDone<F> {
    pub fn new(future: impl IntoFuture<IntoFuture = F>) -> Self {
        Self::Running(future.into_future())
    }

    /// Whether it has ended. It is pending if the script is halted, which holds the whole group.
    #[inline]
    pub fn advance(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        steps: &mut GroupBudget,
    ) -> Poll<bool> {
        if let MaybeDoneProjection::Running(future) = self.as_mut().project() {
            ready!(leaf::check_halted(cx));
            match steps.member(|| future.poll(cx)) {
                Poll::Ready(output) => self.set(Self::Ended(output)),
                Poll::Pending => return Poll::Ready(false),
            }
        }
        Poll::Ready(true)
    }
}

impl<F: Future> Members for MaybeDone<F> {
    type All = F::Output;

    #[inline]
    fn poll(
        self: Pin<&mut Self>,
        _: Goal,
        cx: &mut Context<'_>,
        steps: &mut GroupBudget,
    ) -> Poll<()> {
        if ready!(self.advance(cx, steps)) { Poll::Ready(()) } else { Poll::Pending }
    }

    fn take_all(self: Pin<&mut Self>) -> Option<F::Output> {
        if !matches!(*self, Self::Ended(_)) {
            return None;
        }
        match self.project_replace(Self::Taken) {
            MaybeDoneParts::Ended(output) => Some(output),
            _ => None,
        }
    }
}

/// A member that is listened to, and others that are not.
#[pin_project]
pub struct Alongside<F: Future, R> {
    #[pin]
    pub lead: MaybeDone<F>,
    #[pin]
    pub rest: R,
}

impl<F: Future, R: Members> Members for Alongside<F, R> {
    type All = F::Output;

    fn poll(
        self: Pin<&mut Self>,
        goal: Goal,
        cx: &mut Context<'_>,
        steps: &mut GroupBudget,
    ) -> Poll<()> {
        let this = self.project();
        let lead = this.lead.poll(goal, cx, steps);
        let _ = this.rest.poll(Goal::All, cx, steps);
        ready!(leaf::check_halted(cx));
        lead
    }

    fn take_all(self: Pin<&mut Self>) -> Option<F::Output> {
        self.project().lead.take_all()
    }
}
