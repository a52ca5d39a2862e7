//! Closures that run on an entity's component at each frame end, without their scripts being
//! polled.
//!
//! A *job* belongs to its future. The tables here hold only weak references, so dropping the future
//! ends the job. A job follows its task by asking for that task's time at each frame, so a pause or
//! a change of clock needs nothing here.

use std::any::{Any, TypeId};
use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::rc::{Rc, Weak};
use std::task::Waker;

use hecs::{Component, Entity, PreparedQuery, TypeIdMap, World};

use super::deferred::Deferred;
use super::host::WorldEpoch;
use crate::director::ids::TaskId;
use crate::director::time::{self, Time};

/// Whose job it is. That changes if its future is handed to another script.
#[derive(Clone, Copy)]
pub(crate) struct JobOwner {
    pub task: TaskId,
    /// That task's own time when the job began or last ran.
    pub since: Time,
}

/// `step` is called with a component and a `dt`, until it breaks with a `T`.
pub(crate) struct FrameJob<F, T> {
    entity: Entity,
    pub epoch: Cell<WorldEpoch>,
    step: F,
    pub owner: Cell<JobOwner>,
    /// What to wake in place of the task, if the future is polled with a waker that is not the
    /// task's.
    pub foreign_waker: Cell<Option<Waker>>,
    /// Set as the job ends: to `Some(None)` if its entity or component has gone.
    pub result: Cell<Option<Option<T>>>,
}

impl<F, T> FrameJob<F, T> {
    pub fn new(entity: Entity, epoch: WorldEpoch, owner: JobOwner, step: F) -> Rc<Self> {
        Rc::new(Self {
            entity,
            epoch: Cell::new(epoch),
            step,
            owner: Cell::new(owner),
            foreign_waker: Cell::new(None),
            result: Cell::new(None),
        })
    }
}

/// All the work is done before any condition is tested, so that a condition sees this frame's
/// values.
#[derive(Clone, Copy)]
pub(crate) enum JobKind {
    Work,
    Condition,
}

/// What a task lets its job do in this frame.
pub(crate) enum Permission {
    /// The task is now the running one, and this is its own time.
    Run(Time),
    Paused,
    /// The future has outlived its task.
    Orphaned,
}

/// The state of one pass over all the jobs.
#[derive(Default)]
pub(crate) struct Pass {
    table: usize,
    row: usize,
    /// The futures to wake after the pass.
    pub to_wake: Vec<(TaskId, Option<Waker>)>,
}

pub(crate) struct PassContext<'a> {
    pub world: &'a mut World,
    pub epoch: WorldEpoch,
    pub deferred: &'a RefCell<Deferred>,
    pub ask: &'a dyn Fn(TaskId) -> Permission,
}

/// The jobs that share a type of closure, oldest first.
struct Jobs<C: Component, F, T> {
    /// `None` for a job that has ended.
    rows: Vec<Option<Weak<FrameJob<F, T>>>>,
    has_gaps: bool,
    query: PreparedQuery<&'static mut C>,
}

/// [`Jobs`] without their type.
trait Table: Any {
    /// Runs the rows from `pass.row` on. It breaks off if a job has asked for a change.
    fn run(&mut self, pass: &mut Pass, cx: &mut PassContext<'_>) -> ControlFlow<()>;
    /// Closes the gaps, and returns how many jobs are left.
    fn compact(&mut self) -> usize;

    #[cfg(feature = "save")]
    fn name(&self) -> TableName;
}

impl<C, F, T> Table for Jobs<C, F, T>
where
    C: Component,
    F: Fn(&mut C, f32) -> ControlFlow<T> + 'static,
    T: 'static,
{
    fn run(&mut self, pass: &mut Pass, cx: &mut PassContext<'_>) -> ControlFlow<()> {
        let mut view = self.query.view_mut(cx.world);
        for row in &mut self.rows[pass.row..] {
            // Counted first, so that after a panic the pass goes on with the next row.
            pass.row += 1;
            let Some(job) = row.as_ref().and_then(Weak::upgrade) else {
                self.has_gaps = true;
                continue;
            };
            let JobOwner { task, since } = job.owner.get();
            let now = match (cx.ask)(task) {
                Permission::Run(now) => now,
                Permission::Paused => continue,
                Permission::Orphaned => {
                    // Whoever has the future now must poll it, and so adopt the job.
                    if let Some(waker) = job.foreign_waker.take() {
                        pass.to_wake.push((task, Some(waker)));
                    }
                    continue;
                }
            };
            job.owner.set(JobOwner { task, since: now });
            let dt = time::to_f32(now.saturating_sub(since));
            let flow = match view.get_mut(job.entity).filter(|_| job.epoch.get() == cx.epoch) {
                Some(component) => (job.step)(component, dt).map_break(Some),
                None => ControlFlow::Break(None),
            };
            if let ControlFlow::Break(result) = flow {
                job.result.set(Some(result));
                pass.to_wake.push((task, job.foreign_waker.take()));
                *row = None;
                self.has_gaps = true;
            }
            if !cx.deferred.borrow().is_empty() {
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    #[cfg(feature = "save")]
    fn name(&self) -> TableName {
        let hash = |text: &str| crate::util::StableHash::new().text(text).finish();
        TableName {
            type_name: hash(std::any::type_name::<Self>()),
            type_id: hash(&format!("{:?}", TypeId::of::<Self>())),
        }
    }

    fn compact(&mut self) -> usize {
        if std::mem::take(&mut self.has_gaps) {
            self.rows.retain(|row| row.as_ref().is_some_and(|job| job.strong_count() > 0));
        }
        self.rows.len()
    }
}

#[derive(Default)]
pub(crate) struct FrameJobs {
    /// For each [`JobKind`], its tables in the order of their first use.
    tables: [Vec<Box<dyn Table>>; 2],
    table_of_type: TypeIdMap<usize>,
    /// The rows of all tables, which may be more than the jobs.
    rows: usize,
    /// Kept so that a steady frame allocates nothing.
    spare_pass: Pass,
}

impl FrameJobs {
    pub fn is_empty(&self) -> bool {
        self.rows == 0
    }

    pub fn add<C, F, T>(&mut self, kind: JobKind, job: &Rc<FrameJob<F, T>>)
    where
        C: Component,
        F: Fn(&mut C, f32) -> ControlFlow<T> + 'static,
        T: 'static,
    {
        let tables = &mut self.tables[kind as usize];
        let index = *self.table_of_type.entry(TypeId::of::<Jobs<C, F, T>>()).or_insert_with(|| {
            let query = PreparedQuery::new();
            place(tables, Box::new(Jobs::<C, F, T> { rows: Vec::new(), has_gaps: false, query }))
        });
        let table: &mut dyn Any = &mut *tables[index];
        let jobs: &mut Jobs<C, F, T> =
            table.downcast_mut().expect("a table is for one type of job");
        jobs.rows.push(Some(Rc::downgrade(job)));
        self.rows += 1;
    }

    pub fn begin_pass(&mut self) -> Pass {
        Pass { table: 0, row: 0, ..std::mem::take(&mut self.spare_pass) }
    }

    /// Goes on with a pass. It breaks off if a job has asked for a change, such as a cancel, which
    /// must be made before the next job runs.
    pub fn run(&mut self, pass: &mut Pass, cx: &mut PassContext<'_>) -> ControlFlow<()> {
        for table in self.tables.iter_mut().flatten().skip(pass.table) {
            table.run(pass, cx)?;
            pass.table += 1;
            pass.row = 0;
        }
        ControlFlow::Continue(())
    }

    pub fn end_pass(&mut self, pass: Pass) {
        self.rows = self.tables.iter_mut().flatten().map(|table| table.compact()).sum();
        self.spare_pass = pass;
    }
}

/// Adds a table, and returns its index.
fn place(tables: &mut Vec<Box<dyn Table>>, table: Box<dyn Table>) -> usize {
    #[cfg(feature = "save")]
    if let Some(index) = reserved_place(tables, table.name()) {
        tables[index] = table;
        return index;
    }
    tables.push(table);
    tables.len() - 1
}

/// Hashes by which a save keeps the order of the tables.
#[cfg(feature = "save")]
#[derive(Clone, Copy, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct TableName {
    /// It outlasts a new build, but all the closures of one function share it.
    type_name: u64,
    /// It is exact, but only within one build.
    type_id: u64,
}

#[cfg(feature = "save")]
fn reserved_place(tables: &[Box<dyn Table>], name: TableName) -> Option<usize> {
    let find = |fits: &dyn Fn(TableName) -> bool| {
        let reserved = |table: &dyn Any| table.downcast_ref().is_some_and(|Reserved(it)| fits(*it));
        tables.iter().position(|table| reserved(&**table))
    };
    let exact = find(&|other| other == name);
    // A job that is being replayed had a table in the saved game, whichever build that was.
    if exact.is_none() && crate::director::journal::is_loading() {
        return find(&|other| other.type_name == name.type_name);
    }
    exact
}

/// Keeps the place that a table had in a saved game.
#[cfg(feature = "save")]
struct Reserved(TableName);

#[cfg(feature = "save")]
impl Table for Reserved {
    fn run(&mut self, _: &mut Pass, _: &mut PassContext<'_>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn compact(&mut self) -> usize {
        0
    }

    fn name(&self) -> TableName {
        self.0
    }
}

#[cfg(feature = "save")]
impl FrameJobs {
    pub fn order(&self) -> [Vec<TableName>; 2] {
        self.tables.each_ref().map(|tables| tables.iter().map(|table| table.name()).collect())
    }

    pub fn reserve(&mut self, order: &[Vec<TableName>; 2]) {
        for (tables, names) in self.tables.iter_mut().zip(order) {
            tables.extend(names.iter().map(|name| Box::new(Reserved(*name)) as Box<dyn Table>));
        }
    }
}
