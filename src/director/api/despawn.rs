//! Hearing of an entity's despawn, whoever causes it.

use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker, ready};

use hecs::Entity;

use crate::director::diagnostics::WaitKind;
use crate::director::executor::{current, wake_foreign};
use crate::director::journal::{Journaled, Resumable};
use crate::director::leaf::{self, WaitRecordGuard};
use crate::director::time::NEVER;
use crate::util::{WaitList, lock, update_waker};

type Waiters = Arc<Mutex<WaitList<Option<Waker>>>>;

/// A private component of the entity. Despawning the entity drops it, which empties the list.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Watched {
    /// A replay fills it again.
    #[cfg_attr(feature = "save", serde(skip))]
    waiters: Waiters,
}

impl Drop for Watched {
    fn drop(&mut self) {
        let waiters = lock(&self.waiters).take_all();
        for waker in waiters.flatten() {
            wake_foreign(waker);
        }
    }
}

/// One place in an entity's list. The entity is gone when the place is.
pub(crate) struct DespawnWatch {
    waiters: Waiters,
    key: u64,
    record: WaitRecordGuard,
}

impl DespawnWatch {
    #[track_caller]
    pub fn start(entity: Entity) -> Poll<Journaled<Self>> {
        let start = |()| {
            let watch = Self::new(entity);
            ready!(if watch.is_over() { leaf::charge_instant() } else { leaf::charge_wait() });
            Poll::Ready(watch)
        };
        Journaled::start(
            "despawned",
            entity.to_bits().get(),
            (),
            start,
            #[cfg(feature = "save")]
            |(), is_over| Ok(Self::new(if is_over { Entity::DANGLING } else { entity })),
        )
    }

    fn new(entity: Entity) -> Self {
        let waiters = current::engine().with_world(|world| {
            if let Ok(watched) = world.query_one_mut::<&Watched>(entity) {
                return Some(Arc::clone(&watched.waiters));
            }
            let waiters = Waiters::default();
            world.insert_one(entity, Watched { waiters: Arc::clone(&waiters) }).ok()?;
            Some(waiters)
        });
        // No place has the key 0.
        let key = waiters.as_ref().map_or(0, |waiters| lock(waiters).push(None));
        Self { waiters: waiters.unwrap_or_default(), key, record: WaitRecordGuard::default() }
    }

    fn is_over(&self) -> bool {
        lock(&self.waiters).get_mut(self.key).is_none()
    }
}

impl Resumable for DespawnWatch {
    type Output = ();
    #[cfg(feature = "save")]
    type Progress = bool;

    fn poll(&mut self, cx: &Context<'_>) -> Poll<()> {
        match lock(&self.waiters).get_mut(self.key) {
            Some(waker) => update_waker(waker, cx.waker()),
            None => {
                leaf::mark_progress();
                return Poll::Ready(());
            }
        }
        self.record.record(WaitKind::Despawn, NEVER, cx);
        Poll::Pending
    }

    #[cfg(feature = "save")]
    fn progress(&self) -> Result<bool, String> {
        Ok(self.is_over())
    }

    #[cfg(feature = "save")]
    fn register(&mut self, cx: &Context<'_>) {
        if self.poll(cx).is_ready() {
            cx.waker().wake_by_ref();
        }
    }
}

impl Drop for DespawnWatch {
    fn drop(&mut self) {
        lock(&self.waiters).remove(self.key);
    }
}
