//! How an action ended.

/// How an action ended. Scripts may ignore it, or insist on `Done` with
/// [`or_fail`](crate::ActionExt::or_fail).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Outcome {
    /// It reached its end.
    Done,
    /// Its entity is gone, or lacks the component.
    Gone,
    /// A newer tween, or [`set`](crate::EntityExt::set), took its field.
    Replaced,
    /// There was no way to its goal.
    Blocked,
}
