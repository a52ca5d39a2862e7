//! Building the areas, doors and items of a screenplay, and casting the objects of a map.

use std::rc::Rc;

use hecs::Entity;

use super::element_types::erase;
use super::elements::creatures::{pick_up, sense};
use super::elements::fixtures::make_door;
use super::elements::looks::{Look, Stuff};
use super::place::{Marker, position};
use crate::EntityExt;
use crate::data::declarations::Declarations;
use crate::data::declarations::cast::{Role, stand_on_floor};
use crate::data::declarations::element::{Amendment, Placed, identity_of};
use crate::data::declarations::play::{Prop, PropKind, Region};
use crate::data::staging::{attach_for, make_role_player};
use crate::internal::{Loop, effect, forever};
use crate::stage::base::names::folded;
use crate::stage::{
    ActorExt, Area, Body, Collider, OnMap, Sheet, Sprite, cell_size_of, with_stage,
};

/// Adds what builds a screenplay's props, and what applies its lines to the objects of maps.
pub(crate) fn add_builders(declarations: &mut Declarations) {
    for prop in std::mem::take(&mut declarations.props) {
        let (name, line) = (prop.name.clone(), prop.line);
        if let Some(at) = prop.at {
            let build = erase(move |me| {
                build(&prop, me, at);
                async {}
            });
            declarations.elements.push(Placed {
                id: Some(name.clone()),
                identity: identity_of(&name),
                name,
                line,
                build,
            });
        } else {
            let apply = Rc::new(move |object| adopt(&prop, object));
            declarations.amendments.push(Amendment { name, apply });
        }
    }
    for (name, role) in declarations.cast.declared() {
        let (own_name, role) = (name.clone(), role.clone());
        let apply = Rc::new(move |object| effect(|| cast(&role, &own_name, object)));
        declarations.amendments.push(Amendment { name: name.clone(), apply });
    }
}

fn build(prop: &Prop, me: Entity, at: [f32; 2]) {
    if let Some(map) = &prop.map {
        me.set(OnMap::new(map));
    }
    let cell = cell_size_of(me);
    let size = [0, 1].map(|i| prop.size[i] * cell[i]);
    me.set(position([0, 1].map(|i| at[i] * cell[i])));
    me.set(Region(Area::Rectangle([[0.0; 2], size])));
    me.set(Marker);
    furnish(prop, me, size);
}

/// Turns a Tiled object into a prop, unless the prop is meant for another map.
fn adopt(prop: &Prop, object: Entity) {
    let own_map = object.get::<OnMap>();
    let maps = prop.map.as_ref().zip(own_map);
    if maps.is_none_or(|(wanted, own)| folded(wanted) == folded(own.name())) {
        furnish(prop, object, size_of_object(object));
    }
}

/// The size of its body or its area, or else of a tile.
fn size_of_object(object: Entity) -> [f32; 2] {
    let body = object.with(|body: &mut Body| body.size);
    let area = object.get().map(|Region(area)| area.bounds()[1]);
    let size = body.or(area).filter(|size| size.iter().all(|side| *side > 0.0));
    size.unwrap_or_else(|| cell_size_of(object))
}

/// Gives an entity this sprite's picture. Its place among the map's layers stays.
fn dress(me: Entity, look: Sprite) {
    let change = |sprite: &mut Sprite| {
        sprite.sheet = look.sheet.clone();
        sprite.frame = 0;
        sprite.scale = look.scale;
        sprite.offset = look.offset;
        sprite.repeat = look.repeat;
        sprite.portrait = look.portrait.clone();
    };
    if me.with(change).is_none() {
        me.set(look);
    }
}

fn has_sheet(name: &str) -> bool {
    with_stage(|stage| stage.sheet(name).is_some())
}

fn furnish(prop: &Prop, me: Entity, size: [f32; 2]) {
    let stuff = match prop.kind {
        PropKind::Area => return,
        PropKind::Door => Stuff::Bars,
        PropKind::Item => Stuff::Gem,
    };
    let art = prop.art.as_ref().unwrap_or(&prop.name);
    let has_art = has_sheet(art);
    if has_art {
        dress(me, with_stage(|stage| stand_on_floor(Sprite::new(art), size, stage)));
    } else if me.get::<Sprite>().is_none() {
        let look = Look::plain(stuff);
        let is_door = prop.kind == PropKind::Door;
        me.set(if is_door { look.filling(size) } else { look.standing(art, size) });
    }
    if prop.kind == PropKind::Door {
        me.remove::<Marker>();
        let is_cut = |sheet: &Sheet| sheet.frame_size() != sheet.bitmap().size();
        door(me, size, has_art && with_stage(|stage| stage.sheet(art).is_some_and(is_cut)));
    } else {
        // As a marker, it is something that `walkto` walks onto.
        me.set(Marker);
        item(me, &prop.name, size);
    }
}

fn door(me: Entity, size: [f32; 2], has_open_frame: bool) {
    let Some(closed) = me.get::<Sprite>() else {
        return;
    };
    let mut open = closed.clone();
    if has_open_frame {
        open.frame = 1;
    } else {
        open.repeat = Some([0.0; 2]);
    }
    me.set_solid(false);
    let [whole, ajar] = [size, [0.0; 2]].map(|size| Collider::new([0.0; 2], size));
    // A solid Tiled object keeps its own shape.
    let shut = me.get().filter(|own| *own != ajar).unwrap_or(whole);
    make_door(me, [(shut, closed), (ajar, open)], false);
}

fn item(me: Entity, name: &str, size: [f32; 2]) {
    // One that is solid could never be walked over.
    me.remove::<Collider>();
    let mut touches = sense(me, me.position().unwrap_or_default(), size);
    let give = pick_up(me, name, 1);
    let wait_for_taker = async move |rounds: &Loop| loop {
        rounds.next(&mut ()).await;
        let Some(who) = touches.next().await else {
            return;
        };
        if me.with(|sprite: &mut Sprite| sprite.visible) != Some(false) {
            return give(who);
        }
    };
    attach_for(me, "item", forever("item", wait_for_taker));
}

/// Applies an `actor` line to an actor that a world has placed. What the line leaves out stays as
/// the world has it.
fn cast(role: &Role, name: &str, object: Entity) {
    let size = size_of_object(object);
    let sprite = object.get::<Sprite>();
    // An element that is painted with a texture of its own name has not been given new art.
    let has_own_art = sprite.as_ref().is_some_and(|sprite| sprite.repeat.is_some());
    let has_new_art = role.art.is_some() || (has_sheet(name) && !has_own_art);
    let must_show = role.is_player || role.portrait.is_some();
    if has_new_art || (sprite.is_none() && must_show) {
        dress(object, with_stage(|stage| role.sprite(name, size, stage)));
        object.remove::<Marker>();
    }
    role.apply_to(object);
    make_role_player(role, object, size);
}
