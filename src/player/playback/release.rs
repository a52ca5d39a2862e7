//! Playing a finished game, which may go on for hours and so keeps no recording.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::Playback;
use super::run::{Host, Mode, Run, TextOptions};
use crate::Skipped;
use crate::player::options::Player;
use crate::player::saving::game;
use crate::player::saving::slots::Slots;
use crate::player::saving::storage::Storage;
use crate::stage::Stage;

impl<'p> Playback<'p> {
    /// Starts a new game, or goes on from a save.
    pub(crate) fn in_release(
        player: &'p Player,
        storage: Rc<dyn Storage>,
        text: TextOptions,
        save: Option<&[u8]>,
    ) -> Result<Self, String> {
        let mut host = Host::new(player, Mode::Release, Slots::new(storage));
        host.text = Some(text);
        let run = match save {
            Some(bytes) => Run::from_save(&mut host, bytes)?,
            None => Run::new(&mut host),
        };
        Ok(Self::of(host, run))
    }

    pub(crate) fn set_text_options(&mut self, text: TextOptions) {
        let stage = Stage::of(&mut self.run.director);
        stage.scale_typing_speed(text.speed);
        // Setting a translation takes the open line back to its first page. And a game that offers
        // no languages may have set one of its own.
        let language = text.translation.as_ref().map(|translation| translation.language());
        let has_changed = stage.translation().map(|translation| translation.language()) != language;
        if has_changed && self.host.player.front.languages.is_some() {
            stage.set_translation(text.translation.clone());
        }
        self.host.text = Some(text);
    }

    pub(crate) fn save_to_bytes(&mut self) -> Result<Vec<u8>, String> {
        self.run.save_with(game::save)
    }

    /// What came of the writes to slots since the last call, by each slot's name.
    pub(crate) fn take_slot_outcomes(&mut self) -> BTreeMap<String, Result<(), String>> {
        std::mem::take(&mut self.host.slots.outcomes)
    }

    /// Like [`skip`](Self::skip). With no recording, it is a save that undoes a skip with no end.
    pub(crate) fn skip_in_release(&mut self) -> Skipped {
        let Ok(before) = self.save_to_bytes() else {
            return self.skip_with_no_way_back();
        };
        let skipped = self.run.skip(&mut self.host);
        if matches!(skipped, Skipped::Limit { .. }) {
            self.host.slots.drop_drafts();
            if let Err(cause) = self.run.load(&self.host, &before) {
                self.run.warn(format!("cannot undo a skip that has no end: {cause}"));
            }
        }
        self.commit_slots();
        self.forget_recording();
        skipped
    }

    /// Outside a scene the script may well be the game's main loop, so that is left alone.
    fn skip_with_no_way_back(&mut self) -> Skipped {
        if !Stage::of(&mut self.run.director).is_in_scene() {
            return Skipped::Limit { waiting_on: String::new() };
        }
        let skipped = self.run.skip(&mut self.host);
        self.commit_slots();
        self.forget_recording();
        skipped
    }
}
