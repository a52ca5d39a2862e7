//! Who is to be polled next and in what order, and what the host has posted since the last tick.

use std::sync::Arc;

use hecs::Entity;
use serde::{Deserialize, Serialize};

use super::SavedEngine;
use crate::director::diagnostics::Report;
use crate::director::executor::engine::Engine;
use crate::director::executor::run_queue::{QueueOrder, RunQueue};
use crate::director::executor::task::State;
use crate::director::ids::{ROOT_CLOCK, TaskId};
use crate::director::journal::handles::HandleId;
use crate::director::journal::recorder::Recorder;
use crate::director::parts::{ClockChange, Command, DeferredOp, Owner, SpawnInfo, TaskChange};
use crate::util::NumberMap;

#[derive(Serialize, Deserialize)]
pub(super) struct SavedQueues {
    order: QueueOrder<HandleId>,
    posted: Vec<(HandleId, Posted)>,
}

/// A change to the task or the clock that it is listed with.
#[derive(Serialize, Deserialize)]
enum Posted {
    Start(Option<Entity>),
    Wake,
    Cancel,
    SetPaused(bool),
    Rename(String),
    MoveTo(HandleId),
    AddClockBeneath(HandleId),
    SetClockPaused(bool),
    SetClockScale(f32),
    CancelAllOnClock,
}

impl SavedQueues {
    pub fn tick(&self) -> u64 {
        self.order.tick
    }
}

impl Engine {
    pub(super) fn save_queues(&self, recorder: &Recorder, causes: &mut Vec<Report>) -> SavedQueues {
        let tasks = self.tasks.borrow();
        let handle =
            |id: TaskId| Some(recorder.handles.borrow_mut().id_of(tasks.live(id)?.status()));
        let by_waker: NumberMap<_, _> = (self.live_tasks_beneath(ROOT_CLOCK).into_iter())
            .filter_map(|id| Some((tasks[id].cold()?.waker.as_ref()?.address(), id)))
            .collect();
        let of_command = |command: &Command| match command {
            Command::Wake(waker) => {
                Some((handle(*by_waker.get(&waker.data().addr())?)?, Posted::Wake))
            }
            other => save_change(recorder, other),
        };
        let mut posted = Vec::new();
        let deferred = self.deferred.borrow();
        for op in deferred.ops() {
            posted.extend(match op {
                DeferredOp::Start(id, info) => {
                    let owner =
                        if let Owner::Entity(entity) = info.owner { Some(entity) } else { None };
                    handle(*id).map(|task| (task, Posted::Start(owner)))
                }
                DeferredOp::Stop(id) => handle(*id).map(|task| (task, Posted::Cancel)),
                DeferredOp::Command(command) => of_command(command),
                DeferredOp::DropTween(_) => None,
            });
        }
        self.remote.look_at_each(|command| posted.extend(of_command(command)));
        for site in deferred.pending_guards() {
            let message = "it cannot be saved: the host has dropped this guard, and it has yet to \
                           run; tick first";
            causes.push(Report {
                message: message.to_owned(),
                ..self.blank_report(None, Some(site))
            });
        }
        SavedQueues { order: self.run_queue.borrow().order().filter_map(handle), posted }
    }

    /// Has each task wait for what it waited for. `earlier` has the tasks that the game's set-up
    /// spawned, which come last.
    pub(super) fn restore_queues(
        &self,
        recorder: &Recorder,
        saved: &SavedEngine,
        earlier: &RunQueue,
    ) {
        let mut restarted = Vec::new();
        let mut resumed = NumberMap::default();
        for task in &saved.tasks {
            let Some(id) = self.task_of(recorder, task.status) else {
                continue;
            };
            let mut tasks = self.tasks.borrow_mut();
            if task.restarts_as.is_none() {
                tasks[id].restore(task.state, task.never_polled);
                tasks[id].wake_up.restore(&task.wake_up);
                self.arm_timer(&mut tasks, id);
                if let Some(foreign_wakers) = tasks[id].foreign_wakers() {
                    foreign_wakers.sort_frame_waiters();
                }
                resumed.insert(task.status, id);
            } else if task.state != State::Created {
                tasks[id].restore(State::Queued, true);
                restarted.push(id);
            }
        }
        let order = saved.queues.order.filter_map(|status| resumed.get(&status).copied());
        let mut queue = RunQueue::from_order(order);
        for id in restarted.into_iter().chain(earlier.order().ready) {
            queue.push(id);
        }
        self.run_queue.replace(queue);
    }

    /// The last step of a load. The next tick carries these out.
    pub fn restore_posted(&self, posted: Vec<DeferredOp>) {
        for op in posted {
            self.deferred.borrow_mut().push_op(op);
        }
    }

    pub(super) fn decode_posted(
        &self,
        recorder: &Recorder,
        saved: &SavedEngine,
    ) -> Result<Vec<DeferredOp>, String> {
        let mut ops = Vec::new();
        for (id, posted) in &saved.queues.posted {
            let on_task = |change| Ok::<_, String>(Command::Task(recorder.resolve(*id)?, change));
            let on_clock = |change| Ok::<_, String>(Command::Clock(recorder.resolve(*id)?, change));
            let command = match posted {
                Posted::Start(owner) => {
                    let owner = owner.map_or(Owner::None, Owner::Entity);
                    let is_new =
                        |task: &TaskId| self.tasks.borrow()[*task].state() == State::Created;
                    let task = self.task_of(recorder, *id).filter(is_new);
                    let info = SpawnInfo { spawner: None, owner, steps: 0 };
                    ops.extend(task.map(|task| DeferredOp::Start(task, info)));
                    continue;
                }
                Posted::Wake => {
                    let own = |task| {
                        self.tasks.borrow()[task].cold()?.waker.as_ref().map(|it| it.to_waker())
                    };
                    let Some(waker) = self.task_of(recorder, *id).and_then(own) else {
                        continue;
                    };
                    Command::Wake(waker)
                }
                Posted::Cancel => on_task(TaskChange::Cancel)?,
                Posted::SetPaused(is_paused) => on_task(TaskChange::SetPaused(*is_paused))?,
                Posted::Rename(name) => on_task(TaskChange::Rename(name.clone().into()))?,
                Posted::MoveTo(clock) => on_task(TaskChange::MoveTo(recorder.resolve(*clock)?))?,
                Posted::AddClockBeneath(parent) => {
                    on_clock(ClockChange::AddBeneath(recorder.resolve(*parent)?))?
                }
                Posted::SetClockPaused(is_paused) => on_clock(ClockChange::SetPaused(*is_paused))?,
                Posted::SetClockScale(scale) => on_clock(ClockChange::SetScale(*scale))?,
                Posted::CancelAllOnClock => on_clock(ClockChange::CancelAll)?,
            };
            ops.push(DeferredOp::Command(command));
        }
        Ok(ops)
    }
}

fn save_change(recorder: &Recorder, command: &Command) -> Option<(HandleId, Posted)> {
    let handles = &mut *recorder.handles.borrow_mut();
    match command {
        Command::Task(status, change) => {
            let posted = match change {
                TaskChange::Cancel => Posted::Cancel,
                TaskChange::SetPaused(is_paused) => Posted::SetPaused(*is_paused),
                TaskChange::Rename(name) => Posted::Rename(name.to_string()),
                TaskChange::MoveTo(clock) => Posted::MoveTo(handles.id_of(clock)),
                // A load counts the holds from the guards that are saved.
                TaskChange::AddHold | TaskChange::RemoveHold | TaskChange::LeaveOut => return None,
            };
            Some((handles.id_of(status), posted))
        }
        Command::Clock(clock, change) => {
            let posted = match change {
                ClockChange::AddBeneath(parent) => Posted::AddClockBeneath(handles.id_of(parent)),
                ClockChange::SetPaused(is_paused) => Posted::SetClockPaused(*is_paused),
                ClockChange::SetScale(scale) => Posted::SetClockScale(*scale),
                ClockChange::CancelAll => Posted::CancelAllOnClock,
            };
            Some((handles.id_of(clock), posted))
        }
        Command::Wake(_) => None,
    }
}

impl Engine {
    /// Has what the host has marked with `unsaved` since the last tick count for this save.
    pub fn apply_leave_outs(&self) {
        let mut marked = Vec::new();
        let mut note = |command: &Command| {
            if let Command::Task(status, TaskChange::LeaveOut) = command {
                marked.push(Arc::clone(status));
            }
        };
        for op in self.deferred.borrow().ops() {
            if let DeferredOp::Command(command) = op {
                note(command);
            }
        }
        self.remote.look_at_each(note);
        for status in marked {
            let found = self.tasks.borrow().find(&status);
            if let Some(id) = found {
                self.leave_out(id);
            }
        }
    }
}
