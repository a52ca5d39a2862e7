//! Waiting for a length of time.

use std::fmt::Debug;
use std::task::{Poll, ready};

use futures_core::FusedFuture;

use super::shell::action;
use crate::director::alarm::Alarm;
use crate::director::calls::fail;
use crate::director::notes::WaitKind;
use crate::director::time::{self, Seconds, Time};
use crate::director::turn;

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
    deadline(time::length(secs), false)
}

enum State {
    /// `None` is NaN.
    Planned(Option<Time>),
    Started(Alarm),
}

/// A `late` wait ends after everything else in its instant, and so suspends even if it is empty.
#[inline]
#[track_caller]
pub(crate) fn deadline(length: Option<Time>, late: bool) -> impl FusedFuture<Output = ()> + Debug {
    action(
        State::Planned(length),
        #[inline(always)]
        move |mut state, cx| {
            loop {
                let length = match *state {
                    State::Started(ref mut alarm) => return alarm.poll(cx),
                    State::Planned(None) => return fail("a wait's duration is NaN"),
                    State::Planned(Some(length)) => length,
                };
                ready!(if length == 0 { turn::step() } else { turn::begin() });
                let alarm = Alarm::after(length, WaitKind::Time);
                if length == 0 && !late {
                    return Poll::Ready(());
                }
                *state = State::Started(if late { alarm.late() } else { alarm });
            }
        },
    )
}
