//! Making the changes that have been asked for, as soon as the world is free.
//!
//! [`Deferred`] says why they are queued.

use hecs::World;

use super::engine::{Engine, Mode};
use super::poll_state;
use crate::director::ids::TaskId;
use crate::director::parts::{Borrowed, Cleanup, Command, DeferredOp, TaskChange};

/// Holds changes back while a closure has the world or a resource, and flushes them when dropped.
pub(crate) struct BorrowGuard<'a> {
    engine: &'a Engine,
    what: Borrowed,
}

impl Drop for BorrowGuard<'_> {
    #[inline]
    fn drop(&mut self) {
        self.engine.deferred.borrow_mut().end_borrow(self.what);
        self.engine.flush();
    }
}

impl Engine {
    #[inline]
    pub fn guard_borrow(&self, what: Borrowed) -> BorrowGuard<'_> {
        self.deferred.borrow_mut().begin_borrow(what);
        BorrowGuard { engine: self, what }
    }

    /// Lends the world, and then makes the changes that were asked for meanwhile.
    #[inline]
    #[track_caller]
    pub fn with_world<O>(&self, access: impl FnOnce(&mut World) -> O) -> O {
        let _guard = self.guard_borrow(Borrowed::World);
        match self.host.world.try_borrow_mut() {
            Ok(mut world) => access(&mut world),
            Err(_) => self.panic_on_nesting("world accesses"),
        }
    }

    /// Whether a script's code could use the world and every resource now.
    pub fn nothing_borrowed(&self) -> bool {
        self.is_current() && self.deferred.borrow().nothing_borrowed()
    }

    /// Queues what the host and other threads have sent so far.
    #[inline]
    pub(super) fn drain_inbox(&self) {
        if self.remote.has_commands() {
            let mut deferred = self.deferred.borrow_mut();
            self.remote.drain(|command| deferred.push_op(DeferredOp::Command(command)));
        }
    }

    /// Makes a change now if the world is free, and otherwise when it is.
    #[inline]
    pub fn submit(&self, op: DeferredOp) {
        if self.mode.get() != Mode::Closed {
            self.deferred.borrow_mut().push_op(op);
            self.flush();
        }
    }

    /// Makes the queued changes and runs their clean-ups, as far as the world and resources are
    /// free.
    #[inline]
    pub(super) fn flush(&self) {
        if !self.deferred.borrow().is_empty() {
            self.flush_queued();
        }
    }

    fn flush_queued(&self) {
        if !self.is_current() || !self.deferred.borrow().world_is_free() {
            return;
        }
        // What follows is the executor's work and other scripts' guards, so it is in no journal.
        #[cfg(feature = "save")]
        let _off = crate::director::journal::Switch::to(crate::director::journal::Mode::Off);
        self.run_ops();
        let may_clean = self.deferred.borrow().nothing_borrowed();
        if may_clean && self.deferred.borrow_mut().begin_cleaning() {
            while let Some(cleanup) = self.next_cleanup() {
                match cleanup {
                    Cleanup::Task(id) => self.clean_up(id),
                    Cleanup::Guard(guard) => self.run_guard(guard),
                }
                self.run_ops();
            }
            self.deferred.borrow_mut().end_cleaning();
        }
        self.update_halted();
    }

    fn next_cleanup(&self) -> Option<Cleanup> {
        self.deferred.borrow_mut().pop_cleanup(|id| self.tasks.borrow()[id].is_being_polled())
    }

    fn run_ops(&self) {
        // Counting as a borrower keeps an operation from starting a second flush inside this one.
        self.deferred.borrow_mut().begin_borrow(Borrowed::World);
        let next = || self.deferred.borrow_mut().pop_op();
        while let Some(op) = next() {
            match op {
                DeferredOp::Start(id, info) => self.start(id, info),
                DeferredOp::Stop(id) => self.stop(id),
                DeferredOp::DropTween(tween) => self.drop_tween(tween),
                DeferredOp::Command(command) => self.run_command(command),
            }
        }
        self.deferred.borrow_mut().end_borrow(Borrowed::World);
    }

    #[inline(never)]
    fn run_command(&self, command: Command) {
        match command {
            Command::Wake(waker) => waker.wake(),
            Command::Clock(clock, change) => self.change_clock(clock, change),
            Command::Task(status, change) => {
                let found = self.tasks.borrow().find(&status);
                if let Some(id) = found {
                    self.change_task(id, change);
                }
            }
        }
    }

    fn change_task(&self, id: TaskId, change: TaskChange) {
        match change {
            TaskChange::Cancel => self.stop(id),
            TaskChange::SetPaused(is_paused) => {
                self.change_pause(&[id], |cold| cold.is_paused_by_handle = is_paused);
            }
            TaskChange::AddHold => self.change_pause(&[id], |cold| cold.holds += 1),
            TaskChange::RemoveHold => self.change_pause(&[id], |cold| cold.holds -= 1),
            TaskChange::Rename(name) => self.tasks.borrow_mut()[id].cold_mut().name = Some(name),
            TaskChange::MoveTo(clock) => self.move_to_clock(id, clock),
            #[cfg(feature = "save")]
            TaskChange::LeaveOut => self.leave_out(id),
        }
    }

    /// Tells the running task's actions whether a change has cancelled, paused or resumed it.
    pub fn update_halted(&self) {
        if let Some(id) = poll_state::try_running_task() {
            let is_halted = !self.may_run(id);
            poll_state::with(|poll| poll.input.is_halted.set(is_halted));
        }
    }
}
