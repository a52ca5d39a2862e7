//! Waiting for a length of time.

use std::fmt::Debug;
use std::task::{Poll, ready};

use futures_core::FusedFuture;

use super::wrapper::action;
use crate::director::diagnostics::WaitKind;
use crate::director::executor::poll_state;
use crate::director::journal::Journaled;
use crate::director::leaf::{self, Sleep, fail};
use crate::director::time::{self, Seconds, Time};

/// Resumes exactly `secs` after it is first polled, even if that is in the middle of a tick.
///
/// A zero or negative wait does not suspend. An infinite one never ends, and a NaN one is a fault
/// of the script. Dropping a wait has no side effects.
///
/// ```
/// use downstage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let script = director.spawn(async {
///     for _ in 0..80 {
///         wait(0.125).await;
///     }
///     now()
/// });
/// director.tick(&mut world, 60.0);
/// assert_eq!(script.take_result().unwrap().unwrap().as_secs_f64(), 10.0);
/// ```
#[inline]
#[track_caller]
pub fn wait<S: Seconds>(secs: S) -> impl FusedFuture<Output = ()> + Debug + use<S> {
    sleep(time::length(secs), WaitKind::Time)
}

enum State {
    /// `None` is NaN.
    Planned(Option<Time>),
    Started(Journaled<Sleep>),
}

/// A wait of the kind `Timeout` ends after everything else in its instant, so it suspends even if
/// its length is zero.
#[inline]
#[track_caller]
pub(crate) fn sleep(length: Option<Time>, kind: WaitKind) -> impl FusedFuture<Output = ()> + Debug {
    action(
        State::Planned(length),
        #[inline(always)]
        move |mut state, cx| {
            loop {
                let length = match *state {
                    State::Started(ref mut sleep) => return sleep.poll(cx),
                    State::Planned(None) => return fail("a wait's duration is NaN"),
                    State::Planned(Some(length)) => length,
                };
                ready!(if length == 0 { leaf::charge_instant() } else { leaf::charge_wait() });
                if length == 0 && kind == WaitKind::Time {
                    // This panics outside a script, as a longer wait does.
                    poll_state::running_task();
                    return Poll::Ready(());
                }
                let deadline = || Sleep::deadline_after(length, kind);
                *state = State::Started(ready!(Sleep::journaled(length, kind, deadline)));
            }
        },
    )
}
