//! The shapes that bodies bump into.

/// Something solid, in pixels.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "data"), expect(dead_code, reason = "only Tiled maps have polygons"))]
pub(crate) enum Shape {
    Rectangle {
        corner: [f32; 2],
        size: [f32; 2],
    },
    /// It is closed, and need not be convex.
    Polygon(Vec<[f32; 2]>),
    /// An open line, which stops bodies from both sides.
    Polyline(Vec<[f32; 2]>),
}
