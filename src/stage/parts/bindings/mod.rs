//! Which components the verbs work on: the stage's own, or the game's.
//!
//! A lens of the game's may panic. Whatever reads many entities goes through a [`PanicGuard`].

mod fields;

use std::cell::RefCell;
use std::rc::Rc;

use hecs::{Component, Entity, World};

use self::fields::{Either, bound};
use crate::stage::base::guard::{PanicGuard, Panicked};
use crate::stage::components::animation::Pose;
use crate::stage::components::position::Position;
use crate::stage::components::sprite::Sprite;
use crate::stage::values::facing::Facing;
use crate::util::BoxFuture;
use crate::{EntityExt, Outcome, Script};

pub(crate) use self::fields::Fields;

pub(crate) struct PositionFields {
    pub both: Rc<dyn Fields<2>>,
    pub x: Rc<dyn Fields<1>>,
    pub y: Rc<dyn Fields<1>>,
    guard: PanicGuard,
}

impl PositionFields {
    /// The game's fields where an entity has them, and otherwise the stage's.
    pub fn bound<C: Component>(
        lens: impl Fn(&mut C) -> [&mut f32; 2] + Copy + 'static,
        guard: PanicGuard,
    ) -> Self {
        let own = Self::new(lens);
        let usual = Bindings::default().position;
        Self {
            both: Either::of(own.both, Rc::clone(&usual.both)),
            x: Either::of(own.x, Rc::clone(&usual.x)),
            y: Either::of(own.y, Rc::clone(&usual.y)),
            guard,
        }
    }

    /// An entity's position, for work that must go on for the other entities.
    pub fn try_read(&self, world: &World, entity: Entity) -> Result<Option<[f32; 2]>, Panicked> {
        self.guard.call(entity, || self.both.read(world, entity))
    }

    /// Like [`try_read`](Self::try_read), for a caller that skips the entity either way.
    pub fn read(&self, world: &World, entity: Entity) -> Option<[f32; 2]> {
        self.try_read(world, entity).ok()?
    }

    /// Like [`read`](Self::read), as of this instant, for a script that does not have the world.
    pub fn get(&self, entity: Entity) -> Option<[f32; 2]> {
        self.guard.call(entity, || self.both.get(entity)).ok()?
    }

    pub fn try_write(&self, world: &World, entity: Entity, at: [f32; 2]) -> Result<(), Panicked> {
        self.guard.call(entity, || self.both.write(world, entity, at))
    }

    fn new<C: Component>(lens: impl Fn(&mut C) -> [&mut f32; 2] + Copy + 'static) -> Self {
        Self {
            guard: PanicGuard::default(),
            both: bound(lens),
            x: bound(move |component| {
                let [x, _] = lens(component);
                [x]
            }),
            y: bound(move |component| {
                let [_, y] = lens(component);
                [y]
            }),
        }
    }
}

pub(crate) struct ColorFields {
    pub all: Rc<dyn Fields<4>>,
    pub tint: Rc<dyn Fields<3>>,
    pub alpha: Rc<dyn Fields<1>>,
    guard: PanicGuard,
}

impl ColorFields {
    /// The game's fields where an entity has them, and otherwise the sprite's.
    pub fn bound<C: Component>(
        lens: impl Fn(&mut C) -> [&mut f32; 4] + Copy + 'static,
        guard: PanicGuard,
    ) -> Self {
        let own = Self::new(lens);
        let usual = Bindings::default().color;
        Self {
            all: Either::of(own.all, usual.all),
            tint: Either::of(own.tint, usual.tint),
            alpha: Either::of(own.alpha, usual.alpha),
            guard,
        }
    }

    /// An entity's colour, unless it has none or the game's closure panics.
    pub fn read(&self, world: &World, entity: Entity) -> Option<[f32; 4]> {
        self.guard.call(entity, || self.all.read(world, entity)).ok()?
    }

    fn new<C: Component>(lens: impl Fn(&mut C) -> [&mut f32; 4] + Copy + 'static) -> Self {
        Self {
            guard: PanicGuard::default(),
            all: bound(lens),
            tint: bound(move |component| {
                let [r, g, b, _] = lens(component);
                [r, g, b]
            }),
            alpha: bound(move |component| {
                let [.., a] = lens(component);
                [a]
            }),
        }
    }
}

type Read = Box<dyn Fn(&World, Entity) -> Option<Facing>>;

/// Turns an actor, or gives the name of the component that it lacks.
type Put = Box<dyn Fn(Entity, Facing) -> Result<(), &'static str>>;

pub(crate) struct FacingField {
    pub read: Read,
    pub put: Put,
}

impl Default for FacingField {
    fn default() -> Self {
        Self {
            read: Box::new(|world, actor| Some(*world.get::<&Facing>(actor).ok()?)),
            put: Box::new(|actor, facing| {
                actor.set(facing);
                Ok(())
            }),
        }
    }
}

pub(crate) type Walker = Rc<dyn Fn(Entity, [f32; 2], f32) -> BoxFuture<'static, Outcome>>;

type Has = fn(&World, Entity) -> bool;

pub(crate) struct VisibleField {
    pub is_on: Has,
    /// Does nothing to an actor that lacks the component.
    pub put: Box<dyn Fn(Entity, bool)>,
}

type Length = Box<dyn Fn(&World, Entity, &str) -> Option<f64>>;
type Show = Box<dyn Fn(&World, Entity, &Pose)>;

pub(crate) struct AnimationField {
    pub is_on: Has,
    /// The seconds of an actor's animation, if it has one of this name.
    pub length: Length,
    pub show: Show,
    pub guard: PanicGuard,
    /// The script that calls `show` at each frame end, while any animation is under way.
    pub script: RefCell<Option<Script>>,
}

pub(crate) struct Bindings {
    pub position: Rc<PositionFields>,
    pub color: ColorFields,
    pub facing: FacingField,
    pub walker: Option<Walker>,
    pub visible: Option<Rc<VisibleField>>,
    pub animation: Option<Rc<AnimationField>>,
}

impl Bindings {
    /// Whether the game draws this actor from a component of its own.
    pub fn is_drawn_by_game(&self, world: &World, actor: Entity) -> bool {
        self.visible.as_ref().is_some_and(|field| (field.is_on)(world, actor))
            || self.animation.as_ref().is_some_and(|field| (field.is_on)(world, actor))
    }
}

impl Default for Bindings {
    fn default() -> Self {
        Self {
            facing: FacingField::default(),
            walker: None,
            visible: None,
            animation: None,
            position: Rc::new(PositionFields::new(|at: &mut Position| [&mut at.x, &mut at.y])),
            color: ColorFields::new(|Sprite { color, .. }| {
                [&mut color.r, &mut color.g, &mut color.b, &mut color.a]
            }),
        }
    }
}
