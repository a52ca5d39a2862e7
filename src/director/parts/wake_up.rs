//! The deadline and the frame end that a task waits for.

use std::cell::Cell;

use crate::director::time::{Deadline, Reach};

/// The frame end at which a task must be polled. The earlier sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum FrameWait {
    /// The first one to come.
    Next,
    /// The first one of a later tick than the task's last poll.
    LaterTick,
    None,
}

/// What the waits in one poll ask for. Only the earliest deadline and frame matter: the task is
/// polled then, and the other waits ask again.
pub(crate) struct WakeRequest {
    deadline: Cell<Deadline>,
    /// The wait that asked for `deadline` has been dropped since, as the loser of a `select` is.
    is_abandoned: Cell<bool>,
    frame: Cell<FrameWait>,
}

impl WakeRequest {
    pub const fn new() -> Self {
        Self {
            deadline: Cell::new(Deadline::NEVER),
            is_abandoned: Cell::new(false),
            frame: Cell::new(FrameWait::None),
        }
    }

    #[inline]
    pub fn deadline(&self) -> Deadline {
        self.deadline.get()
    }

    #[inline]
    pub fn clear(&self) {
        self.deadline.set(Deadline::NEVER);
        self.is_abandoned.set(false);
        self.frame.set(FrameWait::None);
    }

    #[inline]
    pub fn wake_at(&self, deadline: Deadline) {
        if deadline < self.deadline.get() {
            self.deadline.set(deadline);
            self.is_abandoned.set(false);
        }
    }

    #[inline]
    pub fn abandon(&self, deadline: Deadline) {
        if deadline == self.deadline.get() {
            self.is_abandoned.set(true);
        }
    }

    #[inline]
    pub fn wake_at_frame(&self, frame: FrameWait) {
        self.frame.set(self.frame.get().min(frame));
    }

    pub fn swap(&self, other: &Self) {
        self.deadline.swap(&other.deadline);
        self.is_abandoned.swap(&other.is_abandoned);
        self.frame.swap(&other.frame);
    }
}

/// What a task asked for in its last poll.
pub(crate) struct WakeUp {
    /// In the task's own time.
    deadline: Deadline,
    is_abandoned: bool,
    /// The task's timer is armed while it carries this token.
    timer_token: u32,
    frame: FrameWait,
    /// Whether the task is among the run queue's frame waiters. It stays there until the frame end,
    /// even if `frame` changes.
    is_frame_waiter: bool,
}

impl WakeUp {
    /// `timer_token` must be that of no timer which an earlier task with this index has left.
    #[inline]
    pub fn new(timer_token: u32) -> Self {
        Self {
            deadline: Deadline::NEVER,
            is_abandoned: false,
            timer_token,
            frame: FrameWait::None,
            is_frame_waiter: false,
        }
    }

    #[inline]
    pub fn deadline(&self) -> Deadline {
        self.deadline
    }

    /// Returns whether the deadline has changed, so that the task needs a new timer.
    #[inline]
    pub fn set_deadline(&mut self, request: &WakeRequest) -> bool {
        self.is_abandoned = request.is_abandoned.get();
        std::mem::replace(&mut self.deadline, request.deadline.get()) != request.deadline.get()
    }

    /// Clears the deadline, whose timer has fired. Returns what the task's poll may see as reached.
    #[inline]
    pub fn fire(&mut self) -> Reach {
        let deadline = std::mem::replace(&mut self.deadline, Deadline::NEVER);
        if self.is_abandoned {
            Reach::Nothing
        } else if deadline.is_timeout() {
            Reach::Timeouts
        } else {
            Reach::Waits
        }
    }

    #[inline]
    pub fn timer_token(&self) -> u32 {
        self.timer_token
    }

    #[inline]
    pub fn disarm_timer(&mut self) {
        self.timer_token = self.timer_token.wrapping_add(1);
    }

    #[inline]
    pub fn frame(&self) -> FrameWait {
        self.frame
    }

    /// Returns whether the task must now be added to the frame waiters.
    #[inline]
    pub fn set_frame(&mut self, request: &WakeRequest) -> bool {
        self.frame = request.frame.get();
        let joins = self.frame != FrameWait::None && !self.is_frame_waiter;
        if joins {
            self.is_frame_waiter = true;
        }
        joins
    }

    #[inline]
    pub fn leave_frame_waiters(&mut self) {
        self.is_frame_waiter = false;
    }
}

/// What a task waits for, as data.
#[cfg(feature = "save")]
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct SavedWakeUp {
    deadline: Deadline,
    is_abandoned: bool,
    frame: FrameWait,
    is_frame_waiter: bool,
}

#[cfg(feature = "save")]
impl SavedWakeUp {
    /// `now` is the task's own time.
    pub fn describe(&self, now: crate::director::time::Time) -> String {
        let frame = if self.frame == FrameWait::None { "" } else { ", and waits for a frame" };
        if !self.deadline.is_set() {
            return format!("has no deadline{frame}");
        }
        let left = crate::director::time::to_duration(self.deadline.time().saturating_sub(now));
        format!("has a deadline in {left:?}{frame}")
    }
}

#[cfg(feature = "save")]
impl WakeUp {
    pub fn save(&self) -> SavedWakeUp {
        let Self { deadline, is_abandoned, frame, is_frame_waiter, timer_token: _ } = *self;
        SavedWakeUp { deadline, is_abandoned, frame, is_frame_waiter }
    }

    pub fn restore(&mut self, saved: &SavedWakeUp) {
        let SavedWakeUp { deadline, is_abandoned, frame, is_frame_waiter } = *saved;
        *self =
            Self { deadline, is_abandoned, frame, is_frame_waiter, timer_token: self.timer_token };
    }
}
