//! Which key is which button or tool.

use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};

use crate::stage::Button;

/// Each key of the game, with its name in the editor's toolkit. Keys go by their place, so that
/// WASD is a cross on every layout.
pub(crate) const BUTTON_KEYS: [(KeyCode, &str, Button); 16] = [
    (KeyCode::ArrowUp, "ArrowUp", Button::Up),
    (KeyCode::ArrowDown, "ArrowDown", Button::Down),
    (KeyCode::ArrowLeft, "ArrowLeft", Button::Left),
    (KeyCode::ArrowRight, "ArrowRight", Button::Right),
    (KeyCode::KeyW, "W", Button::Up),
    (KeyCode::KeyS, "S", Button::Down),
    (KeyCode::KeyA, "A", Button::Left),
    (KeyCode::KeyD, "D", Button::Right),
    (KeyCode::Enter, "Enter", Button::Confirm),
    (KeyCode::NumpadEnter, "Enter", Button::Confirm),
    (KeyCode::Space, "Space", Button::Confirm),
    (KeyCode::KeyI, "I", Button::SecondUp),
    (KeyCode::KeyK, "K", Button::SecondDown),
    (KeyCode::KeyJ, "J", Button::SecondLeft),
    (KeyCode::KeyL, "L", Button::SecondRight),
    (KeyCode::Backspace, "Backspace", Button::Back),
];

pub(crate) fn button(key: PhysicalKey) -> Option<Button> {
    BUTTON_KEYS.iter().find(|(code, ..)| key == *code).map(|(.., button)| *button)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Skip,
    Pause,
    Step,
    StepBack,
    Slower,
    Faster,
    Back,
    Forward,
    Inspect,
    Replay,
    Save,
    Load,
}

/// The function keys are the same on every layout, and no button hides them.
const FUNCTION_KEYS: [(NamedKey, Tool); 9] = [
    (NamedKey::F1, Tool::Replay),
    (NamedKey::F2, Tool::Inspect),
    (NamedKey::F3, Tool::Slower),
    (NamedKey::F4, Tool::Faster),
    (NamedKey::F5, Tool::Save),
    (NamedKey::F6, Tool::Pause),
    (NamedKey::F7, Tool::StepBack),
    (NamedKey::F8, Tool::Step),
    (NamedKey::F9, Tool::Load),
];

/// Tools go by what is printed on the key, as the hint line shows it. A key that prints no ASCII,
/// as on a Cyrillic layout, goes by its place on a US keyboard.
pub(crate) fn tool(key: &Key, place: PhysicalKey) -> Option<Tool> {
    match key {
        Key::Named(NamedKey::Tab) => Some(Tool::Skip),
        Key::Named(NamedKey::PageUp) => Some(Tool::Back),
        Key::Named(NamedKey::PageDown) => Some(Tool::Forward),
        Key::Named(name) => {
            FUNCTION_KEYS.iter().find(|(key, _)| key == name).map(|(_, tool)| *tool)
        }
        Key::Character(label) if label.is_ascii() => tool_labelled(label),
        _ => tool_labelled(us_label(place)?),
    }
}

fn tool_labelled(label: &str) -> Option<Tool> {
    Some(match label {
        "p" | "P" => Tool::Pause,
        "." => Tool::Step,
        "," => Tool::StepBack,
        "-" => Tool::Slower,
        "=" | "+" => Tool::Faster,
        "[" => Tool::Back,
        "]" => Tool::Forward,
        "o" | "O" => Tool::Inspect,
        "r" | "R" => Tool::Replay,
        _ => return None,
    })
}

fn us_label(place: PhysicalKey) -> Option<&'static str> {
    let PhysicalKey::Code(code) = place else {
        return None;
    };
    Some(match code {
        KeyCode::KeyP => "p",
        KeyCode::Period => ".",
        KeyCode::Comma => ",",
        KeyCode::Minus => "-",
        KeyCode::Equal => "=",
        KeyCode::BracketLeft => "[",
        KeyCode::BracketRight => "]",
        KeyCode::KeyO => "o",
        KeyCode::KeyR => "r",
        _ => return None,
    })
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
    fn a_tool_goes_by_its_label_or_else_by_its_place() {
        let cases = [
            ("з", KeyCode::KeyP, Some(Tool::Pause)),
            ("Щ", KeyCode::KeyO, Some(Tool::Inspect)),
            ("б", KeyCode::Comma, Some(Tool::StepBack)),
            ("х", KeyCode::BracketLeft, Some(Tool::Back)),
            ("ρ", KeyCode::KeyR, Some(Tool::Replay)),
            ("й", KeyCode::KeyQ, None),
            // Dvorak.
            ("p", KeyCode::KeyR, Some(Tool::Pause)),
            ("l", KeyCode::KeyP, None),
        ];
        for (label, place, expected) in cases {
            assert_eq!(tool(&Key::Character(label.into()), place.into()), expected, "{label}");
        }
    }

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
