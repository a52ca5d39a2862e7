//! The changes that have been asked for, and not yet made.
//!
//! Cancelling or pausing a script writes its tweens and runs its guards, so it needs the world. But
//! a script may ask for it inside `with_world`, where the world is taken. So every change goes into
//! a queue, which is *flushed* as soon as the world is free. As a rule that is at once.

use std::collections::VecDeque;

use hecs::Entity;

use super::remote::Command;
use crate::director::ids::TaskId;
use crate::director::tweens::TweenId;
use crate::util::CallSite;

/// What ends a script, besides itself.
#[derive(Clone, Copy)]
pub(crate) enum Owner {
    None,
    Spawner,
    Entity(Entity),
}

pub(crate) struct SpawnInfo {
    pub spawner: Option<TaskId>,
    pub owner: Owner,
    /// The length of the chain of steps that the new task is part of.
    pub steps: u32,
}

/// A change that needs the world. It runs no script's code.
pub(crate) enum DeferredOp {
    Command(Command),
    Start(TaskId, SpawnInfo),
    Stop(TaskId),
    DropTween(TweenId),
}

/// A closure from [`defer`](crate::defer).
pub(crate) struct Guard {
    /// The task that is to blame if the closure panics.
    pub task: Option<TaskId>,
    pub site: CallSite,
    pub closure: Box<dyn FnOnce()>,
}

/// A script's code that must run after a change. It needs the world and every resource.
pub(crate) enum Cleanup {
    /// Drops a stopped task's future.
    Task(TaskId),
    Guard(Guard),
}

/// What a closure has borrowed.
#[derive(Clone, Copy)]
pub(crate) enum Borrowed {
    World,
    Resource,
}

#[derive(Default)]
pub(crate) struct Deferred {
    ops: VecDeque<DeferredOp>,
    cleanups: VecDeque<Cleanup>,
    world_borrows: u32,
    resource_borrows: u32,
    is_cleaning: bool,
    ops_are_stale: bool,
}

impl Deferred {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.ops.is_empty() && self.cleanups.is_empty()
    }

    #[inline]
    pub fn push_op(&mut self, op: DeferredOp) {
        self.ops.push_back(op);
    }

    #[inline]
    pub fn pop_op(&mut self) -> Option<DeferredOp> {
        let op = self.ops.pop_front();
        if op.is_none() {
            self.ops_are_stale = false;
        }
        op
    }

    pub fn ops(&self) -> impl Iterator<Item = &DeferredOp> {
        self.ops.iter()
    }

    /// Says that the queued operations come from a closure that saw stale tweens. They must write
    /// no tween, or they would overwrite what that closure wrote.
    #[inline]
    pub fn mark_ops_stale(&mut self) {
        self.ops_are_stale = !self.ops.is_empty();
    }

    #[inline]
    pub fn ops_are_stale(&self) -> bool {
        self.ops_are_stale
    }

    #[inline]
    pub fn push_cleanup(&mut self, cleanup: Cleanup) {
        self.cleanups.push_back(cleanup);
    }

    /// The queue stops at a task that is being polled, whose future cannot be dropped yet.
    #[inline]
    pub fn pop_cleanup(&mut self, is_being_polled: impl Fn(TaskId) -> bool) -> Option<Cleanup> {
        self.cleanups.pop_front_if(|cleanup| match cleanup {
            Cleanup::Task(task) => !is_being_polled(*task),
            Cleanup::Guard(_) => true,
        })
    }

    /// Returns `false` if clean-ups are running already, further up the stack. What a guard cancels
    /// then joins their queue, so that a long chain of guards does not overflow the stack.
    pub fn begin_cleaning(&mut self) -> bool {
        !std::mem::replace(&mut self.is_cleaning, true)
    }

    pub fn end_cleaning(&mut self) {
        self.is_cleaning = false;
    }

    #[inline]
    fn borrows(&mut self, what: Borrowed) -> &mut u32 {
        match what {
            Borrowed::World => &mut self.world_borrows,
            Borrowed::Resource => &mut self.resource_borrows,
        }
    }

    #[inline]
    pub fn begin_borrow(&mut self, what: Borrowed) {
        *self.borrows(what) += 1;
    }

    #[inline]
    pub fn end_borrow(&mut self, what: Borrowed) {
        *self.borrows(what) -= 1;
    }

    pub fn world_is_free(&self) -> bool {
        self.world_borrows == 0
    }

    pub fn nothing_borrowed(&self) -> bool {
        self.world_borrows == 0 && self.resource_borrows == 0
    }

    pub fn shrink_to(&mut self, capacity: usize) {
        self.ops.shrink_to(capacity);
    }
}

#[cfg(feature = "save")]
impl Deferred {
    /// Where each guard that has yet to run was made.
    pub fn pending_guards(&self) -> impl Iterator<Item = CallSite> {
        self.cleanups.iter().filter_map(|cleanup| match cleanup {
            Cleanup::Guard(guard) => Some(guard.site),
            Cleanup::Task(_) => None,
        })
    }
}
