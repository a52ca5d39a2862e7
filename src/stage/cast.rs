//! Actors by name, and the components that mark them.

use hecs::{Component, Entity};

use super::binding::Position;
use super::names::{Named, folded};
use super::sprite::Sprite;
use super::state::with_stage;
use crate::{EntityExt, with_world_stale};

/// The component by which [`actor`] finds an entity. It also heads the actor's dialogue.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Name(String);

impl Name {
    /// A name.
    pub fn new(name: impl Into<String>) -> Self {
        Self(name.into())
    }

    /// The name as it was spelled.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Marks an actor that the player steers. [`Trigger`](super::Trigger)s answer to these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Playable;

impl Playable {
    /// The marker.
    pub const fn new() -> Self {
        Self
    }
}

/// Marks an actor that others walk around. It blocks the tile nearest to its position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solid;

impl Solid {
    /// The marker.
    pub const fn new() -> Self {
        Self
    }
}

/// The component that holds what an actor has been [given](super::ActorExt::give).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Items(Named<u32>);

impl Items {
    /// How many of an item there are.
    pub fn count(&self, item: &str) -> u32 {
        self.0.get(item).copied().unwrap_or(0)
    }

    /// The items that there are, with their counts, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.0.iter().map(|(item, count)| (item, *count)).filter(|(_, count)| *count > 0)
    }

    /// Adds some of an item.
    pub fn give(&mut self, item: &str, count: u32) {
        self.0.insert(item, self.count(item).saturating_add(count));
    }

    /// Removes some of an item, or returns `false` and removes none if there are too few.
    pub fn take(&mut self, item: &str, count: u32) -> bool {
        self.count(item).checked_sub(count).map(|left| self.0.insert(item, left)).is_some()
    }
}

/// Lends a component, adding its default first if the actor has none.
#[track_caller]
pub(super) fn with_default<C: Component + Default, O>(
    actor: Entity,
    access: impl FnOnce(&mut C) -> O,
) -> Option<O> {
    if actor.with(|_: &mut C| ()).is_none() {
        actor.set(C::default());
    }
    actor.with(access)
}

/// The entity with this [`Name`]. Where several have it, it keeps to the one it found first.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let script = async { (spawn_actor("Smith", Sprite::new("smith"), tile(4, 6)), actor("smith")) };
/// let (smith, found) = Director::new().run(&mut World::new(), script).unwrap();
/// assert_eq!(found, Some(smith));
/// ```
#[track_caller]
pub fn actor(name: &str) -> Option<Entity> {
    let wanted = folded(name);
    let matches = |name: &Name| folded(&name.0) == wanted;
    with_stage(|stage| {
        let known = stage.actors.get(name).copied();
        known.filter(|known| known.with(|name: &mut Name| matches(name)) == Some(true)).or_else(
            || {
                let found = with_world_stale(|world| {
                    let named = world.query_mut::<(Entity, &Name)>().into_iter();
                    named.filter(|(_, name)| matches(name)).map(|(entity, _)| entity).min()
                })?;
                // It is only a cache, and generated names must not pile up in it.
                if stage.actors.len() > 65_536 {
                    stage.actors = Named::default();
                }
                stage.actors.insert(name, found);
                Some(found)
            },
        )
    })
}

/// Adds an actor with a [`Name`], a [`Sprite`] and a [`Position`].
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let script = async { spawn_actor("Smith", Sprite::new("smith"), [8.0, 4.0]).position() };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok(Some([8.0, 4.0])));
/// ```
#[track_caller]
pub fn spawn_actor(name: &str, sprite: Sprite, at: impl Into<[f32; 2]>) -> Entity {
    let [x, y] = at.into();
    with_world_stale(|world| world.spawn((Name::new(name), sprite, Position::new(x, y))))
}
