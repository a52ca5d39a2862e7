//! Stops scripts that go on while no time passes.

use super::context;
use super::engine::Engine;
use super::report::{Place, ReportKind};
use super::turn;

/// The longest chain of steps in one instant.
pub(super) const MAX_STEPS: u32 = 100_000;
/// The most actions that one script may start in one tick.
pub(super) const MAX_WAITS: u32 = 1_000_000;
/// A script that wakes itself this often without acting is carried over to the next tick.
pub(super) const MAX_IDLE_POLLS: u8 = 64;
/// A chain that is this long has had nobody to blame, and goes on in the next tick.
pub(super) const CARRY_OVER: u32 = 2 * MAX_STEPS;
/// After this many runaways in a tick, what they wake runs in the next one. Otherwise a script
/// that restarts its runaway child would hang the game.
const PROMPT_RUNAWAYS: u32 = 16;

#[cold]
pub(super) fn too_many_steps() {
    context::current().run_away_by_steps(None);
}

#[cold]
pub(super) fn too_many_waits() {
    let what = format!("more than {MAX_WAITS} waits in one tick");
    context::current().run_away(&what, None);
}

impl Engine {
    #[cold]
    pub(super) fn run_away_by_steps(&self, place: Option<Place>) {
        let what = format!("{MAX_STEPS} steps with no time passing");
        self.run_away(&what, place);
    }

    /// Ends the current script, naming `place` or else its last action.
    #[cold]
    pub(super) fn run_away(&self, what: &str, place: Option<Place>) {
        let Some(script) = turn::with(|turn| turn.script) else {
            return;
        };
        let spawned_at = match self.slots.borrow().live(script) {
            Some(slot) if slot.status.is_running() => self.spawned_at(script),
            _ => return,
        };
        self.runaways.set(self.runaways.get().saturating_add(1));
        let prompt = self.runaways.get() <= PROMPT_RUNAWAYS;
        let last_action = turn::with(|turn| {
            // Those who wait for this script are not part of its chain.
            turn.steps = if prompt { 0 } else { CARRY_OVER };
            turn.place
        });
        let place = place.or(last_action).unwrap_or(spawned_at);
        let message = self.with_place(what, "the last at", Some(place));
        self.fault(Some(script), ReportKind::Runaway, message);
    }
}
