//! Starting, saving and loading games, and applying settings, as the menus order.

use std::rc::Rc;

use super::page::Order;
use super::settings::{Settings, gain};
use super::{Shell, cards};
use crate::player::playback::{Playback, TextOptions};
use crate::player::saving::slots::Slot;
use crate::stage::text::own_words as words;

impl<'p> Shell<'p> {
    /// Returns whether the order was carried out. If not, the player has been told why.
    pub(super) fn serve(&mut self, order: Order) -> bool {
        match order {
            Order::NewGame => {
                let outcome = self.start(None);
                return self.has_loaded(outcome);
            }
            Order::Load(slot) => return self.load(slot.read(&*self.storage)),
            Order::Save(name) => self.save(&name),
            Order::ListSlots if self.menus().can_save => {
                self.menus_mut().cards = cards::read_all(&*self.storage, &self.folder);
            }
            Order::ListSlots => {}
            Order::Apply(settings) => self.apply(settings),
            Order::ChangeLanguage(index) => {
                let outcome = self.change_language(index);
                return self.has_loaded(outcome);
            }
            Order::Beep(volume) => {
                if let Some(mixer) = &mut self.mixer {
                    mixer.beep(gain(volume));
                }
            }
            Order::LeaveGame => self.replace_game(None),
            Order::Quit => self.has_quit = true,
        }
        true
    }

    fn text_options(&self) -> TextOptions {
        let speed = self.menus().settings.typing_factor();
        TextOptions { speed, translation: self.wording.translation.clone() }
    }

    fn open(&self, save: Option<&[u8]>) -> Result<Playback<'p>, String> {
        Playback::in_release(self.player, Rc::clone(&self.storage), self.text_options(), save)
    }

    fn replace_game(&mut self, game: Option<Playback<'p>>) {
        self.log_reports();
        self.game = game;
        self.keys.release_all();
        if let Some(mixer) = &mut self.mixer {
            mixer.stop_effects();
        }
    }

    /// Tells the player if a game could not be had, and returns whether it could.
    fn has_loaded(&mut self, outcome: Result<(), String>) -> bool {
        if let Err(cause) = &outcome {
            self.fail(words::CANNOT_LOAD, cause.clone());
        }
        outcome.is_ok()
    }

    /// After a failure, the game that was being played is still there.
    fn start(&mut self, save: Option<&[u8]>) -> Result<(), String> {
        let game = self.open(save)?;
        self.replace_game(Some(game));
        Ok(())
    }

    pub(super) fn load(&mut self, read: Result<Rc<[u8]>, String>) -> bool {
        let outcome = read.and_then(|bytes| self.start(Some(&bytes)));
        self.has_loaded(outcome)
    }

    fn save(&mut self, name: &str) {
        match self.game.as_mut().map(|game| game.save_slot(name)) {
            Some(Ok(())) => self.notify(words::SAVED, String::new()),
            Some(Err(cause)) => self.fail(words::CANNOT_SAVE, cause),
            None => {}
        }
        self.note_saves();
    }

    /// Gives a card to each slot that the menu or a script has just saved in.
    pub(super) fn note_saves(&mut self) {
        let outcomes = self.game.as_mut().map(Playback::take_slot_outcomes);
        for (name, outcome) in outcomes.unwrap_or_default() {
            if let Err(cause) = outcome {
                self.fail(words::CANNOT_SAVE, cause);
            } else if let Err(cause) = self.write_card(&name) {
                self.log.add(format!("warning: the slot `{name}` has no new picture: {cause}"));
            }
        }
    }

    fn write_card(&mut self, name: &str) -> Result<(), String> {
        let (Some(game), Some(game_name)) = (&mut self.game, &self.player.slots_name) else {
            return Ok(());
        };
        let slot = Slot::new(game_name, name)?;
        cards::write(&*self.storage, &slot, name, game.draw()).map_err(|cause| cause.to_string())
    }

    pub(super) fn apply(&mut self, settings: Settings) {
        if let Some(mixer) = &mut self.mixer {
            mixer.set_gains(settings.gains());
        }
        let written = self.storage.write(&self.settings_key(), &settings.to_bytes());
        self.menus_mut().settings = settings;
        let text = self.text_options();
        if let Some(game) = &mut self.game {
            game.set_text_options(text);
        }
        if let Err(cause) = written {
            self.fail(words::CANNOT_KEEP, format!("cannot write {cause}"));
        }
    }

    pub(super) fn select_language(&mut self, index: usize) -> Result<(), String> {
        if let Some(offered) = &self.player.front.languages {
            self.wording = (offered.select)(index)?;
            self.menus_mut().language = index;
        }
        Ok(())
    }

    /// An ink story is another file in each language, so a game goes through a save to get it.
    /// One that cannot be saved just now has only its texts translated.
    fn change_language(&mut self, index: usize) -> Result<(), String> {
        let before = self.menus().language;
        let save = self.game.as_mut().and_then(|game| game.save_to_bytes().ok());
        self.select_language(index)?;
        if let Some(Err(cause)) = save.map(|bytes| self.start(Some(&bytes))) {
            return self.select_language(before).and(Err(cause));
        }
        Ok(())
    }
}
