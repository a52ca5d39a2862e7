//! Tasks as data: all of each but its future.

use std::panic::Location;
use std::sync::Arc;

use hecs::Entity;
use serde::{Deserialize, Serialize};

use super::SavedEngine;
use super::standing::UNNAMED;
use crate::director::diagnostics::{Origin, Report};
use crate::director::executor::engine::Engine;
use crate::director::executor::task::State;
use crate::director::executor::waker::TaskWaker;
use crate::director::ids::{ROOT_CLOCK, TaskId};
use crate::director::journal::handles::HandleId;
use crate::director::journal::recorder::Recorder;
use crate::director::parts::{DeferredOp, SavedWakeUp, Standing, Status, Stopped};
use crate::director::time::{ClockShared, SharedTaskTime, Time};
use crate::util::{NumberMap, NumberSet};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedTask {
    pub status: HandleId,
    /// The host may have cancelled it since the last tick.
    ending: Option<Result<(), Stopped>>,
    /// The name and the arguments of a script that has no journal.
    pub(super) restarts_as: Option<(String, String)>,
    pub name: Option<String>,
    owner: Option<Entity>,
    /// Oldest first.
    branches: Vec<HandleId>,
    /// `None` until it has started.
    clock: Option<HandleId>,
    time: Time,
    is_paused: bool,
    is_paused_by_handle: bool,
    stopwatch_time: Option<HandleId>,
    pub(super) state: State,
    pub(super) wake_up: SavedWakeUp,
    pub(super) never_polled: bool,
}

impl SavedTask {
    pub fn resumes(&self) -> bool {
        self.restarts_as.is_none()
    }

    /// What it waits for, in a form that two runs of a game can compare.
    pub fn describe(&self) -> String {
        let activity =
            if self.is_paused { "paused".to_owned() } else { format!("{:?}", self.state) };
        format!("{}, {}", activity.to_lowercase(), self.wake_up.describe(self.time))
    }
}

impl SavedEngine {
    /// Removes the tasks that `is_kept` refuses, and their branches.
    pub fn retain_tasks(&mut self, is_kept: impl Fn(&SavedTask) -> bool) {
        let by_status: NumberMap<_, _> =
            self.tasks.iter().map(|task| (task.status, task)).collect();
        let mut to_visit: Vec<_> = self.tasks.iter().filter(|task| !is_kept(task)).collect();
        let mut removed = NumberSet::default();
        while let Some(task) = to_visit.pop() {
            if removed.insert(task.status) {
                to_visit.extend(task.branches.iter().filter_map(|branch| by_status.get(branch)));
            }
        }
        self.tasks.retain(|task| !removed.contains(&task.status));
    }

    /// Removes each task that has neither a journal nor a name to start again by.
    pub fn retain_journaled(&mut self, journaled: &NumberSet<HandleId>) {
        self.retain_tasks(|task| task.restarts_as.is_some() || journaled.contains(&task.status));
    }
}

impl Engine {
    /// In the order in which clocks list them, which is the order in which they are resumed.
    pub(super) fn save_tasks(
        &self,
        recorder: &Recorder,
        causes: &mut Vec<Report>,
    ) -> Vec<SavedTask> {
        let mut all = self.live_tasks_beneath(ROOT_CLOCK);
        for op in self.deferred.borrow().ops() {
            if let DeferredOp::Start(id, _) = op {
                all.push(*id);
            }
        }
        let (tasks, standings) = (self.tasks.borrow(), self.saving.standings.borrow());
        // The branches of a script that starts again go with the rest of what it held.
        let mut left_out = NumberSet::default();
        for id in all.iter().filter(|id| standings.contains_key(id)) {
            if !left_out.contains(id) {
                left_out.extend(tasks.family(*id).into_iter().skip(1));
            }
        }
        let mut saved = Vec::new();
        for id in all.into_iter().filter(|id| !left_out.contains(id)) {
            let restarts_as = match standings.get(&id) {
                Some(Standing::LeftOut) => continue,
                Some(Standing::Restarts { name, arguments }) => {
                    Some((name.clone(), arguments.clone()))
                }
                None if tasks[id].cold().is_some_and(|cold| cold.journal.is_some()) => None,
                None => {
                    if tasks[id].status().is_running() {
                        causes.push(Report {
                            message: UNNAMED.to_owned(),
                            ..self.blank_report(Some(id), None)
                        });
                    }
                    continue;
                }
            };
            saved.push(self.save_task(recorder, id, restarts_as));
        }
        saved
    }

    fn save_task(
        &self,
        recorder: &Recorder,
        id: TaskId,
        restarts_as: Option<(String, String)>,
    ) -> SavedTask {
        let (tasks, clocks) = (self.tasks.borrow(), self.clocks.borrow());
        let handles = &mut *recorder.handles.borrow_mut();
        let (task, cold) = (&tasks[id], tasks[id].cold());
        let branches = cold
            .filter(|_| restarts_as.is_none())
            .into_iter()
            .flat_map(|cold| cold.branches.iter());
        SavedTask {
            status: handles.id_of(task.status()),
            ending: task.status().ending(),
            restarts_as,
            name: cold.and_then(|cold| Some(cold.name.as_deref()?.to_owned())),
            owner: task.owner,
            branches: branches
                .filter_map(|branch| Some(handles.id_of(tasks.live(*branch)?.status())))
                .collect(),
            clock: task.listed_clock().map(|clock| handles.id_of(&clocks.shared(clock))),
            time: task.local_time().read(clocks.read(task.clock())),
            is_paused: task.is_paused(),
            is_paused_by_handle: cold.is_some_and(|cold| cold.is_paused_by_handle),
            stopwatch_time: cold
                .and_then(|cold| Some(handles.id_of(&cold.stopwatch_time.as_ref()?.0))),
            state: task.state(),
            wake_up: task.wake_up.save(),
            never_polled: task.budget.never_polled(),
        }
    }

    /// A task that has yet to be given its future.
    pub(super) fn add_empty_task(&self) -> TaskId {
        let origin = Origin::of::<SavedTask>(Location::caller());
        let mut tasks = self.tasks.borrow_mut();
        let id = tasks.insert(&self.remote, Box::pin(std::future::pending()), origin);
        tasks[id].cold_mut().waker = Some(TaskWaker::of_task(&self.remote, id));
        id
    }

    /// Counts a guard that a load has found for a script. Returns the script's task, if it has one.
    pub fn restore_hold(&self, status: &Arc<Status>) -> Option<TaskId> {
        let mut tasks = self.tasks.borrow_mut();
        let id = tasks.find(status)?;
        tasks[id].cold_mut().holds += 1;
        Some(id)
    }

    /// The task that a load has made for a handle, unless it was left out or had ended.
    pub(super) fn task_of(&self, recorder: &Recorder, status: HandleId) -> Option<TaskId> {
        let status: Arc<Status> = recorder.resolve(status).ok()?;
        self.tasks.borrow().find(&status)
    }

    pub(super) fn restore_tasks(
        &self,
        recorder: &Recorder,
        saved: &[SavedTask],
    ) -> Result<(), String> {
        let mut ids = NumberMap::default();
        for task in saved {
            let id = self.add_empty_task();
            let status = Arc::clone(self.tasks.borrow()[id].status());
            recorder.handles.borrow_mut().provide(task.status, status);
            if ids.insert(task.status, id).is_some() || !task.state.is_between_ticks() {
                return Err("its scripts are not as they can be between two ticks".to_owned());
            }
        }
        let mut has_parent = NumberSet::default();
        for task in saved {
            let id = ids[&task.status];
            self.restore_task(recorder, id, task)?;
            for status in &task.branches {
                // A branch is always named after its parent, so no family is a cycle.
                if *status <= task.status || !has_parent.insert(*status) {
                    return Err("its scripts' branches do not form a tree".to_owned());
                }
                if let Some(branch) = ids.get(status) {
                    self.tasks.borrow_mut().add_branch(id, *branch);
                }
            }
        }
        Ok(())
    }

    fn restore_task(
        &self,
        recorder: &Recorder,
        id: TaskId,
        saved: &SavedTask,
    ) -> Result<(), String> {
        let stopwatch_time = saved.stopwatch_time.map(|id| recorder.resolve(id)).transpose()?;
        let clock = saved.clock.map(|id| recorder.resolve::<Arc<ClockShared>>(id)).transpose()?;
        let mut tasks = self.tasks.borrow_mut();
        if let Some(clock) = clock {
            let clock = clock.id().ok_or("a script is on a clock that is not there")?;
            tasks.set_clock(id, clock);
            tasks[id].set_time(saved.time, self.clocks.borrow().read(clock), saved.is_paused);
        }
        let task = &mut tasks[id];
        if let Some(ending) = saved.ending {
            task.status().end(ending);
        }
        task.owner = saved.owner;
        let cold = task.cold_mut();
        cold.name = saved.name.clone().map(Into::into);
        cold.is_paused_by_handle = saved.is_paused_by_handle;
        cold.stopwatch_time = stopwatch_time.map(SharedTaskTime);
        Ok(())
    }
}
