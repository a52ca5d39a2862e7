//! Which key is which button.

use crate::stage::Button;

/// Each key of the game: its `code` in the web's standard, which winit follows, and its name in the
/// editor's toolkit. Keys go by their place, so that WASD is a cross on every layout.
pub(crate) const BUTTON_KEYS: [(&str, &str, Button); 16] = [
    ("ArrowUp", "ArrowUp", Button::Up),
    ("ArrowDown", "ArrowDown", Button::Down),
    ("ArrowLeft", "ArrowLeft", Button::Left),
    ("ArrowRight", "ArrowRight", Button::Right),
    ("KeyW", "W", Button::Up),
    ("KeyS", "S", Button::Down),
    ("KeyA", "A", Button::Left),
    ("KeyD", "D", Button::Right),
    ("Enter", "Enter", Button::Confirm),
    ("NumpadEnter", "Enter", Button::Confirm),
    ("Space", "Space", Button::Confirm),
    ("KeyI", "I", Button::SecondUp),
    ("KeyK", "K", Button::SecondDown),
    ("KeyJ", "J", Button::SecondLeft),
    ("KeyL", "L", Button::SecondRight),
    ("Backspace", "Backspace", Button::Back),
];

pub(crate) fn button(code: &str) -> Option<Button> {
    BUTTON_KEYS.iter().find(|(known, ..)| *known == code).map(|(.., button)| *button)
}

/// A key that has gone down.
#[derive(Clone, Copy)]
pub(crate) struct KeyPress<'a> {
    /// Its place, as in [`BUTTON_KEYS`].
    pub code: &'a str,
    /// What it prints. It is empty for an accent, which prints nothing until its letter comes.
    pub text: Option<&'a str>,
    pub is_repeat: bool,
}

/// The keys that are down. A button is held for as long as any of its keys is.
pub(crate) struct HeldKeys<K>(Vec<(K, Button)>);

impl<K> Default for HeldKeys<K> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<K: PartialEq> HeldKeys<K> {
    pub fn press(&mut self, key: K, button: Button) {
        self.0.retain(|(held, _)| *held != key);
        self.0.push((key, button));
    }

    pub fn is_held(&self, key: &K) -> bool {
        self.0.iter().any(|(held, _)| held == key)
    }

    /// Returns the key's button, unless another key still holds it.
    pub fn release(&mut self, key: K) -> Option<Button> {
        let index = self.0.iter().position(|(held, _)| *held == key)?;
        let (_, button) = self.0.remove(index);
        self.0.iter().all(|(_, other)| *other != button).then_some(button)
    }

    pub fn release_all(&mut self) -> Vec<Button> {
        self.0.drain(..).map(|(_, button)| button).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_button_comes_up_with_the_last_of_its_keys() {
        let mut keys = HeldKeys::default();
        for key in ["W", "Up", "W"] {
            keys.press(key, Button::Up);
        }
        let released = ["W", "D", "Up", "Up"].map(|key| keys.release(key));
        assert_eq!(released, [None, None, Some(Button::Up), None]);
    }
}
