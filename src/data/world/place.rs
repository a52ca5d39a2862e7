//! Places, as worlds write them.

use crate::stage::Position;

/// A rectangle's corner and size.
pub(crate) fn split([x, y, width, height]: [f32; 4]) -> ([f32; 2], [f32; 2]) {
    ([x, y], [width, height])
}

pub(crate) fn position([x, y]: [f32; 2]) -> Position {
    Position::new(x, y)
}

/// The component of a platform's path, or of a line or a polygon of a Tiled map.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Route {
    /// Its points in the world. A polygon's end with its first again.
    pub points: Vec<[f32; 2]>,
}

/// The component of an object that only marks a place.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Marker;
