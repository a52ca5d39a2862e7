//! Tiled maps.
//!
//! [`file`](mod@file) reads a map into plain data. This file then puts that on the stage: [`tiles`]
//! makes its layers, [`flatten`] one grid of them all, and [`objects`] its entities, with their
//! [`outlines`] and [`sprites`]. [`order`] and [`floors`] find where actors stand among the layers.
//! They share [`pictures`], [`geometry`] and the map's [`extent`].

mod extent;
mod file;
mod flatten;
mod floors;
mod geometry;
mod objects;
mod order;
mod outlines;
mod pictures;
mod sprites;
mod tiles;

use self::extent::Extent;
pub(super) use self::file::map::Format;
use self::file::map::Map;
use self::file::properties::OF_MAP;
use self::flatten::Flat;
use self::floors::Floors;
use self::order::Order;
use self::pictures::{BUDGET, Pictures};
use self::tiles::Tiles;
use super::loader::Loader;
use super::property::decimal;
use crate::data::declarations::placeholder::paint;
use crate::data::text::word::{Thing, Word};
use crate::stage::values::tile_map::layers::Layers;
use crate::stage::{Bitmap, Color, Sheet};

/// The background of a map that names none.
const USUAL_SKY: Color = Color::hex(0x202830);

pub(super) fn read(format: Format<'_>, loader: &mut Loader<'_>) -> Option<()> {
    let map = file::map::read(format, loader)?;
    let file_name = &*loader.text.name;
    let name = Word::from(file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem));
    for constant in OF_MAP {
        if let Some(number) = map.properties.get(constant).and_then(|it| decimal(&it.text)) {
            // Tiled's numbers have the precision of the stage's.
            loader.declarations.constants.push(((*constant).into(), (number as f32).into()));
        }
    }

    let mut pictures = Pictures::new(loader.reading.media.clone());
    let mut tiles = Tiles::read(&map, &mut pictures, loader);
    let extent = Extent::of(&map, &tiles);
    let floors = Floors::new(&map, &tiles, &extent, &mut pictures);
    let order = Order::of(&map, &tiles, &floors, loader);
    for (index, layer) in &mut tiles.layers {
        layer.depth = order.depth(*index);
    }
    declare_map(&map, &name, tiles, &extent, loader);
    objects::place(&map, &name, &order, &mut pictures, loader);
    pictures.report(&map, loader);
    Some(())
}

fn declare_map(map: &Map, name: &Word, tiles: Tiles, extent: &Extent, loader: &mut Loader<'_>) {
    let Loader { text, problems, declarations, .. } = loader;
    declarations.names.add(Thing::Map, name);
    let flat = match Flat::new(map, &tiles) {
        Ok(flat) => flat,
        Err(message) => {
            problems.error(text, map.span.clone(), message);
            return;
        }
    };
    let scenery = &mut declarations.scenery;
    let flat_name = format!("{} tiles", text.name);
    let flat_sheet = flat.sheet(&tiles).unwrap_or_else(|| {
        let message = format!("this map's layers need more than {BUDGET} pixels once flattened");
        let help = "`settile`, and a game that draws `Stage::map` itself, show nothing";
        problems.warning(text, map.span.clone(), message).help(help);
        Sheet::new(Bitmap::new([1, 1]))
    });
    scenery.add_sheet(&flat_name, flat_sheet);

    let solid = |[r, g, b, _]: [u8; 4]| Color::hex(u32::from_be_bytes([0, r, g, b]));
    let color = map.background.map_or(USUAL_SKY, solid);
    let sky = format!("{} sky", text.name);
    scenery.set_sky(color);
    scenery.add_sheet(&sky, Sheet::new(paint([64; 2], |_, _| Some(color))));

    let (kinds, layers) = tiles.finish(scenery);
    let layers = Layers {
        cell_size: map.cell_size.map(|side| side as f32),
        cells: extent.cells(map.cell_size),
        camera_limits: extent.camera,
        is_backwards: map.is_backwards,
        sky: sky.into(),
        kinds,
        layers,
    };
    let grid = flat.tile_map(&flat_name, extent.cells([map.cell_size[0]; 2]));
    scenery.add_map(name.clone(), grid.with_layers(layers), Vec::new());
}
