//! Saving and loading at the caller's wish, and not at a script's.

use std::rc::Rc;

use super::Playback;
use super::entry::LogEntry;

#[cfg(feature = "save")]
impl Playback<'_> {
    /// Saves this moment, for [`Player::start_from`](crate::player::Player::start_from). Answers
    /// that are still [queued](crate::stage::Stage::queue_answers) are left out.
    ///
    /// # Errors
    /// If the player has no [saves](crate::player::Player::saves), or the game holds something that
    /// cannot be saved.
    pub fn save(&mut self) -> Result<Vec<u8>, crate::save::Error> {
        self.run.save_with(crate::Director::save)
    }

    /// Checks that this playback is in the same state as `straight`, and then replaces its game
    /// with what a load of its own save gives.
    ///
    /// Give two playbacks of one scene the same steps, and call this after each. It finds whatever
    /// a save loses, as [`save::check`](crate::save::check) does.
    ///
    /// # Errors
    /// With the first value that differs, or with why the game cannot be saved or loaded.
    #[doc(hidden)]
    pub fn check_save(&mut self, straight: &mut Self) -> Result<(), String> {
        use crate::player::saving::game;

        let expected = game::save(&mut straight.run.director, &mut straight.run.world)?;
        let found = game::save(&mut self.run.director, &mut self.run.world)?;
        if let Some(difference) = crate::save::difference(&expected, &found) {
            return Err(difference);
        }
        let restored = self.host.restore(&found, None)?;
        if let Some(report) = restored.restarted.first() {
            return Err(report.to_string());
        }
        let exit = self.run.exit;
        self.run.replace(&self.host, restored);
        self.run.exit = exit;
        Ok(())
    }
}

impl Playback<'_> {
    #[cfg(feature = "_shell")]
    pub(crate) fn save_slot(&mut self, name: &str) -> Result<(), String> {
        self.run.draft_slot(&mut self.host, name)?;
        self.host.slots.commit()
    }

    #[cfg(feature = "window")]
    pub(crate) fn load_slot(&mut self, name: &str) -> Result<(), String> {
        let bytes = self.host.read_slot(name)?;
        self.record_load(bytes)
    }

    /// Loads a save, in place of whatever was recorded after this moment. After an error the game
    /// and the recording are as they were.
    pub(super) fn record_load(&mut self, bytes: Rc<[u8]>) -> Result<(), String> {
        self.run.load(&self.host, &bytes)?;
        if self.is_replaying() {
            self.branch_off();
        }
        self.log.push(LogEntry::Load(bytes));
        self.run.played.entries = self.log.len();
        Ok(())
    }

    /// Writes the slots that scripts have saved in.
    pub(super) fn commit_slots(&mut self) {
        if let Err(problem) = self.host.slots.commit() {
            self.run.warn(problem);
        }
    }
}
