//! What the player can press.

/// What the player can press. The host maps its keys to these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Button {
    /// Up.
    Up,
    /// Down.
    Down,
    /// Left.
    Left,
    /// Right.
    Right,
    /// Up, for a second player.
    SecondUp,
    /// Down, for a second player.
    SecondDown,
    /// Left, for a second player.
    SecondLeft,
    /// Right, for a second player.
    SecondRight,
    /// Advances dialogue, picks an option, or interacts.
    Confirm,
    /// Backs out, or opens a menu.
    Back,
}
