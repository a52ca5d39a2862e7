//! Where the executor meets the frame jobs.

use std::ops::ControlFlow;

use super::foreign::wake_foreign;
use crate::director::diagnostics::ReportKind;
use crate::director::executor::engine::Engine;
use crate::director::executor::poll_state::{self, PollState};
use crate::director::ids::TaskId;
use crate::director::parts::{PassContext, Permission};
use crate::director::time::{Deadline, Reach};
use crate::util::catch_panic;

impl Engine {
    /// Runs every job once, and then wakes the tasks whose jobs have ended.
    pub fn run_frame_jobs(&self) {
        if self.frame_jobs.borrow().is_empty() {
            return;
        }
        let mut pass = self.frame_jobs.borrow_mut().begin_pass();
        let mut flow = ControlFlow::Break(());
        while flow.is_break() {
            // The changes that jobs ask for are made each time that the world is given back.
            flow = self.with_world(|world| {
                let mut cx = PassContext {
                    world,
                    epoch: self.host.epoch().get(),
                    deferred: &self.deferred,
                    ask: &|id| self.begin_job(id),
                };
                let ran = catch_panic(|| self.frame_jobs.borrow_mut().run(&mut pass, &mut cx));
                let flow = ran.unwrap_or_else(|message| {
                    self.fault(poll_state::try_running_task(), ReportKind::Panic, message);
                    ControlFlow::Break(())
                });
                poll_state::with(PollState::end_poll);
                flow
            });
        }
        for (id, foreign_waker) in pass.to_wake.drain(..) {
            // These are separate chains of steps, however many jobs end at once.
            poll_state::with(|poll| poll.budget.steps.set(0));
            match foreign_waker {
                Some(waker) => wake_foreign(waker),
                None => self.wake(id),
            }
        }
        poll_state::with(|poll| poll.budget.steps.set(0));
        self.frame_jobs.borrow_mut().end_pass(pass);
    }

    /// Makes a task the running one, so that `now`, `spawn` and reports work in its job.
    #[inline]
    fn begin_job(&self, id: TaskId) -> Permission {
        let tasks = self.tasks.borrow();
        let Some(task) = tasks.live(id) else {
            return Permission::Orphaned;
        };
        let clock_reading = self.clocks.borrow().read_running(task.clock());
        let Some(clock_reading) = clock_reading.filter(|_| !task.is_paused()) else {
            return Permission::Paused;
        };
        let now = task.local_time().read(clock_reading);
        poll_state::with(|poll| {
            poll.input.task.set(Some(id));
            poll.input.reached.set(Deadline::reached(now, Reach::Waits));
            poll.budget.steps.set(0);
        });
        Permission::Run(now)
    }
}
