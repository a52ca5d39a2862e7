//! Where the actors stand among a map's layers, and so how each layer is ordered against sprites.

use std::collections::HashMap;

use super::file::map::{Content, Layer, Map};
use super::file::object::{Form, Object};
use super::floors::{Floors, class_of, is_actor, is_named_for_actors};
use super::tiles::Tiles;
use crate::data::text::diagnostic::quoted;
use crate::data::world::loader::Loader;
use crate::data::world::map_object::ObjectClass;

/// Layers are known by their index in the map, from the back.
pub(super) struct Order {
    /// The layer at which stand the actors that the map did not place.
    stage: usize,
    /// For each object layer with actors, the layer at which they are drawn.
    actors: HashMap<usize, usize>,
    first_tiles: usize,
    /// The last layer of tiles or with an image.
    last_cover: usize,
}

fn is_prop(object: &Object) -> bool {
    !is_actor(object) && (object.tile.is_some() || matches!(object.form, Form::Text(_)))
}

fn is_objects(layer: &Layer) -> bool {
    matches!(layer.content, Content::Objects { .. })
}

/// The object layer that is most likely meant for actors. Of equals it is the last.
fn actors_layer(map: &Map) -> Option<usize> {
    let fitness = |layer: &Layer| {
        let any = |test: fn(&Object) -> bool| layer.objects().iter().any(test);
        [
            is_named_for_actors(layer),
            any(|object| class_of(object) == ObjectClass::Player),
            any(is_actor),
            layer.style.parallax == [1.0; 2],
            any(|object| object.tile.is_some()),
            any(|object| !object.name.is_empty()),
        ]
    };
    let layers = map.layers.iter().enumerate().filter(|(_, layer)| is_objects(layer));
    layers.max_by_key(|(_, layer)| fitness(layer)).map(|(index, _)| index)
}

impl Order {
    pub fn of(map: &Map, tiles: &Tiles, floors: &Floors<'_>, loader: &mut Loader<'_>) -> Self {
        let first_tiles = tiles.layers.keys().next().copied();
        let last_tiles = tiles.layers.keys().next_back().copied();
        let chosen = actors_layer(map);
        let stage = match chosen {
            Some(index) => floors.above(index).unwrap_or(index),
            // The actors are in front of all tiles, and of the images too if they are a floor.
            None => last_tiles.unwrap_or(0).max(floors.last_that_fills().unwrap_or(0)),
        };

        // Object layers with nothing else between them are in the same run.
        let mut runs = Vec::new();
        for layer in &map.layers {
            runs.push(runs.last().unwrap_or(&0) + usize::from(!is_objects(layer)));
        }
        let mut actors = HashMap::new();
        for (index, layer) in map.layers.iter().enumerate() {
            if !layer.objects().iter().any(is_actor) {
                continue;
            }
            let floor = floors.above(index);
            if let Some(floor) = floor.map(|floor| &map.layers[floor]) {
                let message =
                    format!("this layer's actors would be hidden under {}", quoted(&floor.name));
                let warning = loader.problems.warning(loader.text, layer.span.clone(), message);
                warning.help("they are drawn over it; in Tiled, move their layer above the floor");
            }
            // People in neighbouring layers of their own still pass behind each other.
            let is_beside = chosen.is_some_and(|chosen| runs[chosen] == runs[index]);
            let joins = chosen == Some(index) || is_beside && !layer.objects().iter().any(is_prop);
            actors.insert(index, floor.unwrap_or(0).max(if joins { stage } else { index }));
        }
        let last_cover = map.layers.iter().rposition(|layer| !is_objects(layer)).unwrap_or(0);
        Self { stage, actors, first_tiles: first_tiles.unwrap_or(stage), last_cover }
    }

    /// The layer at which an object of this layer is drawn.
    pub fn layer_of(&self, object: &Object, layer: usize) -> usize {
        self.actors.get(&layer).copied().filter(|_| is_actor(object)).unwrap_or(layer)
    }

    /// A layer's [depth](crate::stage::Figure::depth).
    pub fn depth(&self, layer: usize) -> i32 {
        layer as i32 - self.stage as i32
    }

    /// The `Sprite::layer` of what is on a layer. All that is among the tiles is on layer 0, so that
    /// it still shows in a game that draws the flattened map behind that.
    pub fn sprite_layer(&self, layer: usize) -> i32 {
        let among_tiles = self.first_tiles.min(self.stage)..=self.last_cover.max(self.stage);
        if among_tiles.contains(&layer) { 0 } else { self.depth(layer) }
    }
}
