//! Where tiles and objects lie, and their outlines.

use std::f32::consts::TAU;

use super::file::object::{Form, Object};
use super::file::tileset::Tileset;
use crate::stage::values::shape::{Bounds, Shape, bounds_of};

type Point = [f32; 2];

/// How many straight edges stand in for a circle.
const ROUND_EDGES: u8 = 32;

/// Scales, flips, turns and moves points.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Transform {
    /// What becomes of a step along x, and of one along y.
    axes: [Point; 2],
    shift: Point,
}

impl Transform {
    pub fn moving(shift: Point) -> Self {
        Self { axes: [[1.0, 0.0], [0.0, 1.0]], shift }
    }

    fn scaling([x, y]: Point) -> Self {
        Self { axes: [[x, 0.0], [0.0, y]], shift: [0.0; 2] }
    }

    /// Clockwise about the origin. Quarter turns are exact, so that they keep edges straight.
    pub fn turning(degrees: f32) -> Self {
        let (mut sin, mut cos) = libm::sincosf((degrees % 360.0).to_radians());
        if degrees % 90.0 == 0.0 {
            sin = sin.round();
            cos = cos.round();
        }
        Self { axes: [[cos, sin], [-sin, cos]], shift: [0.0; 2] }
    }

    /// Lays a tile of `own` size in a box at the origin, as Tiled does.
    pub fn laying(set: &Tileset, own: Point, flips: [bool; 3], size: Point) -> Self {
        let mut scale = [0, 1].map(|i| size[i] / own[i]);
        if set.keeps_aspect {
            scale = [scale[0].min(scale[1]); 2];
        }
        let mut middle = [0, 1].map(|i| size[i] / 2.0 + set.offset[i] * scale[i]);
        let mut laid = Self::moving(own.map(|side| -side / 2.0)).then(Self::scaling(scale));
        if flips[2] {
            // Its sides change places, and it stays on the box's bottom-left corner.
            laid = laid.then(Self { axes: [[0.0, 1.0], [1.0, 0.0]], shift: [0.0; 2] });
            middle = middle.map(|at| at + (size[1] - size[0]) / 2.0);
        }
        let mirror = [0, 1].map(|i| if flips[i] { -1.0 } else { 1.0 });
        laid.then(Self::scaling(mirror)).then(Self::moving(middle))
    }

    fn step(&self, [x, y]: Point) -> Point {
        [0, 1].map(|i| x * self.axes[0][i] + y * self.axes[1][i])
    }

    pub fn apply(&self, point: Point) -> Point {
        let [x, y] = self.step(point);
        [x + self.shift[0], y + self.shift[1]]
    }

    pub fn then(self, next: Self) -> Self {
        Self { axes: self.axes.map(|axis| next.step(axis)), shift: next.apply(self.shift) }
    }

    pub fn inverse(&self) -> Self {
        let [[a, b], [c, d]] = self.axes;
        let axes = [[d, -b], [-c, a]].map(|axis| axis.map(|part| part / (a * d - b * c)));
        Self::moving(self.shift.map(|by| -by)).then(Self { axes, shift: [0.0; 2] })
    }

    /// The box round what becomes of a box of this size at the origin.
    pub fn bounds(&self, size: Point) -> Bounds {
        bounds_of(&corners(size).map(|corner| self.apply(corner)))
    }

    /// What becomes of a box of this size at the origin.
    pub fn of_box(&self, size: Point) -> Shape {
        polygon(corners(size).map(|corner| self.apply(corner)).into())
    }
}

fn corners([width, height]: Point) -> [Point; 4] {
    [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]]
}

/// A rectangle if these are the corners of an upright one, since that is the cheapest to bump into.
fn polygon(points: Vec<Point>) -> Shape {
    let [low, high] = bounds_of(&points);
    let is_corner = |at: &Point| (0..2).all(|i| at[i] == low[i] || at[i] == high[i]);
    match points[..] {
        [a, b, c, d] if points.iter().all(is_corner) && is_diagonal(a, c) && is_diagonal(b, d) => {
            Shape::Rectangle { corner: low, size: [0, 1].map(|i| high[i] - low[i]) }
        }
        _ => Shape::Polygon(points),
    }
}

fn is_diagonal(a: Point, b: Point) -> bool {
    a[0] != b[0] && a[1] != b[1]
}

/// A box of this size whose corners are quarters of an ellipse of these radii.
fn rounded(size: Point, radii: Point) -> Vec<Point> {
    let mut points = Vec::new();
    for (quarter, side) in (0_u8..).zip([[1.0, 1.0], [0.0, 1.0], [0.0, 0.0], [1.0, 0.0]]) {
        let centre = [0, 1].map(|i| radii[i] + side[i] * (size[i] - 2.0 * radii[i]));
        for step in quarter * ROUND_EDGES / 4..=(quarter + 1) * ROUND_EDGES / 4 {
            let (sin, cos) = libm::sincosf(f32::from(step) / f32::from(ROUND_EDGES) * TAU);
            points.push([centre[0] + cos * radii[0], centre[1] + sin * radii[1]]);
        }
    }
    // An ellipse's quarters share their ends.
    let is_same = |a: &Point, b: &Point| (0..2).all(|i| (a[i] - b[i]).abs() < 1e-3);
    points.dedup_by(|a, b| is_same(a, b));
    if let [first, .., last] = &points[..]
        && is_same(first, last)
    {
        points.pop();
    }
    points
}

/// The shape of an object of this size, after a transform of its own corner. A point has none.
pub(super) fn shape(form: &Form, size: Point, transform: Transform) -> Option<Shape> {
    let laid = |points: &[Point]| points.iter().map(|at| transform.apply(*at)).collect::<Vec<_>>();
    let radii = size.map(|side| side / 2.0);
    Some(match form {
        Form::Polygon(points) if points.len() > 2 => polygon(laid(points)),
        Form::Polygon(points) | Form::Polyline(points) if points.len() > 1 => {
            Shape::Polyline(laid(points))
        }
        Form::Polygon(_) | Form::Polyline(_) | Form::Point => return None,
        _ if size == [0.0; 2] => return None,
        _ if size.contains(&0.0) => Shape::Polyline(laid(&[[0.0; 2], size])),
        Form::Ellipse => Shape::Polygon(laid(&rounded(size, radii))),
        Form::Capsule => Shape::Polygon(laid(&rounded(size, [radii[0].min(radii[1]); 2]))),
        Form::Rectangle | Form::Text(_) => transform.of_box(size),
    })
}

/// A tile's collision shapes, once the tile is laid.
pub(super) fn tile_shapes(objects: &[Object], laid: Transform) -> Vec<Shape> {
    let own = |object: &Object| {
        let placed = Transform::turning(object.degrees).then(Transform::moving(object.position));
        shape(&object.form, object.size, placed.then(laid))
    };
    objects.iter().filter_map(own).collect()
}

/// The outline of the positions at which an actor the size of a cell is over a line or a point.
pub(super) fn band(line: &[Point], cell: Point) -> Vec<Point> {
    // In cells, the band is one wide whatever the cells' shape.
    let mut line: Vec<_> = line.iter().map(|at| [0, 1].map(|i| at[i] / cell[i])).collect();
    line.dedup();
    let direction = |[a, b]: &[Point; 2]| {
        let length = libm::hypotf(b[0] - a[0], b[1] - a[1]);
        [0, 1].map(|i| (b[i] - a[i]) / length)
    };
    let mut directions: Vec<_> = line.array_windows().map(direction).collect();
    if let [point] = line[..] {
        line.push(point);
        directions.push([1.0, 0.0]);
    }

    let mut sides = [Vec::new(), Vec::new()];
    for (index, at) in line.iter().enumerate() {
        let before = directions[index.saturating_sub(1)];
        let after = directions[index.min(directions.len() - 1)];
        let past_end = 0.5 * (f32::from(index + 1 == line.len()) - f32::from(index == 0));
        // The two edges of a bend meet in a mitre, which is kept short at a sharp one.
        let mitre = 0.5 / (1.0 + before[0] * after[0] + before[1] * after[1]).max(0.25);
        let across = [-(before[1] + after[1]) * mitre, (before[0] + after[0]) * mitre];
        for (side, sign) in sides.iter_mut().zip([1.0, -1.0]) {
            // A position is a top-left corner. The half pixel gives a cell its own top and left edge.
            let edge = [0, 1].map(|i| at[i] + past_end * after[i] + sign * across[i] - 0.5);
            side.push([0, 1].map(|i| edge[i] * cell[i] + 0.5));
        }
    }
    let [left, right] = sides;
    left.into_iter().chain(right.into_iter().rev()).collect()
}
