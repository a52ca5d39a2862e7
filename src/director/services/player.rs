//! Marking a script as needing the player.

use std::pin::Pin;
use std::rc::Rc;
use std::task::Context;

use super::pause_watch::{PauseWatch, PausesChanged, pauses_changed};
use crate::director::api::stopwatch::shared_task_time;
use crate::director::executor::{current, poll_state};
use crate::director::journal::{is_replaying, unrecorded};
use crate::director::parts::PlayerNeeds;

impl PlayerNeeds {
    #[track_caller]
    pub fn current() -> Rc<Self> {
        Rc::clone(&current::engine().player_needs)
    }

    #[cfg(feature = "stage")]
    pub fn of(director: &crate::Director) -> Rc<Self> {
        Rc::clone(&director.engine.player_needs)
    }
}

/// Marks the running script as needing the player until dropped.
pub(crate) struct PlayerNeeded {
    needs: Rc<PlayerNeeds>,
    key: u64,
    script: PauseWatch,
    /// How often the script had resumed when its need was last announced.
    announced_at: Option<u32>,
    /// It wakes the script when it resumes, so that its need is announced again.
    pause_change: PausesChanged,
}

impl PlayerNeeded {
    pub fn new() -> Self {
        // A replay makes this again, so none of it is in the journal.
        unrecorded(|| {
            let needs = PlayerNeeds::current();
            let key = needs.add(poll_state::running_task(), shared_task_time());
            Self {
                needs,
                key,
                script: PauseWatch::current(),
                announced_at: None,
                pause_change: pauses_changed(),
            }
        })
    }

    /// Announces the need if it is new, or if the script has been paused and has resumed.
    pub fn announce(&mut self, cx: &mut Context<'_>) {
        let is_replay = is_replaying();
        unrecorded(|| {
            let resumes = Some(self.script.resumes());
            if self.announced_at != resumes {
                self.announced_at = resumes;
                if !is_replay {
                    self.needs.announce();
                }
            }
            while Pin::new(&mut self.pause_change).poll(cx).is_ready() {
                self.pause_change = pauses_changed();
            }
        });
    }
}

impl Drop for PlayerNeeded {
    fn drop(&mut self) {
        self.needs.remove(self.key);
    }
}
