//! Tile layers. The stage's map has one layer, so each different stack of tiles becomes a frame.

use std::collections::{BTreeMap, HashMap};

use tiled::{ChunkData, LayerTileData, Map, TileLayer};

use super::Leaf;
use super::limits::{MAX_CELLS, MAX_SIDE, MAX_STACKS};
use super::pictures::{Pictures, Piece};
use crate::data::declarations::Declarations;
use crate::data::text::word::{Thing, Word};
use crate::stage::{Bitmap, Sheet, Tile, TileMap};

/// Each cell's tile, with its column and row.
fn each_tile(leaf: &Leaf<'_>, mut visit: impl FnMut([i32; 2], &LayerTileData)) {
    match leaf.layer.as_tile_layer() {
        Some(TileLayer::Finite(layer)) => {
            for (x, y) in (0..layer.height() as i32)
                .flat_map(|y| (0..layer.width() as i32).map(move |x| (x, y)))
            {
                if let Some(tile) = layer.get_tile_data(x, y) {
                    visit([x, y], tile);
                }
            }
        }
        Some(TileLayer::Infinite(layer)) => {
            let [width, height] = [ChunkData::WIDTH, ChunkData::HEIGHT].map(u32::cast_signed);
            for ((column, row), chunk) in layer.chunk_data().collect::<BTreeMap<_, _>>() {
                for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
                    if let Some(tile) = chunk.get_tile_data(x, y) {
                        visit(
                            [
                                column.saturating_mul(width).saturating_add(x),
                                row.saturating_mul(height).saturating_add(y),
                            ],
                            tile,
                        );
                    }
                }
            }
        }
        None => {}
    }
}

/// A piece laid on the stack beneath: which piece, where from the cell's corner, and how solid it
/// looks.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Stack {
    beneath: Option<u32>,
    piece: usize,
    shift: [i64; 2],
    alpha: u8,
}

#[derive(Default)]
struct Cells {
    pieces: Vec<Piece>,
    stacks: Vec<Stack>,
    frames: HashMap<Stack, u32>,
    tiles: BTreeMap<[i64; 2], Tile>,
    laid: u64,
}

impl Cells {
    /// Large tiles cover many cells each, so this is known only as they are laid.
    fn is_past_a_limit(&self) -> bool {
        // Tiles may hang over the map's edges.
        let most_covered = (MAX_SIDE as usize + 64).pow(2);
        self.laid > MAX_CELLS
            || self.stacks.len().max(self.pieces.len()) > MAX_STACKS
            || self.tiles.len() > most_covered
    }

    fn lay(&mut self, piece: usize, corner: [i64; 2], side: i64, alpha: u8, is_solid: bool) {
        let size = self.pieces[piece].size().map(i64::from);
        let [columns, rows] =
            [0, 1].map(|i| corner[i].div_euclid(side)..=(corner[i] + size[i] - 1).div_euclid(side));
        for cell in rows.flat_map(|y| columns.clone().map(move |x| [x, y])) {
            self.laid += 1;
            if self.is_past_a_limit() {
                return;
            }
            let shift = [0, 1].map(|i| corner[i] - cell[i] * side);
            let tile = self.tiles.entry(cell).or_default();
            tile.solid |=
                is_solid && (0..2).all(|i| (shift[i]..shift[i] + size[i]).contains(&(side / 2)));
            if alpha > 0 {
                let stack = Stack { beneath: tile.frame, piece, shift, alpha };
                tile.frame = Some(*self.frames.entry(stack).or_insert_with(|| {
                    self.stacks.push(stack);
                    self.stacks.len() as u32 - 1
                }));
            }
        }
    }

    /// The colour of a stack, from the top down.
    fn color(&self, frame: u32, at: [u32; 2]) -> [u8; 4] {
        let (mut sum, mut clear) = ([0.0_f32; 3], 1.0_f32);
        for stack in std::iter::successors(self.stacks.get(frame as usize), |stack| {
            self.stacks.get(stack.beneath? as usize)
        }) {
            let [r, g, b, a] = self.pieces[stack.piece].pixel(
                [0, 1]
                    .map(|i| u32::try_from(i64::from(at[i]) - stack.shift[i]).unwrap_or(u32::MAX)),
            );
            let share = clear * f32::from(a) * f32::from(stack.alpha) / 65_025.0;
            sum = [
                sum[0] + share * f32::from(r),
                sum[1] + share * f32::from(g),
                sum[2] + share * f32::from(b),
            ];
            clear -= share;
            if clear <= 0.0 {
                break;
            }
        }
        let [r, g, b] = sum.map(|channel| (channel / (1.0 - clear)).round() as u8);
        [r, g, b, ((1.0 - clear) * 255.0).round() as u8]
    }
}

pub(super) fn read(
    map: &Map,
    leaves: &[Leaf<'_>],
    pictures: &mut Pictures,
    declarations: &mut Declarations,
) -> Result<(), String> {
    let side = map.tile_width;
    let mut cells = Cells::default();
    let mut known = HashMap::new();
    for leaf in leaves {
        each_tile(leaf, |[x, y], tile| {
            if cells.is_past_a_limit() {
                return;
            }
            let set = &map.tilesets()[tile.tileset_index()];
            let flips = [tile.flip_h, tile.flip_v, tile.flip_d];
            let piece =
                *known.entry((tile.tileset_index(), tile.id(), flips)).or_insert_with(|| {
                    cells.pieces.push(pictures.of_tile(set, tile.id(), flips));
                    cells.pieces.len() - 1
                });
            // A tile stands on its cell's bottom-left corner.
            let foot = [
                i64::from(x) * i64::from(side),
                (i64::from(y) + 1) * i64::from(map.tile_height)
                    - i64::from(cells.pieces[piece].size()[1]),
            ];
            let corner = [0, 1].map(|i| {
                foot[i]
                    + i64::from(leaf.offset[i].round() as i32)
                    + i64::from([set.offset_x, set.offset_y][i])
            });
            cells.lay(
                piece,
                corner,
                side.into(),
                (leaf.alpha * 255.0).round() as u8,
                leaf.is_solid || cells.pieces[piece].is_solid,
            );
        });
    }

    let stated = [
        i64::from(map.width),
        (u64::from(map.height) * u64::from(map.tile_height)).div_ceil(side.into()).cast_signed(),
    ];
    let [columns, rows] = [0, 1].map(|i| {
        let used = || cells.tiles.keys().map(|cell| cell[i]).filter(|_| map.infinite());
        used().min().unwrap_or(0).min(0)..used().max().map_or(0, |last| last + 1).max(stated[i])
    });
    let size =
        [&columns, &rows].map(|range| u32::try_from(range.end - range.start).unwrap_or(u32::MAX));
    if size.iter().any(|side| *side > MAX_SIDE) || cells.is_past_a_limit() {
        return Err(format!(
            "a map may have at most {MAX_SIDE} rows and columns, {MAX_CELLS} tiles, and \
             {MAX_STACKS} different stacks of them"
        ));
    }

    let name = format!("{} tiles", pictures.prefix);
    let count = cells.stacks.len().max(1) as u32;
    let atlas = count.checked_mul(side).and_then(|height| {
        pictures.generate([side, height], |x, y| cells.color(y / side, [x, y % side]))
    });
    declarations.scenery.add_sheet(&name, {
        Sheet::new(atlas.unwrap_or_else(|| Bitmap::new([1, 1]))).frames([side; 2])
    });
    let mut grid =
        TileMap::new(&name, side, size).starting_at([columns.start as i32, rows.start as i32]);
    for ([x, y], tile) in cells.tiles {
        if let Some((x, y)) = i32::try_from(x).ok().zip(i32::try_from(y).ok()) {
            grid.set(x, y, tile);
        }
    }
    let name =
        Word::from(pictures.prefix.rsplit_once('.').map_or(&*pictures.prefix, |(stem, _)| stem));
    declarations.names.add(Thing::Map, &name);
    declarations.scenery.add_map(name, grid, Vec::new());
    Ok(())
}
