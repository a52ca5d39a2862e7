//! What an object of a Tiled map becomes on the stage.

use hecs::Entity;

use super::element_types::erase;
use super::elements::looks::{Look, Stuff};
use super::elements::triggers::Wiring;
use super::place::{Marker, Route, position};
use crate::EntityExt;
use crate::data::declarations::element::Build;
use crate::data::declarations::play::Region;
use crate::data::staging::{make_player, spawn_for};
use crate::data::text::word::Word;
use crate::internal::recorded;
use crate::stage::values::shape::Shape;
use crate::stage::{ActorExt, Area, Collider, OnMap, Sprite, Tracked, Trigger, cell_size_of};

/// What an object's class makes of it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum ObjectClass {
    Player,
    /// An `actor` or an `npc`.
    Person,
    Other,
}

/// The area that an object covers as a trigger.
#[derive(Clone)]
pub(crate) enum Outline {
    /// The object's own box.
    Rectangle,
    /// The ellipse that fills that box.
    Ellipse,
    /// With its corners in the world.
    Polygon(Vec<[f32; 2]>),
}

/// An object that has been read.
pub(crate) struct MapObject {
    pub map: Word,
    /// Its name, or `object:LINE`.
    pub name: Word,
    pub class: ObjectClass,
    /// Its position.
    pub corner: [f32; 2],
    /// Zero for a point or a polygon.
    pub size: [f32; 2],
    pub outline: Outline,
    /// What stops bodies, measured from its corner. It is empty unless the object is solid.
    pub walls: Vec<Shape>,
    pub sprite: Option<Sprite>,
    pub route: Option<Route>,
    pub wiring: Option<Wiring>,
}

impl MapObject {
    pub fn into_build(self) -> Build {
        erase(move |me: Entity| {
            let area = recorded("object", || self.furnish(me));
            // One that can be seen or bumped into takes its trigger along, and can be faced.
            let is_thing = self.class == ObjectClass::Person
                || self.sprite.is_some()
                || !self.walls.is_empty();
            let trigger = if is_thing && self.class != ObjectClass::Player {
                Trigger::moving_with(me, area)
            } else {
                Trigger::of(area.shifted(self.corner)).on_map(&self.map)
            };
            let (wiring, name) = (self.wiring.clone(), self.name.clone());
            async move {
                match wiring {
                    // Its pilot takes it over, and must not pause its trigger.
                    Some(wiring) if is_thing => spawn_for(me, name, wiring.watch(trigger)).await,
                    Some(wiring) => wiring.watch(trigger).await,
                    None => {}
                }
            }
        })
    }

    /// Gives an entity its components, and returns its area as measured from its corner.
    fn furnish(&self, me: Entity) -> Area {
        me.set(position(self.corner));
        me.set(OnMap::until_moved(&self.map));
        let is_actor = self.class != ObjectClass::Other;
        let body = if self.size.contains(&0.0) { cell_size_of(me) } else { self.size };
        let stand_in = || is_actor.then(|| Look::plain(Stuff::Person).standing(&self.name, body));
        match self.sprite.clone().or_else(stand_in) {
            Some(sprite) => me.set(sprite),
            None => me.set(Marker),
        }
        if let Some(route) = &self.route {
            me.set(route.clone());
        }
        match self.class {
            ObjectClass::Player => {
                me.remove::<OnMap>();
                make_player(me, body);
            }
            ObjectClass::Person => {
                Tracked::include(me);
                me.set_solid(!self.walls.is_empty());
                Collider::set_shapes(me, &self.walls);
            }
            ObjectClass::Other => Collider::set_shapes(me, &self.walls),
        }
        let area = match &self.outline {
            _ if is_actor && self.size.contains(&0.0) => Area::Rectangle([[0.0; 2], body]),
            Outline::Rectangle => Area::Rectangle([[0.0; 2], self.size]),
            Outline::Ellipse => Area::Ellipse([[0.0; 2], self.size]),
            Outline::Polygon(points) => {
                Area::Polygon(points[..].into()).shifted(self.corner.map(|at| -at))
            }
        };
        me.set(Region(area.clone()));
        area
    }
}
