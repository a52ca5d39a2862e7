//! Numbers in a component whose type the stage does not know.

use std::marker::PhantomData;
use std::rc::Rc;

use hecs::{Component, Entity, World};

use crate::internal::recorded;
use crate::stage::base::pace::Timing;
use crate::util::BoxFuture;
use crate::{EntityExt, Outcome, with_world_stale};

/// Some numbers in a component whose type the stage does not know.
pub(crate) trait Fields<const N: usize> {
    /// Whether the entity has the component. It does not call the game's closure.
    fn is_on(&self, world: &World, entity: Entity) -> bool;
    /// For the host, or a script that has the world.
    fn read(&self, world: &World, entity: Entity) -> Option<[f32; N]>;
    fn write(&self, world: &World, entity: Entity, value: [f32; N]);
    fn get(&self, entity: Entity) -> Option<[f32; N]>;
    fn put(&self, entity: Entity, value: [f32; N]);
    fn tween(&self, entity: Entity, to: [f32; N], timing: Timing) -> BoxFuture<'static, Outcome>;
}

struct Bound<C, L> {
    lens: L,
    component: PhantomData<fn(C)>,
}

pub(super) fn bound<C: Component, const N: usize>(
    lens: impl Fn(&mut C) -> [&mut f32; N] + Copy + 'static,
) -> Rc<dyn Fields<N>> {
    Rc::new(Bound { lens, component: PhantomData })
}

impl<C: Component, L, const N: usize> Fields<N> for Bound<C, L>
where
    L: Fn(&mut C) -> [&mut f32; N] + Copy + 'static,
{
    fn is_on(&self, world: &World, entity: Entity) -> bool {
        world.satisfies::<&C>(entity)
    }

    fn read(&self, world: &World, entity: Entity) -> Option<[f32; N]> {
        let mut component = world.get::<&mut C>(entity).ok()?;
        Some((self.lens)(&mut component).map(|field| *field))
    }

    fn write(&self, world: &World, entity: Entity, value: [f32; N]) {
        if let Ok(mut component) = world.get::<&mut C>(entity) {
            for (field, value) in (self.lens)(&mut component).into_iter().zip(value) {
                *field = value;
            }
        }
    }

    fn get(&self, entity: Entity) -> Option<[f32; N]> {
        entity.with(|component| (self.lens)(component).map(|field| *field))
    }

    fn put(&self, entity: Entity, value: [f32; N]) {
        entity.tween_fields(self.lens).to(value).at_once();
    }

    fn tween(&self, entity: Entity, to: [f32; N], timing: Timing) -> BoxFuture<'static, Outcome> {
        Box::pin(timing.apply(entity.tween_fields(self.lens).to(to)))
    }
}

/// The game's own fields, or else the stage's.
pub(super) struct Either<const N: usize>([Rc<dyn Fields<N>>; 2]);

impl<const N: usize> Either<N> {
    pub fn of(own: Rc<dyn Fields<N>>, usual: Rc<dyn Fields<N>>) -> Rc<dyn Fields<N>> {
        Rc::new(Self([own, usual]))
    }

    fn pick(&self, world: &World, entity: Entity) -> &dyn Fields<N> {
        let [own, usual] = &self.0;
        if own.is_on(world, entity) { &**own } else { &**usual }
    }
}

impl<const N: usize> Fields<N> for Either<N> {
    fn is_on(&self, world: &World, entity: Entity) -> bool {
        self.0.iter().any(|fields| fields.is_on(world, entity))
    }

    fn read(&self, world: &World, entity: Entity) -> Option<[f32; N]> {
        self.0.iter().find_map(|fields| fields.read(world, entity))
    }

    fn write(&self, world: &World, entity: Entity, value: [f32; N]) {
        self.pick(world, entity).write(world, entity, value);
    }

    fn get(&self, entity: Entity) -> Option<[f32; N]> {
        self.0.iter().find_map(|fields| fields.get(entity))
    }

    fn put(&self, entity: Entity, value: [f32; N]) {
        with_world_stale(|world| self.pick(world, entity)).put(entity, value);
    }

    fn tween(&self, entity: Entity, to: [f32; N], timing: Timing) -> BoxFuture<'static, Outcome> {
        let is_own =
            recorded("is bound", || with_world_stale(|world| self.0[0].is_on(world, entity)));
        self.0[usize::from(!is_own)].tween(entity, to, timing)
    }
}
