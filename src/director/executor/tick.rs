//! One frame: the tick's start, its timers, and its frame end.
//!
//! Time does not jump to the end of the frame. It moves from deadline to deadline, and stands at
//! each while that task runs. That is why a script does the same at any frame rate.

use super::engine::Engine;
use super::hooks::{self, Prefetch};
use super::poll_state;
use super::run_queue::KEPT_CAPACITY;
use super::task::{State, Task};
use crate::director::ids::TaskId;
use crate::director::parts::FrameWait;
use crate::director::time::{Reach, SLACK, Time};

impl Engine {
    /// The start: what the host did since the last tick takes effect, at the old time.
    pub fn start_tick(&self) {
        let tick = self.run_queue.borrow_mut().begin_tick();
        self.runaways.begin_tick();
        poll_state::with(|poll| {
            poll.input.tick.set(tick);
            poll.input.is_frame_end.set(false);
            poll.waits.set_traced(self.tracer.borrow().is_some());
        });
        let first = self.run_queue.borrow_mut().take_first_in_next_tick();
        if let Some(id) = first
            && self.tasks.borrow_mut().live_mut(id).is_some_and(Task::wake)
        {
            self.run_queue.borrow_mut().push_first(id);
        }
        let postponed = self.run_queue.borrow_mut().take_postponed();
        for id in postponed {
            self.enqueue(id, 0);
        }
        self.drain_inbox();
        self.flush();
        self.run_ready();

        if self.run_queue.borrow_mut().shrink_after_crowd(self.tasks.borrow().peak()) {
            self.deferred.borrow_mut().shrink_to(KEPT_CAPACITY);
        }
    }

    #[cfg(feature = "stage")]
    pub fn wake_first_in_next_tick(&self, id: TaskId) {
        self.run_queue.borrow_mut().set_first_in_next_tick(id);
    }

    /// The timers, and then the frame end. If `ends_early` comes true on the way, the frame ends at
    /// that instant. Returns the time that passed.
    pub fn finish_tick(&self, dt: Time, ends_early: &dyn Fn() -> bool) -> Time {
        let now = || self.clocks.borrow().now();
        let start = self.clocks.borrow().frame_end();
        let mut end = self.frame_end_after(dt);
        self.fire_timers(end.saturating_add(SLACK), ends_early);
        if ends_early() {
            end = end.min(now());
            self.fire_timers(now(), &|| false);
        }

        self.clocks.borrow_mut().end_frame(end);
        self.write_all_tweens();
        poll_state::with(|poll| poll.input.is_frame_end.set(true));
        self.run_frame_jobs();
        self.run_ready();
        self.run_frame_waiters();
        // A frame waiter may have set a timeout of zero.
        self.fire_timers(now(), &|| false);
        end - start
    }

    fn frame_end_after(&self, dt: Time) -> Time {
        self.clocks.borrow().frame_end().saturating_add(dt.min(self.settings.max_step))
    }

    /// Polls the task of each timer up to `limit`, in order.
    fn fire_timers(&self, limit: Time, ends_early: &dyn Fn() -> bool) {
        let mut prefetch = Prefetch::default();
        while !ends_early() {
            let mut tasks = self.tasks.borrow_mut();
            prefetch.before_timer(self, &tasks);
            let owner = self.clocks.borrow_mut().fire_next(limit, |timer| tasks.is_armed(timer));
            let Some(id) = owner.and_then(|index| tasks.id_at(index)) else {
                return;
            };
            let task = &mut tasks[id];
            let reach = task.wake_up.fire();
            if let Some(taken) = self.begin_poll(id, task, reach) {
                drop(tasks);
                self.poll(taken);
                self.run_ready();
            }
        }
    }

    fn run_frame_waiters(&self) {
        let tick = poll_state::with(|poll| poll.input.tick.get());
        let waiters = self.run_queue.borrow_mut().take_frame_waiters();
        for batch in hooks::frame_batches(self, &waiters) {
            self.run_frame_batch(batch, tick);
        }
        self.run_queue.borrow_mut().recycle_frame_waiters(waiters);
    }

    #[inline(never)]
    fn run_frame_batch(&self, waiters: &[TaskId], tick: u64) {
        for &id in waiters {
            let mut tasks = self.tasks.borrow_mut();
            let Some(task) = tasks.live_mut(id) else {
                continue;
            };
            match task.wake_up.frame() {
                // It asked in this tick for the frame of a later one, so it stays in the list.
                FrameWait::LaterTick if task.budget.was_polled_in(tick) => {
                    self.run_queue.borrow_mut().push_frame_waiter(id);
                }
                FrameWait::LaterTick | FrameWait::Next => {
                    task.wake_up.leave_frame_waiters();
                    if let Some(taken) = self.begin_poll(id, task, Reach::Waits) {
                        drop(tasks);
                        self.poll(taken);
                        self.run_ready();
                    }
                }
                FrameWait::None => task.wake_up.leave_frame_waiters(),
            }
        }
    }

    /// Polls the tasks in the run queue, and those that they wake, until it is empty.
    #[inline]
    fn run_ready(&self) {
        if self.run_queue.borrow().has_ready() {
            self.drain_run_queue();
        }
    }

    #[inline(never)]
    fn drain_run_queue(&self) {
        let next = || self.run_queue.borrow_mut().pop();
        while let Some(id) = next() {
            let mut tasks = self.tasks.borrow_mut();
            if let Some(task) = tasks.live_mut(id)
                && task.state() == State::Queued
                && let Some(taken) = self.begin_poll(id, task, Reach::Waits)
            {
                drop(tasks);
                self.poll(taken);
            }
        }
    }

    /// Lets the time pass if nothing happens in it, and returns whether it did.
    ///
    /// Speed: this needs no world and no poll state. Without it, an idle tick takes 1,070
    /// instructions, and not 270.
    pub fn tick_if_idle(&self, dt: Time) -> bool {
        let end = self.frame_end_after(dt);
        let is_idle = self.run_queue.borrow().is_empty()
            && self.tweens.borrow().is_empty()
            && self.frame_jobs.borrow().is_empty()
            && self.deferred.borrow().is_empty()
            && !self.remote.has_commands()
            && !self.clocks.borrow().may_fire(end.saturating_add(SLACK));
        if is_idle {
            self.run_queue.borrow_mut().begin_tick();
            self.clocks.borrow_mut().end_frame(end);
        }
        is_idle
    }
}
