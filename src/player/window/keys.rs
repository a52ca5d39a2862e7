//! What winit's keys are called, and which is which tool.

use winit::event::KeyEvent;
use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};

/// The name of a key's place. winit's variants have the names of the web's standard.
pub(crate) fn code(event: &KeyEvent) -> String {
    match (&event.logical_key, event.physical_key) {
        // People put these two on other keys, such as Caps Lock.
        (Key::Named(name @ (NamedKey::Escape | NamedKey::Backspace)), _) => format!("{name:?}"),
        (_, PhysicalKey::Code(code)) => format!("{code:?}"),
        (_, PhysicalKey::Unidentified(code)) => format!("{code:?}"),
    }
}

/// What a key prints, as a [`KeyPress`](crate::player::keys::KeyPress) has it.
pub(crate) fn text(event: &KeyEvent) -> Option<&str> {
    let text = event.text.as_deref().filter(|text| !text.contains(char::is_control));
    text.or(matches!(event.logical_key, Key::Dead(_)).then_some(""))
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
}
