//! A grid of tiles.

use std::sync::Arc;

use super::shape::Shape;
use crate::stage::base::names::folded;

/// A column and a row.
pub(crate) type Square = [i32; 2];

/// A map's name, in the form in which names are compared.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct MapKey(Arc<str>);

impl MapKey {
    pub fn new(name: &str) -> Self {
        Self(folded(name).into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// One square of a [`TileMap`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tile {
    /// The frame of the map's sheet that is drawn here.
    pub frame: Option<u32>,
    /// Whether walking avoids it.
    pub solid: bool,
}

impl Tile {
    /// Nothing drawn, and nothing in the way.
    pub const EMPTY: Self = Self { frame: None, solid: false };

    /// A tile that can be walked on.
    pub const fn open(frame: u32) -> Self {
        Self { frame: Some(frame), solid: false }
    }

    /// A tile that is in the way.
    pub const fn solid(frame: u32) -> Self {
        Self { frame: Some(frame), solid: true }
    }
}

/// A grid of square tiles. It is drawn behind layer 0, and all that
/// lies outside it is solid.
///
/// ```
/// use downstage::stage::{Tile, TileMap};
///
/// let map = TileMap::from_text("cave", 16, "###\n#.#", |c| match c {
///     '#' => Tile::solid(1),
///     _ => Tile::open(0),
/// });
/// assert_eq!((map.size(), map.get(1, 1)), ([3, 2], Some(Tile::open(0))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileMap {
    sheet: Arc<str>,
    tile_size: u32,
    origin: Square,
    size: [u32; 2],
    tiles: Vec<Tile>,
}

impl TileMap {
    /// An empty map of so many columns and rows, drawn from the sheet with this name.
    pub fn new(sheet: &str, tile_size: u32, size: [u32; 2]) -> Self {
        let tiles = vec![Tile::EMPTY; size[0] as usize * size[1] as usize];
        Self { sheet: sheet.into(), tile_size: tile_size.max(1), origin: [0; 2], size, tiles }
    }

    /// A map with a row for each line of text and a tile for each letter. Blank lines and the
    /// space around a line are left out, and short rows end in empty tiles.
    pub fn from_text(
        sheet: &str,
        tile_size: u32,
        text: &str,
        mut tile: impl FnMut(char) -> Tile,
    ) -> Self {
        let rows: Vec<_> =
            text.split(['\n', '\r']).map(str::trim).filter(|row| !row.is_empty()).collect();
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let mut map = Self::new(sheet, tile_size, [width as u32, rows.len() as u32]);
        for (y, row) in (0..).zip(rows) {
            for (x, c) in (0..).zip(row.chars()) {
                map.set(x, y, tile(c));
            }
        }
        map
    }

    /// Moves its top-left tile to this column and row, from 0, 0.
    #[must_use]
    pub fn starting_at(self, origin: [i32; 2]) -> Self {
        Self { origin, ..self }
    }

    /// The column and row of its top-left tile.
    pub fn origin(&self) -> [i32; 2] {
        self.origin
    }

    /// The name of its [`Sheet`](crate::stage::Sheet).
    pub fn sheet(&self) -> &str {
        &self.sheet
    }

    /// The side of a tile in pixels.
    pub fn tile_size(&self) -> u32 {
        self.tile_size
    }

    /// Its columns and rows.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let x = x.checked_sub(self.origin[0])?;
        let y = y.checked_sub(self.origin[1])?;
        let x = u32::try_from(x).ok()?;
        let y = u32::try_from(y).ok()?;
        (x < self.size[0] && y < self.size[1])
            .then(|| y as usize * self.size[0] as usize + x as usize)
    }

    /// The tile in a column and row, if that is on the map.
    pub fn get(&self, x: i32, y: i32) -> Option<Tile> {
        self.index(x, y).map(|index| self.tiles[index])
    }

    /// Changes a tile, if it is on the map.
    pub fn set(&mut self, x: i32, y: i32, tile: Tile) {
        if let Some(index) = self.index(x, y) {
            self.tiles[index] = tile;
        }
    }
}

/// What walkers and bodies ask of a map. They go by its cells, which are Tiled's own if it came from
/// Tiled, and so need not be square.
impl TileMap {
    /// The width and height of a cell.
    pub(crate) fn cell_size(&self) -> [f32; 2] {
        [self.tile_size as f32; 2]
    }

    /// Whether a cell is on the map, and a walker may stand there.
    pub(crate) fn is_walkable(&self, [x, y]: Square) -> bool {
        self.get(x, y).is_some_and(|tile| !tile.solid)
    }

    /// Visits each solid shape that may touch the box between two corners, with the point of the
    /// world that the shape is measured from.
    pub(crate) fn shapes_near(
        &self,
        [low, high]: [[f32; 2]; 2],
        mut visit: impl FnMut(&Shape, [f32; 2]),
    ) {
        let side = self.tile_size as f32;
        let whole_tile = Shape::Rectangle { corner: [0.0; 2], size: [side; 2] };
        let [columns, rows] = [0, 1].map(|i| {
            let [first, last] = [low[i], high[i]].map(|at| (at / side).floor() as i32);
            first.max(self.origin[i])
                ..=last.min(self.origin[i].saturating_add_unsigned(self.size[i]))
        });
        for y in rows {
            for x in columns.clone() {
                if self.get(x, y).is_some_and(|tile| tile.solid) {
                    visit(&whole_tile, [x, y].map(|index| index as f32 * side));
                }
            }
        }
    }
}
