//! How a future becomes a task.

use std::any::TypeId;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, ready};

use pin_project::pin_project;

use super::engine::Engine;
use super::poll_state;
#[cfg(feature = "save")]
use super::saving::Name;
use super::task::Task;
use crate::director::diagnostics::Origin;
use crate::director::ids::{ROOT_CLOCK, TaskId};
use crate::director::parts::{DeferredOp, Owner, SpawnInfo, Status};
use crate::director::time::{SECOND, Time};
use crate::util::{BoxFuture, CallSite, lock};

/// The own time of a script that the host spawns starts this far ahead of the root clock. A scaled
/// clock may step back by a rounding error to stand at a deadline, which must not go below zero.
const HEAD_START: Time = 3600 * SECOND;

/// Where a script leaves its result for its handle. A script that returns `()` needs none.
pub(crate) type ResultSlot<T> = Option<Arc<Mutex<Option<T>>>>;

/// Gives every script's future the same output, so that one table can hold them all.
#[pin_project]
struct TaskFuture<F: Future> {
    #[pin]
    future: F,
    result: ResultSlot<F::Output>,
}

impl<F: Future> Future for TaskFuture<F> {
    type Output = ();

    #[inline]
    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        let this = self.project();
        let value = ready!(this.future.poll(cx));
        if let Some(result) = this.result {
            *lock(result) = Some(value);
        }
        Poll::Ready(())
    }
}

impl Engine {
    /// Adds a task, and returns what a handle to it is made of.
    pub fn spawn<F: IntoFuture + 'static>(
        &self,
        script: F,
        owner: Owner,
        site: CallSite,
    ) -> (Arc<Status>, ResultSlot<F::Output>) {
        let origin = Origin::of::<F>(site);
        #[cfg(feature = "save")]
        let (origin, root) = match Name::of(&script) {
            Name::None => (origin, None),
            name @ Name::Script(_) => (origin, self.root_for(name)),
            name @ Name::Call(_, origin_at) => (origin_at(site), self.root_for(name)),
        };
        let is_in_clean_up =
            poll_state::with(|poll| poll.input.is_halted.get() || poll.input.task.get().is_none());
        let info = match self.admit(owner, origin) {
            Ok(info) => info,
            Err(reason) => {
                // Drop the future without running its guards: they could spawn again, and be
                // refused again, forever.
                if is_in_clean_up && self.is_current() {
                    self.without_guards(|| drop(script));
                }
                return (Status::refused(&self.remote, reason), None);
            }
        };
        let has_result = TypeId::of::<F::Output>() != TypeId::of::<()>();
        let result = has_result.then(Arc::default);
        let future = Box::pin(TaskFuture { future: script.into_future(), result: result.clone() });
        #[cfg(feature = "save")]
        if let Some(recorder) = self.recorder() {
            return (self.add_task_with_standing(recorder, future, origin, info, root), result);
        }
        (self.add_task(future, origin, info), result)
    }

    fn add_task(&self, future: BoxFuture<'static>, origin: Origin, info: SpawnInfo) -> Arc<Status> {
        let mut tasks = self.tasks.borrow_mut();
        let id = tasks.insert(&self.remote, future, origin);
        let status = Arc::clone(tasks[id].status());
        drop(tasks);
        self.submit_task(id, info);
        status
    }

    /// Starts a new task, now or as soon as the world is free.
    #[inline(always)]
    pub(super) fn submit_task(&self, id: TaskId, info: SpawnInfo) {
        // What the host did before this spawn must take effect before it.
        if self.remote.has_commands() && !self.is_current() {
            self.drain_inbox();
        }
        // A task with no owner can start without the world, unless something must come before it.
        let starts_now = matches!(info.owner, Owner::None)
            && self.deferred.borrow().is_empty()
            && !self.run_queue.borrow().has_postponed();
        if starts_now {
            self.start(id, info);
        } else {
            self.submit(DeferredOp::Start(id, info));
        }
    }

    /// Gives a new task its clock, its time and its owner, and queues its first poll.
    #[inline(always)]
    pub(super) fn start(&self, id: TaskId, info: SpawnInfo) {
        let mut tasks = self.tasks.borrow_mut();
        if tasks.live(id).is_none() {
            return;
        }
        if let Some(tracer) = &mut *self.tracer.borrow_mut() {
            tracer.start_task(id);
        }
        let spawner = info.spawner.and_then(|spawner| tasks.get(spawner));
        let clock = spawner.map_or(ROOT_CLOCK, Task::clock);
        let clock_reading = self.clocks.borrow().read(clock);
        // It counts on from its spawner's time, so that a started wait can be handed to it.
        let time = match spawner {
            Some(spawner) => spawner.local_time().read(clock_reading),
            None => HEAD_START.saturating_add(clock_reading),
        };
        let parent = match info.owner {
            Owner::Spawner => info.spawner.filter(|spawner| tasks.live(*spawner).is_some()),
            Owner::None | Owner::Entity(_) => None,
        };
        if let Some(parent) = parent {
            tasks.add_branch(parent, id);
        }
        let is_paused = parent.is_some_and(|parent| tasks[parent].is_paused());
        tasks.set_clock(id, clock);
        let task = &mut tasks[id];
        task.set_time(time, clock_reading, is_paused);
        task.budget.join_chain(info.steps);
        task.start();
        drop(tasks);

        let is_orphan = match info.owner {
            Owner::None => false,
            Owner::Spawner => parent.is_none(),
            Owner::Entity(entity) => !self.attach(id, entity),
        };
        if is_orphan {
            self.stop(id);
        } else {
            self.enqueue(id, info.steps);
        }
    }
}
