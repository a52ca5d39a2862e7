//! Taking an entity over from its scripts, and letting go of all entities.

use std::cell::RefCell;
use std::panic::Location;
use std::rc::Rc;
use std::sync::Arc;

use hecs::{Component, Entity, World};

use super::defer::{Defer, defer};
use super::despawn::Watched;
use super::script::Script;
use crate::director::executor::{attached_to, current, every_attached, poll_state};
use crate::director::ids::TaskId;
#[cfg(feature = "save")]
use crate::director::journal::{
    data::{Encoded, decode, encode},
    handles::{self, Handle, Shared},
};
use crate::director::journal::{recorded, unrecorded};
use crate::director::parts::{Borrowed, Status, Stopped};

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
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct AutoPilot {
    /// Each hold has a clone. It also tells this entity from a later one with the same handle.
    #[cfg_attr(feature = "save", serde(with = "handles"))]
    holds: Arc<()>,
}

/// What one take-over did, so that it can be undone.
#[derive(Debug)]
struct TakeOverUndo {
    entity: Entity,
    /// A clone of the marker's count, unless the entity was gone.
    token: Option<Arc<()>>,
    paused: Vec<TaskId>,
}

/// Handles to the scripts that are attached to an entity.
#[track_caller]
pub(crate) fn scripts_of(entity: Entity) -> Vec<Script> {
    let site = Location::caller();
    let handle = |status: &Arc<Status>| Script::new(Arc::clone(status), None, site);
    let engine = current::engine();
    recorded("scripts", || {
        engine.with_world(|world| attached_to(world, entity).map(handle).collect())
    })
}

/// Marks the entity, and pauses its scripts except the caller and the caller's parents.
#[track_caller]
fn take_over(entity: Entity) -> TakeOverUndo {
    let engine = current::engine();
    let _guard = engine.guard_borrow(Borrowed::World);
    let (paused, token) = engine.with_world(|world| {
        let tasks = engine.tasks.borrow();
        let parent = |id: &TaskId| tasks.get(*id)?.parent();
        // A branch is never attached, so only the top of the caller's family can be.
        let caller = std::iter::successors(poll_state::try_running_task(), parent).last();
        let attached = attached_to(world, entity).filter_map(|status| tasks.find(status));
        let others: Vec<_> = attached.filter(|id| Some(*id) != caller).collect();
        (others, add_marker(world, entity))
    });
    engine.change_pause(&paused, |cold| cold.holds += 1);
    TakeOverUndo { entity, token, paused }
}

fn add_marker(world: &mut World, entity: Entity) -> Option<Arc<()>> {
    if let Ok(marker) = world.query_one_mut::<&AutoPilot>(entity) {
        return Some(Arc::clone(&marker.holds));
    }
    let token = Arc::new(());
    world.insert_one(entity, AutoPilot { holds: Arc::clone(&token) }).ok()?;
    Some(token)
}

/// One take-over, which ends when this is dropped.
#[derive(Debug)]
pub(crate) struct TakeOver {
    /// The guard has this too. It is empty once the guard has run.
    #[cfg_attr(not(feature = "save"), expect(dead_code, reason = "only a save reads it"))]
    undo: Rc<RefCell<Option<TakeOverUndo>>>,
    hand_back: Option<Defer>,
}

impl TakeOver {
    #[track_caller]
    pub fn begin(entity: Entity) -> Self {
        Self::undone_by(Some(take_over(entity)))
    }

    #[track_caller]
    fn undone_by(undo: Option<TakeOverUndo>) -> Self {
        let undo = Rc::new(RefCell::new(undo));
        let own = Rc::clone(&undo);
        let hand_back = defer(move || {
            if let Some(undo) = own.take() {
                undo.hand_back();
            }
        });
        Self { undo, hand_back: Some(hand_back) }
    }
}

impl Drop for TakeOver {
    fn drop(&mut self) {
        // A replay keeps every take-over until its end, so this must leave no trace in a journal.
        unrecorded(|| drop(self.hand_back.take()));
    }
}

/// The entity, its marker's count, and the scripts that are held.
#[cfg(feature = "save")]
type SavedTakeOver = Option<(Entity, Option<Handle<Arc<()>>>, Vec<Handle<Arc<Status>>>)>;

#[cfg(feature = "save")]
impl Shared for TakeOver {
    fn encode(&self) -> Encoded {
        let engine = current::engine();
        let status =
            |id: &TaskId| Some(Handle(Arc::clone(engine.tasks.borrow().live(*id)?.status())));
        let saved: SavedTakeOver = self.undo.borrow().as_ref().map(|undo| {
            (
                undo.entity,
                undo.token.clone().map(Handle),
                undo.paused.iter().filter_map(status).collect(),
            )
        });
        encode(&saved)
    }

    /// Holds are not saved with the tasks. Each take-over that is loaded counts its own again.
    fn decode(text: Option<&str>) -> Result<Self, String> {
        let saved: SavedTakeOver = text.map_or(Ok(None), decode)?;
        let engine = current::engine();
        let undo = saved.map(|(entity, token, held)| TakeOverUndo {
            entity,
            token: token.map(|Handle(token)| token),
            paused: held.iter().filter_map(|Handle(status)| engine.restore_hold(status)).collect(),
        });
        Ok(Self::undone_by(undo))
    }
}

/// After a load: unmarks the entities that only scripts which were left out had taken over.
#[cfg(feature = "save")]
pub(crate) fn remove_unheld_markers(world: &mut World) {
    let markers = world.query_mut::<(Entity, &AutoPilot)>().into_iter();
    let unheld = markers.filter(|(_, marker)| Arc::strong_count(&marker.holds) == 1);
    for entity in unheld.map(|(entity, _)| entity).collect::<Vec<_>>() {
        let _ = world.remove_one::<AutoPilot>(entity);
    }
}

impl TakeOverUndo {
    fn hand_back(self) {
        let engine = current::engine();
        let _guard = engine.guard_borrow(Borrowed::World);
        engine.with_world(|world| {
            // Two clones are left when this is the last hold: ours and the marker's.
            if let Some(token) = self.token
                && let Ok(marker) = world.query_one_mut::<&AutoPilot>(self.entity)
                && Arc::ptr_eq(&marker.holds, &token)
                && Arc::strong_count(&token) == 2
            {
                let _ = world.remove_one::<AutoPilot>(self.entity);
            }
        });
        engine.change_pause(&self.paused, |cold| cold.holds -= 1);
        engine.update_halted();
    }
}

/// Cancels every attached script. Returns whether there was one.
pub(crate) fn cancel_attached() -> bool {
    current::engine().with_world(|world| {
        let mut has_cancelled = false;
        for status in every_attached(world) {
            current::send_stop(status, Stopped::Cancelled);
            has_cancelled = true;
        }
        has_cancelled
    })
}

/// Ends the tweens, the take-overs and the waits for a despawn, and has every `WeakEntity` forget
/// its entity.
pub(crate) fn forget_entities() {
    let engine = current::engine();
    engine.with_tweens(|tweens, cx| tweens.leave_world(cx));
    engine.host.begin_epoch();
    engine.with_world(|world| {
        remove_all::<AutoPilot>(world);
        remove_all::<Watched>(world);
    });
}

fn remove_all<C: Component>(world: &mut World) {
    let owners: Vec<_> = world.query_mut::<Entity>().with::<&C>().into_iter().collect();
    for entity in owners {
        let _ = world.remove_one::<C>(entity);
    }
}
