//! The actions that count frames, and so depend on the frame rate.

use std::fmt::Debug;
use std::ops::ControlFlow;
use std::task::{Context, Poll, ready};

use futures_core::FusedFuture;

use super::wrapper::action;
use crate::director::journal::{Fit, Journaled, Loop};
use crate::director::leaf::{self, NextFrame};
use crate::director::time::{self, Time};

/// Starts to wait on first use, and gives each frame's length to `step` until that breaks.
#[inline(always)]
fn frames<T>(
    next_frame: &mut Option<Journaled<NextFrame>>,
    start: impl FnOnce() -> Poll<Journaled<NextFrame>>,
    cx: &Context<'_>,
    mut step: impl FnMut(Time) -> ControlFlow<T>,
) -> Poll<T> {
    let next_frame = match next_frame {
        Some(next_frame) => next_frame,
        None => {
            ready!(leaf::charge_wait());
            next_frame.insert(ready!(start()))
        }
    };
    loop {
        if let ControlFlow::Break(output) = step(ready!(next_frame.poll(cx))) {
            leaf::mark_progress();
            return Poll::Ready(output);
        }
    }
}

/// Resumes at the frame end of the next tick, so that the host has run once in between, and gives
/// the seconds since it began.
///
/// ```
/// use downstage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let script = director.spawn(wait_frame());
/// director.tick(&mut world, 0.25);
/// assert!(script.is_running());
/// director.tick(&mut world, 0.5);
/// assert_eq!(script.take_result(), Some(Ok(0.75)));
/// ```
#[inline]
#[track_caller]
pub fn wait_frame() -> impl FusedFuture<Output = f32> + Debug {
    action(
        None,
        #[inline(always)]
        |mut next_frame, cx| {
            let next_frame: &mut Journaled<NextFrame> = match &mut *next_frame {
                Some(next_frame) => next_frame,
                none => {
                    ready!(leaf::charge_wait());
                    let started = none.insert(ready!(NextFrame::in_next_tick()));
                    // Speed: it cannot be ready yet, and a full poll takes a dozen more instructions.
                    if let Some(plain) = started.as_plain() {
                        plain.suspend(cx);
                        return Poll::Pending;
                    }
                    started
                }
            };
            let dt = ready!(next_frame.poll(cx));
            leaf::mark_progress();
            Poll::Ready(time::to_f32(dt))
        },
    )
}

/// Resumes at the frame end `count` ticks on, and gives the seconds since it began.
///
/// Zero does not suspend. Ticks during which the script is paused do not count.
///
/// ```
/// use downstage::prelude::*;
///
/// let script = async { (wait_frames(30).await * 10.0).round() };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok(5.0));
/// ```
#[track_caller]
pub fn wait_frames(count: u32) -> impl FusedFuture<Output = f32> + Debug {
    let mut left = count;
    let mut passed = 0;
    action(None, move |mut next_frame, cx| {
        if left == 0 {
            return leaf::charge_instant().map(|()| 0.0);
        }
        frames(&mut next_frame, NextFrame::in_next_tick, cx, |dt| {
            left -= 1;
            passed = dt.saturating_add(passed);
            match left {
                0 => ControlFlow::Break(time::to_f32(passed)),
                _ => ControlFlow::Continue(()),
            }
        })
    })
}

/// Resumes when `condition` holds. It is tested at once, and then at each frame end.
///
/// ```
/// use downstage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let boss = world.spawn(());
/// let script = director.spawn(until(move || !boss.exists()));
/// director.tick(&mut world, 1.0);
/// assert!(script.is_running());
/// world.despawn(boss).unwrap();
/// director.tick(&mut world, 1.0);
/// assert!(!script.is_running());
/// ```
#[track_caller]
pub fn until(mut condition: impl FnMut() -> bool) -> impl FusedFuture<Output = ()> + Debug {
    // Each test after the first is an iteration, so a journal keeps only the last.
    let mut tests = Loop::default();
    let mut is_test_due = false;
    action(None, move |mut next_frame, cx| {
        let next_frame: &mut Journaled<NextFrame> = match &mut *next_frame {
            Some(next_frame) => next_frame,
            None if condition() => return leaf::charge_instant(),
            none => {
                ready!(leaf::charge_wait());
                let started = none.insert(ready!(NextFrame::start()));
                tests = Loop::begin("until", 0);
                started
            }
        };
        ready!(tests.within(|| {
            loop {
                if !is_test_due {
                    ready!(next_frame.poll(cx));
                    is_test_due = true;
                }
                ready!(tests.poll_next(&mut (), |()| Fit::Same, cx));
                is_test_due = false;
                if condition() {
                    return Poll::Ready(());
                }
            }
        }));
        tests.keep_last_iteration();
        leaf::mark_progress();
        Poll::Ready(())
    })
}

/// Calls `step` at each frame end, from the first one after it began, with the seconds since the
/// last call. This is how to write an action of your own.
///
/// It ends with the value that `step` breaks with. If `step` returns `()` it never ends.
///
/// ```
/// use std::ops::ControlFlow;
/// use downstage::prelude::*;
///
/// let mut fuel = 1.0;
/// let burn = each_frame(move |dt| {
///     fuel -= 7.0 * dt;
///     if fuel > 0.0 { ControlFlow::Continue(()) } else { ControlFlow::Break("empty") }
/// });
/// assert_eq!(Director::new().run(&mut World::new(), burn), Ok("empty"));
/// ```
#[track_caller]
pub fn each_frame<T, R>(mut step: impl FnMut(f32) -> R) -> impl FusedFuture<Output = T> + Debug
where
    R: FrameStep<T>,
{
    action(None, move |mut next_frame, cx| {
        frames(&mut next_frame, NextFrame::start, cx, |dt| step(time::to_f32(dt)).into_flow())
    })
}

/// What the closure of [`each_frame`] may return: `ControlFlow<T>`, or `()` to go on forever.
pub trait FrameStep<T>: sealed::IntoFlow<T> {}

impl FrameStep<()> for () {}
impl<T> FrameStep<T> for ControlFlow<T> {}

mod sealed {
    use std::ops::ControlFlow;

    pub trait IntoFlow<T> {
        fn into_flow(self) -> ControlFlow<T>;
    }

    impl IntoFlow<()> for () {
        fn into_flow(self) -> ControlFlow<()> {
            ControlFlow::Continue(())
        }
    }

    impl<T> IntoFlow<T> for ControlFlow<T> {
        fn into_flow(self) -> Self {
            self
        }
    }
}
