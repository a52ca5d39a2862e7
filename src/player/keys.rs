//! Which key is which button.

use winit::keyboard::{KeyCode, PhysicalKey};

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
