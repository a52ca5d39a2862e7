//! How scripts reach the world and the resources: through closures only, so that no borrow can
//! cross an await.

use std::any::{Any, TypeId, type_name};

use hecs::{Component, DynamicBundle, Entity, EntityBuilder, World};

use crate::director::executor::{Engine, current};
use crate::director::journal::{cannot_save, effect, recorded};
use crate::director::parts::Borrowed;
use crate::director::resources::CheckedOut;
use crate::director::tweens::{Outcome, Tweens};
#[cfg(feature = "save")]
use {super::lent, crate::director::journal};

/// Lends the world to a closure, with every tween written as of [`now`](crate::now).
///
/// That takes one pass over all running tweens per instant. To touch one entity, prefer
/// [`with`](crate::EntityExt::with). Whatever the closure cancels or despawns is cleaned up when it
/// returns.
///
/// ```
/// use downstage::prelude::*;
///
/// let mut world = World::new();
/// let spawn_one = async { with_world(|world| world.spawn((7_u8,))) };
/// let entity = Director::new().run(&mut world, spawn_one).unwrap();
/// assert!(world.contains(entity));
/// ```
///
/// A borrow cannot leave the closure:
///
/// ```compile_fail
/// # use downstage::prelude::*;
/// async fn hoard() {
///     let world = with_world(|world| world);
/// }
/// ```
///
/// # Panics
/// Outside a script, or inside another closure that has the world.
#[track_caller]
pub fn with_world<O>(access: impl FnOnce(&mut World) -> O) -> O {
    cannot_save("it calls `with_world`; put that inside `side_effect`");
    let engine = current::engine();
    engine.with_world(|world| {
        engine.with_tweens_in(world, Tweens::write_all);
        access(world)
    })
}

/// Like [`with_world`], but gives `None` where that panics: outside a script, or inside another
/// closure that has the world.
///
/// ```
/// use downstage::toolkit::*;
///
/// let count = || try_with_world(|world| world.len());
/// assert_eq!(count(), None);
/// let script = async move { (count(), with_world(|_| count())) };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok((Some(0), None)));
/// ```
#[track_caller]
pub fn try_with_world<O>(access: impl FnOnce(&mut World) -> O) -> Option<O> {
    let is_free = current::try_engine()?.host.world.try_borrow_mut().is_ok();
    if is_free { Some(with_world(access)) } else { None }
}

/// Like [`with_world`], but without writing the tweens first.
///
/// Tweened fields may be as old as the last frame end, so what the closure reads from them depends
/// on the frame rate. The tweens of a script that it cancels stay as old.
///
/// ```
/// use downstage::prelude::*;
///
/// let script = async { with_world_stale(|world| world.spawn(())).exists() };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok(true));
/// ```
///
/// # Panics
/// Outside a script, or inside another closure that has the world.
#[track_caller]
pub fn with_world_stale<O>(access: impl FnOnce(&mut World) -> O) -> O {
    cannot_save("it calls `with_world_stale`; put that inside `side_effect`");
    let engine = current::engine();
    engine.with_world(|world| {
        let output = access(world);
        engine.deferred.borrow_mut().mark_ops_stale();
        output
    })
}

/// Lends a [resource](crate::Director::insert_resource) to a closure, with its tweens written. The
/// world and different resources may be nested.
///
/// ```
/// use downstage::prelude::*;
///
/// struct Score(u32);
/// let mut director = Director::new();
/// director.insert_resource(Score(0));
/// let bonus = async { with_resource(|score: &mut Score| score.0 += 10) };
/// director.run(&mut World::new(), bonus).unwrap();
/// assert_eq!(director.resource::<Score>().unwrap().0, 10);
/// ```
///
/// # Panics
/// Outside a script, if there is no such resource, or inside another closure that has it.
#[track_caller]
pub fn with_resource<R: 'static, O>(access: impl FnOnce(&mut R) -> O) -> O {
    #[cfg(feature = "save")]
    if journal::is_on()
        && let Some(Some(mut copy)) = lent::resource::<R>()
    {
        return access(&mut copy);
    }
    with_resource_or(|| None, access)
}

/// Like [`with_resource`], but with no journal, and `make` may give the resource if there is none.
#[track_caller]
pub(crate) fn with_resource_or<R: 'static, O>(
    make: impl FnOnce() -> Option<R>,
    access: impl FnOnce(&mut R) -> O,
) -> O {
    let engine = current::engine();
    // Pausing or cancelling a script writes its tweens. For a tweened resource that must wait until
    // it is back, as it does for the world.
    let is_tweened = engine.write_resource_tweens::<R>();
    let _guard = engine.guard_borrow(if is_tweened { Borrowed::World } else { Borrowed::Resource });
    let resources = &engine.host.resources;
    let mut resource = CheckedOut::<R>::new(resources);
    if resource.get().is_none()
        && !resources.borrow().contains::<R>()
        && let Some(first) = make()
    {
        resources.borrow_mut().insert(Box::new(first));
        resource = CheckedOut::new(resources);
    }
    match resource.get() {
        Some(value) => access(value),
        None if resources.borrow().contains::<R>() => {
            engine.panic_on_nesting(&format!("accesses to the resource `{}`", type_name::<R>()))
        }
        None => panic!(
            "there is no resource `{}`; add it with `Director::insert_resource` or `init_resource`",
            type_name::<R>()
        ),
    }
}

/// Like [`with_resource`], but gives `None` where that panics: outside a script, if there is no
/// such resource, or inside another closure that has it.
///
/// ```
/// use downstage::toolkit::*;
///
/// struct Rumble(f32);
/// let script = async { try_with_resource(|rumble: &mut Rumble| rumble.0 = 1.0) };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok(None));
/// ```
#[track_caller]
pub fn try_with_resource<R: 'static, O>(access: impl FnOnce(&mut R) -> O) -> Option<O> {
    let engine = current::try_engine()?;
    let is_free =
        recorded("try_with_resource", || engine.host.resources.borrow().get::<R>().is_some());
    if is_free { Some(with_resource(access)) } else { None }
}

/// Adds a resource, unless there is one of its type.
///
/// ```
/// use downstage::prelude::*;
///
/// let script = async {
///     init_resource(|| 1_u8);
///     init_resource(|| 2_u8);
///     with_resource(|first: &mut u8| *first)
/// };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok(1));
/// ```
///
/// # Panics
/// Outside a script.
#[track_caller]
pub fn init_resource<R: 'static>(make: impl FnOnce() -> R) {
    let engine = current::engine();
    effect(|| {
        if !engine.host.resources.borrow().contains::<R>() {
            let value = Box::new(make());
            let replaced = engine.host.resources.borrow_mut().insert(value);
            drop(replaced);
        }
    });
}

/// Lends the world with the entity's tweens on `C` written. With an outcome, those tweens then end.
#[inline]
#[track_caller]
pub(crate) fn with_component<C: Component, O>(
    entity: Entity,
    end_tweens: Option<Outcome>,
    access: impl FnOnce(&mut World) -> O,
) -> O {
    let engine = current::engine();
    engine.with_world(|world| {
        if engine.tweens.borrow().any_on(entity) {
            // A tween that has lost its component would find that out only at its next write.
            let has_component = world.satisfies::<&C>(entity);
            let outcome = end_tweens.map(|it| if has_component { it } else { Outcome::Gone });
            write_tweens_on(&engine, world, entity, TypeId::of::<C>(), outcome);
        }
        access(world)
    })
}

#[track_caller]
pub(crate) fn with_pair<A: Component, B: Component, O>(
    [a, b]: [Entity; 2],
    access: impl FnOnce(&mut A, &mut B) -> O,
) -> Option<O> {
    #[cfg(feature = "save")]
    if journal::is_on()
        && let (Some(first), Some(second)) = (lent::component::<A>(a), lent::component::<B>(b))
    {
        let is_one_value = a == b && TypeId::of::<A>() == TypeId::of::<B>();
        let (mut first, mut second) = first.zip(second).filter(|_| !is_one_value)?;
        return Some(access(&mut first, &mut second));
    }
    with_component::<B, _>(b, None, |_| ());
    with_component::<A, _>(a, None, |world| {
        if TypeId::of::<A>() != TypeId::of::<B>() {
            let mut first = world.get::<&mut A>(a).ok()?;
            let mut second = world.get::<&mut B>(b).ok()?;
            return Some(access(&mut first, &mut second));
        }
        // `get` borrows a whole column, so it cannot lend two components of one type.
        if a == b {
            return None;
        }
        let [first, second] = world.query_disjoint_mut::<&mut A, 2>([a, b]);
        let second: &mut dyn Any = second.ok()?;
        Some(access(first.ok()?, second.downcast_mut()?))
    })
}

/// Adds or overwrites components, and replaces the running tweens on them.
#[track_caller]
pub(crate) fn insert_bundle(entity: Entity, bundle: impl DynamicBundle) {
    let engine = current::engine();
    effect(|| engine.with_world(|world| insert_in(&engine, world, entity, bundle)));
}

fn insert_in(engine: &Engine, world: &mut World, entity: Entity, bundle: impl DynamicBundle) {
    if !engine.tweens.borrow().any_on(entity) {
        // An entity that is gone is no error.
        let _ = world.insert(entity, bundle);
        return;
    }
    // Only a builder tells which types a bundle has.
    let mut builder = EntityBuilder::new();
    builder.add_bundle(bundle);
    for component in builder.component_types() {
        let has_component =
            world.entity(entity).is_ok_and(|own| own.component_types().any(|own| own == component));
        let outcome = if has_component { Outcome::Replaced } else { Outcome::Gone };
        write_tweens_on(engine, world, entity, component, Some(outcome));
    }
    let _ = world.insert(entity, builder.build());
}

fn write_tweens_on(
    engine: &Engine,
    world: &mut World,
    entity: Entity,
    component: TypeId,
    end_as: Option<Outcome>,
) {
    engine.with_tweens_in(world, |tweens, cx| {
        tweens.write_entity(entity, Some(component), cx);
        if let Some(outcome) = end_as {
            tweens.end_running(entity, component, outcome);
        }
    });
}

#[track_caller]
pub(crate) fn despawn(entity: Entity) {
    let engine = current::engine();
    effect(|| {
        engine.with_world(|world| {
            // A tween whose end has come is `Done`, even if its future has yet to see that.
            engine.with_tweens_in(world, |tweens, cx| tweens.write_entity(entity, None, cx));
            // An entity that is gone already is no error.
            let _ = world.despawn(entity);
        })
    });
}

/// Warns if a script that found no component asked for `&C`, as it would from hecs. That may be
/// meant, since a `&'static C` can be a component too.
#[inline]
pub(crate) fn warn_if_reference<C>() {
    let name = type_name::<C>();
    if let Some(target) = name.strip_prefix('&').map(|name| name.trim_start_matches("mut "))
        && target != "str"
        && !target.starts_with('[')
    {
        let advice = format!("for a `{target}`, write `get::<{target}>()`");
        let message = format!("`get::<{name}>()` found no such reference; {advice}");
        current::engine().warn_once(None, name, message);
    }
}
