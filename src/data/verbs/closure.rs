//! Which closures can be verbs.

use std::fmt::Display;
use std::pin::Pin;

use hecs::Entity;

use super::argument::{Argument, Arguments, Parameter};

/// What is left of a verb that takes time.
pub type Pending = Pin<Box<dyn Future<Output = ()>>>;
/// A verb that has started, or the message of its fault.
pub type Started = Result<Option<Pending>, String>;

/// A closure of up to eight [`Argument`]s that returns an action, or else `()`, a `bool`, an
/// `Entity`, an `Option` or a `Result`. `Types` is inferred.
pub trait VerbFn<Types>: Start<Types> {}

impl<F: Start<Types>, Types> VerbFn<Types> for F {}

pub trait Start<Types>: 'static {
    fn parameters() -> Vec<Parameter>;
    fn start(&self, arguments: &mut Arguments<'_>) -> Started;
}

pub struct Instant;
pub struct Waited;

pub trait Returned<Kind>: Sized {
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

impl<F: IntoFuture + 'static> Returned<Waited> for F {
    fn into_started(self) -> Started {
        Ok(Some(Box::pin(async move { drop(self.await) })))
    }
}

macro_rules! closures {
    ($($argument:ident)*) => {
        impl<Closure, Output, Kind, $($argument: Argument),*> Start<(Kind, $($argument,)*)> for Closure
        where
            Closure: Fn($($argument),*) -> Output + 'static,
            Output: Returned<Kind>,
        {
            fn parameters() -> Vec<Parameter> {
                let all: &[Parameter] = &[$($argument::PARAMETER),*];
                all.iter().copied().filter(|parameter| parameter.width > 0).collect()
            }

            fn start(&self, _arguments: &mut Arguments<'_>) -> Started {
                self($($argument::take(_arguments)?),*).into_started()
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
