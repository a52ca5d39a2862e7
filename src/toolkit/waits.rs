//! Waiting for a moment or a certain value, and giving up on a condition.

use std::fmt::Debug;
use std::task::{Poll, ready};

use futures_core::FusedFuture;

use crate::action::frame::until;
use crate::action::signal::Signal;
use crate::action::wrapper::action;
use crate::director::journal::Journaled;
use crate::director::leaf::{self, ClockSleep, fail};
use crate::director::time::{self, Seconds};
use crate::flow::group::combine::combine;
use crate::flow::group::member::{Goal, Rivals};
use crate::flow::group::traits::IntoMembers;
use crate::flow::group::tuples::Winner;

/// Adds [`unless`](Self::unless) to every action.
pub trait UnlessExt: IntoFuture + Sized {
    /// Drops this action and gives `None` once `condition` holds.
    ///
    /// The condition is tested as [`until`] tests it: before the action starts, and then at each
    /// frame end. An action that ends within a frame is in time.
    ///
    /// ```
    /// use downstage::toolkit::*;
    ///
    /// let mut world = World::new();
    /// let prey = world.spawn(());
    /// let hunt = async move {
    ///     spawn(async move { wait(2.0).await; prey.despawn() });
    ///     let first = wait(1.5).unless(|| !prey.exists()).await;
    ///     (first, wait(1.5).unless(|| !prey.exists()).await)
    /// };
    /// assert_eq!(Director::new().run(&mut world, hunt), Ok((Some(()), None)));
    /// ```
    #[track_caller]
    fn unless(
        self,
        condition: impl FnMut() -> bool,
    ) -> impl FusedFuture<Output = Option<Self::Output>> + Debug {
        let rivals = (until(condition), self).into_members();
        combine(rivals, Goal::First, |rivals| match rivals.take_first()? {
            Winner::First(()) => Some(None),
            Winner::Second(output) => Some(Some(output)),
        })
    }
}

impl<F: IntoFuture> UnlessExt for F {}

/// Adds [`next_where`](Self::next_where) to [`Signal`].
pub trait SignalFilterExt<T>: sealed::IsSignal {
    /// The first value emitted after this call that `accept` takes.
    ///
    /// Until it accepts one it sees every value, even of several in one instant, where a loop over
    /// [`next`](Signal::next) would miss some. `accept` runs in the waiting script.
    ///
    /// ```
    /// use downstage::toolkit::*;
    ///
    /// let hits = Signal::new();
    /// let heavy_hit = hits.next_where(|damage| *damage >= 10);
    /// for damage in [3, 12, 40] {
    ///     hits.emit(damage);
    /// }
    /// assert_eq!(Director::new().run(&mut World::new(), heavy_hit), Ok(12));
    /// ```
    fn next_where<F>(&self, accept: F) -> impl FusedFuture<Output = T> + Debug + use<Self, T, F>
    where
        F: FnMut(&T) -> bool;
}

impl<T> SignalFilterExt<T> for Signal<T> {
    #[track_caller]
    fn next_where<F>(&self, mut accept: F) -> impl FusedFuture<Output = T> + Debug + use<T, F>
    where
        F: FnMut(&T) -> bool,
    {
        action(self.listen(), move |mut listener, cx| {
            loop {
                let value = ready!(listener.poll_value(cx));
                if accept(&value) {
                    return Poll::Ready(value);
                }
                // `accept` may have paused or cancelled the script.
                ready!(leaf::check_halted(cx));
            }
        })
    }
}

mod sealed {
    pub trait IsSignal {}

    impl<T> IsSignal for crate::action::signal::Signal<T> {}
}

/// Resumes when [`now`](crate::now) is `secs`, for cooldowns and for cues in music.
///
/// A time that has passed does not suspend, and NaN is a fault of the script. The clock runs on
/// while only the script is paused, so unlike a [`wait`](crate::wait), this does not end any later
/// for a pause that is over in time.
///
/// ```
/// use downstage::toolkit::*;
///
/// let script = async {
///     let ready_at = now().as_secs_f64() + 3.0;
///     wait(1.25).await;
///     wait_until_time(ready_at).await;
///     now().as_millis()
/// };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok(3000));
/// ```
#[track_caller]
pub fn wait_until_time<S: Seconds>(secs: S) -> impl FusedFuture<Output = ()> + Debug + use<S> {
    let moment = time::moment(secs);
    action(None, move |mut sleep, cx| {
        let Some(moment) = moment else {
            return fail("the time to wait until is NaN");
        };
        match &mut *sleep {
            Some(sleep) => Journaled::poll(sleep, cx),
            None if ClockSleep::time_until(moment) == 0 => leaf::charge_instant(),
            none => {
                ready!(leaf::charge_wait());
                none.insert(ready!(ClockSleep::start(moment))).poll(cx)
            }
        }
    })
}
