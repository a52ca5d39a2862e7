//! Binding the verbs to a game's own components.

use std::any::type_name;
use std::rc::Rc;

use hecs::{Component, Entity, World};

use crate::stage::base::guard::PanicGuard;
use crate::stage::components::animation::Pose;
use crate::stage::parts::bindings::{
    AnimationField, ColorFields, FacingField, PositionFields, VisibleField,
};
use crate::stage::state::{Stage, with_stage};
use crate::stage::values::facing::Facing;
use crate::{Director, EntityExt, Outcome, Seconds, with_world_stale};

/// Has the stage use the game's own component in place of [`Position`], so that nothing is
/// mirrored. Entities that lack it, such as those that data files bring on, still use `Position`.
///
/// If the closure panics for an entity, triggers, physics and drawing report that and pass the
/// entity over until it works again. A verb for that entity is a fault of its script.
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
///
/// [`Position`]: crate::stage::Position
#[track_caller]
pub fn bind_position<C: Component>(
    director: &mut Director,
    x_and_y: impl Fn(&mut C) -> [&mut f32; 2] + Copy + 'static,
) {
    let guard = PanicGuard::new(director, "bind_position");
    Stage::of(director).bindings.position = Rc::new(PositionFields::bound(x_and_y, guard));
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
///
/// [`Sprite::color`]: crate::stage::Sprite::color
#[track_caller]
pub fn bind_color<C: Component>(
    director: &mut Director,
    rgba: impl Fn(&mut C) -> [&mut f32; 4] + Copy + 'static,
) {
    let guard = PanicGuard::new(director, "bind_color");
    Stage::of(director).bindings.color = ColorFields::bound(rgba, guard);
}

/// Whether the entity has a position of either kind.
#[track_caller]
pub(crate) fn has_position(entity: Entity) -> bool {
    with_stage(|stage| with_world_stale(|world| stage.bindings.position.both.is_on(world, entity)))
}

/// Has the stage use the game's own component in place of [`Facing`].
///
/// ```
/// use downstage::stage::{bind_facing, prelude::*};
///
/// struct Runner { leftwards: bool }
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// bind_facing(
///     &mut director,
///     |runner: &Runner| if runner.leftwards { Facing::West } else { Facing::East },
///     |runner, facing| runner.leftwards = facing == Facing::West,
/// );
/// let hero = world.spawn((Runner { leftwards: false },));
/// director.run(&mut world, async move { hero.face(Facing::West) }).unwrap();
/// assert!(world.get::<&Runner>(hero).unwrap().leftwards);
/// ```
#[track_caller]
pub fn bind_facing<C: Component>(
    director: &mut Director,
    get: impl Fn(&C) -> Facing + 'static,
    set: impl Fn(&mut C, Facing) + 'static,
) {
    let guard = PanicGuard::new(director, "bind_facing");
    let read = move |world: &World, actor| {
        guard.call(actor, || Some(get(&*world.get::<&C>(actor).ok()?))).ok()?
    };
    let put = move |actor: Entity, facing| {
        actor.with(|component| set(component, facing)).ok_or(type_name::<C>())
    };
    Stage::of(director).bindings.facing = FacingField { read: Box::new(read), put: Box::new(put) };
}

/// Has `show` and `hide` work on the game's own component, as well as on any [`Sprite`].
///
/// ```
/// use downstage::stage::{bind_visible, prelude::*};
///
/// struct Model { hidden: bool }
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// bind_visible(&mut director, |model: &mut Model, visible| model.hidden = !visible);
/// let ghost = world.spawn((Model { hidden: false },));
/// director.run(&mut world, async move { ghost.hide() }).unwrap();
/// assert!(world.get::<&Model>(ghost).unwrap().hidden);
/// ```
///
/// [`Sprite`]: crate::stage::Sprite
pub fn bind_visible<C: Component>(director: &mut Director, set: impl Fn(&mut C, bool) + 'static) {
    let put = move |actor: Entity, is_visible| {
        actor.with(|component| set(component, is_visible));
    };
    let field = VisibleField { is_on: has::<C>, put: Box::new(put) };
    Stage::of(director).bindings.visible = Some(Rc::new(field));
}

fn has<C: Component>(world: &World, entity: Entity) -> bool {
    world.satisfies::<&C>(entity)
}

/// Has `animate`, the walk cycle and states work on the game's own component, in place of a
/// [`Sprite`].
///
/// `length` gives the seconds of an animation, or `None` if the actor has none of that name. `show`
/// is called as one starts, and at each frame end while it plays. After the last it is called once
/// more: for the end of an `animate` that played out, or else for `idle` or the actor's state. From
/// then on the component is the game's again.
///
/// If `show` panics, that is reported and the other actors go on.
///
/// ```
/// use downstage::stage::{bind_animation, prelude::*};
///
/// struct Model { clip: String, frame: u32 }
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// bind_animation(
///     &mut director,
///     |_: &Model, name| ["idle", "walk", "wave"].contains(&name).then_some(0.5),
///     |model, pose| {
///         model.clip = pose.animation.to_string();
///         model.frame = (pose.secs * 12.0) as u32;
///     },
/// );
/// let hero = world.spawn((Model { clip: "idle".into(), frame: 0 },));
/// director.spawn(hero.animate("wave"));
/// director.tick(&mut world, 0.25);
/// let model = world.get::<&Model>(hero).unwrap();
/// assert_eq!((model.clip.as_str(), model.frame), ("wave", 3));
/// ```
///
/// [`Sprite`]: crate::stage::Sprite
#[track_caller]
pub fn bind_animation<C: Component, S: Seconds>(
    director: &mut Director,
    length: impl Fn(&C, &str) -> Option<S> + 'static,
    show: impl Fn(&mut C, &Pose) + 'static,
) {
    let length = move |world: &World, actor, name: &str| {
        Some(length(&*world.get::<&C>(actor).ok()?, name)?.to_secs())
    };
    let show = move |world: &World, actor, pose: &Pose| {
        if let Ok(mut component) = world.get::<&mut C>(actor) {
            show(&mut component, pose);
        }
    };
    let field = AnimationField {
        is_on: has::<C>,
        length: Box::new(length),
        show: Box::new(show),
        guard: PanicGuard::new(director, "bind_animation"),
        script: Default::default(),
    };
    Stage::of(director).bindings.animation = Some(Rc::new(field));
}

/// Replaces how walking is done, such as by the game's physics.
///
/// The stage still finds the way and turns the actor. For each straight leg it awaits
/// `walk(actor, to, pixels_a_second)`, and any outcome but `Done` ends the walk.
///
/// ```
/// use downstage::stage::{bind_walk, prelude::*};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// bind_walk(&mut director, |frog, to, _| frog.jump_to(to, 8.0, 0.5));
/// let frog = world.spawn((Position::new(0.0, 0.0),));
/// director.run(&mut world, frog.walk_path([[16.0, 0.0], [16.0, 99.0]])).unwrap();
/// assert_eq!(director.clock().now().as_secs(), 1);
/// ```
pub fn bind_walk<F>(director: &mut Director, walk: impl Fn(Entity, [f32; 2], f32) -> F + 'static)
where
    F: IntoFuture<Output = Outcome> + 'static,
{
    let walker = move |actor, to, speed| Box::pin(walk(actor, to, speed).into_future()) as _;
    Stage::of(director).bindings.walker = Some(Rc::new(walker));
}
