//! What a script can ask of its director in no time.

use std::fmt::Display;
use std::panic::Location;
use std::sync::Arc;
use std::time::Duration;

use super::clock::Clock;
use super::script::Script;
use crate::director::diagnostics::ReportKind;
use crate::director::executor::{Engine, current, poll_state};
use crate::director::ids::{ClockId, ROOT_CLOCK};
use crate::director::journal::recorded;
use crate::director::parts::Owner;
use crate::director::time;
use crate::util::CallSite;

/// The running task's clock. The game's systems run with no task during a skip, and get the root.
fn running_clock(engine: &Engine) -> ClockId {
    let tasks = engine.tasks.borrow();
    let task = poll_state::try_running_task().and_then(|id| tasks.get(id));
    task.map_or(ROOT_CLOCK, |task| task.clock())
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
    let engine = current::engine();
    time::to_duration(recorded("now", || engine.clocks.borrow().read(running_clock(&engine))))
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
    let engine = current::engine();
    recorded("current_clock", || Clock::of(&engine, running_clock(&engine)))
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
    let engine = current::engine();
    let status = || Arc::clone(engine.tasks.borrow()[poll_state::running_task()].status());
    let own = recorded("current_script", || Script::<()>::new(status(), None, Location::caller()));
    own.handle()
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
    Clock::of(&current::engine(), ROOT_CLOCK)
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
    spawn_with(Owner::None, Location::caller(), script)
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
    spawn_with(Owner::Spawner, Location::caller(), script)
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
    let script = poll_state::try_running_task();
    current::engine().report(script, ReportKind::Warning, message.to_string());
}

/// Starts a script that reports name as spawned at `site`.
#[track_caller]
pub(crate) fn spawn_with<F>(owner: Owner, site: CallSite, script: F) -> Script<F::Output>
where
    F: IntoFuture + 'static,
{
    Script::spawn(&current::engine(), script, owner, site)
}

/// Like [`spawn`], for a script that a user wrote at `site`.
pub(crate) fn spawn_at<F: IntoFuture + 'static>(site: CallSite, script: F) -> Script<F::Output> {
    spawn_with(Owner::None, site, script)
}

/// Like [`branch`], for a script that a user wrote at `site`.
pub(crate) fn branch_at<F: IntoFuture + 'static>(site: CallSite, script: F) -> Script<F::Output> {
    spawn_with(Owner::Spawner, site, script)
}
