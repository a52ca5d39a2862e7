//! The shape of a trigger.

use std::sync::Arc;

use super::grid::Bounds;

type Point = [f32; 2];

#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Area {
    /// Without its right and bottom edges.
    Rectangle(Bounds),
    Ellipse(Bounds),
    Polygon(Arc<[Point]>),
}

fn edges(points: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    points.iter().copied().zip(points.iter().copied().cycle().skip(1))
}

/// A point as seen from an ellipse that has become the unit circle.
fn unit([low, high]: Bounds, at: Point) -> Point {
    [0, 1].map(|i| 2.0 * (at[i] - low[i]) / (high[i] - low[i]) - 1.0)
}

impl Area {
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Rectangle(bounds) | Self::Ellipse(bounds) => *bounds,
            Self::Polygon(points) => [f32::min, f32::max].map(|pick| {
                [0, 1].map(|i| points.iter().map(|point| point[i]).reduce(pick).unwrap_or(0.0))
            }),
        }
    }

    #[must_use]
    pub fn shifted(&self, by: Point) -> Self {
        let shift = |point: Point| [0, 1].map(|i| point[i] + by[i]);
        match self {
            Self::Rectangle(bounds) => Self::Rectangle(bounds.map(shift)),
            Self::Ellipse(bounds) => Self::Ellipse(bounds.map(shift)),
            Self::Polygon(points) => Self::Polygon(points.iter().copied().map(shift).collect()),
        }
    }

    pub fn outline(&self) -> Vec<Point> {
        let [low, high] = self.bounds();
        let at = |share: Point| [0, 1].map(|i| low[i] + share[i] * (high[i] - low[i]));
        match self {
            Self::Rectangle(_) => [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]].map(at).into(),
            Self::Ellipse(_) => (0..32_u8)
                .map(|step| {
                    at(Point::from(libm::sincosf(f32::from(step) * std::f32::consts::TAU / 32.0))
                        .map(|part| 0.5 + part / 2.0))
                })
                .collect(),
            Self::Polygon(points) => points.to_vec(),
        }
    }

    pub fn contains(&self, at: Point) -> bool {
        match self {
            Self::Rectangle([low, high]) => (0..2).all(|i| (low[i]..high[i]).contains(&at[i])),
            Self::Ellipse(bounds) => {
                unit(*bounds, at).iter().map(|part| part * part).sum::<f32>() < 1.0
            }
            Self::Polygon(points) => {
                let is_to_the_right = |(a, b): &(Point, Point)| {
                    (a[1] > at[1]) != (b[1] > at[1])
                        && at[0] < a[0] + (b[0] - a[0]) * (at[1] - a[1]) / (b[1] - a[1])
                };
                edges(points).filter(is_to_the_right).count() % 2 == 1
            }
        }
    }

    /// The shares of a straight move at which it may cross the outline, and some nonsense.
    fn crossings(&self, from: Point, to: Point) -> Vec<f32> {
        match self {
            Self::Rectangle(bounds) => bounds
                .iter()
                .flat_map(|edge| [0, 1].map(|i| (edge[i] - from[i]) / (to[i] - from[i])))
                .collect(),
            Self::Ellipse(bounds) => {
                let [x, y] = unit(*bounds, from);
                let [to_x, to_y] = unit(*bounds, to);
                let (dx, dy) = (to_x - x, to_y - y);
                let (a, b) = (dx * dx + dy * dy, x * dx + y * dy);
                let cross = x * dy - y * dx;
                let root = (a - cross * cross).sqrt();
                vec![(-b - root) / a, (-b + root) / a]
            }
            Self::Polygon(points) => edges(points)
                .map(|(a, b)| {
                    let side =
                        |at: Point| (b[0] - a[0]) * (at[1] - a[1]) - (b[1] - a[1]) * (at[0] - a[0]);
                    side(from) / (side(from) - side(to))
                })
                .collect(),
        }
    }

    /// How far along a straight move it is first inside, from 0 to 1.
    pub fn entered_at(&self, from: Point, to: Point) -> Option<f32> {
        let [low, high] = self.bounds();
        if (0..2).any(|i| from[i].max(to[i]) < low[i] || from[i].min(to[i]) > high[i]) {
            return None;
        }
        let mut shares = self.crossings(from, to);
        shares.retain(|share| (0.0..1.0).contains(share));
        shares.extend([0.0, 1.0]);
        shares.sort_by(f32::total_cmp);
        let is_inside = |pair: &&[f32]| {
            pair[0] < pair[1]
                && self.contains(
                    [0, 1].map(|i| from[i] + (to[i] - from[i]) * (pair[0] + pair[1]) / 2.0),
                )
        };
        let crossing = shares.windows(2).find(is_inside).map(|pair| pair[0]);
        // A walk from tile to tile reaches a trigger's tile exactly at its corner.
        crossing.or(self.contains(to).then_some(1.0))
    }
}
