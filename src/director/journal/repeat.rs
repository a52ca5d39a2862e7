//! Journaling loops, so that only the iteration under way is kept.
//!
//! A loop's body calls [`Loop::next`] at the top of each iteration, with all the state that it
//! carries over. A replay goes straight to the iterations that were kept.

#[cfg(feature = "save")]
use std::cell::Cell;
use std::future::poll_fn;
use std::pin::{Pin, pin};
#[cfg(feature = "save")]
use std::rc::{Rc, Weak};
use std::task::{Context, Poll};

use super::data::Data;
use super::wait::answer;
#[cfg(feature = "save")]
use super::{
    data::{decode, encode},
    entry::{Event, NO_SCOPE, Number, Role},
    mode::{Mode, unrecorded},
    recorder::{Recorder, label},
};

/// How the saved state of an iteration fits today's code.
#[cfg_attr(not(all(feature = "save", feature = "data")), expect(dead_code))]
#[derive(Clone)]
pub(crate) enum Fit {
    Same,
    /// The iteration must start again, for this reason.
    Changed(String),
    /// The state means nothing any more.
    Gone(String),
}

/// One run of a loop. It does nothing in a script that has no journal.
#[derive(Default)]
pub(crate) struct Loop {
    #[cfg(feature = "save")]
    recorded: Option<Box<Recorded>>,
}

#[cfg(feature = "save")]
struct Recorded {
    recorder: Weak<Recorder>,
    scope: Number,
    /// The scope that the loop is in.
    outer: Number,
    /// The iteration that the body is in, or has last been in.
    iteration: Cell<Option<Number>>,
    keeps_last: Cell<bool>,
}

impl Loop {
    /// `name` and `arguments` must be the same in a replay.
    #[inline]
    pub fn begin(name: &str, arguments: u64) -> Self {
        #[cfg(feature = "save")]
        if let Some(recorder) = Recorder::if_on() {
            return Self { recorded: Some(Recorded::begin(&recorder, name, arguments)) };
        }
        let _ = (name, arguments);
        Self::default()
    }

    /// Runs a part of the body. What it does goes to the journal of the iteration under way.
    #[inline]
    pub fn within<O>(&self, part: impl FnOnce() -> O) -> O {
        #[cfg(feature = "save")]
        let _inside = self.recorded.as_ref().and_then(|recorded| recorded.enter());
        part()
    }

    /// Ends an iteration, and begins the next. Only a replay is ever pending here, and it replaces
    /// `state` with the saved one, which `fit` may adjust to code that has changed.
    #[inline]
    pub fn poll_next<S: Data>(
        &self,
        state: &mut S,
        fit: impl FnOnce(&mut S) -> Fit,
        cx: &Context<'_>,
    ) -> Poll<()> {
        #[cfg(feature = "save")]
        if let Some(recorded) = &self.recorded {
            return recorded.poll_next(state, fit, cx);
        }
        let _ = (state, fit, cx);
        Poll::Ready(())
    }

    #[inline]
    pub fn next<S: Data>(&self, state: &mut S) -> impl Future<Output = ()> {
        poll_fn(|cx| self.poll_next(state, |_| Fit::Same, cx))
    }

    /// Notes that the body has ended with a result that only a replay of its last iteration can
    /// give again.
    #[inline]
    pub fn keep_last_iteration(&self) {
        #[cfg(feature = "save")]
        if let Some(recorded) = &self.recorded {
            recorded.keeps_last.set(true);
            // The loop counts as an effect, so that a halt after it is not taken for one before it.
            super::steps::effect(|| ());
        }
    }

    /// Whether the running script has a journal.
    #[cfg(feature = "data")]
    #[inline]
    pub fn is_journaled(&self) -> bool {
        self.key().is_some()
    }

    fn key(&self) -> Option<u64> {
        cfg_select! {
            feature = "save" => self.recorded.as_ref().map(|recorded| recorded.scope),
            _ => None,
        }
    }
}

/// Runs a loop. Once it has ended, the journal keeps only its result.
pub(crate) async fn compacted<T: Data>(
    name: &str,
    arguments: u64,
    body: impl AsyncFnOnce(&Loop) -> T,
) -> T {
    let own = Loop::begin(name, arguments);
    let body = pin!(Some(body(&own)));
    let mut body = Body { own: &own, future: body };
    poll_fn(|cx| {
        let Some(key) = own.key() else {
            // Speed: with no journal there is no iteration to enter.
            return body.future.as_mut().as_pin_mut().map_or(Poll::Pending, |body| body.poll(cx));
        };
        let polled = body.poll(cx);
        let has_ended = polled.is_ready();
        let answered = answer(key, cx, |is_replay| if is_replay { Poll::Pending } else { polled });
        if has_ended && answered.is_pending() {
            own.within(|| super::steps::cannot_save("it ends before the saved place"));
        }
        answered
    })
    .await
}

/// A loop's body. It is dropped inside its iteration too, since a replay may not have what it drops.
pub(crate) struct Body<'a, F> {
    pub own: &'a Loop,
    pub future: Pin<&'a mut Option<F>>,
}

impl<F: Future> Body<'_, F> {
    #[inline]
    pub fn poll(&mut self, cx: &mut Context<'_>) -> Poll<F::Output> {
        match self.future.as_mut().as_pin_mut() {
            Some(future) => self.own.within(|| future.poll(cx)),
            None => Poll::Pending,
        }
    }
}

impl<F> Drop for Body<'_, F> {
    fn drop(&mut self) {
        self.own.within(|| self.future.set(None));
    }
}

/// Runs a loop that has no result.
#[cfg(feature = "stage")]
pub(crate) fn forever(name: &str, body: impl AsyncFnOnce(&Loop)) -> impl Future<Output = ()> {
    compacted(name, 0, body)
}

/// Runs one of our verbs. Once it has ended, the journal keeps only its outcome. If a release
/// changes its inside, a load starts the verb again and not its caller.
#[cfg(feature = "stage")]
pub(crate) fn verb<T: Data>(
    name: &str,
    arguments: u64,
    action: impl Future<Output = T>,
) -> impl Future<Output = T> {
    compacted(name, arguments, async move |own| {
        own.next(&mut ()).await;
        action.await
    })
}

/// Goes back to the outer scope when it is dropped.
#[cfg(feature = "save")]
struct Inside {
    recorder: Rc<Recorder>,
    outer: Number,
    /// The scope of the loop.
    own: Number,
}

#[cfg(feature = "save")]
impl Drop for Inside {
    fn drop(&mut self) {
        let Self { recorder, outer, own } = self;
        recorder.return_to(*outer);
        let position = recorder.position.get();
        // A halt or a panic is dropped with its iteration. But it has also kept the later members
        // of a group from starting in this poll, so the outer scope must have it too.
        if *own > position.poll && Mode::current() == Mode::Record {
            if std::thread::panicking() {
                recorder.push(Event::Panic, None);
            } else if position.halted_in.is_some() {
                recorder.push_halt();
            }
        }
    }
}

#[cfg(feature = "save")]
impl Recorded {
    #[cold]
    fn begin(recorder: &Rc<Recorder>, name: &str, arguments: u64) -> Box<Self> {
        let (outer, wanted) = (recorder.scope(), label(name, arguments));
        let scope = if Mode::current() == Mode::Record {
            let role = Role::Loop { current: None, is_over: false };
            let scope = recorder.scopes.borrow_mut().add(outer, role);
            recorder.push(Event::Loop { label: wanted, scope }, None);
            Some(scope)
        } else {
            recorder.expect(name, None, |event| match event {
                Event::Loop { label, scope } if *label == wanted => Some(*scope),
                _ => None,
            })
        };
        Box::new(Self {
            recorder: Rc::downgrade(recorder),
            scope: scope.unwrap_or(NO_SCOPE),
            outer,
            iteration: Cell::new(None),
            keeps_last: Cell::new(false),
        })
    }

    fn enter(&self) -> Option<Inside> {
        let recorder = Recorder::if_on()?;
        let outer = recorder.scope();
        if let Some(iteration) = self.iteration.get() {
            recorder.move_to(iteration);
        }
        Some(Inside { recorder, outer, own: self.scope })
    }

    fn go_to(&self, recorder: &Recorder, iteration: Number) {
        self.iteration.set(Some(iteration));
        recorder.move_to(iteration);
    }

    /// The first kept iteration that the body has yet to reach, with its state and its first poll.
    fn upcoming(&self, recorder: &Recorder) -> Option<(Number, String, Option<Number>)> {
        let scopes = recorder.scopes.borrow();
        let after = self.iteration.get().map_or(0, |iteration| iteration + 1);
        let id = *scopes.get(self.scope)?.tally.iterations.range(after..).next()?;
        match &scopes.get(id)?.role {
            Role::Iteration { state, began_in } => Some((id, state.clone(), *began_in)),
            _ => None,
        }
    }

    #[cold]
    fn poll_next<S: Data>(
        &self,
        state: &mut S,
        fit: impl FnOnce(&mut S) -> Fit,
        cx: &Context<'_>,
    ) -> Poll<()> {
        let Some(recorder) = Recorder::if_on() else {
            return Poll::Ready(());
        };
        if Mode::current() == Mode::Record {
            // An iteration that is to start again has been given its state by the replay.
            self.record(&recorder, unrecorded(|| encode(state)));
            return Poll::Ready(());
        }
        let Some((id, text, began_in)) = self.upcoming(&recorder) else {
            if recorder.take_optional(|event, _| matches!(event, Event::Panic)) {
                std::panic::resume_unwind(Box::new("its loop had panicked"));
            }
            // The dropped iteration was held at an await, which wakes itself. `FuturesUnordered`
            // counts such wakes to decide whether to go on to its next member.
            if recorder.position.get().halted_in.is_some() {
                cx.waker().wake_by_ref();
            }
            return Poll::Pending;
        };
        if began_in.is_some_and(|poll| poll > recorder.position.get().poll) {
            recorder.wake_at_end(self.outer, self.scope, cx.waker());
            return Poll::Pending;
        }
        // If the state is of another type now, no iteration of this loop can start again.
        recorder.return_to(self.outer);
        let Some(saved) = recorder.decoded(None, || decode(&text)) else {
            return Poll::Pending;
        };
        *state = saved;
        self.go_to(&recorder, id);
        let fit = unrecorded(|| fit(state));
        self.resume(&recorder, id, unrecorded(|| encode(state)).unwrap_or(text), fit, cx)
    }

    fn record(&self, recorder: &Recorder, state: Result<String, String>) {
        let began_in = Some(recorder.position.get().poll);
        let role = Role::Iteration { state: state.clone().unwrap_or_default(), began_in };
        let next = recorder.scopes.borrow_mut().advance(self.scope, Some(role));
        self.go_to(recorder, next.unwrap_or(NO_SCOPE));
        if let Err(reason) = state {
            recorder.add_cause(recorder.scope(), None, &reason);
        }
    }

    fn resume(
        &self,
        recorder: &Recorder,
        id: Number,
        fitted_state: String,
        fit: Fit,
        cx: &Context<'_>,
    ) -> Poll<()> {
        let mut scopes = recorder.scopes.borrow_mut();
        let is_past = scopes.is_past_iteration(id);
        let Some(Role::Iteration { state, began_in }) = scopes.get_mut(id).map(|it| &mut it.role)
        else {
            return Poll::Pending;
        };
        // The next save must hold the state as today's code understands it.
        *state = fitted_state;
        let starts_again = began_in.is_none();
        drop(scopes);
        match fit {
            Fit::Gone(reason) => recorder.misfit_in(id, None, reason, !is_past),
            // A past iteration is kept only to make its scripts again, which it may still do.
            Fit::Changed(reason) if !starts_again && !is_past => recorder.misfit(None, reason),
            _ if starts_again => {
                let waker = cx.waker().clone();
                recorder.after_replay(move || waker.wake());
            }
            _ => return Poll::Ready(()),
        }
        Poll::Pending
    }
}

#[cfg(feature = "save")]
impl Drop for Recorded {
    fn drop(&mut self) {
        if let Some(recorder) = self.recorder.upgrade()
            && !recorder.is_loading()
        {
            recorder.scopes.borrow_mut().end_loop(self.scope, self.keeps_last.get());
        }
    }
}
