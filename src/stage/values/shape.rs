//! The shapes that bodies bump into.

/// A box's least and greatest corners.
pub(crate) type Bounds = [[f32; 2]; 2];

/// Something solid, in pixels.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    not(any(feature = "data", feature = "save")),
    expect(dead_code, reason = "only Tiled maps have polygons")
)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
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

/// The box round some points.
pub(crate) fn bounds_of(points: &[[f32; 2]]) -> Bounds {
    [f32::min, f32::max]
        .map(|pick| [0, 1].map(|i| points.iter().map(|at| at[i]).reduce(pick).unwrap_or(0.0)))
}

pub(crate) fn moved(bounds: Bounds, by: [f32; 2]) -> Bounds {
    bounds.map(|[x, y]| [x + by[0], y + by[1]])
}

/// Whether two boxes share more than an edge.
pub(crate) fn overlap([low, high]: Bounds, [from, to]: Bounds) -> bool {
    (0..2).all(|i| low[i] < to[i] && from[i] < high[i])
}

/// Whether a straight line passes through the inside of a box.
fn crosses([a, b]: [[f32; 2]; 2], area @ [low, high]: Bounds) -> bool {
    let side = |[x, y]: [f32; 2]| (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
    let sides = [low, [high[0], low[1]], high, [low[0], high[1]]].map(side);
    overlap(bounds_of(&[a, b]), area)
        && sides.iter().any(|side| *side < 0.0)
        && sides.iter().any(|side| *side > 0.0)
}

impl Shape {
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Rectangle { corner, size } => moved([[0.0; 2], *size], *corner),
            Self::Polygon(points) | Self::Polyline(points) => bounds_of(points),
        }
    }

    /// Whether any of it is inside a box. Touching an edge does not count.
    pub fn overlaps(&self, area: Bounds) -> bool {
        match self {
            Self::Rectangle { .. } => overlap(self.bounds(), area),
            Self::Polyline(points) => points.array_windows().any(|line| crosses(*line, area)),
            Self::Polygon(points) => {
                let edges = || points.iter().zip(points.iter().cycle().skip(1));
                let [x, y] = [0, 1].map(|i| (area[0][i] + area[1][i]) / 2.0);
                let is_to_the_right = |(a, b): &(&[f32; 2], &[f32; 2])| {
                    (a[1] > y) != (b[1] > y)
                        && x < a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])
                };
                edges().any(|(a, b)| crosses([*a, *b], area))
                    || edges().filter(is_to_the_right).count() % 2 == 1
            }
        }
    }
}
