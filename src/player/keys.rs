//! Which key is which button or tool.

use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};

use crate::stage::Button;

/// Keys go by their place, so that WASD is a cross on every layout.
pub(super) fn button(key: PhysicalKey) -> Option<Button> {
    let PhysicalKey::Code(code) = key else {
        return None;
    };
    Some(match code {
        KeyCode::ArrowUp | KeyCode::KeyW => Button::Up,
        KeyCode::ArrowDown | KeyCode::KeyS => Button::Down,
        KeyCode::ArrowLeft | KeyCode::KeyA => Button::Left,
        KeyCode::ArrowRight | KeyCode::KeyD => Button::Right,
        KeyCode::Enter | KeyCode::NumpadEnter | KeyCode::Space => Button::Confirm,
        KeyCode::KeyI => Button::SecondUp,
        KeyCode::KeyK => Button::SecondDown,
        KeyCode::KeyJ => Button::SecondLeft,
        KeyCode::KeyL => Button::SecondRight,
        KeyCode::Backspace => Button::Back,
        _ => return None,
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tool {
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
}

/// Tools go by what is printed on the key, as the hint line shows it.
pub(super) fn tool(key: &Key) -> Option<Tool> {
    Some(match key.as_ref() {
        Key::Named(NamedKey::Tab) => Tool::Skip,
        Key::Character("p" | "P") => Tool::Pause,
        Key::Character(".") => Tool::Step,
        Key::Character(",") => Tool::StepBack,
        Key::Character("-") => Tool::Slower,
        Key::Character("=" | "+") => Tool::Faster,
        Key::Character("[") | Key::Named(NamedKey::PageUp) => Tool::Back,
        Key::Character("]") | Key::Named(NamedKey::PageDown) => Tool::Forward,
        Key::Character("o" | "O") => Tool::Inspect,
        Key::Character("r" | "R") => Tool::Replay,
        _ => return None,
    })
}
