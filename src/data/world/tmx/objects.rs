//! Objects and image layers, which become actors, markers, paths, walls and triggers.

use std::collections::{HashMap, HashSet};

use hecs::Entity;

use super::file::map::{Content, Layer, Map};
use super::file::object::{Form, Object};
use super::file::properties::HANDLERS;
use super::file::tileset::Image;
use super::floors::class_of;
use super::order::Order;
use super::outlines::Laid;
use super::pictures::Pictures;
use super::sprites::Sprites;
use crate::EntityExt;
use crate::data::declarations::element::{Build, Placed, identity_of};
use crate::data::declarations::snippet::SnippetKind;
use crate::data::text::mapped::Mapped;
use crate::data::text::word::{Thing, Word, WordMap};
use crate::data::world::element_types::erase;
use crate::data::world::elements::triggers::{ANYONE, Wiring};
use crate::data::world::loader::Loader;
use crate::data::world::map_object::{MapObject, ObjectClass};
use crate::data::world::place::position;
use crate::stage::base::names::folded;
use crate::stage::values::tile_map::MapKey;
use crate::stage::values::tile_map::layers::Parallax;
use crate::stage::{Color, OnMap, Placement, Sprite, TextBox};

struct Placer<'a, 'l> {
    map: &'a Map,
    map_name: &'a Word,
    order: &'a Order,
    loader: &'a mut Loader<'l>,
    pictures: &'a mut Pictures,
    sprites: Sprites,
    /// The names of the objects, by their ids in Tiled.
    names: HashMap<u32, Word>,
}

pub(super) fn place(
    map: &Map,
    map_name: &Word,
    order: &Order,
    pictures: &mut Pictures,
    loader: &mut Loader<'_>,
) {
    let objects = || map.layers.iter().flat_map(Layer::objects);
    let ids = names(objects);
    for id in ids.iter().flatten() {
        loader.declarations.names.add(Thing::Actor, id);
    }
    let names = objects().zip(&ids).filter_map(|(object, id)| Some((object.id, id.clone()?)));
    let sprites = Sprites::default();
    let mut placer =
        Placer { map, map_name, order, loader, pictures, sprites, names: names.collect() };
    let mut ids = ids.into_iter();
    for (index, layer) in map.layers.iter().enumerate() {
        if let Content::Image { image, repeats } = &layer.content {
            placer.image(index, image, *repeats);
        }
        for (object, id) in layer.objects().iter().zip(&mut ids) {
            placer.object(index, object, id);
        }
    }
}

/// The name by which scripts know each object. The first object of a name has it, and later ones get
/// a number after it. An object with no name gets one if a trigger's `By` refers to it.
fn names<'m, I: Iterator<Item = &'m Object>>(objects: impl Fn() -> I) -> Vec<Option<Word>> {
    let by = objects().filter_map(|object| object.properties.get("By"));
    let referred_to: HashSet<_> = by.flat_map(|by| &by.objects).collect();
    let mut counts = WordMap::<u32>::default();
    for object in objects() {
        counts.entry(&object.name, || 0);
    }
    let name = |object: &Object| {
        if object.name.is_empty() {
            let name = || Word::from(&*format!("object #{}", object.id));
            return referred_to.contains(&object.id).then(name);
        }
        loop {
            let count = counts.get_mut(&object.name)?;
            *count += 1;
            if *count == 1 {
                return Some(Word::from(&*object.name));
            }
            let name = format!("{} {count}", object.name);
            if counts.get(&name).is_none() {
                return Some(Word::from(&*name));
            }
        }
    };
    objects().map(name).collect()
}

impl Placer<'_, '_> {
    /// For something of the layer `own`, which is drawn at the layer `drawn_at`.
    fn placement(&self, own: usize, drawn_at: usize) -> Placement {
        let factor = self.map.layers[own].style.parallax;
        Placement {
            map: MapKey::new(self.map_name),
            depth: self.order.depth(drawn_at),
            foot: None,
            index: self.loader.declarations.elements.len() as u32,
            parallax: Parallax { factor, origin: self.map.parallax_origin },
            repeats: [false; 2],
        }
    }

    fn image(&mut self, index: usize, image: &Image, repeats: [bool; 2]) {
        let Layer { style, span, .. } = &self.map.layers[index];
        let Some(sprite) = self.sprites.of_image(image, style.tint, self.pictures, self.loader)
        else {
            return;
        };
        let sprite = sprite.layer(self.order.sprite_layer(index));
        let sprite = sprite.color(Color::WHITE.alpha(style.alpha));
        let placement = Placement { repeats, ..self.placement(index, index) };
        let on_map = OnMap::new(self.map_name);
        let corner = style.offset;
        let build = erase(move |me: Entity| {
            me.set(position(corner));
            me.set(sprite.clone());
            me.set(placement.clone());
            me.set(on_map.clone());
            async {}
        });
        let line = self.loader.text.line_of(span.start);
        self.loader.declarations.elements.push(Placed {
            id: None,
            identity: identity_of(self.map_name).text("image"),
            name: "image".into(),
            line,
            build,
        });
    }

    fn object(&mut self, index: usize, object: &Object, id: Option<Word>) {
        let layer = &self.map.layers[index];
        let line = self.loader.text.line_of(object.span.start);
        let name = id.clone().unwrap_or_else(|| Word::from(&*format!("object:{line}")));
        let class = class_of(object);
        let laid = Laid::new(self.map, layer, object, self.pictures);
        let route = laid.route();
        if let Some(id) = id.as_ref().filter(|_| route.is_some()) {
            self.loader.declarations.names.add(Thing::Route, id);
        }
        let wiring = self.wiring(object, &name);
        let walls = laid.walls(class);
        let drawn_at = self.order.layer_of(object, index);
        let (sprite, text_box) = self.look(layer, object, &laid).unzip();
        let sprite = sprite.map(|sprite| sprite.layer(self.order.sprite_layer(drawn_at)));
        let is_idle = id.is_none() && wiring.is_none() && sprite.is_none() && walls.is_empty();
        if is_idle && class != ObjectClass::Player {
            return;
        }

        // Tiled sorts by an object's y. Actors are sorted by their feet, whatever their y marks.
        let foot = match class {
            ObjectClass::Other => laid.pivot[1] - laid.corner[1],
            _ if laid.size.contains(&0.0) => self.map.cell_size[1] as f32,
            _ => laid.size[1],
        };
        let is_in_order = matches!(layer.content, Content::Objects { is_in_order: true, .. });
        let foot = Some(foot).filter(|_| !is_in_order);
        let placement = Placement { foot, ..self.placement(index, drawn_at) };
        let number = object.id.into();
        let object = MapObject {
            map: self.map_name.clone(),
            name: name.clone(),
            class,
            corner: laid.corner,
            size: laid.size,
            outline: laid.outline(),
            walls,
            sprite,
            route,
            wiring,
        };
        let build = placed(object.into_build(), placement, text_box.flatten());
        let on_map = identity_of(self.map_name);
        let identity = id.as_ref().map_or(on_map.number(number), |id| on_map.text(&folded(id)));
        self.loader.declarations.elements.push(Placed { id, identity, name, line, build });
    }

    fn look(
        &mut self,
        layer: &Layer,
        object: &Object,
        laid: &Laid<'_>,
    ) -> Option<(Sprite, Option<TextBox>)> {
        let alpha =
            layer.style.alpha * object.opacity.clamp(0.0, 1.0) * f32::from(object.is_visible);
        if let Form::Text(text) = &object.form {
            let color = Color::from(text.color.map(|channel| f32::from(channel) / 255.0));
            let text_box = TextBox {
                size: laid.size,
                pixels: text.pixels,
                wraps: text.wraps,
                alignment: text.alignment,
                is_underlined: text.is_underlined,
                is_struck_out: text.is_struck_out,
            };
            self.loader.note_sign(&text.text, object.span.clone());
            let sprite = Sprite::new("").text(&text.text).color(color.alpha(color.a * alpha));
            return Some((sprite, Some(text_box)));
        }
        let sprite = self.sprites.of_object(laid, layer.style.tint, self.pictures, self.loader)?;
        Some((sprite.color(Color::WHITE.alpha(alpha)), None))
    }

    /// A property's text with its places, which are just the object's if another file has it.
    fn written(object: &Object, name: &str) -> Option<Mapped> {
        let property = object.properties.get(name).filter(|property| !property.text.is_empty())?;
        let at_object = || Mapped::all_at(&property.text, object.span.start);
        Some(property.written.clone().unwrap_or_else(at_object))
    }

    fn wiring(&mut self, object: &Object, owner: &str) -> Option<Wiring> {
        let mut deferred = |name: &str, kind| {
            let written = Self::written(object, name)?;
            Some(self.loader.defer(&format!("{owner}.{name}"), kind, written))
        };
        let [on_enter, on_exit, on_interact] =
            HANDLERS.map(|name| deferred(name, SnippetKind::Code));
        on_enter.as_ref().or(on_exit.as_ref()).or(on_interact.as_ref())?;
        let condition = deferred("If", SnippetKind::Condition).unwrap_or_default();
        let once = object.properties.flag("Once") == Some(true);
        Some(Wiring { on_enter, on_exit, on_interact, once, condition, by: self.by(object) })
    }

    /// Whom `By` names or refers to.
    fn by(&mut self, object: &Object) -> Vec<Word> {
        let mut by = Vec::new();
        if let Some(written) = Self::written(object, "By") {
            by = self.loader.names(&written, Thing::Actor, ANYONE);
        }
        for id in object.properties.get("By").into_iter().flat_map(|by| &by.objects) {
            let name = self.names.get(id).cloned().unwrap_or_else(|| {
                let message =
                    format!("`By` refers to the object {id}, which this map does not have");
                let warning =
                    self.loader.problems.warning(self.loader.text, object.span.clone(), message);
                warning.help("nobody sets the trigger off in its place");
                Word::from(&*format!("object #{id}"))
            });
            by.push(name);
        }
        by
    }
}

/// Adds to a builder how its entity is drawn.
fn placed(build: Build, placement: Placement, text_box: Option<TextBox>) -> Build {
    Box::new(move |me: Entity| {
        me.set(placement.clone());
        if let Some(text_box) = text_box {
            me.set(text_box);
        }
        build(me)
    })
}
