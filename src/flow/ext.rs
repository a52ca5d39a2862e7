//! Wrappers for any action.

use std::fmt::{Debug, Display};
use std::panic::Location;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use futures_core::FusedFuture;

use super::group::combine::combine;
use super::group::member::{Alongside, Goal, MaybeDone, Members, Rivals};
use super::group::traits::{Company, IntoMembers};
use super::group::tuples::Winner;
use crate::action::wait::sleep;
use crate::action::wrapper::action;
use crate::director::api::defer::Defer;
use crate::director::diagnostics::WaitKind;
use crate::director::leaf::{self, GroupBudget, fail, mark_line};
use crate::director::services::player::PlayerNeeded;
use crate::director::time::{self, Seconds};
use crate::director::tweens::Outcome;

/// Polls a wrapped future so that a loop over it is stopped, even if it is foreign and always
/// ready.
fn poll_counted<F: Future>(future: Pin<&mut F>, cx: &mut Context<'_>) -> Poll<F::Output> {
    let steps = GroupBudget::new();
    let output = ready!(future.poll(cx));
    steps.finish().map(|()| output)
}

/// Methods on every action, which is to say on anything that can be awaited.
pub trait ActionExt: IntoFuture + Sized {
    /// Runs one action or a group beside this one, and ends when this one does, with its value.
    ///
    /// The others may end early or loop forever. They are polled after this one, once more when it
    /// ends, and then dropped.
    ///
    /// ```
    /// use downstage::prelude::*;
    ///
    /// let script = async {
    ///     let mut blinks = 0;
    ///     wait(1.0).alongside(async { loop { wait(0.25).await; blinks += 1 } }).await;
    ///     blinks
    /// };
    /// assert_eq!(Director::new().run(&mut World::new(), script), Ok(4));
    /// ```
    #[track_caller]
    fn alongside<Kind>(
        self,
        rest: impl Company<Kind>,
    ) -> impl FusedFuture<Output = Self::Output> + Debug {
        let lead = MaybeDone::new(self);
        let rest = rest.into_company();
        combine(Alongside { lead, rest }, Goal::All, Members::take_all)
    }

    /// Drops this action and gives `None` if it has not ended after `secs`.
    ///
    /// The limit fires last in its instant, so an action that ends just then still counts.
    ///
    /// ```
    /// use downstage::prelude::*;
    ///
    /// let script = async { (wait(1.0).timeout(1.0).await, wait(1.0).timeout(0.9).await) };
    /// assert_eq!(Director::new().run(&mut World::new(), script), Ok((Some(()), None)));
    /// ```
    #[track_caller]
    fn timeout(
        self,
        secs: impl Seconds,
    ) -> impl FusedFuture<Output = Option<Self::Output>> + Debug {
        let rivals = (self, sleep(time::length(secs), WaitKind::Timeout)).into_members();
        combine(rivals, Goal::First, |rivals| match rivals.take_first()? {
            Winner::First(output) => Some(Some(output)),
            Winner::Second(()) => Some(None),
        })
    }

    /// Runs `cleanup` once this action has ended or been dropped, as a [`defer`](crate::defer)
    /// would.
    ///
    /// ```
    /// use downstage::prelude::*;
    ///
    /// let mut world = World::new();
    /// let spark = world.spawn(());
    /// let script = wait(9.0).finally(move || spark.despawn()).timeout(1.0);
    /// assert_eq!(Director::new().run(&mut world, script), Ok(None));
    /// assert!(!world.contains(spark));
    /// ```
    #[track_caller]
    fn finally(
        self,
        cleanup: impl FnOnce() + 'static,
    ) -> impl FusedFuture<Output = Self::Output> + Debug {
        let mut guard = Defer::unbound(cleanup);
        action(self.into_future(), move |future, cx| {
            guard.bind_to_current();
            poll_counted(future, cx)
        })
    }

    /// Has reports name `place` for everything inside this action. It is for verbs of your own, so
    /// that a fault points at the script that used the verb.
    ///
    /// ```
    /// use std::panic::Location;
    /// use downstage::prelude::*;
    ///
    /// #[track_caller]
    /// fn blink(secs: f32) -> impl Future<Output = ()> {
    ///     async move { wait(secs).await }.located(Location::caller())
    /// }
    ///
    /// let mut director = Director::new();
    /// let (script, line) = (blink(f32::NAN), line!());
    /// director.run(&mut World::new(), script).unwrap_err();
    /// assert!(director.reports()[0].message.ends_with(&format!(":{line}")));
    /// ```
    fn located(
        self,
        place: &'static Location<'static>,
    ) -> impl FusedFuture<Output = Self::Output> + Debug {
        let all = combine(MaybeDone::new(self), Goal::All, Members::take_all);
        action(all, move |all, cx| leaf::at_site(place, || all.poll(cx)))
    }

    /// Says that this action carries out a verb on a line of a data file. From its first poll until
    /// the next such action's, the script's reports name that line in place of any in Rust. It is
    /// for interpreters.
    ///
    /// ```
    /// use downstage::prelude::*;
    ///
    /// let mut director = Director::new();
    /// let script = async { wait(f32::NAN).at_line(&"intro.txt".into(), 7, &"pause".into()).await };
    /// director.run(&mut World::new(), script).unwrap_err();
    /// assert!(director.reports()[0].to_string().contains("(intro.txt:7)"));
    /// ```
    #[track_caller]
    fn at_line(
        self,
        file: &Arc<str>,
        line: u32,
        verb: &Arc<str>,
    ) -> impl FusedFuture<Output = Self::Output> + Debug {
        action(self.into_future(), move |future, cx| {
            mark_line(file, line, verb);
            future.poll(cx)
        })
    }

    /// Unwraps this action's value. An `Err`, a `None` or an [`Outcome`] other than `Done` ends the
    /// script as [`Failed`](crate::ReportKind::Failed), without a panic.
    ///
    /// ```
    /// use downstage::{Stopped, prelude::*};
    ///
    /// let mut director = Director::new();
    /// let script = async { "seven".parse::<u8>() }.or_fail();
    /// assert_eq!(director.run(&mut World::new(), script), Err(Stopped::Faulted));
    /// assert!(director.reports()[0].message.starts_with("invalid digit"));
    /// ```
    #[track_caller]
    fn or_fail<T>(self) -> impl FusedFuture<Output = T> + Debug
    where
        Self::Output: Fallible<T>,
    {
        let site = Location::caller();
        action(self.into_future(), move |future, cx| {
            let output = ready!(poll_counted(future, cx));
            match sealed::Checked::check(output) {
                Ok(value) => Poll::Ready(value),
                // The report must name this line, and not that of the last action inside.
                Err(error) => leaf::at_site(site, || fail(error)),
            }
        })
    }
}

impl<F: IntoFuture> ActionExt for F {}

/// Marks an action that cannot go on without the player, such as a choice or a battle.
/// [`Director::skip`](crate::Director::skip) stops when it gets there.
///
/// ```
/// use downstage::{Skipped, prelude::*};
///
/// let (mut director, mut world, won) = (Director::new(), World::new(), Signal::<()>::new());
/// let scene = director.spawn(async move {
///     wait(5.0).await;
///     needs_player(won.next()).await;
/// });
/// assert_eq!(director.skip(&mut world, &scene, |_, _| ()), Skipped::NeedsInput);
/// assert_eq!(director.clock().now().as_secs(), 5);
/// ```
#[track_caller]
pub fn needs_player<F: IntoFuture>(work: F) -> impl FusedFuture<Output = F::Output> + Debug {
    let mut mark = None;
    action(work.into_future(), move |future, cx| {
        let need = mark.get_or_insert_with(PlayerNeeded::new);
        let poll = poll_counted(future, cx);
        if poll.is_pending() {
            need.announce(cx);
        }
        poll
    })
}

/// What [`or_fail`](ActionExt::or_fail) unwraps: a `Result`, an `Option` or an [`Outcome`].
pub trait Fallible<T>: sealed::Checked<T> {}

impl<T, E: Display> Fallible<T> for Result<T, E> {}
impl<T> Fallible<T> for Option<T> {}
impl Fallible<()> for Outcome {}

mod sealed {
    use super::{Display, Outcome};

    pub trait Checked<T> {
        fn check(self) -> Result<T, String>;
    }

    impl<T, E: Display> Checked<T> for Result<T, E> {
        fn check(self) -> Result<T, String> {
            self.map_err(|error| error.to_string())
        }
    }

    impl<T> Checked<T> for Option<T> {
        fn check(self) -> Result<T, String> {
            self.ok_or_else(|| "an action gave `None`".to_owned())
        }
    }

    impl Checked<()> for Outcome {
        fn check(self) -> Result<(), String> {
            match self {
                Self::Done => Ok(()),
                other => Err(format!("an action ended `{other:?}`")),
            }
        }
    }
}
