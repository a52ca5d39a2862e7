//! How a pending action says what it waits for.

use std::mem::ManuallyDrop;
use std::sync::Arc;
use std::task::Context;

use crate::director::diagnostics::{SharedWaitRecord, WaitKind, WaitRecord};
use crate::director::executor::current;
use crate::director::executor::poll_state::{self, PollState};
use crate::director::parts::ForeignWakerTimer;
use crate::director::time::{Deadline, NEVER, Time};

/// Records a pending wait for the inspector. As a rule it holds nothing, because the wait is
/// recorded afresh in each poll. It owns the record of a wait that is traced, or that is polled
/// with a foreign waker and so may be passed over.
#[derive(Default)]
pub(crate) struct WaitRecordGuard(Option<Arc<SharedWaitRecord>>);

impl WaitRecordGuard {
    /// Call this each time that the action returns `Pending`.
    pub fn record(&mut self, kind: WaitKind, until: Time, cx: &Context<'_>) {
        let (task, is_own_waker) =
            poll_state::with(|poll| (poll.input.task.get(), poll.input.is_own_waker(cx.waker())));
        let (Some(id), Some(engine)) = (task, current::try_engine()) else {
            return;
        };
        let is_traced = poll_state::with(|poll| poll.waits.is_traced());
        let is_shared = self.0.is_some() || !is_own_waker || is_traced;
        if !is_shared && poll_state::with(|poll| poll.waits.record_first(kind, until)) {
            return;
        }
        if self.0.as_ref().is_some_and(|shared| shared.is_for(id, until)) {
            return;
        }
        let record = WaitRecord { kind, site: poll_state::with(|poll| poll.waits.site()), until };
        let mut tasks = engine.tasks.borrow_mut();
        let waits = &mut tasks[id].cold_mut().waits;
        if is_shared {
            self.0 = Some(waits.share(id, record, engine.tracer.borrow().as_ref()));
        } else {
            poll_state::with(|poll| {
                waits.list(poll.waits.listed(), record);
                poll.waits.count_listed();
            });
        }
    }

    /// Call this when the wait is over, if the guard lives on.
    #[inline]
    pub fn clear(&mut self) {
        self.0 = None;
    }
}

/// What a sleep or a frame wait needs only under a foreign waker or in a trace.
#[derive(Default)]
struct SlowPath {
    record: WaitRecordGuard,
    timer: Option<ForeignWakerTimer>,
    #[cfg(feature = "save")]
    saved_place: Option<u32>,
}

/// The part of suspending that sleeps and frame waits share.
#[derive(Default)]
pub(super) struct Suspension(ManuallyDrop<Option<Box<SlowPath>>>);

/// Speed: the compiler's own drop is a call even for `None`, which costs each wait 6 instructions.
impl Drop for Suspension {
    #[inline(always)]
    fn drop(&mut self) {
        if self.0.is_some() {
            drop_slow_path(&mut self.0);
        }
    }
}

#[cold]
#[inline(never)]
fn drop_slow_path(slow_path: &mut Option<Box<SlowPath>>) {
    *slow_path = None;
}

impl Suspension {
    /// Has the wait polled again at `deadline`, or at a frame end for `None`, and records it.
    /// `request` asks the executor for that poll.
    #[inline(always)]
    pub fn suspend(
        &mut self,
        kind: WaitKind,
        deadline: Option<Deadline>,
        cx: &Context<'_>,
        request: impl FnOnce(&PollState),
    ) {
        let is_done = poll_state::with(|poll| {
            if !poll.input.is_own_waker(cx.waker()) {
                return false;
            }
            request(poll);
            let until = deadline.map_or(NEVER, Deadline::time);
            self.0.is_none() && poll.waits.record_first(kind, until)
        });
        if !is_done {
            self.suspend_slowly(kind, deadline, cx);
        }
    }

    #[cold]
    fn suspend_slowly(&mut self, kind: WaitKind, deadline: Option<Deadline>, cx: &Context<'_>) {
        let until = deadline.map_or(NEVER, Deadline::time);
        let is_own_waker = poll_state::with(|poll| poll.input.is_own_waker(cx.waker()));
        let is_traced = poll_state::with(|poll| poll.waits.is_traced());
        if is_own_waker && !is_traced && self.0.is_none() {
            // This is only a second wait in one poll, whose record the task keeps.
            return WaitRecordGuard::default().record(kind, until, cx);
        }
        let slow_path = self.0.get_or_insert_default();
        slow_path.record.record(kind, until, cx);
        if !is_own_waker {
            let engine = current::engine();
            let mut tasks = engine.tasks.borrow_mut();
            let cold = tasks[poll_state::running_task()].cold_mut();
            let foreign_wakers = cold.foreign_wakers.get_or_insert_default().clone();
            drop(tasks);
            foreign_wakers.arm(&mut slow_path.timer, deadline, cx.waker());
        }
    }
}

#[cfg(feature = "save")]
impl Suspension {
    /// Its place among the frame waiters that have foreign wakers.
    pub fn place(&self) -> Option<u32> {
        self.0.as_ref()?.timer.as_ref()?.place()
    }

    /// For a wait that had this place at a save.
    pub fn in_place(saved_place: Option<u32>) -> Self {
        let slow_path = || Box::new(SlowPath { saved_place, ..SlowPath::default() });
        Self(ManuallyDrop::new(saved_place.is_some().then(slow_path)))
    }

    /// Call this after each `suspend` of a replay.
    pub fn restore_place(&self) {
        if let Some(SlowPath { timer: Some(timer), saved_place: Some(place), .. }) =
            self.0.as_deref()
        {
            timer.restore_place(*place);
        }
    }
}
