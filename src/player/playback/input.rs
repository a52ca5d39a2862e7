//! Keys and the pointer, as a window or a browser gives them.
//!
//! The pointer becomes presses of buttons, so that recordings and input files need nothing new.
//! It is only for live play, and not for a replay.

use super::Playback;
use super::entry::LogEntry;
use crate::player::keys::{self, HeldKeys, KeyPress};
use crate::stage::{Button, Stage};

/// Turns the small steps of a touchpad into notches of a wheel.
#[derive(Default)]
pub(crate) struct Wheel(f64);

impl Wheel {
    pub const NOTCH_PIXELS: f64 = 50.0;

    /// Gives whether it went down, each time that it has gone a whole notch.
    pub fn turn(&mut self, pixels_down: f64) -> Option<bool> {
        self.0 += pixels_down;
        (self.0.abs() >= Self::NOTCH_PIXELS).then(|| std::mem::take(&mut self.0) > 0.0)
    }
}

impl Playback<'_> {
    /// Returns whether the key is one that edits the open text field, if there is one.
    pub(crate) fn type_key(&mut self, key: KeyPress<'_>, held: &HeldKeys<String>) -> bool {
        if !self.view().stage().wants_text() {
            return false;
        }
        match (key.code, key.text) {
            ("Backspace", _) => {
                self.press(Button::Back);
                self.release(Button::Back);
            }
            // The player was walking with this key when the field opened, and still holds it.
            _ if key.is_repeat && held.is_held(&key.code.to_owned()) => {}
            (_, Some("")) => {}
            (_, Some(text)) => self.type_text(text),
            _ => return false,
        }
        true
    }

    /// Returns whether the key is a button's.
    pub(crate) fn press_key(&mut self, key: KeyPress<'_>, held: &mut HeldKeys<String>) -> bool {
        let Some(button) = keys::button(key.code) else {
            return false;
        };
        if !key.is_repeat {
            held.press(key.code.to_owned(), button);
            self.press(button);
        }
        true
    }

    pub(crate) fn release_key(&mut self, code: &str, held: &mut HeldKeys<String>) {
        if let Some(button) = held.release(code.to_owned()) {
            self.release(button);
        }
    }

    pub(crate) fn release_keys(&mut self, held: &mut HeldKeys<String>) {
        for button in held.release_all() {
            self.release(button);
        }
    }

    /// Selects the option at this point of the frame, as it was last drawn.
    pub(crate) fn point_at(&mut self, point: [f32; 2]) {
        // A list that scrolls follows its selection, so it would run away from the pointer.
        if let Some(option) = self.host.renderer.options.at(point)
            && !self.host.renderer.options.scrolls
        {
            self.select(option);
        }
    }

    /// Picks the option at this point, or else goes on with the line that is shown.
    pub(crate) fn click_at(&mut self, point: [f32; 2]) {
        let stage = Stage::of(&mut self.run.director);
        let confirms = match stage.page_for_press() {
            Some(page) if page.complete && !page.options.is_empty() => {
                self.host.renderer.options.at(point).is_some_and(|option| self.select(option))
            }
            // A tap on a text field brings up a phone's keyboard, and must not answer it.
            Some(page) => !page.complete || page.field.is_none(),
            None => stage.is_player_needed() || !stage.is_input_locked(),
        };
        if confirms {
            self.press(Button::Confirm);
            self.release(Button::Confirm);
        }
    }

    /// Moves the selection by a notch of the mouse's wheel.
    pub(crate) fn scroll(&mut self, is_down: bool) {
        let Some(page) = Stage::of(&mut self.run.director).page_for_press() else {
            return;
        };
        let next = if is_down { page.selected + 1 } else { page.selected.saturating_sub(1) };
        self.select(next);
    }

    /// Returns whether that option is on offer, and so is now selected.
    fn select(&mut self, option: usize) -> bool {
        let page = Stage::of(&mut self.run.director).page_for_press();
        let Some(page) = page.filter(|page| page.complete && option < page.options.len()) else {
            return false;
        };

        let button = if option > page.selected { Button::Down } else { Button::Up };
        for _ in 0..option.abs_diff(page.selected) {
            self.record_press(button);
            self.record(LogEntry::Release(button));
        }
        // A recording ends with a frame, since buttons belong to the frame after them.
        self.settle();
        true
    }
}
