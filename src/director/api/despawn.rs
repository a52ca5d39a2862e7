//! Hearing of an entity's despawn, whoever causes it.

use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker};

use hecs::Entity;

use crate::director::executor::{current, wake_foreign};
use crate::util::{WaitList, lock, update_waker};

type Waiters = Arc<Mutex<WaitList<Option<Waker>>>>;

/// A private component of the entity. Despawning the entity drops it, which empties the list.
pub(super) struct Watched(Waiters);

impl Drop for Watched {
    fn drop(&mut self) {
        let waiters = lock(&self.0).take_all();
        for waker in waiters.flatten() {
            wake_foreign(waker);
        }
    }
}

/// One place in an entity's list. The entity is gone when the place is.
pub(crate) struct DespawnWatch {
    waiters: Waiters,
    key: u64,
}

impl DespawnWatch {
    /// `None` if the entity is gone already.
    #[track_caller]
    pub fn new(entity: Entity) -> Option<Self> {
        let waiters = current::engine().with_world(|world| {
            if let Ok(watched) = world.query_one_mut::<&Watched>(entity) {
                return Some(Arc::clone(&watched.0));
            }
            let waiters = Waiters::default();
            world.insert_one(entity, Watched(Arc::clone(&waiters))).ok()?;
            Some(waiters)
        })?;
        let key = lock(&waiters).push(None);
        Some(Self { waiters, key })
    }

    pub fn poll(&self, cx: &Context<'_>) -> Poll<()> {
        match lock(&self.waiters).get_mut(self.key) {
            Some(waker) => {
                update_waker(waker, cx.waker());
                Poll::Pending
            }
            None => Poll::Ready(()),
        }
    }
}

impl Drop for DespawnWatch {
    fn drop(&mut self) {
        lock(&self.waiters).remove(self.key);
    }
}
