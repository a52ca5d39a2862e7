//! Wakes waits that were polled with a waker other than their script's own, as
//! `FuturesUnordered` and long groups do to skip members that have nothing new.

use std::cell::RefCell;
use std::rc::Rc;
use std::task::Waker;

use slab::Slab;

use super::roster::Roster;
use super::timers::{Due, Timer, Timers};
use super::turn::Turn;

/// One script's relayed waits. Deadlines are in that script's time.
#[derive(Debug, Default)]
pub(super) struct Relays {
    wakers: Slab<(u32, Waker)>,
    last_token: u32,
    timers: Timers,
    frame_waiters: Roster<Timer>,
    last_frame: u64,
}

pub(super) type SharedRelays = Rc<RefCell<Relays>>;

fn is_armed(wakers: &Slab<(u32, Waker)>, timer: &Timer) -> bool {
    let entry = wakers.get(timer.owner as usize);
    entry.is_some_and(|(token, _)| *token == timer.token)
}

impl Relays {
    fn disarm(&mut self, timer: &Timer) -> Option<Waker> {
        is_armed(&self.wakers, timer).then(|| self.wakers.remove(timer.owner as usize).1)
    }

    pub fn next_due(&mut self) -> Due {
        let first = self.timers.first_armed(|timer| is_armed(&self.wakers, timer));
        first.map_or(Due::NEVER, |timer| timer.due)
    }

    pub fn wants_frame(&self) -> bool {
        !self.frame_waiters.members.is_empty()
    }

    /// Wakes everything that is due in this turn.
    pub fn fire(&mut self, turn: &Turn) {
        self.fire_timers(turn.reached());
        if turn.at_frame_end && self.last_frame != turn.tick {
            self.last_frame = turn.tick;
            let mut waiters = std::mem::take(&mut self.frame_waiters.members);
            for waker in waiters.drain(..).filter_map(|timer| self.disarm(&timer)) {
                waker.wake();
            }
            self.frame_waiters.members = waiters;
        }
    }

    /// Wakes the waits that outlive the script, so that whoever has them now polls them.
    pub fn fire_all(&mut self) {
        self.wakers.drain().for_each(|(_, waker)| waker.wake());
    }

    pub fn fire_timers(&mut self, up_to: Due) {
        while let Some(timer) = self.timers.first().filter(|timer| timer.due <= up_to) {
            self.timers.pop();
            if let Some(waker) = self.disarm(&timer) {
                waker.wake();
            }
        }
    }
}

/// A wait's entry among the relays. It fires once, and leaves when dropped.
#[derive(Debug)]
pub(super) struct Relay {
    relays: SharedRelays,
    timer: Timer,
}

impl Relay {
    /// Has `waker` woken at `due`, or at the next frame end for `None`.
    pub fn arm(kept: &mut Option<Self>, relays: SharedRelays, due: Option<Due>, waker: &Waker) {
        if let Some(relay) = kept
            && Rc::ptr_eq(&relay.relays, &relays)
            && due.is_none_or(|due| due == relay.timer.due)
        {
            let wakers = &mut relays.borrow_mut().wakers;
            if is_armed(wakers, &relay.timer) {
                wakers[relay.timer.owner as usize].1.clone_from(waker);
                return;
            }
        }
        let timer = {
            let this = &mut *relays.borrow_mut();
            this.last_token = this.last_token.wrapping_add(1);
            let timer = Timer {
                due: due.unwrap_or(Due::NEVER),
                owner: this.wakers.insert((this.last_token, waker.clone())) as u32,
                token: this.last_token,
            };
            let is_armed = |timer: &Timer| is_armed(&this.wakers, timer);
            match due {
                Some(_) => this.timers.push(timer, is_armed),
                None => this.frame_waiters.push(timer, is_armed),
            }
            timer
        };
        *kept = Some(Self { relays, timer });
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        let waker = self.relays.borrow_mut().disarm(&self.timer);
        drop(waker);
    }
}
