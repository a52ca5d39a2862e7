//! Scripts that belong to an entity.

use std::sync::Arc;

use hecs::{Entity, World};

use super::engine::Engine;
use super::roster::Roster;
use super::script::Script;
use super::slots::ScriptId;
use super::status::{Status, Stopped};
use super::turn;

/// The private component that cancels an entity's scripts when it is despawned.
struct Attached {
    /// Most entities have one script, which needs no allocation.
    first: Arc<Status>,
    more: Option<Box<Roster<Arc<Status>>>>,
}

impl Attached {
    fn push(&mut self, status: Arc<Status>) {
        if self.more.is_none() && !self.first.is_running() {
            self.first = status;
        } else {
            self.more.get_or_insert_default().push(status, |status| status.is_running());
        }
    }

    fn running(&self) -> impl Iterator<Item = &Arc<Status>> {
        let more = self.more.iter().flat_map(|more| &more.members);
        std::iter::once(&self.first).chain(more).filter(|status| status.is_running())
    }
}

impl Drop for Attached {
    fn drop(&mut self) {
        self.running().for_each(|status| status.stop(Stopped::Cancelled));
    }
}

/// Marks an entity that a script has [taken over](crate::EntityExt::take_over). The game's own
/// motion systems should leave such an entity alone.
///
/// ```
/// use downstage::{AutoPilot, hecs::Without, prelude::*};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let hero = world.spawn((0.0_f32,));
/// director.spawn(async move {
///     let _hold = hero.take_over();
///     wait(1.0).await;
/// });
/// director.tick(&mut world, 0.5);
/// assert_eq!(world.query_mut::<Without<&mut f32, &AutoPilot>>().into_iter().count(), 0);
/// ```
#[derive(Debug)]
pub struct AutoPilot {
    /// Each hold has a clone. It also tells this entity from a later one with the same handle.
    holds: Arc<()>,
}

/// What one take-over did, so that it can be undone.
pub(crate) struct Grip {
    entity: Entity,
    token: Option<Arc<()>>,
    paused: Vec<ScriptId>,
}

fn attached(world: &mut World, entity: Entity) -> impl Iterator<Item = &Arc<Status>> {
    let attached = world.query_one_mut::<&Attached>(entity).into_iter();
    attached.flat_map(Attached::running)
}

impl Engine {
    /// Returns whether the entity exists.
    pub(super) fn tie_to_entity(&self, script: ScriptId, owner: Entity) -> bool {
        let (mut slots, mut world) = (self.slots.borrow_mut(), self.world.borrow_mut());
        slots[script].owner = Some(owner);
        let status = Arc::clone(&slots[script].status);
        if let Ok(attached) = world.query_one_mut::<&mut Attached>(owner) {
            attached.push(status);
            return true;
        }
        drop(slots);
        world.insert_one(owner, Attached { first: status, more: None }).is_ok()
    }

    #[track_caller]
    pub(crate) fn scripts_of(&self, entity: Entity) -> Vec<Script> {
        let place = std::panic::Location::caller();
        let handle = |status| Script::new(Arc::clone(status), None, place);
        let _loan = self.loan();
        let mut world = self.borrow_world();
        attached(&mut world, entity).map(handle).collect::<Vec<_>>()
    }

    /// Marks the entity, and pauses its scripts except the caller and the caller's parents.
    #[track_caller]
    pub(crate) fn take_over(&self, entity: Entity) -> Grip {
        let _loan = self.loan();
        let mut world = self.borrow_world();
        let slots = self.slots.borrow();
        let parent = |script: &ScriptId| slots.get(*script)?.parent();
        // Only a script that is no branch can be attached.
        let caller = std::iter::successors(turn::with(|turn| turn.script), parent).last();
        let scripts = attached(&mut world, entity).filter_map(|status| slots.find(status));
        let paused: Vec<_> = scripts.filter(|script| Some(*script) != caller).collect();
        let token = match world.query_one_mut::<&AutoPilot>(entity) {
            Ok(marker) => Some(Arc::clone(&marker.holds)),
            Err(_) => {
                let token = Arc::new(());
                let holds = Arc::clone(&token);
                world.insert_one(entity, AutoPilot { holds }).ok().map(|()| token)
            }
        };
        drop((slots, world));
        self.change_pause(&paused, |extra| extra.holds += 1);
        Grip { entity, token, paused }
    }

    pub(crate) fn hand_back(&self, grip: Grip) {
        let _loan = self.loan();
        let mut world = self.borrow_world();
        if let Some(token) = grip.token
            && let Ok(marker) = world.query_one_mut::<&AutoPilot>(grip.entity)
            && Arc::ptr_eq(&marker.holds, &token)
            && Arc::strong_count(&token) == 2
        {
            let _ = world.remove_one::<AutoPilot>(grip.entity);
        }
        drop(world);
        self.change_pause(&grip.paused, |extra| extra.holds -= 1);
        self.refresh_halt();
    }

    /// Lets go of everything that refers to the world's entities.
    pub(super) fn leave_world(&self) {
        self.stop_all(|slot| slot.owner.is_some());
        self.forget_entities();
    }

    /// Cancels every attached script, and says whether there was one.
    pub(crate) fn cancel_attached(&self) -> bool {
        let _loan = self.loan();
        let mut world = self.borrow_world();
        let all = world.query_mut::<&Attached>().into_iter().flat_map(Attached::running);
        all.map(|status| status.stop(Stopped::Cancelled)).count() > 0
    }

    /// Ends the tweens and the take-overs.
    pub(crate) fn forget_entities(&self) {
        self.with_tweens(|tweens, _| tweens.leave_world());
        let _loan = self.loan();
        let mut world = self.borrow_world();
        let marked = world.query_mut::<(Entity, &AutoPilot)>().into_iter();
        for entity in marked.map(|(entity, _)| entity).collect::<Vec<_>>() {
            let _ = world.remove_one::<AutoPilot>(entity);
        }
    }
}
