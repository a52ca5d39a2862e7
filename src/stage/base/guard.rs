//! Contains the panics of a game's bindings.
//!
//! Triggers, physics and drawing call a binding for every entity. A panic for one entity must not
//! end them for all the others.

use std::cell::RefCell;
use std::collections::HashMap;

use hecs::Entity;

use crate::Director;
use crate::internal::{ClosureReporter, EpochWatch, WeakEntity};
use crate::util::catch_panic;

/// A binding panicked, and that has been reported. Pass the entity over, and try again next time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Panicked;

/// The default guard is for the stage's own bindings, which cannot panic.
#[derive(Default)]
pub(crate) struct PanicGuard {
    reporter: Option<ClosureReporter>,
    epoch: EpochWatch,
    /// The entities whose last call panicked, with its message. A repeat is not reported, or one
    /// broken entity would give 120 reports a second.
    failing: RefCell<HashMap<WeakEntity, String>>,
}

impl PanicGuard {
    /// Reports under the name of the function that binds, at the line that calls it.
    #[track_caller]
    pub fn new(director: &Director, name: &'static str) -> Self {
        Self {
            reporter: Some(ClosureReporter::new(director, name)),
            epoch: EpochWatch::of(director),
            failing: RefCell::default(),
        }
    }

    pub fn call<O>(&self, entity: Entity, binding: impl FnOnce() -> O) -> Result<O, Panicked> {
        let Some(reporter) = &self.reporter else {
            return Ok(binding());
        };
        let result = catch_panic(binding);
        let key = WeakEntity::in_world(entity, self.epoch.get());
        let mut failing = self.failing.borrow_mut();
        match result {
            Ok(output) => {
                if !failing.is_empty() {
                    failing.remove(&key);
                }
                Ok(output)
            }
            Err(message) => {
                if failing.get(&key) != Some(&message) {
                    reporter.panic(format!("{message}, for entity {entity:?}"));
                    failing.insert(key, message);
                }
                Err(Panicked)
            }
        }
    }
}
