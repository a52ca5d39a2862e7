//! Where an actor is.

/// An actor's top-left corner in pixels, unless position is [bound](crate::stage::bind_position) to
/// another component.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Position {
    /// To the right.
    pub x: f32,
    /// Down.
    pub y: f32,
}

impl Position {
    /// A position.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }
}

impl From<Position> for [f32; 2] {
    fn from(position: Position) -> Self {
        [position.x, position.y]
    }
}
