//! Tasks that belong to an entity.

use std::sync::Arc;

use hecs::{Entity, World};

use crate::director::executor::current;
use crate::director::executor::engine::Engine;
use crate::director::ids::TaskId;
#[cfg(feature = "save")]
use crate::director::journal::{data::Encoded, handles::Shared, recorder::Recorder};
use crate::director::parts::{Status, Stopped};
use crate::util::PrunedVec;

/// A private component of the entity. Despawning the entity drops it, which cancels the tasks.
pub(crate) struct Attached {
    /// Most entities have one task, which then needs no allocation.
    first: Arc<Status>,
    more: Option<Box<PrunedVec<Arc<Status>>>>,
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
        let more = self.more.iter().flat_map(|more| more.iter());
        std::iter::once(&self.first).chain(more).filter(|status| status.is_running())
    }
}

impl Drop for Attached {
    fn drop(&mut self) {
        for status in self.running() {
            current::send_stop(status, Stopped::Cancelled);
        }
    }
}

/// The running tasks that are attached to an entity, oldest first.
pub(crate) fn attached_to(world: &mut World, entity: Entity) -> impl Iterator<Item = &Arc<Status>> {
    world.query_one_mut::<&Attached>(entity).into_iter().flat_map(Attached::running)
}

/// The running tasks that are attached to any entity.
pub(crate) fn every_attached(world: &mut World) -> impl Iterator<Item = &Arc<Status>> {
    world.query_mut::<&Attached>().into_iter().flat_map(Attached::running)
}

impl Engine {
    /// Returns whether the entity exists.
    pub fn attach(&self, id: TaskId, entity: Entity) -> bool {
        let mut tasks = self.tasks.borrow_mut();
        tasks[id].owner = Some(entity);
        let status = Arc::clone(tasks[id].status());
        drop(tasks);

        let mut world = self.host.world.borrow_mut();
        if let Ok(attached) = world.query_one_mut::<&mut Attached>(entity) {
            attached.push(status);
            return true;
        }
        world.insert_one(entity, Attached { first: status, more: None }).is_ok()
    }
}

/// Speed: each entity with a script has one, and RON would take 3,500 instructions to read it.
#[cfg(feature = "save")]
impl Attached {
    /// The numbers of its scripts' handles, between spaces.
    pub fn encode(&self) -> Encoded {
        let recorder = Recorder::current().ok_or("there is no save under way")?;
        let handles = &mut *recorder.handles.borrow_mut();
        let ids: Vec<_> = self.running().map(|status| handles.id_of(status).to_string()).collect();
        Ok(ids.join(" "))
    }

    pub fn decode(text: &str) -> Result<Self, String> {
        let recorder = Recorder::current().ok_or("there is no load under way")?;
        let resolve = |id: &str| recorder.resolve(id.parse().map_err(|_| "a handle is no number")?);
        let mut all = text.split_whitespace().map(resolve);
        let first = all.next().unwrap_or_else(|| Status::decode(None).map(Arc::new))?;
        let mut attached = Self { first, more: None };
        for status in all {
            attached.push(status?);
        }
        Ok(attached)
    }
}
