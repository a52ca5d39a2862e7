//! An ordered script that can be refilled while it runs.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::fmt::Debug;
use std::panic::Location;
use std::rc::Rc;

use futures_core::FusedFuture;

use super::shared::{Handle, RunnerState, SharedRunner, count_step, runner_handle, serve};
use crate::action::signal::{Signal, saved_signal};
use crate::action::wrapper::action;
use crate::flow::ext::ActionExt;
use crate::flow::group::combine::select;
use crate::util::{BoxFuture, CallSite};

/// Actions and instant commands that run one after another. Scripts and the host can add more
/// through any clone while it runs.
///
/// Awaiting it runs it until it drains; if another script runs or [serves](Self::serve) it,
/// awaiting just waits for that. Dropping the future that runs it clears it.
///
/// ```
/// use downstage::prelude::*;
///
/// let (mut director, mut world, queue) = (Director::new(), World::new(), Queue::new());
/// let egg = world.spawn(());
/// let script = director.spawn(queue.clone());
/// queue.push(wait(1.0));
/// director.tick(&mut world, 0.5);
///
/// queue.push(wait(1.0)).call(move || egg.despawn());
/// director.tick(&mut world, 1.5);
/// assert!(!world.contains(egg) && !script.is_running());
/// ```
#[must_use = "a queue does nothing unless it or a clone is awaited"]
pub struct Queue(Handle<QueueState>);

runner_handle!(Queue);

struct QueueState {
    runner_state: RunnerState,
    waiting: RefCell<VecDeque<(BoxFuture<'static>, CallSite)>>,
    has_current: Cell<bool>,
    cleared: Signal,
}

impl Default for QueueState {
    fn default() -> Self {
        Self {
            runner_state: RunnerState::default(),
            waiting: RefCell::default(),
            has_current: Cell::new(false),
            cleared: saved_signal(),
        }
    }
}

impl SharedRunner for QueueState {
    fn runner_state(&self) -> &RunnerState {
        &self.runner_state
    }

    async fn work(self: &Rc<Self>, _: CallSite) {
        let next = || self.waiting.borrow_mut().pop_front();
        while let Some((item, site)) = next() {
            self.has_current.set(true);
            let item = async {
                count_step(site).await;
                item.await;
            };
            select((self.cleared.next().located(site), item)).await;
        }
    }

    fn abandon(&self) {
        self.has_current.set(false);
        self.cleared.emit(());
        // Their guards may use the queue.
        let items = self.waiting.take();
        drop(items);
    }

    fn is_idle(&self) -> bool {
        !self.has_current.get() && self.waiting.borrow().is_empty()
    }
}

impl Queue {
    /// An empty queue.
    #[track_caller]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an action, a list or another queue at the end. Its value is dropped.
    #[track_caller]
    pub fn push(&self, action: impl IntoFuture + 'static) -> &Self {
        self.0.runner.runner_state.check_is_at_home();
        let item: BoxFuture<'static> = Box::pin(async move { drop(action.await) });
        self.0.runner.waiting.borrow_mut().push_back((item, Location::caller()));
        self.0.runner.runner_state.changed.emit(());
        self
    }

    /// Adds a command, which takes no time and no frame.
    #[track_caller]
    pub fn call(&self, command: impl FnOnce() + 'static) -> &Self {
        self.push(async move { command() })
    }

    /// Drops what is waiting, and in this instant the action under way.
    pub fn clear(&self) {
        self.0.runner.runner_state.check_is_at_home();
        self.0.runner.abandon();
    }

    /// How many items there are, the one under way included.
    pub fn len(&self) -> usize {
        self.0.runner.waiting.borrow().len() + usize::from(self.0.runner.has_current.get())
    }

    /// Whether it has drained.
    pub fn is_empty(&self) -> bool {
        self.0.runner.is_idle()
    }

    /// Runs the queue forever, sleeping whenever it is empty.
    #[track_caller]
    pub fn serve(&self) -> impl FusedFuture<Output = ()> + Debug + use<> {
        action(serve(Rc::clone(&self.0.runner)), Future::poll)
    }
}
