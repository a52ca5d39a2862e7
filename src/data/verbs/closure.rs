//! Which closures can be verbs.

use std::any::Any;
use std::fmt::Display;
use std::panic::Location;

use hecs::Entity;

use super::argument::Argument;
use crate::data::program::signature::Parameter;
use crate::data::runtime::interpreter::{Arguments, Started};
use crate::data::runtime::reports::warn_of_error;
use crate::internal::recorded;

/// A closure of up to eight [`Argument`]s that returns an action, or else `()`, a `bool`, an
/// `Entity`, an `Option` or a `Result`. `Types` is inferred.
#[diagnostic::on_unimplemented(
    message = "a screenplay cannot call this as a verb",
    label = "check the types of its arguments, and what it returns",
    note = "a verb may take `Entity`, `f32`, `f64`, `i32`, `u32`, `usize`, `[f32; 2]`, `bool`, `String`, \
            `Word`, `Value`, `Duration`, `Facing`, `Color`, `Ease`, or an `Option` or a `Vec` of one",
    note = "it has at most eight, each with its type written, and returns an action, `()`, `bool`, \
            `Entity`, an `Option` or a `Result`"
)]
pub trait VerbFn<Types>: Start<Types> {}

impl<F: Start<Types>, Types> VerbFn<Types> for F {}

pub trait Start<Types>: 'static {
    fn parameters() -> Vec<Parameter>;
    fn start(&self, arguments: &mut Arguments<'_>) -> Started;
}

pub struct Instant;
pub struct Waited;

pub trait Returned<Kind>: Sized {
    /// Whether a load calls the verb again. One that takes no time is never called twice, so it may
    /// do anything.
    const IS_REPLAYED: bool = false;

    fn into_started(self) -> Started {
        Ok(None)
    }
}

impl Returned<Instant> for () {}
impl Returned<Instant> for bool {}
impl Returned<Instant> for Entity {}
impl<T> Returned<Instant> for Option<T> {}

impl<T, E: Display> Returned<Instant> for Result<T, E> {
    fn into_started(self) -> Started {
        self.map(|_| None).map_err(|error| error.to_string())
    }
}

/// What a verb returns that takes no time, but spawns a script that only its replay can make again.
pub(crate) struct Spawned(pub Result<(), String>);

impl Returned<Instant> for Spawned {
    const IS_REPLAYED: bool = true;

    fn into_started(self) -> Started {
        self.0.map(|()| None)
    }
}

impl<F: IntoFuture + 'static> Returned<Waited> for F {
    const IS_REPLAYED: bool = true;

    fn into_started(self) -> Started {
        Ok(Some(Box::pin(async move {
            let output: &dyn Any = &self.await;
            warn_of_error(output, Location::caller());
            output.downcast_ref().copied()
        })))
    }
}

macro_rules! closures {
    ($($argument:ident)*) => {
        impl<Closure, Output, Kind, $($argument: Argument),*> Start<(Kind, $($argument,)*)>
            for Closure
        where
            Closure: Fn($($argument),*) -> Output + 'static,
            Output: Returned<Kind>,
        {
            fn parameters() -> Vec<Parameter> {
                let all: &[Parameter] = &[$($argument::PARAMETER),*];
                all.iter().copied().filter(|parameter| parameter.width > 0).collect()
            }

            fn start(&self, _arguments: &mut Arguments<'_>) -> Started {
                #[allow(unused_mut, reason = "a verb with no arguments takes none")]
                let mut start = || self($($argument::take(_arguments)?),*).into_started();
                if Output::IS_REPLAYED {
                    return start();
                }
                recorded("verb", || start().map(drop)).map(|()| None)
            }
        }
    };
}

closures!();
closures!(A);
closures!(A B);
closures!(A B C);
closures!(A B C D);
closures!(A B C D E);
closures!(A B C D E F);
closures!(A B C D E F G);
closures!(A B C D E F G H);
