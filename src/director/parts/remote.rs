//! The part of a director that handles can reach between ticks and from other threads.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};
use std::task::Waker;

use super::status::Status;
use crate::director::ids::TaskId;
use crate::director::time::ClockShared;
use crate::util::{WaitList, lock};

/// What a handle or a waker asks of its director.
pub(crate) enum Command {
    Task(Arc<Status>, TaskChange),
    Clock(Arc<ClockShared>, ClockChange),
    /// A task's waker, to be woken again inside the director.
    Wake(Waker),
}

pub(crate) enum TaskChange {
    Cancel,
    SetPaused(bool),
    AddHold,
    RemoveHold,
    Rename(Cow<'static, str>),
    MoveTo(Arc<ClockShared>),
    /// Saves are to leave it out.
    #[cfg(feature = "save")]
    LeaveOut,
}

pub(crate) enum ClockChange {
    /// Adds the clock to the tree, beneath this parent.
    AddBeneath(Arc<ClockShared>),
    SetPaused(bool),
    SetScale(f32),
    CancelAll,
}

/// A future that awaits a script's end.
pub(crate) struct Waiter {
    pub waker: Waker,
    /// The task that the future is in, if it is in one.
    pub task: Option<TaskId>,
}

pub(crate) struct Remote {
    /// The commands for the next tick's start, or `None` once the director is gone.
    inbox: Mutex<Option<Vec<Command>>>,
    /// Lets the director skip the lock. It changes only while the inbox is locked.
    has_commands: AtomicBool,
    /// The waiters of each task that has some, by the address of its status. Memory: a list in
    /// every status would take 16 more bytes for each script.
    waiters: Mutex<HashMap<usize, WaitList<Waiter>>>,
}

impl Remote {
    pub fn new() -> Arc<Self> {
        Arc::new(Self {
            inbox: Mutex::new(Some(Vec::new())),
            has_commands: AtomicBool::new(false),
            waiters: Mutex::default(),
        })
    }

    pub fn post(&self, command: Command) {
        if let Some(inbox) = &mut *lock(&self.inbox) {
            inbox.push(command);
            self.has_commands.store(true, Ordering::Release);
        }
    }

    #[inline]
    pub fn has_commands(&self) -> bool {
        self.has_commands.load(Ordering::Acquire)
    }

    pub fn drain(&self, mut receive: impl FnMut(Command)) {
        if let Some(inbox) = &mut *lock(&self.inbox) {
            self.has_commands.store(false, Ordering::Release);
            for command in inbox.drain(..) {
                receive(command);
            }
        }
    }

    /// Refuses further commands, and drops the waiting ones. They refer back to the remote, so they
    /// would keep it alive forever.
    pub fn close(&self) {
        let inbox = lock(&self.inbox).take();
        drop(inbox);
    }

    pub(super) fn waiters(&self) -> MutexGuard<'_, HashMap<usize, WaitList<Waiter>>> {
        lock(&self.waiters)
    }
}

#[cfg(feature = "save")]
impl Remote {
    /// Shows the commands that have been posted, and leaves them where they are.
    pub fn look_at_each(&self, look: impl FnMut(&Command)) {
        lock(&self.inbox).iter().flatten().for_each(look);
    }
}
