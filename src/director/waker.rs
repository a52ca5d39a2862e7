//! Scripts' wakers.
//!
//! Waits and tweens need none, so scripts are polled with one spare waker, which is pointed at each
//! in turn. A script that keeps a clone of it keeps it for good, and a new spare is made.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering, fence};
use std::task::{Wake, Waker};

use super::context;
use super::link::{Command, Link};
use super::slots::ScriptId;

pub(super) struct Bell {
    link: Arc<Link>,
    script: AtomicU64,
    /// A wake is in the inbox already.
    posted: AtomicBool,
}

impl Bell {
    fn script(&self) -> Option<ScriptId> {
        ScriptId::from_bits(self.script.load(Ordering::Relaxed))
    }

    /// Takes a wake from the inbox, and gives the script that it is for.
    pub fn answer(&self) -> Option<ScriptId> {
        self.posted.store(false, Ordering::Release);
        self.script()
    }
}

impl Wake for Bell {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        if let Some((engine, script)) = context::find(&self.link).zip(self.script()) {
            engine.wake(script);
        } else if !self.posted.swap(true, Ordering::AcqRel) {
            self.link.post(Command::Wake(Arc::clone(self)));
        }
    }
}

pub(super) struct ScriptWaker {
    bell: Arc<Bell>,
    pub waker: Waker,
}

impl ScriptWaker {
    pub fn new(link: &Arc<Link>) -> Self {
        let (script, posted) = Default::default();
        let bell = Arc::new(Bell { link: Arc::clone(link), script, posted });
        Self { waker: Waker::from(Arc::clone(&bell)), bell }
    }

    #[inline]
    pub fn point_at(&self, script: ScriptId) {
        self.bell.script.store(script.to_bits(), Ordering::Relaxed);
    }

    /// Whether a clone, or a wake in the inbox, still refers to it.
    #[inline]
    pub fn is_kept(&self) -> bool {
        let holders = Arc::strong_count(&self.bell);
        // Another thread's wake has read the script before its clone counts as dropped.
        fence(Ordering::Acquire);
        holders > 2
    }
}
