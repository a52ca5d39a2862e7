//! What scripts have asked the host to run.

use crate::Signal;
use crate::internal::PauseWatch;
use crate::stage::base::claims::{Claim, Claims};
use crate::stage::values::value::Value;
use std::cell::Cell;

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct Request {
    /// Counts up from the oldest.
    number: u64,
    what: String,
    script: PauseWatch,
    answer: Signal<Value>,
    is_answered: Cell<bool>,
}

#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct HandOvers {
    requests: Claims<Request>,
    last_number: u64,
    /// The request that the host was last told of. The host's next answer is to that one.
    shown: Cell<Option<u64>>,
}

impl HandOvers {
    /// Tells the host of the current request.
    pub fn show(&self) -> Option<&str> {
        let request = self.current()?;
        self.shown.set(Some(request.number));
        Some(&request.what)
    }

    /// Returns whether any request was open.
    pub fn answer(&self, result: Value) -> bool {
        let Some(request) = self.shown().or_else(|| self.current()) else {
            return false;
        };
        request.is_answered.set(true);
        request.answer.emit(result);
        true
    }

    pub fn add(&mut self, what: String, answer: Signal<Value>) -> Claim {
        self.last_number += 1;
        self.requests.add(Request {
            number: self.last_number,
            what,
            script: PauseWatch::current(),
            answer,
            is_answered: Cell::new(false),
        })
    }

    fn open(&self) -> impl Iterator<Item = &Request> {
        self.requests.iter().filter(|request| !request.is_answered.get())
    }

    fn shown(&self) -> Option<&Request> {
        self.open().find(|request| Some(request.number) == self.shown.get())
    }

    /// The request that the host should run. One that it has begun stays, unless its script is
    /// paused and a running script waits behind it.
    fn current(&self) -> Option<&Request> {
        let in_order = || self.shown().into_iter().chain(self.open());
        in_order().find(|request| !request.script.is_paused()).or_else(|| in_order().next())
    }
}
