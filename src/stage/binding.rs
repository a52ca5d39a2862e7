//! Which components the verbs work on.

use std::marker::PhantomData;
use std::rc::Rc;

use hecs::{Component, Entity, World};

use super::facing::FacingField;
use super::glide::Timing;
use super::sprite::Sprite;
use super::state::Stage;
use super::verb::Boxed;
use super::walk::Walker;
use crate::{Director, EntityExt, Outcome};

/// An actor's top-left corner in pixels, unless position is [bound](bind_position) to another
/// component.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Position {
    /// To the right.
    pub x: f32,
    /// Down.
    pub y: f32,
}

impl Position {
    /// A position.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }
}

impl From<Position> for [f32; 2] {
    fn from(position: Position) -> Self {
        [position.x, position.y]
    }
}

/// Has the stage use the game's own component in place of [`Position`], so that nothing is mirrored.
/// Entities that lack it, such as those that data files bring on, still use `Position`.
///
/// ```
/// use downstage::stage::{bind_position, prelude::*};
///
/// struct Body { at: [f32; 2] }
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// bind_position(&mut director, |body: &mut Body| body.at.each_mut());
/// let crate_ = world.spawn((Body { at: [0.0, 0.0] },));
/// director.run(&mut world, crate_.move_x(8.0).over(1.0)).unwrap();
/// assert_eq!(world.get::<&Body>(crate_).unwrap().at, [8.0, 0.0]);
/// ```
pub fn bind_position<C: Component>(
    director: &mut Director,
    x_and_y: impl Fn(&mut C) -> [&mut f32; 2] + Copy + 'static,
) {
    let (own, usual) = (PositionFields::new(x_and_y), Bindings::default().position);
    Stage::of(director).bindings.position = PositionFields {
        both: Either::of(own.both, usual.both),
        x: Either::of(own.x, usual.x),
        y: Either::of(own.y, usual.y),
    };
}

/// Has the stage use the game's own component for tint and alpha, in place of [`Sprite::color`].
///
/// ```
/// use downstage::stage::{bind_color, prelude::*};
///
/// struct Paint([f32; 4]);
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// bind_color(&mut director, |paint: &mut Paint| paint.0.each_mut());
/// let ghost = world.spawn((Paint([1.0; 4]),));
/// director.spawn(async move { ghost.fade(0.0).over(2.0).await });
/// director.tick(&mut world, 1.0);
/// assert_eq!(world.get::<&Paint>(ghost).unwrap().0[3], 0.5);
/// ```
pub fn bind_color<C: Component>(
    director: &mut Director,
    rgba: impl Fn(&mut C) -> [&mut f32; 4] + Copy + 'static,
) {
    let (own, usual) = (ColorFields::new(rgba), Bindings::default().color);
    Stage::of(director).bindings.color = ColorFields {
        all: Either::of(own.all, usual.all),
        tint: Either::of(own.tint, usual.tint),
        alpha: Either::of(own.alpha, usual.alpha),
    };
}

/// Some numbers in a component whose type the stage does not know.
pub(super) trait Fields<const N: usize> {
    /// For the host, or a script that has the world.
    fn read(&self, world: &World, entity: Entity) -> Option<[f32; N]>;
    fn write(&self, world: &World, entity: Entity, value: [f32; N]);
    fn get(&self, entity: Entity) -> Option<[f32; N]>;
    fn put(&self, entity: Entity, value: [f32; N]);
    fn tween(&self, entity: Entity, to: [f32; N], timing: Timing) -> Boxed<Outcome>;
}

struct Bound<C, L>(L, PhantomData<fn(C)>);

fn bound<C: Component, const N: usize>(
    lens: impl Fn(&mut C) -> [&mut f32; N] + Copy + 'static,
) -> Rc<dyn Fields<N>> {
    Rc::new(Bound(lens, PhantomData))
}

impl<C: Component, L, const N: usize> Fields<N> for Bound<C, L>
where
    L: Fn(&mut C) -> [&mut f32; N] + Copy + 'static,
{
    fn read(&self, world: &World, entity: Entity) -> Option<[f32; N]> {
        let mut component = world.get::<&mut C>(entity).ok()?;
        Some(self.0(&mut component).map(|field| *field))
    }

    fn write(&self, world: &World, entity: Entity, value: [f32; N]) {
        if let Ok(mut component) = world.get::<&mut C>(entity) {
            self.0(&mut component).into_iter().zip(value).for_each(|(field, value)| *field = value);
        }
    }

    fn get(&self, entity: Entity) -> Option<[f32; N]> {
        entity.with(|component| self.0(component).map(|field| *field))
    }

    fn put(&self, entity: Entity, value: [f32; N]) {
        entity.tween_fields(self.0).to(value).at_once();
    }

    fn tween(&self, entity: Entity, to: [f32; N], timing: Timing) -> Boxed<Outcome> {
        Box::pin(timing.apply(entity.tween_fields(self.0).to(to)))
    }
}

/// The game's own fields, or else the stage's.
struct Either<const N: usize>([Rc<dyn Fields<N>>; 2]);

impl<const N: usize> Either<N> {
    fn of(own: Rc<dyn Fields<N>>, usual: Rc<dyn Fields<N>>) -> Rc<dyn Fields<N>> {
        Rc::new(Self([own, usual]))
    }

    fn pick(&self, has: impl Fn(&dyn Fields<N>) -> bool) -> &dyn Fields<N> {
        &**self.0.iter().find(|fields| has(&***fields)).unwrap_or(&self.0[0])
    }
}

impl<const N: usize> Fields<N> for Either<N> {
    fn read(&self, world: &World, entity: Entity) -> Option<[f32; N]> {
        self.0.iter().find_map(|fields| fields.read(world, entity))
    }

    fn write(&self, world: &World, entity: Entity, value: [f32; N]) {
        self.pick(|fields| fields.read(world, entity).is_some()).write(world, entity, value);
    }

    fn get(&self, entity: Entity) -> Option<[f32; N]> {
        self.0.iter().find_map(|fields| fields.get(entity))
    }

    fn put(&self, entity: Entity, value: [f32; N]) {
        self.pick(|fields| fields.get(entity).is_some()).put(entity, value);
    }

    fn tween(&self, entity: Entity, to: [f32; N], timing: Timing) -> Boxed<Outcome> {
        self.pick(|fields| fields.get(entity).is_some()).tween(entity, to, timing)
    }
}

pub(super) struct PositionFields {
    pub both: Rc<dyn Fields<2>>,
    pub x: Rc<dyn Fields<1>>,
    pub y: Rc<dyn Fields<1>>,
}

impl PositionFields {
    fn new<C: Component>(lens: impl Fn(&mut C) -> [&mut f32; 2] + Copy + 'static) -> Self {
        Self {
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

pub(super) struct ColorFields {
    pub all: Rc<dyn Fields<4>>,
    pub tint: Rc<dyn Fields<3>>,
    pub alpha: Rc<dyn Fields<1>>,
}

impl ColorFields {
    fn new<C: Component>(lens: impl Fn(&mut C) -> [&mut f32; 4] + Copy + 'static) -> Self {
        Self {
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

pub(super) struct Bindings {
    pub position: PositionFields,
    pub color: ColorFields,
    pub facing: FacingField,
    pub walker: Option<Walker>,
}

impl Default for Bindings {
    fn default() -> Self {
        Self {
            facing: FacingField::default(),
            walker: None,
            position: PositionFields::new(|at: &mut Position| [&mut at.x, &mut at.y]),
            color: ColorFields::new(|Sprite { color, .. }| {
                [&mut color.r, &mut color.g, &mut color.b, &mut color.a]
            }),
        }
    }
}
