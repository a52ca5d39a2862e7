//! The rules of `docs/rules.md`, as slowly and plainly as they can be written.
//!
//! Every step of time visits every script and writes every tween. [`state`] is the data and its
//! changes, this file runs scripts, and [`actions`] and [`toolkit`] are what they await.

mod actions;
mod state;
mod toolkit;
mod tweens;

use std::cell::{RefCell, RefMut};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

use downstage::Stopped;

use self::state::State;

#[derive(Clone)]
pub struct Reference(Rc<RefCell<State>>);

impl Reference {
    fn state(&self) -> RefMut<'_, State> {
        self.0.borrow_mut()
    }

    fn run_tick(&self, millis: f64) {
        self.state().ticks += 1;
        self.state().is_frame_end = false;
        self.clean_up();
        self.run_woken();

        let end = self.state().now + millis;
        self.fire_timers(end);
        self.state().advance_to(end);

        self.state().is_frame_end = true;
        self.state().run_jobs();
        self.run_woken();
        let waiting = std::mem::take(&mut self.state().frame_waiters);
        for script in waiting {
            if self.state().takes_frame(script) {
                self.poll(script, false);
                self.run_woken();
            }
        }
        self.fire_timers(end);
    }

    fn fire_timers(&self, end: f64) {
        loop {
            let Some((script, is_timeout)) = self.state().take_first_timer(end) else {
                return;
            };
            self.poll(script, is_timeout);
            self.run_woken();
        }
    }

    fn run_woken(&self) {
        loop {
            let Some(script) = self.state().woken.pop_front() else {
                return;
            };
            self.poll(script, false);
        }
    }

    fn poll(&self, script: usize, timeouts_are_due: bool) {
        let Some(mut future) = self.state().begin_poll(script, timeouts_are_due) else {
            return;
        };
        let poll = || future.as_mut().poll(&mut Context::from_waker(Waker::noop()));
        let polled = catch_unwind(AssertUnwindSafe(poll));
        self.state().end_poll(script, future);
        match polled {
            Ok(Poll::Pending) => {}
            Ok(Poll::Ready(())) => self.state().stop(script, Ok(())),
            Err(_) => self.state().stop(script, Err(Stopped::Faulted)),
        }
        self.clean_up();
    }

    /// Drops the scripts that have ended, up to one that is still being polled.
    fn clean_up(&self) {
        // What a guard cancels waits its turn.
        if std::mem::replace(&mut self.state().is_cleaning, true) {
            return;
        }
        loop {
            let ended = self.state().take_ended();
            let Some((script, future)) = ended else {
                self.state().is_cleaning = false;
                return;
            };

            drop(future);
            let waiters = std::mem::take(&mut self.state().scripts[script].waiters);
            for waiter in waiters {
                self.state().wake_waiter(waiter);
            }
        }
    }
}
