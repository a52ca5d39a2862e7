//! How handles reach their director, from a script, the host or another thread.

use std::borrow::Cow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use super::clock::Clock;
use super::context;
use super::engine::Chore;
use super::status::{Status, Waiters};
use super::wait_list::lock;
use super::waker::Bell;

pub(super) enum Command {
    Script(Arc<Status>, ScriptChange),
    Wake(Arc<Bell>),
    Clock(Clock, ClockChange),
}

pub(super) enum ScriptChange {
    Cancel,
    Pause(bool),
    Rename(Cow<'static, str>),
    MoveTo(Clock),
}

pub(super) enum ClockChange {
    /// Adds the clock beneath this parent.
    Join(Clock),
    Pause(bool),
    Scale(f32),
    CancelAll,
}

/// The part of a director that other threads may touch.
pub(super) struct Link {
    /// Commands for the next tick's start, or `None` once the director is gone.
    inbox: Mutex<Option<Vec<Command>>>,
    has_mail: AtomicBool,
    /// The director's time, for [`Clock::now`].
    pub now: AtomicU64,
    pub waiters: Mutex<Waiters>,
}

impl Link {
    pub fn new() -> Arc<Self> {
        Arc::new(Self {
            inbox: Mutex::new(Some(Vec::new())),
            has_mail: AtomicBool::new(false),
            now: AtomicU64::new(0),
            waiters: Mutex::default(),
        })
    }

    /// Carries out a command at this instant if the director is at work on this thread, and
    /// otherwise at its next tick's start.
    pub fn send(&self, command: Command) {
        match context::find(self) {
            Some(engine) => engine.submit(Chore::Command(command)),
            None => self.post(command),
        }
    }

    pub fn post(&self, command: Command) {
        if let Some(inbox) = &mut *lock(&self.inbox) {
            inbox.push(command);
            self.has_mail.store(true, Ordering::Release);
        }
    }

    #[inline]
    pub fn has_mail(&self) -> bool {
        self.has_mail.load(Ordering::Acquire)
    }

    #[inline]
    pub fn collect(&self, receive: impl FnMut(Command)) {
        if self.has_mail()
            && let Some(inbox) = &mut *lock(&self.inbox)
        {
            self.has_mail.store(false, Ordering::Release);
            inbox.drain(..).for_each(receive);
        }
    }

    /// Drops the waiting commands, which refer back to this link, and refuses more.
    pub fn close(&self) {
        let inbox = lock(&self.inbox).take();
        drop(inbox);
    }
}
