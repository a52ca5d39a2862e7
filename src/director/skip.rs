//! Running a script to its end without showing it.

use std::rc::Rc;

use hecs::World;

use super::context;
use super::engine::Engine;
use super::slots::ScriptId;
use super::time::{self, FRAME};
use super::turn;

/// Why [`Director::skip`](crate::Director::skip) returned.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skipped {
    /// The script has ended, in whatever way.
    Ended,
    /// The script or one of its branches is inside [`needs_player`](crate::needs_player).
    NeedsInput,
    /// The script or its clock is paused.
    Paused,
    /// The script was still running at the [limit](crate::Settings::skip_limit).
    Limit {
        /// The file and line of the action that it waits on.
        waiting_on: String,
    },
}

/// Whether the director is inside [`skip`](crate::Director::skip). Scripts need this only to leave
/// out what lies beyond the world, such as rumble.
///
/// # Panics
/// Outside a script.
#[track_caller]
pub fn skipping() -> bool {
    context::current().skipping.get().is_some()
}

/// Marks the current script as needing the player until dropped.
pub(crate) struct PlayerNeeded(Rc<Engine>, ScriptId);

impl PlayerNeeded {
    pub fn new() -> Self {
        let (engine, script) = (context::current(), turn::script());
        engine.slots.borrow_mut()[script].extra().needs_player += 1;
        Self(engine, script)
    }
}

impl Drop for PlayerNeeded {
    fn drop(&mut self) {
        if let Some(slot) = self.0.slots.borrow_mut().live_mut(self.1) {
            slot.extra().needs_player -= 1;
        }
    }
}

impl Engine {
    pub(super) fn skip(
        &self,
        script: ScriptId,
        mut systems: impl FnMut(&mut World, f32),
    ) -> Skipped {
        struct Reset<'a>(&'a Engine);
        impl Drop for Reset<'_> {
            fn drop(&mut self) {
                self.0.skipping.set(None);
            }
        }

        let _reset = Reset(self);
        self.skipping.set(Some(script));
        self.collect_mail();
        self.settle();
        for _ in 0..self.settings.skip_limit.div_ceil(FRAME) {
            if let Some(reason) = self.reason_to_stop(script) {
                return reason;
            }
            self.start_tick();
            let dt = self.finish_tick(FRAME, || self.skipping.get().is_none());
            let _loan = self.loan();
            systems(&mut self.borrow_world(), time::to_f32(dt));
        }
        self.reason_to_stop(script).unwrap_or_else(|| {
            let waiting_on = match self.slots.borrow()[script].waiting_at {
                Some(place) => format!("the action at {}:{}", place.file(), place.line()),
                None => "a future that is no Downstage action".to_owned(),
            };
            Skipped::Limit { waiting_on }
        })
    }

    fn reason_to_stop(&self, script: ScriptId) -> Option<Skipped> {
        let slots = self.slots.borrow();
        let needs_player = |script: &ScriptId| {
            slots[*script].extra.as_ref().is_some_and(|extra| extra.needs_player > 0)
        };
        if slots.live(script).is_none() {
            Some(Skipped::Ended)
        } else if !self.may_run(script) {
            Some(Skipped::Paused)
        } else {
            slots.family(script).iter().any(needs_player).then_some(Skipped::NeedsInput)
        }
    }
}
