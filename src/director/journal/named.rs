//! Futures that a load can make again from a name, whoever spawned them.

use std::fmt;
use std::pin::Pin;
use std::task::{Context, Poll};

use futures_core::FusedFuture;

use super::data::{Data, Encoded, encode};
use crate::director::diagnostics::Origin;
use crate::util::{BoxFuture, CallSite};

/// A name from the registry, and what to call it with.
pub(crate) struct ByName {
    pub name: String,
    /// They are encoded later, since handles can be encoded only for a director.
    pub arguments: Box<dyn Fn() -> Encoded>,
}

impl ByName {
    pub fn new(name: String, arguments: impl Data + 'static) -> Self {
        Self { name, arguments: Box::new(move || encode(&arguments)) }
    }
}

/// The script from [`saved`](crate::save::saved).
#[must_use = "this does nothing unless it is spawned or awaited"]
pub struct Saved {
    pub(crate) by_name: ByName,
    pub(crate) site: CallSite,
    /// `None` before the first poll.
    pub(crate) running: Option<BoxFuture<'static>>,
}

impl fmt::Debug for Saved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Saved({:?})", self.by_name.name)
    }
}

/// One of our own scripts. A journaled script spawns it as any other child, and so gets its result.
/// When anything else spawns it, it begins a journal as the registered call of this name.
pub(crate) struct Named<T> {
    pub by_name: ByName,
    /// Reports name the future inside, and not this wrapper.
    pub origin: fn(CallSite) -> Origin,
    future: Pin<Box<dyn FusedFuture<Output = T>>>,
}

impl<T> Named<T> {
    #[cfg(feature = "data")]
    pub fn new<F: FusedFuture<Output = T> + 'static>(by_name: ByName, future: F) -> Self {
        Self { by_name, origin: Origin::of::<F>, future: Box::pin(future) }
    }
}

impl<T> Future for Named<T> {
    type Output = T;

    fn poll(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<T> {
        self.future.as_mut().poll(cx)
    }
}

impl<T> FusedFuture for Named<T> {
    fn is_terminated(&self) -> bool {
        self.future.is_terminated()
    }
}

impl<T> fmt::Debug for Named<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Named({:?})", self.by_name.name)
    }
}
