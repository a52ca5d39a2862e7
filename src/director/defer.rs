//! Guards that run however a script ends.

use std::fmt;
use std::rc::Rc;

use super::context;
use super::engine::{Cleanup, Engine};
use super::report::{Place, ReportKind, shielded};
use super::slots::ScriptId;
use super::turn;

/// Runs a closure when the returned guard is dropped: at the end of its scope, or when the script
/// is cancelled or has a fault.
///
/// The closure may use the world and every other script function. If the guard is dropped inside a
/// closure that has the world, it runs when that returns; outside a tick, at the next tick's start.
/// Dropping the director discards it unrun. A panic in it is a fault of the script that made it.
///
/// ```
/// use downstage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let torch = world.spawn(());
/// let script = director.spawn(async move {
///     let _put_out = defer(move || torch.despawn());
///     wait(60.0).await;
/// });
/// director.tick(&mut world, 1.0);
/// script.cancel();
/// director.tick(&mut world, 0.0);
/// assert!(!world.contains(torch));
/// ```
///
/// # Panics
/// Outside a script.
#[track_caller]
pub fn defer(cleanup: impl FnOnce() + 'static) -> Defer {
    let mut guard = Defer::unbound(cleanup);
    guard.bind(context::current());
    guard
}

/// The guard from [`defer`].
#[must_use = "dropping this runs the closure at once; bind it to a name such as `_guard`"]
pub struct Defer {
    engine: Option<Rc<Engine>>,
    guard: Option<Guard>,
}

pub(super) struct Guard {
    script: Option<ScriptId>,
    place: Place,
    cleanup: Box<dyn FnOnce()>,
}

impl Guard {
    /// Catches a panic, which would abort the process if the script were unwinding already.
    pub fn run(self, engine: &Engine) {
        if turn::with(|turn| turn.script.is_none()) && !engine.discarding.get() {
            let place = self.place;
            return engine.drop_in_stand_in(
                Defer { engine: context::try_current(), guard: Some(self) },
                place,
            );
        }
        let cleanup = self.cleanup;
        let run = || if engine.discarding.get() { drop(cleanup) } else { cleanup() };
        if let Err(message) = shielded(run) {
            let maker = self.script.filter(|script| engine.slots.borrow().get(*script).is_some());
            engine.fault(maker.or(turn::with(|turn| turn.script)), ReportKind::Panic, message);
            engine.settle();
        }
    }
}

impl Defer {
    /// A guard that belongs to whichever script binds or drops it.
    #[track_caller]
    pub(crate) fn unbound(cleanup: impl FnOnce() + 'static) -> Self {
        let (script, place, cleanup) = (None, std::panic::Location::caller(), Box::new(cleanup));
        Self { engine: None, guard: Some(Guard { script, place, cleanup }) }
    }

    /// Gives an unbound guard to the current script, if there is one.
    pub(crate) fn bind_to_current(&mut self) {
        if self.engine.is_none()
            && let Some(engine) = context::try_current()
        {
            self.bind(engine);
        }
    }

    fn bind(&mut self, engine: Rc<Engine>) {
        self.engine = Some(engine);
        if let Some(guard) = &mut self.guard {
            guard.script = turn::with(|turn| turn.script);
        }
    }
}

impl Drop for Defer {
    fn drop(&mut self) {
        self.bind_to_current();
        if let Some(engine) = self.engine.as_ref().filter(|engine| !engine.discarding.get())
            && let Some(guard) = self.guard.take()
        {
            if engine.is_free() {
                guard.run(engine);
            } else {
                engine.cleanups.borrow_mut().push_back(Cleanup::Guard(guard));
            }
        }
    }
}

impl fmt::Debug for Defer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Defer").finish_non_exhaustive()
    }
}
