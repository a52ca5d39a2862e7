//! Finding the floors that would hide a map's actors, whose layer was left beneath them.

use super::extent::Extent;
use super::file::map::{Content, Layer, Map};
use super::file::object::Object;
use super::pictures::Pictures;
use super::tiles::Tiles;
use crate::data::world::map_object::ObjectClass;
use crate::stage::values::shape::{Bounds, moved};
use crate::stage::values::tile_map::grid::Grid;

pub(super) fn class_of(object: &Object) -> ObjectClass {
    let is = |word: &str| object.class.eq_ignore_ascii_case(word);
    if is("player") || object.name.eq_ignore_ascii_case("player") {
        ObjectClass::Player
    } else if is("actor") || is("npc") {
        ObjectClass::Person
    } else {
        ObjectClass::Other
    }
}

pub(super) fn is_actor(object: &Object) -> bool {
    class_of(object) != ObjectClass::Other
}

pub(super) fn is_named_for_actors(layer: &Layer) -> bool {
    [&layer.name, &layer.class].iter().any(|word| word.eq_ignore_ascii_case("actors"))
}

/// What a layer of tiles or an image hides.
struct Cover<'a> {
    layer: usize,
    area: Area<'a>,
    /// Whether it hides over half of the map, or its name says that it is a floor.
    is_like_floor: bool,
}

enum Area<'a> {
    Cells(&'a Grid<u32>),
    Image(Bounds),
}

/// Tells a floor, which actors must not be under, from a roof.
pub(super) struct Floors<'a> {
    map: &'a Map,
    tiles: &'a Tiles,
    /// For each kind of tile, whether its middle is opaque.
    is_opaque: Vec<bool>,
    covers: Vec<Cover<'a>>,
}

impl<'a> Floors<'a> {
    pub fn new(map: &'a Map, tiles: &'a Tiles, extent: &Extent, pictures: &mut Pictures) -> Self {
        let is_opaque = tiles.kinds.iter().map(|kind| {
            let (pixels, width) = tiles.first_frame(kind);
            let middle = pixels.len() / width.max(1) / 2 * width + width / 2;
            pixels.get(middle).is_some_and(|pixel| pixel[3] == 255)
        });
        let is_opaque: Vec<_> = is_opaque.collect();
        let area_of = |[low, high]: Bounds| (high[0] - low[0]) * (high[1] - low[1]);
        let mut covers = Vec::new();
        for (index, layer) in map.layers.iter().enumerate() {
            let (area, hidden) = match (&layer.content, tiles.layers.get(&index)) {
                _ if layer.style.alpha < 1.0 || layer.style.parallax != [1.0; 2] => continue,
                (Content::Image { image, repeats }, _) => {
                    let cut = pictures.of_image(image);
                    let mut bounds = moved([[0.0; 2], cut.size()], layer.style.offset);
                    for i in (0..2).filter(|i| repeats[*i]) {
                        bounds[0][i] = extent.camera[0][i];
                        bounds[1][i] = extent.camera[1][i];
                    }
                    (Area::Image(bounds), area_of(bounds) * cut.opaque_share())
                }
                (_, Some(tiles)) => {
                    let mut count = 0_u32;
                    tiles
                        .cells
                        .visit_all(|_, number| count += u32::from(is_opaque[number as usize - 1]));
                    let cell = map.cell_size[0] as f32 * map.cell_size[1] as f32;
                    (Area::Cells(&tiles.cells), count as f32 * cell)
                }
                _ => continue,
            };
            let name = layer.name.to_lowercase();
            let mut words = name.split(|c: char| !c.is_alphabetic());
            let is_named = words.any(|word| ["floor", "ground", "terrain"].contains(&word))
                && !["above", "over", "fore"].iter().any(|word| name.contains(word));
            let is_like_floor = is_named || hidden > area_of(extent.camera) / 2.0;
            if hidden > 0.0 {
                covers.push(Cover { layer: index, area, is_like_floor });
            }
        }
        Self { map, tiles, is_opaque, covers }
    }

    fn hides(&self, cover: &Cover<'_>, point: [f32; 2]) -> bool {
        match cover.area {
            Area::Image([low, high]) => (0..2).all(|i| (low[i]..high[i]).contains(&point[i])),
            Area::Cells(cells) => {
                let offset = self.map.layers[cover.layer].style.offset;
                let cell = [0, 1].map(|i| (point[i] - offset[i]) / self.map.cell_size[i] as f32);
                let number = cells.get(cell.map(|index| index.floor() as i32));
                number > 0 && self.is_opaque[number as usize - 1]
            }
        }
    }

    pub fn last_that_fills(&self) -> Option<usize> {
        self.covers.iter().rfind(|cover| cover.is_like_floor).map(|cover| cover.layer)
    }

    /// The floor that would hide the actors of an object layer, if there is one above it.
    pub fn above(&self, index: usize) -> Option<usize> {
        let layer = &self.map.layers[index];
        let (beneath, above) =
            self.covers.split_at(self.covers.partition_point(|it| it.layer < index));
        // It is the player who must show, so the others count only if there is none.
        let spot = layer.objects().iter().filter(|object| is_actor(object));
        let spot =
            spot.min_by_key(|object| class_of(object) != ObjectClass::Player).map(|object| {
                let down = if object.tile.is_some() { -0.5 } else { 0.5 };
                let [x, y] = [0, 1].map(|i| object.position[i] + layer.style.offset[i]);
                [x + object.size[0] / 2.0, y + object.size[1] * down]
            });
        let is_floor = |cover: &&Cover<'_>| match spot {
            Some(spot) => {
                self.hides(cover, spot)
                    && (cover.is_like_floor || !beneath.iter().any(|it| self.hides(it, spot)))
            }
            None => cover.is_like_floor && !is_named_for_actors(layer),
        };
        let floor = above.iter().rfind(is_floor).map(|cover| cover.layer);
        // A layer that is under everything was not put in order, so no tiles are meant as a roof.
        let last_tiles = self.tiles.layers.keys().next_back().copied();
        let is_under_all = beneath.is_empty() && self.tiles.layers.range(..index).next().is_none();
        floor.max(last_tiles.filter(|_| is_under_all && !above.is_empty()))
    }
}
