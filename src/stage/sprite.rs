//! How an actor looks.

use std::sync::Arc;

use super::animate::Performance;
use super::claims::Claims;
use super::color::Color;
use super::shake::Shake;

/// The component that makes an entity with a position visible.
#[derive(Clone, Debug)]
pub struct Sprite {
    /// The name of its [`Sheet`](super::Sheet).
    pub sheet: Arc<str>,
    /// The frame that shows when no animation plays.
    pub frame: u32,
    /// Its tint and alpha, unless colour is [bound](super::bind_color) to another component.
    pub color: Color,
    /// Higher layers are in front. Within a layer, whatever reaches lower on the screen is.
    pub layer: i32,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether it is mirrored left to right.
    pub flipped: bool,
    /// Its size against the sheet's, from its top-left corner.
    pub scale: f32,
    /// How far from its position it is drawn.
    pub offset: [f32; 2],
    /// It stays on `frame`, where an animation left it, and does not idle.
    pub(super) held: bool,
    pub(super) performances: Claims<Performance>,
    pub(super) shakes: Claims<Shake>,
}

impl Sprite {
    /// Frame 0 of the sheet with this name, untinted, on layer 0.
    pub fn new(sheet: &str) -> Self {
        Self {
            sheet: sheet.into(),
            frame: 0,
            color: Color::WHITE,
            layer: 0,
            visible: true,
            flipped: false,
            scale: 1.0,
            offset: [0.0; 2],
            held: false,
            performances: Claims::default(),
            shakes: Claims::default(),
        }
    }

    /// Starts on this frame.
    #[must_use]
    pub fn frame(self, frame: u32) -> Self {
        Self { frame, ..self }
    }

    /// Starts with this tint and alpha.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Starts on this layer.
    #[must_use]
    pub fn layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// Starts at this scale.
    #[must_use]
    pub fn scale(self, scale: f32) -> Self {
        Self { scale, ..self }
    }

    /// Starts hidden.
    #[must_use]
    pub fn hidden(self) -> Self {
        Self { visible: false, ..self }
    }
}
