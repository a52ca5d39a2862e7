//! Running a script to its end without showing it.

use std::collections::HashSet;
use std::rc::Rc;

use hecs::World;

use super::context;
use super::engine::Engine;
use super::inspect::FOREIGN;
use super::slots::ScriptId;
use super::time::{self, FRAME};
use super::turn;
use super::wait_list::lock;

/// [`Skipped::Limit`] names at most this many waits.
const MAX_NAMED: usize = 8;

/// Why [`Director::skip`](crate::Director::skip) returned.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skipped {
    /// The script has ended, in whatever way.
    Ended,
    /// The script, one of its branches or a script that they await is inside [`needs_player`](crate::needs_player).
    NeedsInput,
    /// The script or its clock is paused.
    Paused,
    /// The script was still running at the [limit](crate::Settings::skip_limit).
    Limit {
        /// What it and its branches wait on, each with its file and line.
        waiting_on: String,
    },
}

/// Whether the director is inside [`skip`](crate::Director::skip). Scripts need this only to leave
/// out what lies beyond the world, such as rumble.
///
/// ```
/// use downstage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let scene = director.spawn(async { wait(9.0).await; skipping() });
/// director.skip(&mut world, &scene, |_, _| ());
/// assert_eq!(scene.take_result(), Some(Ok(true)));
/// ```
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
        engine.needing_player.borrow_mut().push(script);
        Self(engine, script)
    }
}

impl Drop for PlayerNeeded {
    fn drop(&mut self) {
        let mut needing = self.0.needing_player.borrow_mut();
        if let Some(at) = needing.iter().rposition(|script| *script == self.1) {
            needing.remove(at);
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
        for _ in 0..self.settings.skip_limit.div_ceil(FRAME) {
            // What the host has done comes first: it may have answered the question, or paused the script.
            self.start_tick();
            if let Some(reason) = self.reason_to_stop(script) {
                return reason;
            }
            let dt = self.finish_tick(FRAME, || self.skipping.get().is_none());
            let loan = self.loan();
            systems(&mut self.borrow_world(), time::to_f32(dt));
            drop(loan);
            if let Some(reason) = self.reason_to_stop(script) {
                return reason;
            }
        }
        self.reason_to_stop(script).unwrap_or_else(|| {
            let family = self.slots.borrow().family(script);
            let waits: Vec<_> = family
                .into_iter()
                .flat_map(|script| self.waits_of(script))
                .take(MAX_NAMED)
                .map(|wait| wait.to_string())
                .collect();
            Skipped::Limit {
                waiting_on: if waits.is_empty() { FOREIGN.to_owned() } else { waits.join("; ") },
            }
        })
    }

    fn reason_to_stop(&self, script: ScriptId) -> Option<Skipped> {
        if self.slots.borrow().live(script).is_none() {
            Some(Skipped::Ended)
        } else if !self.may_run(script) {
            Some(Skipped::Paused)
        } else {
            self.hangs_on_player(script).then_some(Skipped::NeedsInput)
        }
    }

    /// Goes up from the scripts that need the player, through parents and those who await them.
    fn hangs_on_player(&self, wanted: ScriptId) -> bool {
        let (slots, mut left, mut seen) =
            (self.slots.borrow(), self.needing_player.borrow().clone(), HashSet::new());
        while let Some(script) = left.pop() {
            if let Some(slot) = slots.live(script).filter(|_| seen.insert(script)) {
                left.extend(slot.parent());
                left.extend(lock(&self.link.waiters).of(script.slot).filter_map(|(_, from)| from));
            }
        }
        seen.contains(&wanted)
    }
}
