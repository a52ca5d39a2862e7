//! What all actions have in common.

use std::fmt;
use std::marker::PhantomData;
use std::panic::Location;
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_core::FusedFuture;
use pin_project::pin_project;

use crate::director::leaf;
use crate::util::CallSite;

/// A lazy, fused, `!Send` future that knows its line and holds a halted script.
#[pin_project]
pub(crate) struct Action<S, P> {
    #[pin]
    work: Option<Work<S, P>>,
    site: CallSite,
    on_one_thread: PhantomData<*const ()>,
}

#[pin_project]
struct Work<S, P> {
    #[pin]
    state: S,
    poll: P,
}

/// An action that polls `state` with `poll`, and drops both, in that order, as soon as it ends.
#[inline]
#[track_caller]
pub(crate) fn action<S, P, T>(state: S, poll: P) -> Action<S, P>
where
    P: FnMut(Pin<&mut S>, &mut Context<'_>) -> Poll<T>,
{
    Action {
        work: Some(Work { state, poll }),
        site: Location::caller(),
        on_one_thread: PhantomData,
    }
}

impl<S, P, T> Future for Action<S, P>
where
    P: FnMut(Pin<&mut S>, &mut Context<'_>) -> Poll<T>,
{
    type Output = T;

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<T> {
        let mut this = self.project();
        let Some(work) = this.work.as_mut().as_pin_mut() else {
            return Poll::Pending;
        };
        ready!(leaf::enter(this.site, cx));
        let work = work.project();
        let output = ready!((work.poll)(work.state, cx));
        this.work.set(None);
        Poll::Ready(output)
    }
}

impl<S, P, T> FusedFuture for Action<S, P>
where
    P: FnMut(Pin<&mut S>, &mut Context<'_>) -> Poll<T>,
{
    fn is_terminated(&self) -> bool {
        self.work.is_none()
    }
}

impl<S, P> fmt::Debug for Action<S, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Action({})", self.site)
    }
}
