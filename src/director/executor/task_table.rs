//! All the tasks of a director, found by id.

use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::task::{Task, Vacancy};
use crate::director::diagnostics::{Origin, Origins};
use crate::director::ids::{ClockId, TaskId};
use crate::director::parts::{Remote, Status};
use crate::director::time::Timer;
use crate::util::{BoxFuture, IndexLists, growth};

#[derive(Default)]
pub(crate) struct TaskTable {
    /// Each `None` has an entry in `vacancies`, unless its index has run out of generations.
    tasks: Vec<Option<Task>>,
    vacancies: Vec<Vacancy>,
    len: usize,
    origins: Origins,
    /// The tasks on each clock, in the order that they came to it.
    by_clock: IndexLists,
}

impl TaskTable {
    pub fn len(&self) -> usize {
        self.len
    }

    /// The most tasks that there have been at once.
    pub fn peak(&self) -> usize {
        self.tasks.len()
    }

    #[inline(always)]
    pub(super) fn insert(
        &mut self,
        remote: &Arc<Remote>,
        future: BoxFuture<'static>,
        origin: Origin,
    ) -> TaskId {
        let origin = self.origins.key(origin);
        let mut vacancy = self.vacancies.pop().unwrap_or_else(|| self.grow(remote));
        Status::renew(&mut vacancy.status);
        let id = TaskId::new(vacancy.status.index(), vacancy.generation);
        let place = &mut self.tasks[id.index() as usize];
        assert!(place.is_none(), "a vacancy is for an index with no task");
        *place = Some(Task::new(future, origin, vacancy));
        self.len += 1;
        id
    }

    #[cold]
    fn grow(&mut self, remote: &Arc<Remote>) -> Vacancy {
        let index = self.tasks.len();
        if index == self.tasks.capacity() {
            self.tasks.reserve_exact(growth(index));
        }
        self.tasks.push(None);
        let status = Status::new(remote, index as u32);
        Vacancy { status, generation: NonZeroU32::MIN, timer_token: 0 }
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, id: TaskId) {
        if let Some(clock) = self[id].listed_clock() {
            self.by_clock.remove(clock, id.index());
        }
        self.len -= 1;
        let task = self.tasks[id.index() as usize].take();
        if let Some(vacancy) = task.and_then(Task::into_vacancy) {
            self.vacancies.push(vacancy);
        }
    }

    /// The task, if it is live or still being cleaned up.
    #[inline]
    pub fn get(&self, id: TaskId) -> Option<&Task> {
        let task = self.at(id.index())?;
        (task.generation().get() == id.generation()).then_some(task)
    }

    #[inline]
    pub fn live(&self, id: TaskId) -> Option<&Task> {
        self.get(id).filter(|task| task.is_live())
    }

    #[inline]
    pub fn live_mut(&mut self, id: TaskId) -> Option<&mut Task> {
        let task = self.tasks.get_mut(id.index() as usize)?.as_mut()?;
        (task.generation().get() == id.generation() && task.is_live()).then_some(task)
    }

    /// The task that has this index now.
    #[inline]
    pub(super) fn at(&self, index: u32) -> Option<&Task> {
        self.tasks.get(index as usize)?.as_ref()
    }

    #[inline]
    pub fn id_at(&self, index: u32) -> Option<TaskId> {
        Some(TaskId::new(index, self.at(index)?.generation()))
    }

    /// The task that has this status, if it is live.
    pub fn find(&self, status: &Arc<Status>) -> Option<TaskId> {
        let id = self.id_at(status.index())?;
        Arc::ptr_eq(self.live(id)?.status(), status).then_some(id)
    }

    #[inline]
    pub(super) fn is_armed(&self, timer: &Timer) -> bool {
        let task = self.tasks[timer.owner as usize].as_ref();
        task.is_some_and(|task| task.wake_up.timer_token() == timer.token)
    }

    /// Makes the task the newest on a clock.
    #[inline(always)]
    pub(super) fn set_clock(&mut self, id: TaskId, clock: ClockId) {
        let task = &mut self[id];
        let old_clock = task.listed_clock();
        task.set_clock(clock);
        if let Some(old_clock) = old_clock {
            self.by_clock.remove(old_clock, id.index());
        }
        self.by_clock.push(clock, id.index());
    }

    pub(super) fn has_tasks_on(&self, clock: ClockId) -> bool {
        self.by_clock.first(clock).is_some()
    }

    /// The live tasks on these clocks, each clock's in the order that they came to it.
    pub fn live_on(&self, clocks: &[ClockId]) -> Vec<TaskId> {
        let indices = clocks.iter().flat_map(|clock| self.by_clock.iter(*clock));
        indices.filter_map(|index| self.id_at(index)).filter(|id| self[*id].is_live()).collect()
    }

    /// `root` and its branches, if they are live: parents first, and siblings oldest first.
    pub fn family(&self, root: TaskId) -> Vec<TaskId> {
        let mut family = Vec::new();
        let mut to_visit = vec![root];
        while let Some(id) = to_visit.pop() {
            let Some(task) = self.live(id) else {
                continue;
            };
            family.push(id);
            if let Some(cold) = task.cold() {
                to_visit.extend(cold.branches.iter().rev());
            }
        }
        family
    }

    pub(super) fn add_branch(&mut self, parent: TaskId, branch: TaskId) {
        let mut branches = std::mem::take(&mut self[parent].cold_mut().branches);
        branches.push(branch, |other| self.live(*other).is_some());
        self[parent].cold_mut().branches = branches;
        self[branch].cold_mut().parent = Some(parent);
    }

    pub fn origin(&self, task: &Task) -> Origin {
        self.origins.get(task.origin)
    }

    #[cfg(feature = "data")]
    pub fn set_spawn_site(&mut self, id: TaskId, site: crate::util::CallSite) {
        let mut origin = self.origin(&self[id]);
        origin.site = site;
        self[id].origin = self.origins.key(origin);
    }

    /// The name that a task was given, or else its function's.
    pub fn name<'a>(&self, task: &'a Task) -> &'a str {
        let given = task.cold().and_then(|cold| cold.name.as_deref());
        given.unwrap_or_else(|| self.origin(task).name())
    }
}

const NO_TASK: &str = "the executor indexes only tasks that it knows to be in the table";

impl Index<TaskId> for TaskTable {
    type Output = Task;

    #[inline(always)]
    fn index(&self, id: TaskId) -> &Task {
        debug_assert!(self.get(id).is_some());
        self.tasks[id.index() as usize].as_ref().expect(NO_TASK)
    }
}

impl IndexMut<TaskId> for TaskTable {
    #[inline(always)]
    fn index_mut(&mut self, id: TaskId) -> &mut Task {
        debug_assert!(self.get(id).is_some());
        self.tasks[id.index() as usize].as_mut().expect(NO_TASK)
    }
}

#[cfg(feature = "save")]
impl TaskTable {
    /// Gives a loaded task its future, and returns the empty one.
    pub(super) fn replace_future(
        &mut self,
        id: TaskId,
        future: BoxFuture<'static>,
        origin: Origin,
    ) -> Option<BoxFuture<'static>> {
        self[id].origin = self.origins.key(origin);
        self[id].replace_future(future)
    }
}
