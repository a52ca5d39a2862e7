//! Objects, which become actors, markers, paths and triggers.

use std::collections::HashMap;

use hecs::Entity;
use tiled::{LayerType, Object, ObjectAlignment, ObjectShape};

use super::pictures::{Pictures, Piece};
use super::{Leaf, is_set, is_solid, property};
use crate::EntityExt;
use crate::data::declarations::Declarations;
use crate::data::declarations::element::Placed;
use crate::data::declarations::snippet::SnippetKind;
use crate::data::text::mapped::Mapped;
use crate::data::text::word::{Thing, Word, WordMap};
use crate::data::text::xml::Node;
use crate::data::world::element_types::erase;
use crate::data::world::elements::triggers::{ANYONE, Wiring};
use crate::data::world::loader::Loader;
use crate::data::world::map_object::{MapObject, ObjectClass, Outline};
use crate::data::world::place::{Route, position};
use crate::stage::values::shape::Shape;
use crate::stage::{Color, Sheet, Sprite};

/// An object's box before it is turned about its pivot.
#[derive(Clone, Copy)]
struct Frame {
    corner: [f32; 2],
    size: [f32; 2],
    pivot: [f32; 2],
    degrees: f32,
}

impl Frame {
    fn turned(&self, point: [f32; 2], sign: f32) -> [f32; 2] {
        if self.degrees == 0.0 {
            return point;
        }
        let (sin, cos) = libm::sincosf((sign * self.degrees).to_radians());
        let [x, y] = [0, 1].map(|i| point[i] - self.pivot[i]);
        [self.pivot[0] + x * cos - y * sin, self.pivot[1] + x * sin + y * cos]
    }

    /// Points that are given as shares of its size.
    fn points(&self, shares: impl IntoIterator<Item = [f32; 2]>) -> Vec<[f32; 2]> {
        shares
            .into_iter()
            .map(|share| self.turned([0, 1].map(|i| self.corner[i] + share[i] * self.size[i]), 1.0))
            .collect()
    }

    fn corners(&self) -> Vec<[f32; 2]> {
        self.points([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]])
    }
}

struct Reader<'a, 'l, 'n> {
    loader: &'a mut Loader<'l>,
    pictures: &'a mut Pictures,
    root: &'n Node<'n>,
    nodes: HashMap<String, &'n Node<'n>>,
    /// How often each name has come up.
    names: WordMap<u32>,
}

fn index<'n>(
    node: &'n Node<'n>,
    loader: &mut Loader<'_>,
    nodes: &mut HashMap<String, &'n Node<'n>>,
) {
    for child in node.children.iter().filter(|child| !child.is("tileset")) {
        match child.attribute("id").filter(|_| child.is("object")) {
            Some(id) => nodes.extend(loader.content(id).map(|id| (id.text, child))),
            None => index(child, loader, nodes),
        }
    }
}

pub(super) fn read<'n>(
    leaves: &[Leaf<'_>],
    root: &'n Node<'n>,
    pictures: &mut Pictures,
    loader: &mut Loader<'_>,
) {
    let mut nodes = HashMap::new();
    index(root, loader, &mut nodes);
    let first_tiles = leaves.iter().position(|leaf| leaf.layer.as_tile_layer().is_some());
    let mut reader = Reader { loader, pictures, root, nodes, names: WordMap::default() };
    let objects = leaves
        .iter()
        .filter_map(|leaf| leaf.layer.as_object_layer())
        .flat_map(|layer| layer.objects());
    for object in objects {
        reader.names.entry(object.name.trim(), || 0);
    }
    let stage_layer = leaves.iter().rposition(|leaf| {
        leaf.layer
            .as_object_layer()
            .is_some_and(|layer| layer.objects().any(|object| !object.name.is_empty()))
    });
    for (depth, leaf) in leaves.iter().enumerate() {
        // Actors are on layer 0, which is just in front of the tiles.
        let layer = depth as i32 - stage_layer.unwrap_or(depth) as i32;
        let layer = match first_tiles {
            Some(tiles) if depth < tiles => layer.min(-1),
            Some(_) => layer.max(0),
            None => layer,
        };
        match leaf.layer.layer_type() {
            LayerType::Objects(objects) => {
                for object in objects.objects() {
                    reader.object(&object, leaf, layer);
                }
            }
            LayerType::Image(image) => {
                if let Some(image) = &image.image {
                    reader.backdrop(image, leaf, layer);
                }
            }
            _ => {}
        }
    }
}

/// Draws a piece as it lies in the world, and gives the sprite that shows that from the box's
/// corner.
fn bake(
    piece: &Piece,
    frame: Frame,
    pictures: &mut Pictures,
    declarations: &mut Declarations,
) -> Option<Sprite> {
    let corners = frame.corners();
    let [low, high] = [f32::min, f32::max].map(|pick| {
        [0, 1].map(|i| corners.iter().map(|corner| corner[i]).fold(corners[0][i], pick))
    });
    let bitmap =
        pictures.generate([0, 1].map(|i| (high[i] - low[i]).round().max(1.0) as u32), |x, y| {
            let at = frame.turned([low[0] + x as f32 + 0.5, low[1] + y as f32 + 0.5], -1.0);
            piece.pixel(
                [0, 1]
                    .map(|i| {
                        ((at[i] - frame.corner[i]) / frame.size[i] * piece.size()[i] as f32).floor()
                            as i32
                    })
                    .map(i32::cast_unsigned),
            )
        })?;
    let name = format!("{} object {}", pictures.prefix, declarations.elements.len());
    declarations.scenery.add_sheet(&name, Sheet::new(bitmap));
    Some(Sprite::new(&name).offset([0, 1].map(|i| low[i] - frame.corner[i])))
}

impl Reader<'_, '_, '_> {
    fn backdrop(&mut self, image: &tiled::Image, leaf: &Leaf<'_>, layer: i32) {
        let piece = self.pictures.of_image(image);
        let corner = leaf.offset;
        let frame = Frame {
            corner,
            size: piece.size().map(|side| side as f32),
            pivot: corner,
            degrees: 0.0,
        };
        if let Some(sprite) = bake(&piece, frame, self.pictures, self.loader.declarations) {
            let sprite = sprite.layer(layer.min(-1)).color(Color::WHITE.alpha(leaf.alpha));
            let build = erase(move |me: Entity| {
                me.set(position(corner));
                me.set(sprite.clone());
                async {}
            });
            self.loader.declarations.elements.push(Placed {
                id: None,
                name: "image".into(),
                line: 1,
                build,
            });
        }
    }

    /// The first object of a name has it, and later ones get a number after it.
    fn name(&mut self, written: &str) -> Option<Word> {
        let mut name = Some(written.trim().to_owned()).filter(|name| !name.is_empty())?;
        loop {
            let count = self.names.get_mut(written.trim())?;
            *count += 1;
            if *count == 1 {
                break;
            }
            name = format!("{} {count}", written.trim());
            if self.names.get(&name).is_none() {
                break;
            }
        }
        self.loader.declarations.names.add(Thing::Actor, &name);
        Some(Word::from(&*name))
    }

    /// A property's text with its places, which are just the object's if a template has it.
    fn written(&mut self, object: &Object<'_>, node: &Node<'_>, name: &str) -> Option<Mapped> {
        let value = property(&object.properties, name).filter(|value| !value.trim().is_empty())?;
        let text = self.loader.text;
        let is_it = |own: &&Node<'_>| {
            own.attribute("name")
                .and_then(|key| key.content(text).ok())
                .is_some_and(|key| key.text.eq_ignore_ascii_case(name))
        };
        let own = node
            .children
            .iter()
            .filter(|child| child.is("properties"))
            .flat_map(|all| &all.children)
            .find(is_it);
        own.and_then(|own| self.loader.content(own.attribute("value").unwrap_or(own)))
            .or_else(|| Some(Mapped::all_at(&value, node.span.start)))
    }

    fn wiring(&mut self, object: &Object<'_>, node: &Node<'_>, owner: &str) -> Option<Wiring> {
        let mut deferred = |name: &str, kind| {
            self.written(object, node, name)
                .map(|written| self.loader.defer(&format!("{owner}.{name}"), kind, written))
        };
        let [on_enter, on_exit, on_interact] =
            ["OnEnter", "OnExit", "OnInteract"].map(|name| deferred(name, SnippetKind::Code));
        on_enter.as_ref().or(on_exit.as_ref()).or(on_interact.as_ref())?;
        let condition = deferred("If", SnippetKind::Condition).unwrap_or_default();
        let by = self
            .written(object, node, "By")
            .map(|written| self.loader.names(&written, Thing::Actor, ANYONE))
            .unwrap_or_default();
        Some(Wiring {
            on_enter,
            on_exit,
            on_interact,
            once: is_set(&object.properties, "Once"),
            condition,
            by,
        })
    }

    fn object(&mut self, object: &Object<'_>, leaf: &Leaf<'_>, layer: i32) {
        let node = self.nodes.get(&object.id().to_string()).copied().unwrap_or(self.root);
        let id = self.name(&object.name);
        let line = self.loader.text.line_of(node.span.start);
        let name = id.clone().unwrap_or_else(|| Word::from(&*format!("object:{line}")));
        let piece = object.get_tile().map(|tile| {
            (
                self.pictures.of_tile(
                    tile.get_tileset(),
                    tile.id(),
                    [tile.flip_h, tile.flip_v, tile.flip_d],
                ),
                tile.get_tileset().object_alignment,
            )
        });
        let frame = frame(object, leaf, piece.as_ref());
        let (outline, route) = outline(object, frame);
        if let Some(id) = id.as_ref().filter(|_| route.is_some()) {
            self.loader.declarations.names.add(Thing::Route, id);
        }
        let is = |word: &str| object.user_type.eq_ignore_ascii_case(word);
        let wiring = self.wiring(object, node, &name);
        let is_player = is("player") || name.eq_ignore_ascii_case("player");
        let is_wall = leaf.is_solid || is_solid(&object.properties);
        let sprite = piece
            .and_then(|(piece, _)| bake(&piece, frame, self.pictures, self.loader.declarations));
        let sprite = match &object.shape {
            ObjectShape::Text { text, .. } => Some(Sprite::new("").text(text)),
            _ => sprite,
        }
        .map(|sprite| {
            sprite
                .layer(layer)
                .color(Color::WHITE.alpha(leaf.alpha * object.opacity * f32::from(object.visible)))
        });
        if id.is_none() && wiring.is_none() && sprite.is_none() && !is_wall && !is_player {
            return;
        }
        let class = if is_player {
            ObjectClass::Player
        } else if is("actor") || is("npc") {
            ObjectClass::Person
        } else {
            ObjectClass::Other
        };
        let Frame { corner, size, .. } = frame;
        let walls = is_wall.then_some(Shape::Rectangle { corner: [0.0; 2], size });
        let walls = walls.into_iter().collect();
        let prefix = &*self.pictures.prefix;
        let map = Word::from(prefix.rsplit_once('.').map_or(prefix, |(stem, _)| stem));
        let own_name = name.clone();
        let object = MapObject {
            map,
            name: own_name,
            class,
            corner,
            size,
            outline,
            walls,
            sprite,
            route,
            wiring,
        };
        let build = object.into_build();
        self.loader.declarations.elements.push(Placed { id, name, line, build });
    }
}

fn frame(object: &Object<'_>, leaf: &Leaf<'_>, piece: Option<&(Piece, ObjectAlignment)>) -> Frame {
    use ObjectAlignment as A;
    let pivot = [object.x + leaf.offset[0], object.y + leaf.offset[1]];
    let mut size = match object.shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height } => [width, height],
        _ => [0.0; 2],
    };
    let share = piece.map_or([0.0; 2], |(piece, alignment)| {
        if size.contains(&0.0) {
            size = piece.size().map(|side| side as f32);
        }
        let x = match alignment {
            A::Top | A::Center | A::Bottom => 0.5,
            A::TopRight | A::Right | A::BottomRight => 1.0,
            _ => 0.0,
        };
        let y = match alignment {
            A::TopLeft | A::Top | A::TopRight => 0.0,
            A::Left | A::Center | A::Right => 0.5,
            _ => 1.0,
        };
        [x, y]
    });
    Frame {
        corner: [0, 1].map(|i| pivot[i] - share[i] * size[i]),
        size,
        pivot,
        degrees: object.rotation,
    }
}

fn outline(object: &Object<'_>, frame: Frame) -> (Outline, Option<Route>) {
    match &object.shape {
        ObjectShape::Polygon { points } | ObjectShape::Polyline { points } => {
            let mut points =
                Frame { size: [1.0; 2], ..frame }.points(points.iter().map(|(x, y)| [*x, *y]));
            let outline = Outline::Polygon(points.clone());
            points.extend(
                points
                    .first()
                    .copied()
                    .filter(|_| matches!(object.shape, ObjectShape::Polygon { .. })),
            );
            (outline, Some(Route { points }))
        }
        ObjectShape::Ellipse { .. } if frame.degrees == 0.0 => (Outline::Ellipse, None),
        ObjectShape::Ellipse { .. } => {
            let round = (0..64_u8).map(|step| {
                <[f32; 2]>::from(libm::sincosf(f32::from(step) / 64.0 * std::f32::consts::TAU))
                    .map(|part| 0.5 + part / 2.0)
            });
            (Outline::Polygon(frame.points(round)), None)
        }
        _ if frame.degrees == 0.0 => (Outline::Rectangle, None),
        _ => (Outline::Polygon(frame.corners()), None),
    }
}
