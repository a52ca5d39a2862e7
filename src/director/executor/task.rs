//! A task: one script's future, and what the executor must remember about it.

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::rc::Weak;
use std::sync::Arc;

use hecs::Entity;

use super::waker::TaskWaker;
use crate::director::diagnostics::{DataLine, InlineWait, OriginKey, TaskWaits};
use crate::director::ids::{ClockId, ROOT_CLOCK, TaskId};
use crate::director::parts::{ForeignWakers, Status, TaskBudget, WakeUp};
use crate::director::time::{LocalTime, SharedTaskTime, Time};
use crate::util::{BoxFuture, PrunedVec};

/// Where a task is in its life.
///
/// ```text
///                                      wake            pop, unless paused
///   spawn --> Created --> Sleeping ----------> Queued --------------------> Running
///                 start    ^   |                ^  |                        |  |  ^
///                          |   |         resume |  | pop, if paused         |  |  |
///                          |   |                |  v                        |  |  |
///                          |   |          WokenWhilePaused                  |  |  |
///                          |   '---- its timer fires, or its frame ends ----|--|--'
///                          '------------- its poll returns `Pending` -------'  | wake
///                                                                              v
///                       Queued <-- its poll returns `Pending` -- WokenWhileRunning
///
///   any state -- it returns, has a fault or is cancelled --> Stopped -- clean-up --> removed
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum State {
    /// Spawned, and waiting for the flush that gives it a clock and an owner.
    Created,
    /// Waiting for a deadline, a frame end or a waker.
    Sleeping,
    /// In the run queue.
    Queued,
    /// Being polled.
    Running,
    /// Being polled, and to be queued again afterwards.
    WokenWhileRunning,
    /// To be queued when it is resumed.
    WokenWhilePaused,
    /// Ended, with its future still to be dropped. A task in any other state is *live*.
    Stopped,
}

/// Every script has one, so it is kept small. What most scripts do without is in [`ColdFields`].
pub(crate) struct Task {
    /// `None` while it is being polled or dropped. It is taken out then, so that the script can use
    /// the task table.
    future: Option<BoxFuture<'static>>,
    state: State,
    status: Arc<Status>,
    generation: NonZeroU32,
    clock: ClockId,
    /// Whether it is in that clock's list in the task table.
    is_on_clock: bool,
    /// How far its own time trails its clock, unless it is paused.
    time_offset: Time,
    cold: Option<Box<ColdFields>>,

    pub wake_up: WakeUp,
    pub budget: TaskBudget,
    pub origin: OriginKey,
    pub owner: Option<Entity>,
    pub first_wait: InlineWait,
}

/// The rest of a task, allocated on first use.
#[derive(Default)]
pub(crate) struct ColdFields {
    pub name: Option<Cow<'static, str>>,
    pub parent: Option<TaskId>,
    pub branches: PrunedVec<TaskId>,

    pub is_paused_by_handle: bool,
    /// How many take-overs and pause guards have paused it. It is -1 for a moment if a guard from
    /// another thread is dropped before its own command has arrived.
    pub holds: i32,
    /// Each is told whether the task is paused, when that or its clock changes.
    pub pause_listeners: PrunedVec<Weak<dyn Fn(bool)>>,
    /// Its own time, if it is paused by its handle, a hold or its parent.
    frozen_at: Option<Time>,
    pub stopwatch_time: Option<SharedTaskTime>,

    pub waker: Option<TaskWaker>,
    pub foreign_wakers: Option<ForeignWakers>,
    pub waits: TaskWaits,
    /// It was waiting, directly or through others, for a script that ran away.
    pub awaited_runaway: bool,
    /// The scope of its journal.
    #[cfg(feature = "save")]
    pub journal: Option<crate::director::journal::entry::Number>,
}

/// What a removed task leaves for the next one at its index.
pub(super) struct Vacancy {
    pub status: Arc<Status>,
    pub generation: NonZeroU32,
    pub timer_token: u32,
}

impl Task {
    #[inline]
    pub(super) fn new(future: BoxFuture<'static>, origin: OriginKey, vacancy: Vacancy) -> Self {
        Self {
            future: Some(future),
            state: State::Created,
            status: vacancy.status,
            generation: vacancy.generation,
            clock: ROOT_CLOCK,
            is_on_clock: false,
            time_offset: 0,
            cold: None,
            wake_up: WakeUp::new(vacancy.timer_token),
            budget: TaskBudget::NEW,
            origin,
            owner: None,
            first_wait: InlineWait::default(),
        }
    }

    /// `None` if the index has run out of generations, and must not be used again.
    #[inline]
    pub(super) fn into_vacancy(self) -> Option<Vacancy> {
        debug_assert_eq!(self.state, State::Stopped);
        Some(Vacancy {
            status: self.status,
            generation: self.generation.checked_add(1)?,
            timer_token: self.wake_up.timer_token(),
        })
    }

    // The life cycle.

    #[inline]
    pub fn state(&self) -> State {
        self.state
    }

    #[inline]
    pub fn is_live(&self) -> bool {
        self.state != State::Stopped
    }

    #[inline]
    pub fn is_being_polled(&self) -> bool {
        self.future.is_none()
    }

    pub(super) fn start(&mut self) {
        debug_assert_eq!(self.state, State::Created);
        self.state = State::Sleeping;
    }

    /// Returns whether the task must now be put in the run queue.
    #[inline]
    pub(super) fn wake(&mut self) -> bool {
        match self.state {
            State::Sleeping | State::WokenWhilePaused => {
                self.state = State::Queued;
                return true;
            }
            State::Running => self.state = State::WokenWhileRunning,
            State::Created | State::Queued | State::WokenWhileRunning | State::Stopped => {}
        }
        false
    }

    /// Drops a wake that came before the future was polled, since that poll will answer it.
    pub(super) fn forget_wake(&mut self) {
        if self.state == State::WokenWhileRunning {
            self.state = State::Running;
        }
    }

    /// Keeps a wake until the task is resumed.
    pub(super) fn keep_wake(&mut self) {
        debug_assert!(self.is_live());
        self.state = State::WokenWhilePaused;
    }

    #[inline]
    pub(super) fn begin_poll(&mut self) -> Option<BoxFuture<'static>> {
        debug_assert!(self.is_live() && !self.is_being_polled());
        self.state = State::Running;
        self.future.take()
    }

    /// Puts the future back, and returns the state that the poll left the task in.
    #[inline]
    pub(super) fn end_poll(&mut self, future: BoxFuture<'static>) -> State {
        self.future.get_or_insert(future);
        let after_poll = self.state;
        if after_poll != State::Stopped {
            self.state = State::Sleeping;
        }
        after_poll
    }

    #[inline]
    pub(super) fn stop(&mut self) {
        self.state = State::Stopped;
        self.wake_up.disarm_timer();
    }

    #[inline]
    pub(super) fn take_stopped_future(&mut self) -> Option<BoxFuture<'static>> {
        debug_assert_eq!(self.state, State::Stopped);
        self.future.take()
    }

    // Its clock and its own time.

    #[inline]
    pub fn clock(&self) -> ClockId {
        self.clock
    }

    /// The clock in whose list it is. There is none before it has started.
    #[inline]
    pub(super) fn listed_clock(&self) -> Option<ClockId> {
        self.is_on_clock.then_some(self.clock)
    }

    #[inline]
    pub(super) fn set_clock(&mut self, clock: ClockId) {
        self.clock = clock;
        self.is_on_clock = true;
    }

    /// Whether its handle, a hold or its parent has paused it. Its clock may be paused besides.
    #[inline]
    pub fn is_paused(&self) -> bool {
        self.cold().is_some_and(|cold| cold.frozen_at.is_some())
    }

    #[inline]
    pub fn local_time(&self) -> LocalTime {
        match self.cold().and_then(|cold| cold.frozen_at) {
            Some(time) => LocalTime::Frozen(time),
            None => LocalTime::Running { offset: self.time_offset },
        }
    }

    /// Makes its own time `time` at this reading of its clock, and freezes it there if `is_paused`.
    #[inline]
    pub(super) fn set_time(&mut self, time: Time, clock_reading: Time, is_paused: bool) {
        self.time_offset = clock_reading.wrapping_sub(time);
        if is_paused || self.cold.is_some() {
            self.cold_mut().frozen_at = is_paused.then_some(time);
        }
    }

    // Everything else.

    #[inline]
    pub fn status(&self) -> &Arc<Status> {
        &self.status
    }

    #[inline]
    pub(super) fn generation(&self) -> NonZeroU32 {
        self.generation
    }

    #[inline]
    pub fn cold(&self) -> Option<&ColdFields> {
        self.cold.as_deref()
    }

    pub fn cold_mut(&mut self) -> &mut ColdFields {
        self.cold.get_or_insert_default()
    }

    pub fn parent(&self) -> Option<TaskId> {
        self.cold()?.parent
    }

    /// The line of a data file that it is carrying out.
    pub fn data_line(&self) -> Option<&DataLine> {
        self.cold()?.waits.line()
    }

    #[inline]
    pub fn foreign_wakers(&self) -> Option<ForeignWakers> {
        self.cold()?.foreign_wakers.clone()
    }
}

#[cfg(feature = "save")]
impl State {
    pub(super) fn is_between_ticks(self) -> bool {
        matches!(self, Self::Created | Self::Sleeping | Self::Queued | Self::WokenWhilePaused)
    }
}

#[cfg(feature = "save")]
impl Task {
    pub(super) fn restore(&mut self, state: State, never_polled: bool) {
        self.state = state;
        self.budget = TaskBudget::restored(never_polled);
    }

    pub(super) fn replace_future(
        &mut self,
        future: BoxFuture<'static>,
    ) -> Option<BoxFuture<'static>> {
        self.future.replace(future)
    }
}
