//! Tile layers. Each tile that they use is drawn once into a sheet, as it lies in its cell.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use super::file::cells::Patch;
use super::file::map::{self, Content, Map};
use super::file::properties::HANDLERS;
use super::file::tileset::{Numbering, TileRef};
use super::geometry::{Transform, tile_shapes};
use super::pictures::Pictures;
use crate::data::declarations::scenery::DeclaredScenery;
use crate::data::world::loader::Loader;
use crate::stage::values::shape::{Bounds, bounds_of, moved};
use crate::stage::values::tile_map::grid::{Grid, Square};
use crate::stage::values::tile_map::layers::{Layer, Parallax, TileKind};
use crate::stage::{Bitmap, Sheet};

/// A map's tile layers.
#[derive(Default)]
pub(super) struct Tiles {
    pub kinds: Vec<TileKind>,
    /// By their index among all of the map's layers. Their depths are not set yet.
    pub layers: BTreeMap<usize, Layer>,
    /// One for each size of tile.
    sheets: BTreeMap<[u32; 2], Strip>,
    /// What a layer's cell holds for a tile with a tint, or 0 if it is of no tileset.
    numbers: HashMap<(u32, [u8; 3]), u32>,
}

/// A sheet in the making, with its frames one below the other.
struct Strip {
    name: Arc<str>,
    pixels: Vec<[u8; 4]>,
}

fn size_of([low, high]: Bounds) -> [u32; 2] {
    [0, 1].map(|i| (high[i] - low[i]) as u32)
}

/// Widens a box to hold another.
pub(super) fn include(reach: &mut Option<Bounds>, bounds: Bounds) {
    *reach = Some(bounds_of([reach.unwrap_or(bounds), bounds].as_flattened()));
}

/// A warning and its help, if something of a layer's tile is left out.
fn left_out(
    map: &Map,
    gid: u32,
    [x, y]: Square,
    pictures: &mut Pictures,
) -> Option<(String, &'static str)> {
    let tile = map.numbering.tile(gid).map(|tile| (&map.tilesets[tile.set], tile.id));
    let Some((set, id)) = tile.filter(|(set, id)| pictures.of_tile(set, *id).is_some()) else {
        let number = gid & Numbering::NUMBER_BITS;
        let message = format!("no tileset has the tile {number}, which this layer has at {x}, {y}");
        return Some((message, "it is not drawn"));
    };
    let properties = &set.tiles.get(&id)?.properties;
    let has_code = |name: &&str| properties.get(name).is_some_and(|code| !code.text.is_empty());
    let name = HANDLERS.into_iter().find(has_code)?;
    let message = format!("the tile at {x}, {y} has `{name}`, which has no effect in a tile layer");
    Some((message, "place the tile as an object"))
}

impl Tiles {
    pub fn read(map: &Map, pictures: &mut Pictures, loader: &mut Loader<'_>) -> Self {
        let mut tiles = Self::default();
        for (index, layer) in map.layers.iter().enumerate() {
            if let Content::Tiles(patches) = &layer.content {
                let layer = tiles.layer(map, layer, patches, pictures, loader);
                tiles.layers.insert(index, layer);
            }
        }
        tiles
    }

    fn layer(
        &mut self,
        map: &Map,
        read: &map::Layer,
        patches: &[Patch],
        pictures: &mut Pictures,
        loader: &mut Loader<'_>,
    ) -> Layer {
        let style = read.style;
        let mut layer = Layer {
            name: read.name.as_str().into(),
            depth: 0,
            offset: style.offset,
            parallax: Parallax { factor: style.parallax, origin: map.parallax_origin },
            alpha: style.alpha,
            is_solid: style.is_solid,
            cells: Grid::default(),
            picture_reach: None,
            shape_reach: None,
        };
        let mut used = BTreeMap::new();
        let mut first_problem = None;
        for (cell, gid) in patches.iter().flat_map(Patch::filled) {
            let number = *used.entry(gid).or_insert_with(|| {
                if first_problem.is_none() {
                    first_problem = left_out(map, gid, cell, pictures);
                }
                self.number(map, (gid, style.tint), pictures, &loader.text.name)
            });
            if number > 0 {
                *layer.cells.get_mut(cell) = number;
            }
        }
        if let Some((message, help)) = first_problem {
            loader.problems.warning(loader.text, read.span.clone(), message).help(help);
        }
        for number in used.into_values().filter(|number| *number > 0) {
            let kind = &self.kinds[number as usize - 1];
            include(&mut layer.picture_reach, kind.picture);
            for shape in kind.shapes_on(layer.is_solid) {
                include(&mut layer.shape_reach, shape.bounds());
            }
        }
        layer
    }

    fn number(
        &mut self,
        map: &Map,
        key @ (gid, tint): (u32, [u8; 3]),
        pictures: &mut Pictures,
        prefix: &str,
    ) -> u32 {
        if let Some(number) = self.numbers.get(&key) {
            return *number;
        }
        let kind = map.numbering.tile(gid).map(|tile| self.kind(map, tile, tint, pictures, prefix));
        let number = kind.map_or(0, |kind| {
            self.kinds.push(kind);
            self.kinds.len() as u32
        });
        self.numbers.insert(key, number);
        number
    }

    fn kind(
        &mut self,
        map: &Map,
        tile: TileRef,
        tint: [u8; 3],
        pictures: &mut Pictures,
        prefix: &str,
    ) -> TileKind {
        let set = &map.tilesets[tile.set];
        let cell = map.cell_size.map(|side| side as f32);
        let own = pictures.of_tile(set, tile.id).map_or(cell, |cut| cut.size());
        let size = if set.fits_grid { cell } else { own };
        // A tile stands on its cell's bottom-left corner.
        let standing = Transform::moving([0.0, cell[1] - size[1]]);
        let laid = Transform::laying(set, own, tile.flips, size).then(standing);

        let (mut frames, ends) = pictures.frames(set, tile, size);
        for (_, laid) in &mut frames {
            *laid = laid.then(standing);
        }
        let baked = pictures.bake(&frames, tint);
        let [width, height] = baked.size;
        let Strip { name, pixels } = self.sheets.entry(baked.size).or_insert_with(|| Strip {
            name: format!("{prefix} tiles {width}x{height}").into(),
            pixels: Vec::new(),
        });
        let first = (pixels.len() as u64 / (u64::from(width) * u64::from(height))) as u32;
        let ends = if baked.pixels.is_empty() { Vec::new() } else { ends };
        pixels.extend(baked.pixels);

        let whole = laid.of_box(own);
        let mut shapes = Vec::new();
        if let Some(tile) = set.tiles.get(&tile.id) {
            shapes = tile_shapes(&tile.shapes, laid);
            if shapes.is_empty() && tile.properties.solidity() == Some(true) {
                shapes.push(whole.clone());
            }
        }
        TileKind {
            sheet: Arc::clone(name),
            picture: moved([[0.0; 2], baked.size.map(|side| side as f32)], baked.corner),
            frames: (first..).zip(ends).collect(),
            shapes,
            whole,
        }
    }

    /// The pixels of a tile's first frame, with how many are in a row.
    pub fn first_frame(&self, kind: &TileKind) -> (&[[u8; 4]], usize) {
        let size = size_of(kind.picture);
        let pixels = || {
            let count = (size[0] as usize).checked_mul(size[1] as usize)?;
            let start = count.checked_mul(kind.frames.first()?.0 as usize)?;
            self.sheets.get(&size)?.pixels.get(start..)?.get(..count)
        };
        (pixels().unwrap_or_default(), size[0] as usize)
    }

    /// Declares the sheets, and gives the kinds of tile and the layers.
    pub fn finish(self, scenery: &mut DeclaredScenery) -> (Vec<TileKind>, Vec<Layer>) {
        for (size @ [width, _], Strip { name, pixels }) in self.sheets {
            if !pixels.is_empty() {
                let bitmap = Bitmap::from_pixels([width, pixels.len() as u32 / width], pixels);
                scenery.add_sheet(&name, Sheet::new(bitmap).frames(size));
            }
        }
        (self.kinds, self.layers.into_values().collect())
    }
}
