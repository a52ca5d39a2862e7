//! What a script can do with an entity.

use std::marker::PhantomData;
use std::panic::Location;

use hecs::{Component, Entity};

use super::take_over::Hold;
use crate::action::lerp::Lerp;
use crate::action::tween::TweenField;
use crate::director::api::functions::spawn_with;
use crate::director::api::script::Script;
use crate::director::api::take_over::scripts_of;
use crate::director::api::world::{despawn, warn_if_reference, with_component};
use crate::director::executor::current;
use crate::director::journal::{Effect, recorded};
use crate::director::parts::Owner;
use crate::director::tweens::{FieldLens, FieldsLens, InWorld, Lens, Outcome};
#[cfg(feature = "save")]
use crate::director::{api::lent, journal};

/// Script methods on [`hecs::Entity`]. They see tweens as of [`now`](crate::now), and a missing
/// entity or component is never a fault.
///
/// ```
/// use downstage::prelude::*;
///
/// #[derive(Clone, Debug, PartialEq)]
/// struct Health(u32);
///
/// let mut world = World::new();
/// let hero = world.spawn(());
/// let script = async move {
///     hero.set(Health(10));
///     hero.with(|health: &mut Health| health.0 -= 3);
///     let before = hero.get::<Health>();
///     hero.despawn();
///     (before, hero.get::<Health>())
/// };
/// assert_eq!(Director::new().run(&mut world, script), Ok((Some(Health(7)), None)));
/// ```
///
/// # Panics
/// All but the tween builders panic outside a script. They and `attach` aside, all panic inside a
/// closure that has the world.
pub trait EntityExt: sealed::IsEntity {
    /// Lends a component to a closure, or gives `None` if there is none.
    #[track_caller]
    fn with<C: Component, O>(self, access: impl FnOnce(&mut C) -> O) -> Option<O> {
        let entity = self.entity();
        #[cfg(feature = "save")]
        if journal::is_on()
            && let Some(mut copy) = lent::component::<C>(entity)
        {
            return copy.as_mut().map(access);
        }
        with_component::<C, _>(entity, None, |world| {
            world.query_one_mut::<&mut C>(entity).ok().map(access)
        })
    }

    /// A clone of a component. Asking for `&C`, as one does in hecs, finds nothing and warns.
    #[track_caller]
    fn get<C: Component + Clone>(self) -> Option<C> {
        let component = self.with(|component: &mut C| component.clone());
        if component.is_none() {
            warn_if_reference::<C>();
        }
        component
    }

    /// Adds or overwrites a component, and replaces the running tweens on it. It does nothing if
    /// the entity is gone.
    #[track_caller]
    fn set<C: Component>(self, component: C) {
        let entity = self.entity();
        let put = |world: &mut hecs::World| match world.query_one_mut::<&mut C>(entity) {
            Ok(old) => *old = component,
            Err(_) => drop(world.insert_one(entity, component)),
        };
        // Not in a closure, so that a panic names the caller's line.
        if let Some(_effect) = Effect::begin() {
            with_component::<C, _>(entity, Some(Outcome::Replaced), put);
        }
    }

    /// Takes a component off. The running tweens on it end [`Gone`](Outcome::Gone).
    #[track_caller]
    fn remove<C: Component>(self) -> Option<C> {
        let entity = self.entity();
        #[cfg(feature = "save")]
        if journal::is_on()
            && let Some(copy) = lent::component::<C>(entity)
        {
            return copy;
        }
        with_component::<C, _>(entity, Some(Outcome::Gone), |world| world.remove_one(entity).ok())
    }

    /// Whether the entity is in the world.
    #[track_caller]
    fn exists(self) -> bool {
        let engine = current::engine();
        recorded("exists", || engine.with_world(|world| world.contains(self.entity())))
    }

    /// Removes the entity, and cancels its attached scripts at this instant.
    #[track_caller]
    fn despawn(self) {
        despawn(self.entity());
    }

    /// Like [`spawn`](crate::spawn), but the script is cancelled when the entity is despawned, or
    /// at once if it is gone.
    #[track_caller]
    fn attach<T: 'static>(self, script: impl IntoFuture<Output = T> + 'static) -> Script<T> {
        spawn_with(Owner::Entity(self.entity()), Location::caller(), script)
    }

    /// The running scripts that are attached to the entity, oldest first.
    #[track_caller]
    fn scripts(self) -> Vec<Script> {
        scripts_of(self.entity())
    }

    /// Pauses the other scripts that are attached to the entity now, and gives it the
    /// [`AutoPilot`](crate::AutoPilot) marker.
    ///
    /// A script resumes when the last hold that paused it is dropped, and the marker goes with the
    /// last hold of all.
    #[track_caller]
    fn take_over(self) -> Hold {
        Hold::new(self.entity())
    }

    /// Begins a [`Tween`](crate::Tween) of any field of any component.
    ///
    /// ```
    /// use downstage::prelude::*;
    ///
    /// struct Sight { angle: f32 }
    ///
    /// let mut world = World::new();
    /// let guard = world.spawn((Sight { angle: 10.0 },));
    /// let turn = guard.tween(|sight: &mut Sight| &mut sight.angle).by(90.0).over(0.5);
    /// assert_eq!(Director::new().run(&mut world, turn.ease(Ease::OutBack)), Ok(Outcome::Done));
    /// assert_eq!(world.get::<&Sight>(guard).unwrap().angle, 100.0);
    /// ```
    fn tween<C, V>(
        self,
        field: impl Fn(&mut C) -> &mut V + 'static,
    ) -> TweenField<impl Lens<Value = V>>
    where
        C: Component,
        V: Lerp + Clone + PartialEq + 'static,
    {
        self.tween_with(field, V::lerp)
    }

    /// Like [`tween`](Self::tween), for a foreign type that cannot be given [`Lerp`].
    ///
    /// ```
    /// use std::time::Duration;
    /// use downstage::prelude::*;
    ///
    /// let mut world = World::new();
    /// let fuse = world.spawn((Duration::ZERO,));
    /// let lerp = |from: &Duration, to: &Duration, t: f32| from.mul_f32(1.0 - t) + to.mul_f32(t);
    /// let burn = fuse.tween_with(|left: &mut Duration| left, lerp).to(Duration::from_secs(3));
    /// assert_eq!(Director::new().run(&mut world, burn.over(1.0)), Ok(Outcome::Done));
    /// ```
    fn tween_with<C, V>(
        self,
        field: impl Fn(&mut C) -> &mut V + 'static,
        lerp: impl Fn(&V, &V, f32) -> V + 'static,
    ) -> TweenField<impl Lens<Value = V>>
    where
        C: Component,
        V: Clone + PartialEq + 'static,
    {
        TweenField::new(
            self.entity(),
            FieldLens::<InWorld<C>, V, _, _> { field, lerp, types: PhantomData },
        )
    }

    /// Like [`tween`](Self::tween), for several fields that move as one value.
    ///
    /// ```
    /// use downstage::prelude::*;
    ///
    /// struct Pos { x: f32, y: f32 }
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// let bat = world.spawn((Pos { x: 0.0, y: 0.0 },));
    /// let fly = bat.tween_fields(|pos: &mut Pos| [&mut pos.x, &mut pos.y]).to([30.0, 40.0]);
    /// director.run(&mut world, fly.at_speed(10.0)).unwrap();
    /// assert_eq!(director.clock().now().as_secs(), 5);
    /// ```
    fn tween_fields<C, V, const N: usize>(
        self,
        fields: impl Fn(&mut C) -> [&mut V; N] + 'static,
    ) -> TweenField<impl Lens<Value = [V; N]>>
    where
        C: Component,
        V: Lerp + Clone + PartialEq + 'static,
    {
        let lerp = <[V; N]>::lerp;
        let lens = FieldsLens::<InWorld<C>, V, _, _, N> { field: fields, lerp, types: PhantomData };
        TweenField::new(self.entity(), lens)
    }
}

impl EntityExt for Entity {}

pub(crate) mod sealed {
    pub trait IsEntity: Copy {
        fn entity(self) -> hecs::Entity;
    }

    impl IsEntity for hecs::Entity {
        #[inline]
        fn entity(self) -> Self {
            self
        }
    }
}
