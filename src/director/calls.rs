//! What a script can ask of its director in no time.

use std::fmt::Display;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use super::clock::Clock;
use super::clocks::ROOT;
use super::context;
use super::engine::Engine;
use super::life::Tie;
use super::report::ReportKind;
use super::script::Script;
use super::slots::DataLine;
use super::time;
use super::turn;

impl Engine {
    fn current_clock(&self) -> u32 {
        let slots = self.slots.borrow();
        let slot = turn::with(|turn| turn.script).and_then(|script| slots.get(script));
        slot.map_or(ROOT, |slot| slot.clock)
    }
}

/// The time on this script's clock. After a wait it is that wait's exact deadline.
///
/// ```
/// use downstage::prelude::*;
///
/// let script = async { wait(0.123).await; now() };
/// assert_eq!(Director::new().run(&mut World::new(), script).unwrap().as_micros(), 123_000);
/// ```
///
/// # Panics
/// Outside a script.
#[track_caller]
pub fn now() -> Duration {
    let engine = context::current();
    time::to_duration(engine.clocks.borrow().read(engine.current_clock()))
}

/// The clock that this script runs on.
///
/// ```
/// use downstage::prelude::*;
///
/// let script = async {
///     let hasted = current_clock().child();
///     hasted.set_scale(2.0);
///     spawn(wait(4.0)).on_clock(&hasted).await.unwrap();
///     now().as_secs()
/// };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok(2));
/// ```
///
/// # Panics
/// Outside a script.
#[track_caller]
pub fn current_clock() -> Clock {
    let engine = context::current();
    engine.clocks.borrow().node(engine.current_clock()).handle.clone()
}

/// A handle to the script that is running.
///
/// ```
/// use downstage::{current_script, prelude::*};
///
/// let script = async { current_script().cancel(); wait(1.0).await };
/// assert_eq!(Director::new().run(&mut World::new(), script), Err(Stopped::Cancelled));
/// ```
///
/// # Panics
/// Outside a script.
#[track_caller]
pub fn current_script() -> Script {
    let status = Arc::clone(&context::current().slots.borrow()[turn::script()].status);
    Script::new(status, None, std::panic::Location::caller())
}

/// The director's own clock, above all others.
///
/// ```
/// use downstage::{root_clock, prelude::*};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let slow = director.clock().child();
/// slow.set_scale(0.5);
/// let script = director.spawn(async { wait(1.0).await; root_clock().now().as_secs() }).on_clock(&slow);
/// director.tick(&mut world, 9.0);
/// assert_eq!(script.take_result(), Some(Ok(2)));
/// ```
///
/// # Panics
/// Outside a script.
#[track_caller]
pub fn root_clock() -> Clock {
    context::current().clocks.borrow().node(ROOT).handle.clone()
}

/// Starts an independent script on this one's clock. It first runs in this instant, after this
/// script suspends.
///
/// ```
/// use downstage::prelude::*;
///
/// let script = async { spawn(async { wait(1.0).await; 7 }).await };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok(Ok(7)));
/// ```
///
/// # Panics
/// Outside a script.
#[track_caller]
pub fn spawn<T: 'static>(script: impl IntoFuture<Output = T> + 'static) -> Script<T> {
    context::current().spawn(script, Tie::None)
}

/// Like [`spawn`], but the new script is paused with this one, and cancelled when this one ends.
///
/// ```
/// use downstage::prelude::*;
///
/// let mut director = Director::new();
/// let script = async { vec![branch(wait(f32::INFINITY))] };
/// let branches = director.run(&mut World::new(), script).unwrap();
/// assert!(!branches[0].is_running());
/// ```
///
/// # Panics
/// Outside a script.
#[track_caller]
pub fn branch<T: 'static>(script: impl IntoFuture<Output = T> + 'static) -> Script<T> {
    context::current().spawn(script, Tie::Spawner)
}

/// Adds a warning in this script's name to the [reports](crate::Director::reports).
///
/// ```
/// use downstage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async { report_warning("no key") });
/// director.tick(&mut world, 0.0);
/// assert_eq!(director.reports()[0].message, "no key");
/// ```
///
/// # Panics
/// Outside a script.
#[track_caller]
pub fn report_warning(message: impl Display) {
    let script = turn::with(|turn| turn.script);
    context::current().report(script, ReportKind::Warning, message.to_string());
}

/// Notes the line of a data file that this script is carrying out.
#[inline]
pub(crate) fn mark_line(file: &Arc<str>, line: u32, verb: &Arc<str>) {
    turn::with(|turn| turn.lists_notes = true);
    match &mut context::current().slots.borrow_mut()[turn::script()].extra().line {
        Some(old) => old.set(file, line, verb),
        other => *other = Some(DataLine { file: Arc::clone(file), line, verb: Arc::clone(verb) }),
    }
}

/// Ends this script as failed, without unwinding. The action that calls it is pending for good.
#[cold]
pub(crate) fn fail<T>(message: impl Display) -> Poll<T> {
    let (script, place) = turn::with(|turn| (turn.script, turn.place));
    let engine = context::current();
    engine.fault(script, ReportKind::Failed, engine.with_place(message, "at", place));
    Poll::Pending
}
