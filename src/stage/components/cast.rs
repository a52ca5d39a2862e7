//! The components that name and mark actors.

use hecs::{Component, Entity, World};

use super::sprite::Sprite;
use crate::EntityExt;
use crate::internal::recorded;
use crate::stage::base::names::NameMap;
use crate::stage::base::warnings::warn_once;
use crate::stage::text::shown::ShownText;

/// The component by which [`actor`] finds an entity. It also heads the actor's dialogue, unless
/// the actor has a [`ShownName`].
///
/// [`actor`]: crate::stage::actor()
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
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

/// The name that heads an actor's dialogue, in place of its [`Name`]. Scripts go on finding the
/// actor by its `Name`. An empty one shows no name at all.
///
/// ```
/// use downstage::stage::{ShownName, prelude::*};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let king = world.spawn((Name::new("King"), ShownName::new("A beggar")));
/// director.spawn(king.say("Alms?"));
/// director.tick(&mut world, 0.0);
/// assert_eq!(View::new(&director, &world).dialogue().unwrap().name.unwrap(), "A beggar");
/// ```
#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct ShownName {
    name: String,
    source: ShownText,
}

impl ShownName {
    /// A name to show, which is [translated](crate::stage::Stage::set_translation).
    pub fn new(name: impl Into<String>) -> Self {
        let name = name.into();
        Self { source: ShownText::phrase(&name), name }
    }

    /// One that follows the language, and that reads as `name` at present.
    #[cfg(feature = "data")]
    pub(crate) fn of(name: String, source: ShownText) -> Self {
        Self { name, source }
    }

    /// The name as it was given.
    pub fn as_str(&self) -> &str {
        &self.name
    }
}

/// The name that the player sees for an actor, if there is one.
pub(crate) fn shown_name(actor: Entity) -> Option<ShownText> {
    recorded("shown_name", || match actor.with(|shown: &mut ShownName| shown.clone()) {
        Some(shown) => (!shown.name.is_empty()).then_some(shown.source),
        None => actor.with(|name: &mut Name| ShownText::phrase(&name.0)),
    })
}

/// Marks an actor that the player steers. [`Trigger`](crate::stage::Trigger)s answer to these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Playable;

impl Playable {
    /// The marker.
    pub const fn new() -> Self {
        Self
    }
}

/// Marks an actor that others walk around, and that stops players. It takes up one tile from its
/// position, and is never in the way of an actor that it follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Solid;

impl Solid {
    /// The marker.
    pub const fn new() -> Self {
        Self
    }
}

pub(crate) fn is_hidden(world: &World, actor: Entity) -> bool {
    world.get::<&Sprite>(actor).is_ok_and(|sprite| !sprite.visible)
}

/// What a warning calls an entity: its name in backticks, or else `unnamed`.
pub(crate) fn name_or(world: &World, entity: Entity, unnamed: &str) -> String {
    world.get::<&Name>(entity).map_or_else(|_| unnamed.to_owned(), |name| format!("`{}`", name.0))
}

/// Warns once if a solid actor that is in somebody's way cannot be seen.
pub(crate) fn warn_if_hidden(world: &World, actor: Entity) {
    if is_hidden(world, actor) {
        warn_once(format_args!(
            "{} is hidden but still solid, and is in the way; turn `solid` off when you hide it",
            name_or(world, actor, "an actor")
        ));
    }
}

/// The component that holds what an actor has been [given](crate::stage::ActorExt::give).
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Items(NameMap<u32>);

impl Items {
    /// How many of an item there are.
    pub fn count(&self, item: &str) -> u32 {
        self.0.get(item).copied().unwrap_or(0)
    }

    /// The items that there are, with their counts, by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.0.sorted().map(|(item, count)| (item, *count)).filter(|(_, count)| *count > 0)
    }

    /// Adds some of an item.
    pub fn give(&mut self, item: &str, count: u32) {
        self.0.insert(item, self.count(item).saturating_add(count));
    }

    /// Removes some of an item, or returns `false` and removes none if there are too few.
    pub fn take(&mut self, item: &str, count: u32) -> bool {
        let Some(left) = self.count(item).checked_sub(count) else {
            return false;
        };
        self.0.insert(item, left);
        true
    }
}

/// Lends a component, adding its default first if the actor has none.
#[track_caller]
pub(crate) fn with_default<C: Component + Default, O>(
    actor: Entity,
    access: impl FnOnce(&mut C) -> O,
) -> Option<O> {
    if actor.with(|_: &mut C| ()).is_none() {
        actor.set(C::default());
    }
    actor.with(access)
}
