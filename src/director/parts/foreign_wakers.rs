//! Timers for waits that were polled with a waker other than their task's own.
//!
//! `FuturesUnordered` and our long groups give each member a waker, and poll only the members that
//! were woken. Polling the task would not reach a wait in there, so its waker is woken first.

use std::cell::RefCell;
use std::rc::Rc;
use std::task::Waker;

use slab::Slab;

use crate::director::time::{Deadline, Timer, TimerHeap};
use crate::util::PrunedVec;

struct Entry {
    waker: Waker,
    /// The token of the timer that is armed for it.
    token: u32,
    /// Its place among the frame waiters. It is the token, unless a load has set it.
    #[cfg(feature = "save")]
    place: u32,
}

#[derive(Default)]
struct Timers {
    entries: Slab<Entry>,
    last_token: u32,
    deadlines: TimerHeap,
    frame_waiters: PrunedVec<Timer>,
    /// The last tick whose frame waiters were woken.
    last_frame: u64,
}

fn is_armed(entries: &Slab<Entry>, timer: &Timer) -> bool {
    entries.get(timer.owner as usize).is_some_and(|entry| entry.token == timer.token)
}

fn disarm(entries: &mut Slab<Entry>, timer: &Timer) -> Option<Waker> {
    is_armed(entries, timer).then(|| entries.remove(timer.owner as usize).waker)
}

/// One task's foreign wakers. Deadlines are in that task's own time. Clones share them.
#[derive(Clone, Default)]
pub(crate) struct ForeignWakers(Rc<RefCell<Timers>>);

impl ForeignWakers {
    pub fn next_deadline(&self) -> Deadline {
        let timers = &mut *self.0.borrow_mut();
        let first = timers.deadlines.first_armed(|timer| is_armed(&timers.entries, timer));
        first.map_or(Deadline::NEVER, |timer| timer.deadline)
    }

    pub fn want_frame(&self) -> bool {
        !self.0.borrow().frame_waiters.is_empty()
    }

    pub fn wake_up_to(&self, limit: Deadline, wake: impl Fn(Waker)) {
        let timers = &mut *self.0.borrow_mut();
        while let Some(timer) = timers.deadlines.pop_up_to(limit) {
            if let Some(waker) = disarm(&mut timers.entries, &timer) {
                wake(waker);
            }
        }
    }

    /// Wakes those that wait for a frame end, once in each tick.
    pub fn wake_frame_waiters(&self, tick: u64, wake: impl Fn(Waker)) {
        let timers = &mut *self.0.borrow_mut();
        if timers.last_frame == tick {
            return;
        }
        timers.last_frame = tick;
        for timer in timers.frame_waiters.drain(..) {
            if let Some(waker) = disarm(&mut timers.entries, &timer) {
                wake(waker);
            }
        }
    }

    pub fn wake_all(&self, wake: impl Fn(Waker)) {
        for entry in self.0.borrow_mut().entries.drain() {
            wake(entry.waker);
        }
    }

    /// Has `waker` woken at `deadline`, or at the next frame end for `None`. `own` is the wait's
    /// timer from its last poll, which is kept if it still fits.
    pub fn arm(
        self,
        own: &mut Option<ForeignWakerTimer>,
        deadline: Option<Deadline>,
        waker: &Waker,
    ) {
        let mut borrow = self.0.borrow_mut();
        let timers = &mut *borrow;
        if let Some(old) = own
            && Rc::ptr_eq(&old.wakers.0, &self.0)
            && deadline.is_none_or(|deadline| deadline == old.timer.deadline)
            && is_armed(&timers.entries, &old.timer)
        {
            timers.entries[old.timer.owner as usize].waker.clone_from(waker);
            return;
        }
        let token = timers.last_token.wrapping_add(1);
        timers.last_token = token;
        let entry = Entry {
            waker: waker.clone(),
            token,
            #[cfg(feature = "save")]
            place: token,
        };
        let owner = timers.entries.insert(entry) as u32;
        let timer = Timer { deadline: deadline.unwrap_or(Deadline::NEVER), owner, token };
        let is_armed = |timer: &Timer| is_armed(&timers.entries, timer);
        match deadline {
            Some(_) => timers.deadlines.push(timer, is_armed),
            None => timers.frame_waiters.push(timer, is_armed),
        }
        // Dropping the old timer borrows the timers too.
        drop(borrow);
        *own = Some(ForeignWakerTimer { wakers: self, timer });
    }
}

/// One wait's timer among the foreign wakers. It fires once, and is disarmed when dropped.
pub(crate) struct ForeignWakerTimer {
    wakers: ForeignWakers,
    timer: Timer,
}

impl Drop for ForeignWakerTimer {
    fn drop(&mut self) {
        // The waker's destructor runs after the borrow has ended, since it may drop other waits.
        let waker = disarm(&mut self.wakers.0.borrow_mut().entries, &self.timer);
        drop(waker);
    }
}

#[cfg(feature = "save")]
impl ForeignWakerTimer {
    /// Its place among the frame waiters, unless it has fired.
    pub fn place(&self) -> Option<u32> {
        let entries = &self.wakers.0.borrow().entries;
        is_armed(entries, &self.timer).then(|| entries[self.timer.owner as usize].place)
    }

    pub fn restore_place(&self, place: u32) {
        let timers = &mut *self.wakers.0.borrow_mut();
        if is_armed(&timers.entries, &self.timer) {
            timers.entries[self.timer.owner as usize].place = place;
            timers.last_token = timers.last_token.max(place);
        }
    }
}

#[cfg(feature = "save")]
impl ForeignWakers {
    /// Puts the frame waiters in their saved order. `FuturesUnordered` polls its members in that
    /// order, and a replay arms them in another.
    pub fn sort_frame_waiters(&self) {
        let Timers { entries, frame_waiters, .. } = &mut *self.0.borrow_mut();
        let mut armed: Vec<_> = frame_waiters.drain(..).collect();
        armed.retain(|timer| is_armed(entries, timer));
        armed.sort_by_key(|timer| entries[timer.owner as usize].place);
        for timer in armed {
            frame_waiters.push(timer, |_| true);
        }
    }
}
