//! Running actions side by side.

use std::fmt::Debug;
use std::pin::Pin;
use std::task::{Poll, ready};

use futures_core::FusedFuture;

use super::member::{Goal, Members, Rivals};
use super::traits::{Group, Race};
use crate::action::wrapper::action;
use crate::director::leaf::{self, GroupBudget};

/// Runs actions side by side, and ends with the last of them.
///
/// They are polled in written order. An empty group takes no time.
///
/// ```
/// use downstage::prelude::*;
///
/// let script = async {
///     let (_, word) = join((wait(2.0), async { wait(1.0).await; "done" })).await;
///     (word, now().as_secs())
/// };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok(("done", 2)));
/// ```
#[track_caller]
pub fn join<G: Group>(actions: G) -> impl FusedFuture<Output = G::Outputs> + Debug {
    combine(actions.into_members(), Goal::All, Members::take_all)
}

/// Runs actions side by side, and ends with the first of them. The others are dropped at that
/// instant.
///
/// A tie goes to the one written first. An empty group never ends.
///
/// ```
/// use downstage::prelude::*;
///
/// let key = Signal::<char>::new();
/// let script = async move {
///     match select((key.next(), wait(3.0))).await {
///         Winner::First(key) => key,
///         Winner::Second(()) => '?',
///     }
/// };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok('?'));
/// ```
#[track_caller]
pub fn select<G: Race>(actions: G) -> impl FusedFuture<Output = G::Winner> + Debug {
    combine(actions.into_members(), Goal::First, Rivals::take_first)
}

#[track_caller]
pub(crate) fn combine<M: Members, T>(
    members: M,
    goal: Goal,
    take: impl Fn(Pin<&mut M>) -> Option<T>,
) -> impl FusedFuture<Output = T> + Debug {
    let mut met = false;
    action(members, move |mut members, cx| {
        if !met {
            let mut steps = GroupBudget::new();
            ready!(members.as_mut().poll(goal, cx, &mut steps));
            met = true;
            ready!(steps.finish());
            // The last member may have paused or cancelled the script.
            ready!(leaf::check_halted(cx));
        }
        take(members).map_or(Poll::Pending, Poll::Ready)
    })
}
