//! All tile layers as one grid of squares, for `Stage::map`. Each different stack of tiles on a
//! square becomes a frame of its sheet.

use std::collections::HashMap;

use super::file::limits::MAX_CELLS;
use super::file::map::Map;
use super::pictures::BUDGET;
use super::tiles::Tiles;
use crate::stage::values::shape::moved;
use crate::stage::values::tile_map::Square;
use crate::stage::values::tile_map::grid::Grid;
use crate::stage::values::tile_map::layers::{Layer, TileKind};
use crate::stage::{Bitmap, Sheet, Tile, TileMap};

const MAX_STACKS: usize = 1 << 20;

/// A tile laid on the stack beneath: which kind, where from the square's corner, and how solid it
/// looks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stack {
    beneath: Option<u32>,
    kind: usize,
    shift: [i64; 2],
    alpha: u8,
}

pub(super) struct Flat {
    side: u32,
    stacks: Vec<Stack>,
    frames: HashMap<Stack, u32>,
    squares: Grid<Tile>,
    laid: u64,
}

impl Flat {
    pub fn new(map: &Map, tiles: &Tiles) -> Result<Self, String> {
        let mut flat = Self {
            side: map.cell_size[0],
            stacks: Vec::new(),
            frames: HashMap::new(),
            squares: Grid::default(),
            laid: 0,
        };
        for layer in tiles.layers.values() {
            let mut cells = Vec::new();
            layer.cells.visit_all(|cell, number| cells.push((cell, number as usize - 1)));
            let along =
                |cell: Square, i: usize| if map.is_backwards[i] { -cell[i] } else { cell[i] };
            cells.sort_by_key(|(cell, _)| (along(*cell, 1), along(*cell, 0)));
            for (cell, kind) in cells {
                let corner = [0, 1].map(|i| {
                    i64::from(cell[i]) * i64::from(map.cell_size[i])
                        + layer.offset[i].round() as i64
                });
                flat.lay(layer, (kind, &tiles.kinds[kind]), corner)?;
            }
        }
        Ok(flat)
    }

    /// Lays a tile on each square that it covers. `corner` is that of its cell.
    fn lay(
        &mut self,
        layer: &Layer,
        (index, kind): (usize, &TileKind),
        corner: [i64; 2],
    ) -> Result<(), String> {
        let side = i64::from(self.side);
        let alpha = (layer.alpha * 255.0).round() as u8;
        // The casts go through `i32` so that the sums cannot overflow.
        let [low, high] =
            kind.picture.map(|at| [0, 1].map(|i| corner[i] + i64::from(at[i] as i32)));
        let [columns, rows] =
            [0, 1].map(|i| low[i].div_euclid(side)..=(high[i] - 1).div_euclid(side));
        for square in rows.flat_map(|y| columns.clone().map(move |x| [x, y])) {
            // Large tiles cover many squares each, so this is known only as they are laid.
            self.laid += 1;
            if self.laid > MAX_CELLS || self.stacks.len() > MAX_STACKS {
                return Err(format!(
                    "a map's tiles may cover at most {MAX_CELLS} cells, with {MAX_STACKS} different \
                     stacks of them"
                ));
            }
            let [Ok(x), Ok(y)] = square.map(i32::try_from) else {
                continue;
            };
            let tile = self.squares.get_mut([x, y]);
            let from_cell = [0, 1].map(|i| (square[i] * side - corner[i]) as f32);
            tile.solid |=
                kind.blocks(layer.is_solid, moved([[0.0; 2], [side as f32; 2]], from_cell));
            if alpha > 0 {
                let shift = [0, 1].map(|i| low[i] - square[i] * side);
                let stack = Stack { beneath: tile.frame, kind: index, shift, alpha };
                tile.frame = Some(*self.frames.entry(stack).or_insert_with(|| {
                    self.stacks.push(stack);
                    self.stacks.len() as u32 - 1
                }));
            }
        }
        Ok(())
    }

    /// `None` if it would have too many pixels.
    pub fn sheet(&self, tiles: &Tiles) -> Option<Sheet> {
        let side = self.side as usize;
        let count = self.stacks.len().max(1);
        if count as u64 * u64::from(self.side).pow(2) > BUDGET {
            return None;
        }
        let mut bitmap = Bitmap::new([self.side, self.side * count as u32]);
        let pixels = bitmap.pixels_mut();
        for (frame, stack) in self.stacks.iter().enumerate() {
            // What is beneath a stack was laid before it, so its frame is drawn already.
            let start = frame * side * side;
            if let Some(beneath) = stack.beneath.map(|frame| frame as usize * side * side) {
                pixels.copy_within(beneath..beneath + side * side, start);
            }
            let (own, width) = tiles.first_frame(&tiles.kinds[stack.kind]);
            let height = own.len() / width.max(1);
            let [columns, rows] = [(0, width), (1, height)].map(|(i, length)| {
                stack.shift[i].max(0)..(stack.shift[i] + length as i64).min(side as i64)
            });
            for y in rows {
                for x in columns.clone() {
                    let from =
                        (y - stack.shift[1]) as usize * width + (x - stack.shift[0]) as usize;
                    blend(
                        &mut pixels[start + y as usize * side + x as usize],
                        own[from],
                        stack.alpha,
                    );
                }
            }
        }
        Some(Sheet::new(bitmap).frames([self.side; 2]))
    }

    /// The squares from `first` to `last`, both included.
    pub fn tile_map(&self, sheet: &str, [first, last]: [Square; 2]) -> TileMap {
        let size = [0, 1].map(|i| (i64::from(last[i]) + 1 - i64::from(first[i])).max(0) as u32);
        let mut map = TileMap::new(sheet, self.side, size).starting_at(first);
        self.squares.visit([first, last], |[x, y], tile| map.set(x, y, tile));
        map
    }
}

/// Lays a pixel over one that may itself be partly clear.
fn blend(under: &mut [u8; 4], over: [u8; 4], alpha: u8) {
    if over[3] == 255 && alpha == 255 {
        *under = over;
    } else if over[3] > 0 {
        let top = f32::from(over[3]) * f32::from(alpha) / 65_025.0;
        let bottom = f32::from(under[3]) / 255.0 * (1.0 - top);
        for i in 0..3 {
            let sum = f32::from(over[i]) * top + f32::from(under[i]) * bottom;
            under[i] = (sum / (top + bottom)).round() as u8;
        }
        under[3] = ((top + bottom) * 255.0).round() as u8;
    }
}
