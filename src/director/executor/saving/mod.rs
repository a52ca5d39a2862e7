//! The executor's part in saving.
//!
//! While a game is played, [`standing`] gives each new task a journal, or notes why it has none. A
//! save holds the [`tasks`] and the [`queues`] as data, and [`shared`] says how handles to them are
//! written. A load puts an empty task in each place, and the [`replay`] gives them their futures.

mod queues;
mod replay;
mod shared;
mod standing;
mod tasks;

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

use self::queues::SavedQueues;
pub(super) use self::standing::Name;
use self::tasks::SavedTask;
use super::engine::Engine;
use crate::director::diagnostics::Report;
use crate::director::journal::handles::HandleId;
use crate::director::journal::recorder::Recorder;
use crate::director::parts::{Borrowed, TableName, WorldEpoch};
use crate::director::resources::Resources;
use crate::director::time::{SavedClocks, last_sequence, raise_sequence};

/// All that the executor saves, besides journals. It is part of the format of a save.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedEngine {
    pub clocks: SavedClocks<HandleId>,
    pub tasks: Vec<SavedTask>,
    queues: SavedQueues,
    epoch: WorldEpoch,
    last_deadline: u64,
    are_tweens_written: bool,
    frame_job_order: [Vec<TableName>; 2],
    warned: Vec<u64>,
}

/// While it lasts, nothing that is queued is carried out. Dropping it carries out nothing either.
pub(crate) struct HeldChanges<'a>(&'a Engine);

impl Drop for HeldChanges<'_> {
    fn drop(&mut self) {
        self.0.deferred.borrow_mut().end_borrow(Borrowed::World);
    }
}

impl Engine {
    pub fn hold_changes(&self) -> HeldChanges<'_> {
        self.deferred.borrow_mut().begin_borrow(Borrowed::World);
        HeldChanges(self)
    }

    pub fn resources(&self) -> &RefCell<Resources> {
        &self.host.resources
    }

    /// Adds to `causes` each script that cannot be saved.
    pub fn save(&self, recorder: &Recorder, causes: &mut Vec<Report>) -> SavedEngine {
        let tasks = self.save_tasks(recorder, causes);
        let clocks = self.clocks.borrow();
        SavedEngine {
            queues: self.save_queues(recorder, causes),
            clocks: clocks.save(
                |clock| self.tasks.borrow().has_tasks_on(clock),
                |shared| recorder.handles.borrow_mut().id_of(shared),
            ),
            tasks,
            epoch: self.host.epoch().get(),
            last_deadline: last_sequence(),
            are_tweens_written: self.tweens.borrow().are_written_at(clocks.instant()),
            frame_job_order: self.frame_jobs.borrow().order(),
            warned: self.reports.borrow().warned(),
        }
    }

    /// The first step of a load. After it, handles to clocks and scripts can be decoded.
    pub fn restore_slots(&self, recorder: &Recorder, saved: &SavedEngine) -> Result<(), String> {
        raise_sequence(saved.last_deadline)?;
        self.host.epoch().set(saved.epoch);
        self.clocks.borrow_mut().restore(&saved.clocks, |id, shared| {
            recorder.handles.borrow_mut().provide(*id, shared);
        })?;
        self.frame_jobs.borrow_mut().reserve(&saved.frame_job_order);
        self.reports.borrow_mut().add_warned(&saved.warned);
        self.restore_tasks(recorder, &saved.tasks)
    }
}
