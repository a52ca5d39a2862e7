//! Wakers, and how waking one puts its task in the run queue.
//!
//! Signals, script handles and other libraries' futures use the waker. Our waits and tweens do not:
//! see [`poll_state`](super::poll_state).

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::task::{Wake, Waker};

use super::current;
use super::engine::Engine;
use super::task::Task;
use crate::director::ids::TaskId;
use crate::director::parts::{Command, POSTPONE_STEPS, Remote};

/// What every clone of a task's waker points to. It may be on any thread.
struct WakerState {
    remote: Arc<Remote>,
    /// The task's id. Only the director's thread reads or writes it, so no ordering is needed.
    task: AtomicU64,
    /// A wake is in the inbox already, so another need not be posted.
    is_posted: AtomicBool,
}

impl Wake for WakerState {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        let engine = current::find(&self.remote);
        // Both threads swap the flag, so the director sees what was written before a wake that
        // found the flag set.
        let was_posted = self.is_posted.swap(engine.is_none(), Ordering::AcqRel);
        match engine {
            Some(engine) => {
                if let Some(task) = TaskId::from_bits(self.task.load(Ordering::Relaxed)) {
                    engine.wake(task);
                }
            }
            // The director is between ticks or on another thread. It calls us again at its next
            // tick.
            None if !was_posted => self.remote.post(Command::Wake(Arc::clone(self).into())),
            None => {}
        }
    }
}

/// The executor's side of a waker.
pub(crate) struct TaskWaker {
    state: Arc<WakerState>,
    waker: Waker,
}

impl TaskWaker {
    pub fn new(remote: &Arc<Remote>) -> Self {
        let state = Arc::new(WakerState {
            remote: Arc::clone(remote),
            task: AtomicU64::new(0),
            is_posted: AtomicBool::new(false),
        });
        Self { waker: Arc::clone(&state).into(), state }
    }

    #[inline]
    fn for_task(&self, task: TaskId) -> &Waker {
        self.state.task.store(task.to_bits(), Ordering::Relaxed);
        &self.waker
    }

    /// Whether anything refers to it besides its own two fields.
    #[inline]
    fn has_clones(&self) -> bool {
        Arc::strong_count(&self.state) > 2
    }
}

impl Engine {
    /// Has a task polled in this instant, after the running one. It runs no script's code.
    pub(super) fn wake(&self, id: TaskId) {
        let Some(is_being_polled) = self.tasks.borrow().live(id).map(Task::is_being_polled) else {
            return;
        };
        // A wake counts towards the runaway limit only if another of this director's scripts caused
        // it. A task that wakes itself is counted when its poll ends.
        let is_step = !is_being_polled && self.is_current();
        let steps = if is_step { self.next_step(None) } else { 0 };
        self.enqueue(id, steps);
    }

    /// Wakes a task as part of a chain of this many steps.
    #[inline]
    pub(super) fn enqueue(&self, id: TaskId, steps: u32) {
        let mut tasks = self.tasks.borrow_mut();
        let Some(task) = tasks.live_mut(id) else {
            return;
        };
        if steps >= POSTPONE_STEPS {
            self.run_queue.borrow_mut().postpone(id);
            return;
        }
        task.budget.join_chain(steps);
        if task.wake() {
            self.run_queue.borrow_mut().push(id);
        }
    }

    /// Lends `poll` the spare waker, pointed at this task. A task that keeps a clone of it gets it
    /// as its own, and a new spare is made.
    ///
    /// Memory: most scripts never keep their waker, and one for each would take 64 bytes.
    #[inline(always)]
    pub(super) fn with_spare_waker<O>(&self, id: TaskId, poll: impl FnOnce(&Waker) -> O) -> O {
        let spare = self.spare_waker.borrow();
        let output = poll(spare.for_task(id));
        if spare.has_clones() {
            drop(spare);
            self.give_away_spare_waker(id);
        }
        output
    }

    #[cold]
    fn give_away_spare_waker(&self, id: TaskId) {
        let waker = self.spare_waker.replace(TaskWaker::new(&self.remote));
        self.tasks.borrow_mut()[id].cold_mut().waker = Some(waker);
    }

    /// Lends `poll` the task's own waker, or the spare if it has none.
    pub(super) fn with_own_waker<O>(&self, id: TaskId, poll: impl FnOnce(&Waker) -> O) -> O {
        let own = self.tasks.borrow_mut()[id].cold_mut().waker.take();
        let Some(own) = own else {
            return self.with_spare_waker(id, poll);
        };
        let output = poll(&own.waker);
        self.tasks.borrow_mut()[id].cold_mut().waker = Some(own);
        output
    }
}

#[cfg(feature = "save")]
impl TaskWaker {
    pub(super) fn of_task(remote: &Arc<Remote>, task: TaskId) -> Self {
        let waker = Self::new(remote);
        waker.for_task(task);
        waker
    }

    pub(super) fn clones(&self) -> usize {
        Arc::strong_count(&self.state)
    }

    pub(super) fn address(&self) -> usize {
        self.waker.data().addr()
    }

    pub(super) fn to_waker(&self) -> Waker {
        self.waker.clone()
    }
}
