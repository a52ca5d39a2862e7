//! All the state of a director, as a list of parts. The other files here are what it does.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::task::Waker;

use super::run_queue::RunQueue;
use super::task_table::TaskTable;
use super::waker::TaskWaker;
use crate::director::diagnostics::{Reports, Tracer};
#[cfg(feature = "save")]
use crate::director::parts::Saving;
use crate::director::parts::{
    Deferred, FrameJobs, Host, PlayerNeeds, Remote, Runaways, Settings, SkipState,
};
use crate::director::time::ClockTree;
use crate::director::tweens::Tweens;
use crate::util::WaitList;

/// Whether a director still starts scripts and runs guards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Open,
    /// Spawns are refused and guards are dropped unrun, because clean-up keeps starting scripts.
    Discarding,
    /// The same, and changes are ignored too, because the director is being dropped.
    Closed,
}

/// Scripts reach it through a shared reference, so each part that changes is in a cell.
pub(crate) struct Engine {
    // The executor proper.
    pub(in crate::director) tasks: RefCell<TaskTable>,
    pub(super) run_queue: RefCell<RunQueue>,
    pub(super) spare_waker: RefCell<TaskWaker>,
    pub(in crate::director) clocks: RefCell<ClockTree>,
    pub(in crate::director) deferred: RefCell<Deferred>,
    pub(in crate::director) remote: Arc<Remote>,
    pub(in crate::director) mode: Cell<Mode>,

    // The game's side.
    pub(in crate::director) settings: Settings,
    pub(in crate::director) host: Host,

    // What the hooks use.
    pub(in crate::director) tweens: RefCell<Tweens>,
    pub(in crate::director) frame_jobs: RefCell<FrameJobs>,
    pub(super) runaways: Runaways,
    pub(in crate::director) reports: RefCell<Reports>,
    pub(in crate::director) tracer: RefCell<Option<Tracer>>,
    pub(in crate::director) skip: SkipState,
    pub(in crate::director) player_needs: Rc<PlayerNeeds>,
    /// The futures that wait for any script to be paused or resumed.
    pub(in crate::director) pause_waiters: RefCell<WaitList<Option<Waker>>>,
    #[cfg(feature = "save")]
    pub(super) saving: Saving,
}

impl Engine {
    pub fn new(settings: Settings) -> Self {
        let remote = Remote::new();
        Self {
            tasks: RefCell::default(),
            run_queue: RefCell::default(),
            spare_waker: RefCell::new(TaskWaker::new(&remote)),
            clocks: RefCell::new(ClockTree::new()),
            deferred: RefCell::default(),
            remote,
            mode: Cell::new(Mode::Open),
            settings,
            host: Host::default(),
            tweens: RefCell::default(),
            frame_jobs: RefCell::default(),
            runaways: Runaways::default(),
            reports: RefCell::default(),
            tracer: RefCell::default(),
            skip: SkipState::default(),
            player_needs: Rc::default(),
            pause_waiters: RefCell::default(),
            #[cfg(feature = "save")]
            saving: Saving::default(),
        }
    }
}
