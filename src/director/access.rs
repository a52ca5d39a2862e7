//! How scripts reach the world and the resources: through closures only, so that no borrow can
//! cross an await.

use std::any::{TypeId, type_name};
use std::cell::RefMut;

use hecs::{Component, Entity, World};

use super::context;
use super::engine::Engine;
use super::report::ReportKind;
use super::turn;
use super::tweens::Outcome;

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
    let engine = context::current();
    let _loan = engine.loan();
    let mut world = engine.borrow_world();
    engine.with_tweens_in(&mut world, |tweens, at| tweens.sync_all(at));
    access(&mut world)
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
    let engine = context::current();
    let _loan = engine.loan();
    let output = access(&mut engine.borrow_world());
    engine.stale.set(!engine.chores.borrow().is_empty());
    output
}

/// Lends a [resource](crate::Director::insert_resource) to a closure. The world and different
/// resources may be nested.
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
    struct CheckedOut<'a, R: 'static>(&'a Engine, Option<Box<R>>);
    impl<R> Drop for CheckedOut<'_, R> {
        fn drop(&mut self) {
            if let Some(value) = self.1.take() {
                self.0.resources.borrow_mut().insert(value);
            }
        }
    }

    let engine = context::current();
    let _loan = engine.resource_loan();
    let mut resource = CheckedOut(&engine, engine.resources.borrow_mut().check_out::<R>());
    match &mut resource.1 {
        Some(value) => access(value),
        None if engine.resources.borrow().contains::<R>() => {
            engine.nested(&format!("accesses to the resource `{}`", type_name::<R>()))
        }
        None => panic!(
            "there is no resource `{}`; add it with `Director::insert_resource` or `init_resource`",
            type_name::<R>()
        ),
    }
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
    let engine = context::current();
    if !engine.resources.borrow().contains::<R>() {
        let value = Box::new(make());
        let replaced = engine.resources.borrow_mut().insert(value);
        drop(replaced);
    }
}

impl Engine {
    /// Take a [`loan`](Self::loan) first, so that no chore needs the world meanwhile.
    #[inline]
    #[track_caller]
    pub(super) fn borrow_world(&self) -> RefMut<'_, World> {
        match self.world.try_borrow_mut() {
            Ok(world) => world,
            Err(_) => self.nested("world accesses"),
        }
    }

    #[cold]
    #[track_caller]
    fn nested(&self, what: &str) -> ! {
        let slots = self.slots.borrow();
        let slot = turn::with(|turn| turn.script).and_then(|script| slots.get(script));
        let name = slot.map_or("director", |slot| slots.name(slot));
        panic!("script `{name}` nested two {what}; end the first closure before the second")
    }

    /// Lends the world with the entity's tweens on `C` written, and then ended as `outcome`.
    #[inline]
    #[track_caller]
    pub(crate) fn with_entity<C: Component, O>(
        &self,
        entity: Entity,
        end_tweens: Option<Outcome>,
        access: impl FnOnce(&mut World) -> O,
    ) -> O {
        let _loan = self.loan();
        let mut world = self.borrow_world();
        if self.tweens.borrow().any_on(entity) {
            self.with_tweens_in(&mut world, |tweens, at| {
                tweens.sync(entity, Some(TypeId::of::<C>()), at);
                if let Some(outcome) = end_tweens {
                    tweens.end_running(entity, TypeId::of::<C>(), outcome);
                }
            });
        }
        access(&mut world)
    }

    #[track_caller]
    pub(crate) fn despawn(&self, entity: Entity) {
        let _loan = self.loan();
        let mut world = self.borrow_world();
        self.with_tweens_in(&mut world, |tweens, at| tweens.sync(entity, None, at));
        let _ = world.despawn(entity);
    }

    /// Faults the script if it asked for `&C` as it would from hecs. A reference to text or to a
    /// slice is a fair component.
    #[inline]
    pub(crate) fn check_not_reference<C>(&self) {
        let name = type_name::<C>();
        if let Some(target) = name.strip_prefix('&').map(|name| name.trim_start_matches("mut "))
            && target != "str"
            && !target.starts_with('[')
        {
            let message = format!("`get::<{name}>()` can never match; write `get::<{target}>()`");
            self.fault(turn::with(|turn| turn.script), ReportKind::Failed, message);
        }
    }
}
