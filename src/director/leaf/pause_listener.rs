//! Hearing of a script's pauses, for a wait that must act on them.

use std::rc::Rc;

use crate::director::executor::{current, poll_state};
use crate::director::ids::TaskId;

/// Keeps a listener in the task that last polled its wait. Dropping this takes the listener out.
#[derive(Default)]
pub(crate) struct PauseListener(Option<(TaskId, Listener)>);

type Listener = Rc<dyn Fn(bool)>;

impl PauseListener {
    /// Call this at each poll. Unless the running task has the listener already, it gets one from
    /// `make`.
    ///
    /// The listener is told whether the task is paused, when that or its clock changes. It must not
    /// use the world.
    pub fn listen<F: Fn(bool) + 'static>(&mut self, make: impl FnOnce() -> F) {
        let running = poll_state::try_running_task();
        if self.0.as_ref().map(|(task, _)| *task) == running {
            return;
        }
        self.0 = running.map(|task| (task, Rc::new(make()) as Listener));
        if let Some((task, listener)) = &self.0 {
            let engine = current::engine();
            let mut tasks = engine.tasks.borrow_mut();
            let listeners = &mut tasks[*task].cold_mut().pause_listeners;
            listeners.push(Rc::downgrade(listener), |other| other.strong_count() > 0);
        }
    }
}
