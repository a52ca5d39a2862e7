//! Sending keys and the pointer to the game, or else to the menus.

use super::Shell;
use super::page::{Action, Screen};
use crate::Skipped;
use crate::player::keys::{self, KeyPress};
use crate::player::playback::Playback;
use crate::stage::Button;
use crate::stage::text::own_words as words;

impl<'p> Shell<'p> {
    /// The game, while it has the input.
    fn live_game(&mut self) -> Option<&mut Playback<'p>> {
        let is_playing = self.screen() == Screen::Playing;
        self.game.as_mut().filter(|_| is_playing)
    }

    /// Returns whether the key means anything here.
    pub fn key_down(&mut self, key: KeyPress<'_>) -> bool {
        let is_playing = self.screen() == Screen::Playing;
        if let Some(game) = self.game.as_mut().filter(|_| is_playing)
            && (game.type_key(key, &self.keys) || game.press_key(key, &mut self.keys))
        {
            return true;
        }
        let action = match (key.code, keys::button(key.code)) {
            (_, Some(Button::Up)) => Action::Up,
            (_, Some(Button::Down)) => Action::Down,
            (_, Some(Button::Left)) => Action::Left,
            (_, Some(Button::Right)) => Action::Right,
            ("Escape" | "Tab", _) | (_, Some(_)) if key.is_repeat => return true,
            ("Escape", _) => {
                self.escape();
                return true;
            }
            // On the title screen it is left to the browser, so that it can leave the game.
            ("Tab", _) if self.screen() != Screen::Title => {
                self.skip();
                return true;
            }
            (_, Some(Button::Confirm)) => Action::Confirm,
            (_, Some(Button::Back)) => Action::Back,
            _ => return false,
        };
        self.act(action);
        true
    }

    pub fn key_up(&mut self, code: &str) {
        if let Some(game) = &mut self.game {
            game.release_key(code, &mut self.keys);
        }
    }

    /// For when no key's release will be heard of, as after the focus has gone elsewhere.
    pub fn release_keys(&mut self) {
        if let Some(game) = &mut self.game {
            game.release_keys(&mut self.keys);
        }
    }

    /// Opens the menu, unless it is open already or there is no game.
    pub fn pause(&mut self) {
        self.release_keys();
        self.act(Action::OpenMenu);
    }

    /// What Esc and the right mouse button do.
    pub fn escape(&mut self) {
        match self.screen() {
            Screen::Playing => self.pause(),
            Screen::Title | Screen::Paused => self.act(Action::Back),
        }
    }

    fn skip(&mut self) {
        let word = match self.live_game().map(Playback::skip_in_release) {
            Some(Skipped::NeedsInput) => words::NEEDS_PLAYER,
            Some(Skipped::Paused) => words::SCENE_PAUSED,
            Some(Skipped::Limit { .. }) => words::NO_SCENE,
            _ => return,
        };
        self.notify(word, String::new());
    }

    /// The pointer has moved to this point of the frame.
    pub fn point_at(&mut self, point: [f32; 2]) {
        if let Some(game) = self.live_game() {
            game.point_at(point);
        } else if let Some((item, _)) = self.painter.item_at(point) {
            self.act(Action::Point(item));
        }
    }

    pub fn click_at(&mut self, point: [f32; 2]) {
        if let Some(game) = self.live_game() {
            game.click_at(point);
        } else if let Some((item, share)) = self.painter.item_at(point) {
            self.act(Action::Click(item, share));
        }
    }

    pub fn scroll(&mut self, is_down: bool) {
        match self.live_game() {
            Some(game) => game.scroll(is_down),
            None => self.act(if is_down { Action::Down } else { Action::Up }),
        }
    }

    /// Has the setting follow a change that was made outside the menu.
    pub fn set_full_screen(&mut self, is_on: bool) {
        let mut settings = self.menus().settings.clone();
        if std::mem::replace(&mut settings.is_full_screen, is_on) != is_on {
            self.apply(settings);
            self.act(Action::SettingsChanged);
        }
    }

    /// Loads a save's file that the player has dropped on the game.
    pub fn load_file(&mut self, read: Result<std::rc::Rc<[u8]>, String>) {
        if self.load(read) {
            self.run_scripts();
        }
    }
}
