//! `Platform`, `Door`, `TriggeredDoor` and `Sign`.

use std::cell::RefCell;
use std::collections::BTreeSet;

use hecs::Entity;

use super::looks::{Look, Stuff};
use crate::data::staging::attach_for;
use crate::data::text::word::Thing;
use crate::data::world::element_types::ElementTypes;
use crate::data::world::place::{Route, position, split};
use crate::data::world::properties::Properties;
use crate::internal::{Loop, effect, forever, recorded};
use crate::stage::{ActorExt, Collider, Color, OpensByItself, SharedRc, Sprite, Trigger};
use crate::{EntityExt, Script};

const PLATFORM_SIZE: [f32; 2] = [64.0, 16.0];
const PLATFORM_SPEED: f32 = 40.0;

/// The component of a world's `Platform`.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Platform {
    moving: bool,
    mover: Option<Script>,
}

impl Platform {
    /// Whether it has been told to move.
    pub fn is_moving(&self) -> bool {
        self.moving
    }
}

/// Returns whether the platform does as it was told. One with no path can only stand still.
pub(crate) fn set_moving(platform: Entity, moving: bool) -> bool {
    recorded("platform", || {
        let is_done = platform.with(|platform: &mut Platform| {
            platform.moving = moving;
            match &platform.mover {
                Some(mover) if moving => mover.resume(),
                Some(mover) => mover.pause(),
                None => return !moving,
            }
            true
        });
        is_done == Some(true)
    })
}

/// The component of a world's `Door` or `TriggeredDoor`.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Door {
    open: bool,
    /// Closed, and open.
    states: [(Collider, Sprite); 2],
}

impl Door {
    /// Whether it is open.
    pub fn is_open(&self) -> bool {
        self.open
    }
}

/// `states` are how it blocks and looks when closed, and when open.
pub(crate) fn make_door(me: Entity, states: [(Collider, Sprite); 2], open: bool) {
    me.set(Door { open, states });
    set_open(me, open);
}

/// Returns whether it is a door.
pub(crate) fn set_open(door: Entity, open: bool) -> bool {
    recorded("door", || {
        let state = door.with(|door: &mut Door| {
            door.open = open;
            door.states[usize::from(open)].clone()
        });
        let Some((collider, look)) = state else {
            return false;
        };
        door.set(collider);
        door.with(|sprite: &mut Sprite| {
            sprite.sheet = look.sheet;
            sprite.frame = look.frame;
            sprite.offset = look.offset;
            sprite.repeat = look.repeat;
        });
        true
    })
}

async fn patrol(platform: Entity, mut path: Vec<[f32; 2]>, speed: f32, reverses: bool) {
    if reverses {
        path.extend(path.clone().into_iter().rev());
    }
    let has_length = path.windows(2).any(|pair| pair[0] != pair[1]);
    let patrol = async |legs: &Loop| {
        let mut next = 0_usize;
        loop {
            legs.next(&mut next).await;
            // The path may have lost points since a save.
            next %= path.len();
            platform.move_to(path[next]).at_speed(speed).await;
            if !has_length {
                return;
            }
            next += 1;
        }
    };
    forever("patrol", patrol).await;
}

fn platform(own: &mut Properties<'_>) -> impl Fn(Entity) -> std::future::Ready<()> + use<> {
    own.is_a(Thing::Platform);
    let at = own.required("Position");
    let look = Look::read(own, "TextureName", Stuff::Ground);
    let size = own.size();
    let moving = own.or("IsMoving", false);
    let path = own.optional::<Vec<_>>("Path").unwrap_or_default();
    let speed = own.at_least("Speed", 0.0, PLATFORM_SPEED);
    let reverses = own.or("ReverseOnPathEnd", false);
    move |me| {
        let size = size.or_else(|| look.size()).unwrap_or(PLATFORM_SIZE);
        me.set(position(at));
        let (stuff, layer) = if path.is_empty() && size[1] > 16.0 {
            (Stuff::Ground, -2)
        } else {
            (Stuff::Planks, -1)
        };
        me.set(look.or(stuff).filling(size).layer(layer));
        me.set(Collider::new([0.0; 2], size));
        let mover = (!path.is_empty())
            .then(|| attach_for(me, "patrol", patrol(me, path.clone(), speed, reverses)));
        me.set(Platform { moving, mover });
        if !path.is_empty() {
            me.set(Route { points: path.clone() });
        }
        set_moving(me, moving);
        std::future::ready(())
    }
}

/// Gives what makes an entity a door.
fn door(own: &mut Properties<'_>) -> impl Fn(Entity) + use<> {
    own.is_a(Thing::Door);
    let closed = split(own.required("ClosedCollisionArea"));
    let areas = [closed, own.optional("OpenCollisionArea").map_or((closed.0, [0.0; 2]), split)];
    let looks = [
        Look::read(own, "ClosedTexture", Stuff::Bars),
        Look::read(own, "OpenTexture", Stuff::Bars),
    ];
    let (at, open): ([f32; 2], _) =
        (own.optional("TexturePosition").unwrap_or(closed.0), own.or("IsOpen", false));
    move |me| {
        let states = [0, 1].map(|state| {
            let offset = [0, 1].map(|i| areas[state].0[i] - at[i]);
            let size = areas[state].1;
            let look = &looks[state];
            (
                Collider::new(offset, size),
                look.size().map_or_else(
                    || look.filling(size).offset(offset),
                    |own_size| look.filling(own_size),
                ),
            )
        });
        me.set(position(at));
        me.set(states[0].1.clone().layer(-2));
        make_door(me, states, open);
    }
}

async fn open_for_anyone(door: Entity, (corner, size): ([f32; 2], [f32; 2])) {
    // A set and not a count, since one who is warped in leaves without having entered.
    let inside = recorded("inside", SharedRc::<RefCell<BTreeSet<Entity>>>::default);
    let note = |is_inside: bool| {
        let inside = inside.clone();
        move |who: Entity| {
            effect(|| {
                let mut inside = inside.borrow_mut();
                if is_inside {
                    inside.insert(who);
                } else {
                    inside.remove(&who);
                }
                set_open(door, !inside.is_empty());
            });
            async {}
        }
    };
    Trigger::new(corner, size).by_anyone().on_enter(note(true)).on_exit(note(false)).await;
}

pub(crate) fn add(types: &mut ElementTypes) {
    types.add("Platform", platform);
    types.add("Door", |own: &mut Properties<'_>| {
        let make = door(own);
        move |me| {
            make(me);
            async {}
        }
    });
    types.add("TriggeredDoor", |own: &mut Properties<'_>| {
        let make = door(own);
        let area = split(own.required("TriggerArea"));
        move |me| {
            make(me);
            me.set(OpensByItself);
            open_for_anyone(me, area)
        }
    });
    types.add("Sign", |own: &mut Properties<'_>| {
        let at = own.required("Position");
        let text = own.required::<String>("Text");
        let text = text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
        own.loader.note_sign(&text, own.node.span.clone());
        move |me: Entity| {
            me.set(position(at));
            me.set(Sprite::new("").text(&text).scale(0.8).layer(-3).color(Color::hex(0xfff6e4)));
            async {}
        }
    });
}
