//! How far a map reaches, for walkers and for the camera.

use super::file::map::Map;
use super::tiles::{Tiles, include};
use crate::stage::values::shape::{Bounds, moved, overlap};
use crate::stage::values::tile_map::Square;

/// An infinite map reaches back to the origin if that takes no more cells than this.
const NEAR: f32 = 2048.0;

/// Both are in pixels.
pub(super) struct Extent {
    /// Walkers stay inside this.
    pub ground: Bounds,
    pub camera: Bounds,
}

impl Extent {
    pub fn of(map: &Map, tiles: &Tiles) -> Self {
        let cell = map.cell_size.map(|side| side as f32);
        let stated = [[0.0; 2], [0, 1].map(|i| map.size[i] as f32 * cell[i])];
        let mut filled = None;
        for layer in tiles.layers.values().filter(|_| map.is_infinite) {
            layer.cells.visit_all(|square, number| {
                let corner = [0, 1].map(|i| square[i] as f32 * cell[i] + layer.offset[i]);
                include(&mut filled, moved(tiles.kinds[number as usize - 1].picture, corner));
            });
        }
        let Some(tiled) = filled else {
            return Self { ground: stated, camera: stated };
        };

        // An infinite map's stated size says nothing of where its tiles are. If they are elsewhere,
        // the camera keeps to them and to the objects, so that it does not start on nothing.
        let mut whole = filled;
        include(&mut whole, stated);
        let whole @ [low, high] = whole.unwrap_or(stated);
        if overlap(tiled, stated) {
            return Self { ground: whole, camera: whole };
        }
        for layer in &map.layers {
            for object in layer.objects() {
                let position = [0, 1].map(|i| object.position[i] + layer.style.offset[i]);
                let rise = if object.tile.is_some() { object.size[1] } else { 0.0 };
                let size = [0, 1].map(|i| object.size[i].max(cell[i]));
                include(&mut filled, moved([[0.0; 2], size], [position[0], position[1] - rise]));
            }
        }
        let camera = filled.unwrap_or(tiled);
        let is_near = (0..2).all(|i| high[i] - low[i] <= NEAR * cell[i]);
        Self { ground: if is_near { whole } else { camera }, camera }
    }

    /// The first and the last cell of the ground, in cells of this size.
    pub fn cells(&self, size: [u32; 2]) -> [Square; 2] {
        // The clamp leaves room to count the cells between the two.
        let index = |at: f32| at.clamp(-1e9, 1e9) as i32;
        let [low, high] = self.ground.map(|at| [0, 1].map(|i| at[i] / size[i] as f32));
        [low.map(|at| index(at.floor())), high.map(|at| index(at.ceil()) - 1)]
    }
}
