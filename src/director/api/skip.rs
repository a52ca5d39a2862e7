//! Running a script to its end without showing it.

use std::collections::HashSet;

use hecs::World;

use crate::director::executor::{Engine, current};
use crate::director::ids::TaskId;
use crate::director::journal::recorded;
use crate::director::time;

/// [`Skipped::Limit`] names at most this many waits.
const MAX_NAMED: usize = 8;

/// Why [`Director::skip`](crate::Director::skip) returned.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Skipped {
    /// The script has ended, in whatever way.
    Ended,
    /// The script, one of its branches or a script that they await is inside
    /// [`needs_player`](crate::needs_player).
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
    let engine = current::engine();
    recorded("skipping", || engine.skip.is_skipping())
}

/// One skip under way.
pub(super) struct Skip<'a> {
    pub engine: &'a Engine,
    /// The skip stops early if this task is paused or needs the player.
    pub task: TaskId,
    /// The skip lasts for as long as this task runs. It may be the same one.
    pub until: TaskId,
}

impl Drop for Skip<'_> {
    /// The game's systems may have panicked.
    fn drop(&mut self) {
        self.engine.skip.skip_until(None);
    }
}

impl Skip<'_> {
    pub fn run(self, mut systems: impl FnMut(&mut World, f32)) -> Skipped {
        let engine = self.engine;
        engine.skip.skip_until(Some(self.until));
        let step = engine.settings.skip_step;
        for _ in 0..engine.settings.skip_limit.div_ceil(step) {
            // What the host has done comes first: it may have answered a question, or paused the
            // script.
            engine.start_tick();
            if let Some(reason) = self.reason_to_stop() {
                return reason;
            }
            let dt = engine.finish_tick(step, &|| !engine.skip.is_skipping());
            engine.with_world(|world| systems(world, time::to_f32(dt)));
            if let Some(reason) = self.reason_to_stop() {
                return reason;
            }
        }
        self.reason_to_stop()
            .unwrap_or_else(|| Skipped::Limit { waiting_on: self.describe_waits() })
    }

    fn reason_to_stop(&self) -> Option<Skipped> {
        let has_ended = |id| self.engine.tasks.borrow().live(id).is_none();
        if has_ended(self.task) || has_ended(self.until) {
            Some(Skipped::Ended)
        } else if !self.engine.may_run(self.task) {
            Some(Skipped::Paused)
        } else if self.depends_on_player() {
            Some(Skipped::NeedsInput)
        } else {
            None
        }
    }

    /// Searches up from the tasks that need the player, through their parents and their awaiters.
    fn depends_on_player(&self) -> bool {
        let tasks = self.engine.tasks.borrow();
        let mut to_visit = self.engine.player_needs.tasks();
        let mut seen = HashSet::new();
        while let Some(id) = to_visit.pop() {
            if let Some(task) = tasks.live(id)
                && seen.insert(id)
            {
                to_visit.extend(task.parent());
                to_visit.extend(task.status().waiting_tasks());
            }
        }
        seen.contains(&self.task)
    }

    fn describe_waits(&self) -> String {
        let family = self.engine.tasks.borrow().family(self.task);
        let waits = family.into_iter().flat_map(|id| self.engine.waits_of(id));
        let waits: Vec<_> = waits.take(MAX_NAMED).map(|wait| wait.to_string()).collect();
        if waits.is_empty() {
            return "a future that is no Downstage action".to_owned();
        }
        waits.join("; ")
    }
}
