//! The current map's layers, for a renderer.

use std::sync::Arc;

use crate::stage::values::color::Color;
use crate::stage::values::shape::{Bounds, moved, overlap};
use crate::stage::values::tile_map::layers::{Layer, Layers};
use crate::stage::values::tile_map::{Square, TileMap};
use crate::stage::view::{Figure, View};

/// The part of a layer of tiles that is on the screen, from [`View::tile_layers`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileLayer {
    /// Its name in Tiled, or else nothing.
    pub name: Arc<str>,
    /// It is behind the figures of layer 0 whose [`depth`](Figure::depth) is at least this.
    pub depth: i32,
    /// What its pixels are multiplied by.
    pub color: Color,
    /// In the order in which to draw them.
    pub tiles: Vec<TileFigure>,
}

/// A tile to draw. Its frame has its flips, its size and its layer's tint already.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileFigure {
    /// Where its top-left corner is drawn in the world, with offsets and parallax worked out.
    pub position: [f32; 2],
    /// The name of its [`Sheet`](crate::stage::Sheet).
    pub sheet: Arc<str>,
    /// The frame of that sheet.
    pub frame: u32,
}

impl TileLayer {
    /// Whether it is drawn before this figure.
    pub fn is_behind(&self, figure: &Figure) -> bool {
        (0, self.depth) <= (figure.layer, figure.depth)
    }
}

impl View<'_> {
    /// The current map's layers from back to front, with the tiles that show on a screen of this
    /// top-left corner and size. A map that is not from Tiled has one layer.
    ///
    /// Draw these in place of [`Stage::map`](crate::stage::Stage::map) to get roofs that cover
    /// actors, animated tiles and parallax.
    ///
    /// ```
    /// use downstage::stage::prelude::*;
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// let map = TileMap::from_text("grass", 16, "..", |_| Tile::open(0));
    /// Stage::of(&mut director).add_map("field", map);
    /// world.spawn((Position::new(0.0, 0.0), Sprite::new("cow")));
    ///
    /// let view = View::new(&director, &world);
    /// let mut figures = view.figures().into_iter().peekable();
    /// let mut drawn = Vec::new();
    /// for layer in view.tile_layers(view.camera(), [320.0, 192.0]) {
    ///     while let Some(figure) = figures.next_if(|figure| !layer.is_behind(figure)) {
    ///         drawn.push(figure.sheet.to_string());
    ///     }
    ///     drawn.extend(layer.tiles.iter().map(|tile| tile.sheet.to_string()));
    /// }
    /// drawn.extend(figures.map(|figure| figure.sheet.to_string()));
    /// assert_eq!(drawn, ["grass", "grass", "cow"]);
    /// ```
    pub fn tile_layers(&self, corner: [f32; 2], size: [f32; 2]) -> Vec<TileLayer> {
        let Some(map) = self.stage().map() else {
            return Vec::new();
        };
        let screen = moved([[0.0; 2], size], corner);
        let Some(layers) = map.layers() else {
            return vec![flat_layer(map, map.squares_in(screen))];
        };
        let shown = layers.layers.iter().filter(|layer| layer.alpha > 0.0);
        let mut all: Vec<_> = shown.map(|layer| self.layer(map, layers, layer, screen)).collect();

        // A tile that a script has set takes the place of all layers, just beneath the actors.
        let set = flat_layer(map, map.redrawn_squares(screen));
        if !set.tiles.is_empty() {
            all.insert(all.partition_point(|layer| layer.depth <= 0), set);
        }
        all
    }

    fn layer(&self, map: &TileMap, layers: &Layers, layer: &Layer, screen: Bounds) -> TileLayer {
        let shift = layer.parallax.shift(screen);
        let area = moved(screen, shift.map(|by| -by));
        let mut found = Vec::new();
        layers.visit(layer, layer.picture_reach, area, |kind, corner| {
            if overlap(moved(kind.picture, corner), area) && !map.is_redrawn(corner) {
                found.push((kind, corner));
            }
        });
        let sign = layers.is_backwards.map(|is_backwards| if is_backwards { -1.0 } else { 1.0 });
        found.sort_by(|(_, a), (_, b)| {
            let along = |i: usize| (a[i] * sign[i]).total_cmp(&(b[i] * sign[i]));
            along(1).then(along(0))
        });
        let tiles = found.into_iter().filter_map(|(kind, corner)| {
            Some(TileFigure {
                position: [0, 1].map(|i| corner[i] + kind.picture[0][i] + shift[i]),
                sheet: Arc::clone(&kind.sheet),
                frame: kind.frame_at(self.time)?,
            })
        });
        TileLayer {
            name: Arc::clone(&layer.name),
            depth: layer.depth,
            color: Color::WHITE.alpha(layer.alpha),
            tiles: tiles.collect(),
        }
    }
}

fn flat_layer(map: &TileMap, squares: impl Iterator<Item = Square>) -> TileLayer {
    let sheet: Arc<str> = map.sheet().into();
    let tiles = squares.filter_map(|[x, y]| {
        let frame = map.get(x, y)?.frame?;
        let position = [x, y].map(|index| index as f32 * map.tile_size() as f32);
        Some(TileFigure { position, sheet: Arc::clone(&sheet), frame })
    });
    TileLayer { name: "".into(), depth: 0, color: Color::WHITE, tiles: tiles.collect() }
}
