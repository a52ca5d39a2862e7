//! What an object of a Tiled map becomes on the stage.

use hecs::Entity;

use super::element_types::erase;
use super::elements::creatures::make_player;
use super::elements::looks::{Look, Stuff};
use super::elements::triggers::Wiring;
use super::place::{Marker, Route, position};
use crate::EntityExt;
use crate::data::declarations::element::Build;
use crate::data::text::word::Word;
use crate::stage::values::shape::Shape;
use crate::stage::{Collider, OnMap, Sprite, Tracked, Trigger, with_stage};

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
            let Self { corner, size, .. } = self;
            let is_actor = self.class != ObjectClass::Other;
            let body =
                if size.contains(&0.0) { [with_stage(|stage| stage.tile_size()); 2] } else { size };
            me.set(position(corner));
            let stand_in =
                || is_actor.then(|| Look::plain(Stuff::Person).standing(&self.name, body));
            match self.sprite.clone().or_else(stand_in) {
                Some(sprite) => me.set(sprite),
                None => me.set(Marker),
            }
            if let Some(route) = &self.route {
                me.set(route.clone());
            }
            Collider::set_shapes(me, &self.walls);
            if is_actor {
                Tracked::include(me);
            }
            if self.class == ObjectClass::Player {
                make_player(me, corner, body);
            } else {
                me.set(OnMap::until_moved(&self.map));
            }
            let trigger = match &self.outline {
                Outline::Rectangle => Trigger::new(corner, size),
                Outline::Ellipse => Trigger::ellipse(corner, size),
                Outline::Polygon(points) => Trigger::polygon(points.iter().copied()),
            };
            let wiring = self.wiring.clone();
            async move {
                if let Some(wiring) = wiring {
                    wiring.watch(trigger).await;
                }
            }
        })
    }
}
