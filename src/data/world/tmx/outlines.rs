//! An object as it lies in the world: its box, its walls, its trigger's area and its path.

use super::file::map::{Layer, Map};
use super::file::object::{Form, Object};
use super::file::tileset::{TileRef, Tileset};
use super::geometry::{Transform, band, shape, tile_shapes};
use super::pictures::Pictures;
use crate::data::world::map_object::{ObjectClass, Outline};
use crate::data::world::place::Route;
use crate::stage::values::shape::Shape;

pub(super) struct Laid<'m> {
    map: &'m Map,
    pub object: &'m Object,
    is_on_solid_layer: bool,
    /// Its tile's own size.
    tile_size: Option<[f32; 2]>,
    /// The point of the world that it turns about.
    pub pivot: [f32; 2],
    /// Its box in the world, before it is turned. A point and a line have no size.
    pub corner: [f32; 2],
    pub size: [f32; 2],
}

impl<'m> Laid<'m> {
    pub fn new(map: &'m Map, layer: &Layer, object: &'m Object, pictures: &mut Pictures) -> Self {
        let pivot = [0, 1].map(|i| object.position[i] + layer.style.offset[i]);
        let mut size = match object.form {
            Form::Point | Form::Polygon(_) | Form::Polyline(_) => [0.0; 2],
            _ => object.size,
        };
        let mut alignment = [0.0; 2];
        let mut tile_size = None;
        if let Some(tile) = object.tile {
            let set = &map.tilesets[tile.set];
            let usual = set.tile_size.map(|side| side.max(1) as f32);
            let own = pictures.of_tile(set, tile.id).map_or(usual, |cut| cut.size());
            size = [0, 1].map(|i| if size[i] == 0.0 { own[i] } else { size[i] });
            alignment = set.alignment;
            tile_size = Some(own);
        }
        let corner = [0, 1].map(|i| pivot[i] - alignment[i] * size[i]);
        Self {
            map,
            object,
            is_on_solid_layer: layer.style.is_solid,
            tile_size,
            pivot,
            corner,
            size,
        }
    }

    pub fn tile(&self) -> Option<(&'m Tileset, TileRef)> {
        self.object.tile.map(|tile| (&self.map.tilesets[tile.set], tile))
    }

    /// Whether its tile is drawn pixel for pixel.
    pub fn is_plain(&self) -> bool {
        self.object.degrees == 0.0 && self.tile_size == Some(self.size)
    }

    /// Turns points that are measured from its corner.
    pub fn turn(&self) -> Transform {
        if self.object.degrees == 0.0 {
            return Transform::moving([0.0; 2]);
        }
        let pivot = [0, 1].map(|i| self.pivot[i] - self.corner[i]);
        let about_pivot = Transform::moving(pivot.map(|at| -at));
        about_pivot.then(Transform::turning(self.object.degrees)).then(Transform::moving(pivot))
    }

    fn to_world(&self) -> Transform {
        self.turn().then(Transform::moving(self.corner))
    }

    fn cell_size(&self) -> [f32; 2] {
        self.map.cell_size.map(|side| side as f32)
    }

    /// What stops bodies, measured from its corner.
    pub fn walls(&self, class: ObjectClass) -> Vec<Shape> {
        let mut shapes = Vec::new();
        let mut whole = shape(&self.object.form, self.size, self.turn());
        if let Some(((set, tile), own)) = self.tile().zip(self.tile_size) {
            let laid = Transform::laying(set, own, tile.flips, self.size).then(self.turn());
            let objects = set.tiles.get(&tile.id).map(|tile| &tile.shapes[..]);
            shapes = tile_shapes(objects.unwrap_or_default(), laid);
            whole = Some(laid.of_box(own));
        }
        // The shapes of a player's tile are its hitbox, and no wall.
        let is_solid_tile = class != ObjectClass::Player
            && (!shapes.is_empty() || self.object.properties.solidity() == Some(true));
        if !(self.is_on_solid_layer || self.object.own_solidity.unwrap_or(is_solid_tile)) {
            return Vec::new();
        }
        if shapes.is_empty() {
            // An actor that is a point fills a cell.
            let size = if class == ObjectClass::Other { [0.0; 2] } else { self.cell_size() };
            shapes.push(whole.unwrap_or(Shape::Rectangle { corner: [0.0; 2], size }));
        }
        shapes
    }

    pub fn outline(&self) -> Outline {
        if self.object.degrees == 0.0 && !self.size.contains(&0.0) {
            match self.object.form {
                Form::Rectangle | Form::Text(_) => return Outline::Rectangle,
                Form::Ellipse => return Outline::Ellipse,
                _ => {}
            }
        }
        Outline::Polygon(match shape(&self.object.form, self.size, self.to_world()) {
            Some(rectangle @ Shape::Rectangle { .. }) => {
                let [low, high] = rectangle.bounds();
                vec![low, [high[0], low[1]], high, [low[0], high[1]]]
            }
            Some(Shape::Polygon(points)) => points,
            // A line that ends where it began encloses its area.
            Some(Shape::Polyline(points))
                if points.len() > 3 && points.first() == points.last() =>
            {
                points
            }
            Some(Shape::Polyline(points)) => band(&points, self.cell_size()),
            None => band(&[self.corner], self.cell_size()),
        })
    }

    pub fn route(&self) -> Option<Route> {
        let (Form::Polygon(points) | Form::Polyline(points)) = &self.object.form else {
            return None;
        };
        let closing = points.first().filter(|_| matches!(self.object.form, Form::Polygon(_)));
        let to_world = self.to_world();
        Some(Route { points: points.iter().chain(closing).map(|at| to_world.apply(*at)).collect() })
    }
}
