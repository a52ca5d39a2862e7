//! More that a script can do with an entity.

use std::fmt::Debug;
use std::ops::ControlFlow;
use std::task::{Poll, ready};

use futures_core::FusedFuture;
use hecs::{Component, DynamicBundle, Entity};

use crate::action::frame::FrameStep;
use crate::action::wrapper::action;
use crate::director::api::despawn::DespawnWatch;
use crate::director::api::world::{insert_bundle, with_pair};
use crate::director::journal::Journaled;
use crate::director::leaf::{self, RunningJob};
use crate::director::parts::JobKind;
use crate::director::tweens::Outcome;
use crate::entity::ext::EntityExt;
use crate::entity::ext::sealed::IsEntity;

/// More script methods on [`hecs::Entity`]. Like those of [`EntityExt`](crate::EntityExt), they see
/// tweens as of [`now`](crate::now), and a missing entity or component is never a fault.
///
/// # Panics
/// Outside a script, or inside a closure that has the world. Actions can be built anywhere.
pub trait EntityToolsExt: IsEntity {
    /// Lends a component of this entity and one of `other` at once.
    ///
    /// It gives `None` if either is missing, or if both are the same component of the same entity.
    ///
    /// ```
    /// use downstage::toolkit::*;
    ///
    /// struct Gold(u32);
    ///
    /// let mut world = World::new();
    /// let (thief, mark) = (world.spawn((Gold(1),)), world.spawn((Gold(9),)));
    /// let steal = |own: &mut Gold, theirs: &mut Gold| own.0 += std::mem::take(&mut theirs.0);
    /// Director::new().run(&mut world, async move { thief.with_pair(mark, steal) }).unwrap();
    /// assert_eq!(world.get::<&Gold>(thief).unwrap().0, 10);
    /// ```
    #[track_caller]
    fn with_pair<A: Component, B: Component, O>(
        self,
        other: Entity,
        access: impl FnOnce(&mut A, &mut B) -> O,
    ) -> Option<O> {
        with_pair([self.entity(), other], access)
    }

    /// Like [`set`](crate::EntityExt::set), for a whole bundle of components.
    ///
    /// ```
    /// use downstage::toolkit::*;
    ///
    /// let mut world = World::new();
    /// let imp = world.spawn(());
    /// let script = async move { imp.insert((3_u8, "angry")); imp.get::<&str>() };
    /// assert_eq!(Director::new().run(&mut world, script), Ok(Some("angry")));
    /// ```
    #[track_caller]
    fn insert(self, bundle: impl DynamicBundle) {
        insert_bundle(self.entity(), bundle);
    }

    /// Resumes when the entity is gone: at the instant of a script's despawn or
    /// [`leave_world`](crate::leave_world), or at the next tick's start after the host's.
    ///
    /// It takes no time if the entity is gone already. An entity that `World::take` moves to
    /// another world counts as gone only when that world drops it.
    ///
    /// ```
    /// use downstage::toolkit::*;
    ///
    /// let mut world = World::new();
    /// let wave = [world.spawn(()), world.spawn(())];
    /// let script = async move {
    ///     for (enemy, life) in wave.into_iter().zip([0.25, 1.125]) {
    ///         enemy.attach(async move { wait(life).await; enemy.despawn() });
    ///     }
    ///     join(wave.map(|enemy| enemy.despawned())).await;
    ///     now().as_millis()
    /// };
    /// assert_eq!(Director::new().run(&mut world, script), Ok(1125));
    /// ```
    #[track_caller]
    fn despawned(self) -> impl FusedFuture<Output = ()> + Debug {
        let entity = self.entity();

        action(None, move |mut watch, cx| match &mut *watch {
            Some(watch) => Journaled::poll(watch, cx),
            none => none.insert(ready!(DespawnWatch::start(entity))).poll(cx),
        })
    }

    /// Calls `step` with the entity's component at each frame end, as
    /// [`each_frame`](crate::each_frame) does, and several times faster: the closures of all
    /// scripts run in one pass, and a script resumes only when its own breaks.
    ///
    /// It gives the value that `step` breaks with, or `None` at the first frame end without the
    /// entity or its component. `step` keeps any state in the component. It has the world, so it
    /// reaches other entities only through resources and what it captures.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use downstage::toolkit::*;
    ///
    /// struct Rocket { height: f32, fuel: f32 }
    ///
    /// let mut world = World::new();
    /// let rocket = world.spawn((Rocket { height: 0.0, fuel: 0.99 },));
    /// let climb = rocket.each_frame(|rocket: &mut Rocket, dt| {
    ///     rocket.height += 90.0 * dt;
    ///     rocket.fuel -= dt;
    ///     if rocket.fuel <= 0.0 {
    ///         return ControlFlow::Break(rocket.height);
    ///     }
    ///     ControlFlow::Continue(())
    /// });
    /// assert_eq!(Director::new().run(&mut world, climb).unwrap().unwrap().round(), 90.0);
    /// ```
    #[track_caller]
    fn each_frame<C: Component, T: 'static, R: FrameStep<T>>(
        self,
        step: impl Fn(&mut C, f32) -> R + 'static,
    ) -> impl FusedFuture<Output = Option<T>> + Debug {
        let entity = self.entity();
        let mut step = Some(move |component: &mut C, dt| step(component, dt).into_flow());
        action(None, move |mut job, cx| {
            if let Some(step) = step.take() {
                ready!(leaf::charge_wait());
                *job = Some(ready!(RunningJob::start(JobKind::Work, entity, step)));
            }
            (*job).as_mut().map_or(Poll::Pending, |job| job.poll(cx))
        })
    }

    /// Resumes when `condition` holds for the entity's component. It is tested at once, and then at
    /// each frame end, after every [`each_frame`](Self::each_frame).
    ///
    /// It ends [`Gone`](Outcome::Gone) at the first frame end without the entity or its component.
    ///
    /// ```
    /// use downstage::toolkit::*;
    ///
    /// struct Health(f32);
    ///
    /// let mut world = World::new();
    /// let boss = world.spawn((Health(100.0),));
    /// let bleed = boss.tween(|health: &mut Health| &mut health.0).to(0.0).over(4.0);
    /// let is_half_dead = boss.until(|health: &Health| health.0 <= 50.0);
    /// let script = async { (is_half_dead.alongside(bleed).await, now().as_secs()) };
    /// assert_eq!(Director::new().run(&mut world, script), Ok((Outcome::Done, 2)));
    /// ```
    #[track_caller]
    fn until<C: Component>(
        self,
        condition: impl Fn(&C) -> bool + 'static,
    ) -> impl FusedFuture<Output = Outcome> + Debug {
        let entity = self.entity();
        let mut condition = Some(condition);
        action(None, move |mut job, cx| {
            if let Some(condition) = condition.take() {
                if entity.with(|component: &mut C| condition(component)) == Some(true) {
                    return leaf::charge_instant().map(|()| Outcome::Done);
                }
                ready!(leaf::charge_wait());
                let step = move |component: &mut C, _| match condition(component) {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                };
                *job = Some(ready!(RunningJob::start(JobKind::Condition, entity, step)));
            }
            let result = ready!((*job).as_mut().map_or(Poll::Pending, |job| job.poll(cx)));
            Poll::Ready(if result.is_some() { Outcome::Done } else { Outcome::Gone })
        })
    }
}

impl EntityToolsExt for Entity {}
