//! Where a tweened value lives: in an entity's component, or in a resource.

use std::any::{TypeId, type_name};
use std::cell::RefCell;
use std::marker::PhantomData;

use hecs::{Component, Entity, PreparedQuery, PreparedView, World};

use crate::director::resources::{CheckedOut, Resources};
use crate::director::time::ClockTree;

/// Resources are tweened as if they were components of this entity, which no world has. Its id is
/// low because tweens are listed by their entity's id.
pub(crate) const RESOURCES: Entity =
    Entity::from_bits((u32::MAX as u64) << 32).expect("its generation is not 0");

/// The world at one instant.
pub struct WriteContext<'a> {
    pub(crate) world: &'a mut World,
    pub(crate) resources: &'a RefCell<Resources>,
    pub(crate) clocks: &'a ClockTree,
    /// Tweens that stop now must not be written first: see `Deferred::mark_ops_stale`.
    pub(crate) is_stale: bool,
}

/// A kind of place, and what a table keeps in order to visit it quickly.
pub trait Home: 'static {
    /// The component or the resource.
    type Owner: 'static;

    fn new() -> Self;

    /// Tells the tweens of one owner from the others on the same entity.
    fn key() -> TypeId;

    /// Lends one owner, or gives `None` if it is missing.
    fn with<O>(
        cx: &mut WriteContext<'_>,
        entity: Entity,
        access: impl FnOnce(&mut Self::Owner) -> O,
    ) -> Option<O>;

    /// Opens all the owners for one pass. `None` if they have been written, and are lent out.
    fn view<'a>(&'a mut self, cx: &'a mut WriteContext<'_>) -> Option<impl View<Self::Owner>>;

    /// What to warn of when an owner is missing, unless that is ordinary play.
    fn why_missing(cx: &WriteContext<'_>, entity: Entity) -> Option<String>;
}

pub trait View<Owner> {
    fn find(&mut self, entity: Entity) -> Option<&mut Owner>;
}

pub struct InWorld<C: Component>(PreparedQuery<&'static mut C>);

impl<C: Component> Home for InWorld<C> {
    type Owner = C;

    fn new() -> Self {
        Self(PreparedQuery::new())
    }

    fn key() -> TypeId {
        TypeId::of::<C>()
    }

    #[inline]
    fn with<O>(
        cx: &mut WriteContext<'_>,
        entity: Entity,
        access: impl FnOnce(&mut C) -> O,
    ) -> Option<O> {
        cx.world.query_one_mut::<&mut C>(entity).ok().map(access)
    }

    #[inline]
    fn view<'a>(&'a mut self, cx: &'a mut WriteContext<'_>) -> Option<impl View<C>> {
        Some(self.0.view_mut(cx.world))
    }

    fn why_missing(cx: &WriteContext<'_>, entity: Entity) -> Option<String> {
        let exists = cx.world.contains(entity);
        exists.then(|| format!("entity {entity:?} has no `{}` to tween", type_name::<C>()))
    }
}

impl<C: Component> View<C> for PreparedView<'_, &'static mut C> {
    #[inline(always)]
    fn find(&mut self, entity: Entity) -> Option<&mut C> {
        self.get_mut(entity)
    }
}

pub struct InResources<R>(PhantomData<fn(R)>);

impl<R: 'static> Home for InResources<R> {
    type Owner = R;

    fn new() -> Self {
        Self(PhantomData)
    }

    fn key() -> TypeId {
        TypeId::of::<Self>()
    }

    fn with<O>(
        cx: &mut WriteContext<'_>,
        _: Entity,
        access: impl FnOnce(&mut R) -> O,
    ) -> Option<O> {
        CheckedOut::new(cx.resources).get().map(access)
    }

    fn view<'a>(&'a mut self, cx: &'a mut WriteContext<'_>) -> Option<impl View<R>> {
        let is_lent = cx.resources.borrow().is_checked_out::<R>();
        (!is_lent).then(|| CheckedOut::new(cx.resources))
    }

    fn why_missing(cx: &WriteContext<'_>, _: Entity) -> Option<String> {
        let name = type_name::<R>();
        Some(match cx.resources.borrow().is_checked_out::<R>() {
            true => format!("cannot tween the resource `{name}` inside a closure that has it"),
            false => format!("there is no resource `{name}` to tween"),
        })
    }
}

impl<R> View<R> for CheckedOut<'_, R> {
    fn find(&mut self, _: Entity) -> Option<&mut R> {
        self.get()
    }
}
