//! Where an element is: the properties that are places in the world, and dragging them.
//!
//! Rectangles and paths are places, and so are vectors whose names end in `Position`. A vector
//! called `Size` is the size of `Position`.

use super::{Element, Key, Level, Step};
use crate::data::authoring::{Field, FieldKind, decimal};

/// Left, top, width and height.
pub type Area = [f64; 4];

#[derive(Clone, Debug, PartialEq)]
pub enum Figure {
    /// `Position`, with its size, and whether it has a `Size` to change.
    Body(Area, bool),
    Point([f64; 2]),
    Rectangle(Area),
    Path(Vec<[f64; 2]>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub field: &'static str,
    pub figure: Figure,
}

/// A part of a shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    /// On each axis the near edge, none or the far one: -1, 0 or 1.
    Edges([i8; 2]),
    Point(usize),
    /// The top-left corner, which takes the rest along.
    Whole,
}

/// The names of the numbers in a field.
pub fn parts_of(kind: &FieldKind) -> &'static [&'static str] {
    match kind {
        FieldKind::Vector => &["x", "y"],
        FieldKind::Rectangle => &["x", "y", "w", "h"],
        _ => &[],
    }
}

pub fn is_place(field: &Field) -> bool {
    match field.kind {
        FieldKind::Vector => field.name.ends_with("Position"),
        FieldKind::Rectangle | FieldKind::Path => true,
        _ => false,
    }
}

/// The rectangle round some points.
pub fn bounds(points: impl IntoIterator<Item = [f64; 2]>) -> Option<Area> {
    let corners = points.into_iter().map(|point| [point; 2]);
    let [[x, y], [right, bottom]] = corners.reduce(|[low, high], [point, _]| {
        [[0, 1].map(|i| low[i].min(point[i])), [0, 1].map(|i| high[i].max(point[i]))]
    })?;
    Some([x, y, right - x, bottom - y])
}

impl Element {
    fn numbers<const N: usize>(&self, path: &[Step<'_>]) -> Option<[f64; N]> {
        let holder = self.child(path)?;
        let mut numbers = [0.0; N];
        for (number, name) in numbers.iter_mut().zip(["x", "y", "w", "h"]) {
            *number = decimal(&holder.get(&[(name, 0)])?)?;
        }
        Some(numbers)
    }

    /// A number that is right already keeps its spelling.
    pub fn set_numbers(&mut self, path: &[Step<'_>], numbers: &[f64]) {
        for (number, name) in numbers.iter().zip(["x", "y", "w", "h"]) {
            let path = [path, &[(name, 0)]].concat();
            let number = (number * 1e6).round() / 1e6 + 0.0;
            if self.get(&path).and_then(|old| decimal(&old)) != Some(number) {
                self.set(&path, &number.to_string(), "");
            }
        }
    }

    /// `drawn` is the size of an element that states none.
    pub fn shapes(&self, fields: &[Field], drawn: [f64; 2]) -> Vec<Shape> {
        let shape = |Field { name, kind, .. }: &Field| {
            let at = [(*name, 0)];
            let figure = match kind {
                FieldKind::Vector if *name == "Position" => {
                    let [x, y] = self.numbers(&at)?;
                    let [w, h] = self.numbers(&[("Size", 0)]).unwrap_or(drawn);
                    Figure::Body(
                        [x, y, w, h],
                        fields.iter().any(|field| field.name == "Size" && field.kind == *kind),
                    )
                }
                FieldKind::Vector => Figure::Point(self.numbers(&at)?),
                FieldKind::Rectangle => Figure::Rectangle(self.numbers(&at)?),
                FieldKind::Path => {
                    let points = (0..self.count(&at, "point"))
                        .map(|nth| self.numbers(&[at[0], ("point", nth)]));
                    Figure::Path(
                        points.collect::<Option<Vec<_>>>().filter(|points| !points.is_empty())?,
                    )
                }
                _ => return None,
            };
            Some(Shape { field: name, figure })
        };
        fields.iter().filter(|field| is_place(field)).filter_map(shape).collect()
    }

    pub fn shift(&mut self, shape: &Shape, [dx, dy]: [f64; 2]) {
        let at = (shape.field, 0);
        match &shape.figure {
            Figure::Body([x, y, ..], _) | Figure::Rectangle([x, y, ..]) | Figure::Point([x, y]) => {
                self.set_numbers(&[at], &[x + dx, y + dy]);
            }
            Figure::Path(points) => {
                for (nth, [x, y]) in points.iter().enumerate() {
                    self.set_numbers(&[at, ("point", nth)], &[x + dx, y + dy]);
                }
            }
        }
    }
}

impl Shape {
    /// The rectangle round it.
    pub fn area(&self) -> Area {
        match &self.figure {
            Figure::Body(area, _) | Figure::Rectangle(area) => *area,
            Figure::Point([x, y]) => [*x, *y, 0.0, 0.0],
            Figure::Path(points) => bounds(points.iter().copied()).unwrap_or_default(),
        }
    }
}

impl Level {
    /// Puts a part of a shape at a point. `shape` is as it was when the drag began.
    pub fn drag(&mut self, key: Key, shape: &Shape, grip: Grip, to: [f64; 2]) {
        let at = (shape.field, 0);
        let mut area = shape.area();
        self.edit(key, |element, _| match grip {
            Grip::Whole => element.shift(shape, [to[0] - area[0], to[1] - area[1]]),
            Grip::Point(nth) => element.set_numbers(&[at, ("point", nth)], &to),
            Grip::Edges(edges) => {
                for i in (0..2).filter(|i| edges[*i] != 0) {
                    let fixed = if edges[i] < 0 { area[i] + area[i + 2] } else { area[i] };
                    area[i] = fixed.min(to[i]);
                    area[i + 2] = (fixed - to[i]).abs();
                }
                if matches!(shape.figure, Figure::Body(..)) {
                    element.set_numbers(&[at], &area[..2]);
                    element.set_numbers(&[("Size", 0)], &area[2..]);
                } else {
                    element.set_numbers(&[at], &area);
                }
            }
        });
    }
}
