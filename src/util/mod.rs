//! Small collections and helpers that know nothing about scripts.

mod growth;
mod index_lists;
#[cfg(feature = "save")]
mod number_map;
mod panic;
mod pruned_vec;
mod stable_hash;
mod wait_list;

use std::panic::Location;
use std::pin::Pin;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use growth::{get_or_grow, growth};
pub(crate) use index_lists::IndexLists;
#[cfg(feature = "save")]
pub(crate) use number_map::{NumberMap, NumberSet, RisingMap};
pub(crate) use panic::catch_panic;
pub(crate) use pruned_vec::{PrunedVec, Pruning};
pub(crate) use stable_hash::StableHash;
pub(crate) use wait_list::{WaitList, update_waker};

/// A line of Rust source.
pub(crate) type CallSite = &'static Location<'static>;

pub(crate) type BoxFuture<'a, T = ()> = Pin<Box<dyn Future<Output = T> + 'a>>;

/// Locks a mutex whose data stays valid even if a script panicked while it was held.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `()`, if that is what `T` is. The downcast proves it to the compiler.
pub(crate) fn unit<T: 'static>() -> Option<T> {
    (&mut Some(()) as &mut dyn std::any::Any).downcast_mut::<Option<T>>()?.take()
}
