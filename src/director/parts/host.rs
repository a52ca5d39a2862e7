//! What the game lends to its scripts.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use hecs::{Entity, World};

use crate::director::resources::Resources;

/// Which of a director's worlds is meant. Each `leave_world` starts a new epoch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct WorldEpoch(u32);

/// Hears of tweens as they start.
pub(crate) trait TweenWatch {
    fn wants(&self, world: &World, entity: Entity) -> bool;

    /// The entity's other tweens have been written as of this instant.
    fn before_start(&self, world: &World, entity: Entity);
}

/// The game's world and resources. They are here during a tick, and empty ones are between ticks.
#[derive(Default)]
pub(crate) struct Host {
    pub world: RefCell<World>,
    pub resources: RefCell<Resources>,
    /// It stays empty. Tweens of resources are written with it, since the game's world may be lent
    /// out.
    pub no_world: RefCell<World>,
    pub tween_watch: RefCell<Option<Rc<dyn TweenWatch>>>,
    epoch: Rc<Cell<WorldEpoch>>,
}

impl Host {
    pub fn swap(&self, world: &mut World, resources: &mut Resources) {
        std::mem::swap(world, &mut self.world.borrow_mut());
        std::mem::swap(resources, &mut self.resources.borrow_mut());
    }

    pub fn epoch(&self) -> &Rc<Cell<WorldEpoch>> {
        &self.epoch
    }

    pub fn begin_epoch(&self) {
        self.epoch.update(|WorldEpoch(number)| WorldEpoch(number.wrapping_add(1)));
    }
}
