//! A grid of tiles. One that came from Tiled also has [`layers`], which keep their cells in a
//! [`grid`].

pub(crate) mod grid;
pub(crate) mod layers;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use self::grid::Grid;
pub(crate) use self::grid::Square;
use self::layers::Layers;
use super::shape::{Bounds, Shape, moved};
use crate::stage::base::names::folded;

/// A map with more squares than this keeps only those that are filled.
const MAX_DENSE: u64 = 1 << 23;

/// A map's name, in the form in which names are compared.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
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
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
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
/// For a Tiled map it holds all layers flattened into one. [`View::tile_layers`] gives them apart.
///
/// [`View::tile_layers`]: crate::stage::View::tile_layers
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
    tiles: Tiles,
    layers: Option<Arc<Layers>>,
    /// The squares that no longer show what the layers have, each with the tile that it had.
    changed: BTreeMap<Square, Tile>,
    edited: Edited,
}

/// Both count columns and rows from the map's origin.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Tiles {
    /// Row by row.
    Dense(Vec<Tile>),
    Sparse(Grid<Tile>),
}

impl TileMap {
    /// An empty map of so many columns and rows, drawn from the sheet with this name.
    pub fn new(sheet: &str, tile_size: u32, size: [u32; 2]) -> Self {
        let squares = u64::from(size[0]) * u64::from(size[1]);
        let tiles = if squares <= MAX_DENSE {
            Tiles::Dense(vec![Tile::EMPTY; squares as usize])
        } else {
            Tiles::Sparse(Grid::default())
        };
        Self {
            sheet: sheet.into(),
            tile_size: tile_size.max(1),
            origin: [0; 2],
            size,
            tiles,
            layers: None,
            changed: BTreeMap::new(),
            edited: Edited(None),
        }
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

    /// A column and a row counted from the origin, if they are on the map.
    fn place(&self, x: i32, y: i32) -> Option<Square> {
        let place = [x.checked_sub(self.origin[0])?, y.checked_sub(self.origin[1])?];
        (0..2).all(|i| place[i] >= 0 && place[i].cast_unsigned() < self.size[i]).then_some(place)
    }

    /// The tile in a column and row, if that is on the map.
    pub fn get(&self, x: i32, y: i32) -> Option<Tile> {
        let place @ [column, row] = self.place(x, y)?;
        Some(match &self.tiles {
            Tiles::Dense(tiles) => tiles[row as usize * self.size[0] as usize + column as usize],
            Tiles::Sparse(tiles) => tiles.get(place),
        })
    }

    /// Changes a tile, if it is on the map. On a Tiled map it takes the place of all layers there,
    /// until it is set back to what it was.
    pub fn set(&mut self, x: i32, y: i32, tile: Tile) {
        let Some(place @ [column, row]) = self.place(x, y) else {
            return;
        };
        let slot = match &mut self.tiles {
            Tiles::Dense(tiles) => {
                &mut tiles[row as usize * self.size[0] as usize + column as usize]
            }
            Tiles::Sparse(tiles) => tiles.get_mut(place),
        };
        let old = std::mem::replace(slot, tile);
        if let Edited(Some(edited)) = &mut self.edited {
            edited.insert([x, y]);
        }
        if self.layers.is_some() && *self.changed.entry([x, y]).or_insert(old) == tile {
            self.changed.remove(&[x, y]);
        }
    }
}

/// What the camera and the view ask of a map.
impl TileMap {
    /// Hashes all that [`set`](Self::set) can change about where actors may go.
    #[cfg(feature = "data")]
    pub(crate) fn hash_walls(&self, hasher: &mut impl std::hash::Hasher) {
        use std::hash::Hash;

        if self.layers.is_some() {
            for [x, y] in self.changed.keys().copied() {
                (x, y, self.get(x, y)).hash(hasher);
            }
            return self.changed.len().hash(hasher);
        }
        match &self.tiles {
            Tiles::Dense(tiles) => {
                tiles.iter().map(|tile| u8::from(tile.solid)).collect::<Vec<_>>().hash(hasher);
            }
            Tiles::Sparse(tiles) => tiles.visit_all(|square, tile| (square, tile).hash(hasher)),
        }
    }

    /// Adds the layers that its tiles were flattened from.
    #[cfg(feature = "data")]
    pub(crate) fn with_layers(self, layers: Layers) -> Self {
        Self { layers: Some(Arc::new(layers)), ..self }
    }

    pub(crate) fn layers(&self) -> Option<&Layers> {
        self.layers.as_deref()
    }

    /// What the camera may show.
    pub(crate) fn camera_limits(&self) -> Bounds {
        let side = self.tile_size as f32;
        let size = self.size.map(|count| count as f32 * side);
        let whole = moved([[0.0; 2], size], self.origin.map(|index| index as f32 * side));
        self.layers().map_or(whole, |layers| layers.camera_limits)
    }

    fn square_bounds(&self, square: Square) -> Bounds {
        [0.0, 1.0].map(|side| square.map(|index| (index as f32 + side) * self.tile_size as f32))
    }

    /// The squares that an area touches, row by row. Some are just off the map.
    pub(crate) fn squares_in(&self, area: Bounds) -> impl Iterator<Item = Square> + use<> {
        let [columns, rows] = [0, 1].map(|i| {
            let [first, last] = area.map(|at| (at[i] / self.tile_size as f32).floor() as i32);
            first.max(self.origin[i])
                ..=last.min(self.origin[i].saturating_add_unsigned(self.size[i]))
        });
        rows.flat_map(move |y| columns.clone().map(move |x| [x, y]))
    }

    /// Each changed square that covers any of a cell, as it was and as it is.
    fn changes_in(&self, cell: Square) -> impl Iterator<Item = [Tile; 2]> {
        let layers = self.layers().filter(|_| !self.changed.is_empty());
        // The inset leaves out the squares that only touch the cell.
        let inside = layers.map(|layers| layers.cell_bounds(cell));
        let inside = inside.map(|[low, high]| [low, high.map(|at| at - 0.5)]);
        let squares = inside.into_iter().flat_map(|area| self.squares_in(area));
        squares.filter_map(|[x, y]| Some([*self.changed.get(&[x, y])?, self.get(x, y)?]))
    }

    /// The cell that holds most of a layer's tile, given the corner that it is measured from.
    fn cell_under(&self, corner: [f32; 2]) -> Square {
        let size = self.cell_size();
        [0, 1].map(|i| (corner[i] / size[i] + 0.5).floor() as i32)
    }

    fn is_cell_redrawn(&self, cell: Square) -> bool {
        self.changes_in(cell).any(|[old, new]| old.frame != new.frame)
    }

    /// Whether a script has put another picture in the place of a layer's tile.
    pub(crate) fn is_redrawn(&self, corner: [f32; 2]) -> bool {
        !self.changed.is_empty() && self.is_cell_redrawn(self.cell_under(corner))
    }

    /// The squares in an area that are drawn from the flattened tiles, in place of the layers.
    pub(crate) fn redrawn_squares(&self, area: Bounds) -> impl Iterator<Item = Square> {
        let layers = self.layers().filter(|_| !self.changed.is_empty());
        layers.into_iter().flat_map(move |layers| {
            self.squares_in(area).filter(move |square| {
                layers.cells_in(self.square_bounds(*square)).any(|cell| self.is_cell_redrawn(cell))
            })
        })
    }
}

/// What walkers and bodies ask of a map. They go by its cells, which are Tiled's own if it came from
/// Tiled, and so need not be square.
impl TileMap {
    /// The width and height of a cell.
    pub(crate) fn cell_size(&self) -> [f32; 2] {
        self.layers().map_or([self.tile_size as f32; 2], |layers| layers.cell_size)
    }

    /// Whether a script has made a cell solid or open, if it has changed it.
    fn changed_solidity(&self, cell: Square) -> Option<bool> {
        self.changes_in(cell).map(|[_, new]| new.solid).reduce(|a, b| a || b)
    }

    /// Whether a cell is on the map, and a walker may stand there.
    pub(crate) fn is_walkable(&self, cell @ [x, y]: Square) -> bool {
        let Some(layers) = self.layers() else {
            return self.get(x, y).is_some_and(|tile| !tile.solid);
        };
        let [first, last] = layers.cells;
        if (0..2).any(|i| cell[i] < first[i] || cell[i] > last[i]) {
            return false;
        }
        if let Some(is_solid) = self.changed_solidity(cell) {
            return !is_solid;
        }
        let area = layers.cell_bounds(cell);
        let mut is_blocked = false;
        for layer in &layers.layers {
            layers.visit(layer, layer.shape_reach, area, |kind, corner| {
                is_blocked |= kind.blocks(layer.is_solid, moved(area, corner.map(|at| -at)))
                    && self.changed_solidity(self.cell_under(corner)).is_none();
            });
        }
        !is_blocked
    }

    /// Visits each solid shape that may touch the box between two corners, with the point of the
    /// world that the shape is measured from.
    pub(crate) fn shapes_near(&self, area: Bounds, mut visit: impl FnMut(&Shape, [f32; 2])) {
        let whole_cell = Shape::Rectangle { corner: [0.0; 2], size: self.cell_size() };
        let Some(layers) = self.layers() else {
            for square @ [x, y] in self.squares_in(area) {
                if self.get(x, y).is_some_and(|tile| tile.solid) {
                    visit(&whole_cell, self.square_bounds(square)[0]);
                }
            }
            return;
        };
        for layer in &layers.layers {
            layers.visit(layer, layer.shape_reach, area, |kind, corner| {
                if self.changed_solidity(self.cell_under(corner)).is_none() {
                    for shape in kind.shapes_on(layer.is_solid) {
                        visit(shape, corner);
                    }
                }
            });
        }
        if self.changed.is_empty() {
            return;
        }
        // A cell may be larger than a square, so a square beside the area may fill a cell in it.
        let [low, high] = area.map(|corner| layers.cell_bounds(layers.cell_at(corner)));
        for square @ [x, y] in self.squares_in([low[0], high[1]]) {
            if self.changed.contains_key(&square) && self.get(x, y).is_some_and(|tile| tile.solid) {
                for cell in layers.cells_in(self.square_bounds(square)) {
                    visit(&whole_cell, layers.cell_bounds(cell)[0]);
                }
            }
        }
    }
}

/// The squares that have been set since a map was added to the stage, which a save must hold. Two
/// maps with the same tiles are equal, whatever this says.
#[derive(Clone, Debug, Eq)]
struct Edited(Option<BTreeSet<Square>>);

impl PartialEq for Edited {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl TileMap {
    pub(crate) fn noting_edits(self) -> Self {
        Self { edited: Edited(Some(BTreeSet::new())), ..self }
    }

    #[cfg(feature = "save")]
    pub(crate) fn edits(&self) -> Vec<(Square, Tile)> {
        let squares = self.edited.0.iter().flatten();
        squares.filter_map(|&[x, y]| Some(([x, y], self.get(x, y)?))).collect()
    }
}
