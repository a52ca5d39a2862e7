//! Guards that run however a script ends.

use std::fmt;
use std::panic::Location;
use std::rc::Rc;

use crate::director::executor::{Engine, Mode, current, poll_state};
use crate::director::journal::effect;
use crate::director::parts::{Cleanup, Guard};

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
    guard.bind(current::engine());
    guard
}

/// The guard from [`defer`].
#[must_use = "dropping this runs the closure at once; bind it to a name such as `_guard`"]
pub struct Defer {
    engine: Option<Rc<Engine>>,
    guard: Option<Guard>,
}

impl Defer {
    /// A guard that belongs to whichever script binds or drops it.
    #[track_caller]
    pub(crate) fn unbound(cleanup: impl FnOnce() + 'static) -> Self {
        let guard = Guard { task: None, site: Location::caller(), closure: Box::new(cleanup) };
        Self { engine: None, guard: Some(guard) }
    }

    /// Gives an unbound guard to the current script, if there is one.
    pub(crate) fn bind_to_current(&mut self) {
        if self.engine.is_none()
            && let Some(engine) = current::try_engine()
        {
            self.bind(engine);
        }
    }

    fn bind(&mut self, engine: Rc<Engine>) {
        self.engine = Some(engine);
        if let Some(guard) = &mut self.guard {
            guard.task = poll_state::try_running_task();
        }
    }
}

impl Drop for Defer {
    fn drop(&mut self) {
        self.bind_to_current();
        if let Some(engine) = self.engine.as_ref().filter(|engine| engine.mode.get() == Mode::Open)
            && let Some(guard) = self.guard.take()
        {
            // A guard that a replay drops has run already, before the save.
            effect(|| {
                if engine.nothing_borrowed() {
                    engine.run_guard(guard);
                } else {
                    engine.deferred.borrow_mut().push_cleanup(Cleanup::Guard(guard));
                }
            });
        }
    }
}

impl fmt::Debug for Defer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Defer").finish_non_exhaustive()
    }
}
