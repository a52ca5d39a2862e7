//! How large a map may be. Each demand is counted before any memory is set aside for it.

use super::element::{Element, Failure, Result};

/// The columns or rows of a map, and how many cells from the origin a chunk may be.
const MAX_REACH: u64 = 1_000_000;
/// The side of a tile in pixels.
pub(crate) const MAX_TILE: u32 = 8192;
/// The cells of all tile layers together.
pub(crate) const MAX_CELLS: u64 = 1 << 24;
/// The tiles of all tilesets together.
const MAX_TILES: u64 = 1 << 18;
/// Cells are kept in squares of this side.
const CHUNK: u64 = 16;

/// What a map's files have asked for so far.
#[derive(Default)]
pub(super) struct Demands {
    stated_cells: u64,
    /// The stated cells, rounded up to whole chunks.
    stored_cells: u64,
    unpacked_cells: u64,
    tiles: u64,
}

pub(super) fn too_large(element: &Element<'_>) -> Failure {
    let help = "a map may have 16 million cells in all its layers, within a million of the origin, \
                and 262,144 tiles of up to 8,192 pixels a side in all its tilesets";
    element.remark("this is larger than the limits").help(help).into()
}

/// The columns and rows of a map, a layer or a chunk.
pub(super) fn size(element: &Element<'_>) -> Result<[u32; 2]> {
    let size = element.counts(["width", "height"])?;
    if size.iter().any(|side| u64::from(*side) > MAX_REACH) {
        return Err(too_large(element));
    }
    Ok(size)
}

/// The column and row at which a layer or a chunk starts.
pub(super) fn origin(element: &Element<'_>) -> Result<[i32; 2]> {
    let origin = element.pair(["x", "y"], 0.0)?;
    if origin.iter().any(|index| index.abs() > MAX_REACH as f32) {
        return Err(too_large(element));
    }
    Ok(origin.map(|index| index as i32))
}

impl Demands {
    fn check(&self, element: &Element<'_>) -> Result<()> {
        let cells = self.stated_cells.max(self.unpacked_cells).max(self.stored_cells / 4);
        if cells > MAX_CELLS || self.tiles > MAX_TILES { Err(too_large(element)) } else { Ok(()) }
    }

    /// Counts the cells of a layer's data, or of one chunk of it.
    pub fn add_cells(&mut self, part: &Element<'_>, size: [u32; 2]) -> Result<()> {
        let size = size.map(u64::from);
        let stored = size.map(|side| side.div_ceil(CHUNK).max(1) * CHUNK).iter().product::<u64>();
        self.stored_cells += stored;
        self.stated_cells += if part.is("chunk") { stored } else { size[0] * size[1] };
        self.check(part)
    }

    /// Packed data may hold far more than its layer states.
    pub fn add_unpacked(&mut self, part: &Element<'_>, cells: usize) -> Result<()> {
        self.unpacked_cells += cells as u64;
        self.check(part)
    }

    pub fn add_tiles(&mut self, tileset: &Element<'_>, tiles: u64) -> Result<()> {
        self.tiles += tiles;
        self.check(tileset)
    }
}
