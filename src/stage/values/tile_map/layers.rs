//! The tile layers of a Tiled map, each with its own pictures and shapes.

use std::sync::Arc;
use std::time::Duration;

use super::grid::{Grid, Square};
use crate::stage::values::shape::{Bounds, Shape, moved, overlap};

/// What a [`TileMap`](super::TileMap) that came from Tiled has besides its flattened tiles.
#[derive(Debug, PartialEq)]
pub(crate) struct Layers {
    pub cell_size: [f32; 2],
    /// The first and the last cell that a walker may stand on.
    pub cells: [Square; 2],
    /// What the camera may show.
    pub camera_limits: Bounds,
    /// Whether tiles are drawn from right to left, and from the bottom up.
    pub is_backwards: [bool; 2],
    /// The sheet of its background colour.
    pub sky: Arc<str>,
    pub kinds: Vec<TileKind>,
    /// From back to front.
    pub layers: Vec<Layer>,
}

/// The loader refuses a number that is not finite, so no field is NaN.
impl Eq for Layers {}

#[derive(Debug, PartialEq)]
pub(crate) struct Layer {
    pub name: Arc<str>,
    /// As a figure's [`depth`](crate::stage::Figure::depth).
    pub depth: i32,
    pub offset: [f32; 2],
    pub parallax: Parallax,
    pub alpha: f32,
    /// Whether a tile with no shapes of its own is solid all over.
    pub is_solid: bool,
    /// For each filled cell, one more than its index in [`Layers::kinds`].
    pub cells: Grid<u32>,
    /// The box round all of its pictures, if each were in the cell at 0, 0.
    pub picture_reach: Option<Bounds>,
    /// The same for its shapes.
    pub shape_reach: Option<Bounds>,
}

/// A tile with its flips and its tint. Its boxes are measured from the corner of its cell.
#[derive(Debug, PartialEq)]
pub(crate) struct TileKind {
    pub sheet: Arc<str>,
    /// Where its frames are drawn.
    pub picture: Bounds,
    /// Each frame of the sheet, with the millisecond of the animation at which it ends.
    pub frames: Vec<(u32, u64)>,
    pub shapes: Vec<Shape>,
    /// Its shape on a solid layer, if it has no others.
    pub whole: Shape,
}

/// How a layer scrolls.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Parallax {
    /// 1 scrolls with the world, and 0 stands still on the screen.
    pub factor: [f32; 2],
    /// While this point is in the middle of the screen, the layer is where the map has it.
    pub origin: [f32; 2],
}

impl Parallax {
    /// How far the layer is moved while this is on the screen.
    pub fn shift(&self, [low, high]: Bounds) -> [f32; 2] {
        [0, 1].map(|i| (1.0 - self.factor[i]) * ((low[i] + high[i]) / 2.0 - self.origin[i]))
    }
}

impl TileKind {
    pub fn frame_at(&self, time: Duration) -> Option<u32> {
        let (_, length) = self.frames.last()?;
        // The nudge keeps rounding from showing the old frame at the exact start of a new one.
        let now = (time.as_micros() + 1) / 1000 % u128::from(*length).max(1);
        let index = self.frames.partition_point(|(_, end)| u128::from(*end) <= now);
        self.frames.get(index).or(self.frames.first()).map(|(frame, _)| *frame)
    }

    pub fn shapes_on(&self, is_solid_layer: bool) -> &[Shape] {
        if is_solid_layer && self.shapes.is_empty() {
            std::slice::from_ref(&self.whole)
        } else {
            &self.shapes
        }
    }

    /// Whether it keeps a walker out of a cell, which is measured from its own.
    ///
    /// Any shape counts in a cell that the tile is on, so that a thin fence stops walkers. Where the
    /// tile only hangs over, a shape must reach the middle, so that a layer's small offset does not
    /// close the corridors beside it.
    pub fn blocks(&self, is_solid_layer: bool, [low, high]: Bounds) -> bool {
        let middle = [0, 1].map(|i| (low[i] + high[i]) / 2.0);
        let [from, to] = self.whole.bounds();
        let is_on_it = (0..2).all(|i| (from[i]..to[i]).contains(&middle[i]));
        let share = if is_on_it { 0.49 } else { 0.125 };
        let part = [-share, share].map(|by| [0, 1].map(|i| middle[i] + by * (high[i] - low[i])));
        self.shapes_on(is_solid_layer).iter().any(|shape| shape.overlaps(part))
    }
}

impl Layers {
    pub fn cell_at(&self, point: [f32; 2]) -> Square {
        [0, 1].map(|i| (point[i] / self.cell_size[i]).floor() as i32)
    }

    pub fn cell_bounds(&self, cell: Square) -> Bounds {
        [0.0, 1.0].map(|side| [0, 1].map(|i| (cell[i] as f32 + side) * self.cell_size[i]))
    }

    /// Visits the tiles of a layer whose `reach` may touch an area, each with the corner that it is
    /// measured from.
    pub fn visit<'a>(
        &'a self,
        layer: &Layer,
        reach: Option<Bounds>,
        area: Bounds,
        mut visit: impl FnMut(&'a TileKind, [f32; 2]),
    ) {
        let Some(reach) = reach else {
            return;
        };
        let [low, high] = moved(area, layer.offset.map(|by| -by));
        let first = [0, 1].map(|i| ((low[i] - reach[1][i]) / self.cell_size[i]).ceil() as i32);
        let last = self.cell_at([0, 1].map(|i| high[i] - reach[0][i]));
        layer.cells.visit([first, last], |cell, number| {
            let [corner, _] = moved(self.cell_bounds(cell), layer.offset);
            visit(&self.kinds[number as usize - 1], corner);
        });
    }

    /// The cells that an area covers any of, row by row.
    pub fn cells_in(&self, area: Bounds) -> impl Iterator<Item = Square> {
        let [first, last] = area.map(|corner| self.cell_at(corner));
        let rows = first[1]..=last[1];
        let cells = rows.flat_map(move |y| (first[0]..=last[0]).map(move |x| [x, y]));
        cells.filter(move |cell| overlap(self.cell_bounds(*cell), area))
    }
}
