//! Remembering an entity across a change of world.
//!
//! hecs reuses its handles after `clear` and in every new world, so a plain [`Entity`] that
//! outlives its world comes to mean a stranger. Whatever keeps one across an await keeps a
//! [`WeakEntity`].

use std::cell::Cell;
use std::rc::Rc;

use hecs::Entity;

use crate::director::api::director::Director;
use crate::director::executor::current;
use crate::director::journal::recorded;
use crate::director::parts::WorldEpoch;

impl WorldEpoch {
    /// The epoch of the running script's director.
    #[track_caller]
    pub fn current() -> Self {
        let engine = current::engine();
        recorded("world", || engine.host.epoch().get())
    }

    #[cfg(feature = "data")]
    pub fn of(director: &Director) -> Self {
        director.engine.host.epoch().get()
    }
}

/// Reads a director's epoch from anywhere, for state that the host uses between ticks.
#[derive(Clone, Debug, Default)]
pub(crate) struct EpochWatch(Rc<Cell<WorldEpoch>>);

impl EpochWatch {
    /// Watches the running script's director.
    #[track_caller]
    pub fn current() -> Self {
        Self(Rc::clone(current::engine().host.epoch()))
    }

    pub fn of(director: &Director) -> Self {
        Self(Rc::clone(director.engine.host.epoch()))
    }

    pub fn get(&self) -> WorldEpoch {
        self.0.get()
    }
}

/// An entity that is forgotten when its world is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct WeakEntity {
    entity: Entity,
    epoch: WorldEpoch,
}

impl WeakEntity {
    /// Remembers an entity of the running script's world.
    #[track_caller]
    pub fn new(entity: Entity) -> Self {
        Self::in_world(entity, WorldEpoch::current())
    }

    /// Like [`new`](Self::new), and `None` outside a script.
    pub fn try_new(entity: Entity) -> Option<Self> {
        current::try_engine().map(|_| Self::new(entity))
    }

    pub fn in_world(entity: Entity, epoch: WorldEpoch) -> Self {
        Self { entity, epoch }
    }

    /// The entity, unless the running script's director has left its world. It may be despawned.
    #[track_caller]
    pub fn get(self) -> Option<Entity> {
        self.get_in(WorldEpoch::current())
    }

    pub fn get_in(self, epoch: WorldEpoch) -> Option<Entity> {
        (self.epoch == epoch).then_some(self.entity)
    }

    /// The entity, or one that no world has, for code that treats both kinds of gone alike.
    #[track_caller]
    pub fn or_dangling(self) -> Entity {
        self.get().unwrap_or(Entity::DANGLING)
    }
}
