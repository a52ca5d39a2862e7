//! Which tasks have journals, and what a save does with the others.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;
use std::task::Poll;

use hecs::World;

use crate::director::diagnostics::{Origin, Report};
use crate::director::executor::engine::Engine;
use crate::director::executor::task::State;
use crate::director::executor::waker::TaskWaker;
use crate::director::executor::{current, poll_state};
use crate::director::ids::TaskId;
use crate::director::journal::entry::{Event, Number, Role};
use crate::director::journal::handles::Handle;
use crate::director::journal::named::{ByName, Named, Saved};
use crate::director::journal::recorder::{Activated, Recorder, Voice};
use crate::director::journal::registry::Registry;
use crate::director::journal::{self, Mode};
use crate::director::parts::{Owner, SpawnInfo, Standing, Status, Stopped};
use crate::util::{BoxFuture, CallSite};

/// The name that a future brings to its spawn.
#[derive(Clone, Copy)]
pub(crate) enum Name<'a> {
    None,
    Script(&'a ByName),
    Call(&'a ByName, fn(CallSite) -> Origin),
}

impl<'a> Name<'a> {
    #[inline]
    pub fn of(script: &'a dyn Any) -> Self {
        if let Some(saved) = script.downcast_ref::<Saved>() {
            Self::Script(&saved.by_name)
        } else if let Some(named) = script.downcast_ref::<Named<Result<(), Stopped>>>() {
            Self::Call(&named.by_name, named.origin)
        } else {
            Self::None
        }
    }
}

/// A [`Name`] with its arguments encoded, so that the future can be moved.
pub(crate) struct Root {
    name: String,
    arguments: String,
    is_script: bool,
}

pub(super) const UNNAMED: &str = "it cannot be saved: it has no name; start it with `saved`, or \
    from a saved script and outside `side_effect`, or mark it with `unsaved`";
const FOREIGN: &str = "it waits for a future that is no Downstage action, such as a channel; \
    use a `Signal::saved`, or poll it with `until` and `side_effect`";

/// Whether a line is in this crate. The line of the script's last action is then of more use.
fn is_ours(site: CallSite) -> bool {
    file!().rsplit_once("director").is_some_and(|(folder, _)| site.file().starts_with(folder))
}

fn report(site: Option<CallSite>, message: String) -> Report {
    let site = site.filter(|site| !is_ours(site));
    let verb = poll_state::with(|poll| poll.waits.fixed_site());
    let site = verb.or(site).or(poll_state::with(|poll| poll.waits.site()));
    Report { message, ..current::engine().blank_report(poll_state::try_running_task(), site) }
}

fn warn_once(report: Report) {
    current::engine().reports.borrow_mut().push_once(&report.message.clone(), report);
}

impl Engine {
    pub fn allow_saving(&self, registry: Registry, site: CallSite) {
        self.saving.allowed_at.set(Some(site));
        let new = || Rc::new(Recorder::new(Registry::default(), Voice { report, warn_once }));
        self.saving.recorder.get_or_init(new).registry.replace(Rc::new(registry));
    }

    #[inline]
    pub fn recorder(&self) -> Option<&Rc<Recorder>> {
        self.saving.recorder.get()
    }

    /// `None` if the future is to be spawned as it is.
    #[cold]
    pub(in crate::director::executor) fn root_for(&self, name: Name<'_>) -> Option<Root> {
        let registry = self.recorder()?.registry();
        let (by_name, is_script) = match name {
            Name::Script(own) if registry.scripts.contains_key(&own.name) => (own, true),
            Name::Call(own, _)
                if !self.is_recording() && registry.calls.contains_key(&own.name) =>
            {
                (own, false)
            }
            _ => return None,
        };
        let _active = Activated::new(self.recorder().cloned());
        // A script whose arguments cannot be encoded fails in its first poll, and says why.
        let arguments = (by_name.arguments)().ok()?;
        Some(Root { name: by_name.name.clone(), arguments, is_script })
    }

    /// Whether the running code has a journal, and is this director's.
    fn is_recording(&self) -> bool {
        journal::is_on() && self.is_current()
    }

    /// Adds a task to a director that can be saved.
    #[cold]
    pub(in crate::director::executor) fn add_task_with_standing(
        &self,
        recorder: &Rc<Recorder>,
        future: BoxFuture<'static>,
        mut origin: Origin,
        info: SpawnInfo,
        root: Option<Root>,
    ) -> Arc<Status> {
        let Some(Root { name, arguments, is_script }) = root else {
            if journal::is_replaying() {
                return self.give_future(recorder, future, origin, None);
            }
            return self.add_child(recorder, future, origin, info);
        };
        let script = recorder.registry().scripts.get(&name).filter(|_| is_script).cloned();
        // After a load there is no other line for reports to name.
        origin.site = script.as_ref().map_or(origin.site, |script| script.site);
        let add = || {
            let _active = Activated::new(Some(Rc::clone(recorder)));
            let id = self.tasks.borrow_mut().insert(&self.remote, future, origin);
            if is_script {
                self.tasks.borrow_mut()[id].cold_mut().name = Some(name.clone().into());
            }
            if script.is_some_and(|script| script.restarts) {
                let standing = Standing::Restarts { name: name.clone(), arguments };
                self.saving.standings.borrow_mut().insert(id, standing);
                self.note_branch(recorder, id, &info);
            } else {
                journal::call_with(recorder, &name, arguments, || {
                    self.add_journal(recorder, id, &info)
                });
            }
            Handle(self.submit_with_status(id, info))
        };
        if self.is_recording() { journal::recorded("saved", add).0 } else { add().0 }
    }

    fn add_child(
        &self,
        recorder: &Recorder,
        future: BoxFuture<'static>,
        origin: Origin,
        info: SpawnInfo,
    ) -> Arc<Status> {
        let id = self.tasks.borrow_mut().insert(&self.remote, future, origin);
        let mut standings = self.saving.standings.borrow_mut();
        if self.is_recording() {
            self.add_journal(recorder, id, &info);
        } else if info.spawner.is_some_and(|spawner| standings.contains_key(&spawner)) {
            standings.insert(id, Standing::LeftOut);
        } else {
            self.saving.unnamed.borrow_mut().push(id);
        }
        drop(standings);
        journal::unrecorded(|| self.submit_with_status(id, info))
    }

    fn submit_with_status(&self, id: TaskId, info: SpawnInfo) -> Arc<Status> {
        let status = Arc::clone(self.tasks.borrow()[id].status());
        self.submit_task(id, info);
        status
    }

    fn add_journal(&self, recorder: &Recorder, id: TaskId, info: &SpawnInfo) {
        let mut tasks = self.tasks.borrow_mut();
        let status = recorder.handles.borrow_mut().id_of(tasks[id].status());
        let mut scopes = recorder.scopes.borrow_mut();
        let scope = scopes.add(recorder.scope(), Role::Script { status, ended_at: None });
        scopes.pin(scope);
        let is_by_name =
            matches!(scopes.get(recorder.scope()).map(|it| &it.role), Some(Role::Call { .. }));
        let cold = tasks[id].cold_mut();
        cold.journal = Some(scope);
        cold.waker = Some(TaskWaker::of_task(&self.remote, id));
        drop((tasks, scopes));
        recorder.push(Event::Spawn(scope), None);
        if is_by_name {
            self.note_branch(recorder, id, info);
        }
    }

    fn note_branch(&self, recorder: &Recorder, id: TaskId, info: &SpawnInfo) {
        if matches!(info.owner, Owner::Spawner)
            && let Some(scope) = recorder.scopes.borrow_mut().get_mut(recorder.scope())
        {
            scope
                .branches
                .push(recorder.handles.borrow_mut().id_of(self.tasks.borrow()[id].status()));
        }
    }

    /// Runs one poll of a task that has a journal.
    pub(in crate::director::executor) fn record_poll(
        &self,
        id: TaskId,
        scope: Number,
        poll: impl FnOnce() -> Poll<()>,
    ) -> Poll<()> {
        let Some(recorder) = self.recorder() else {
            return poll();
        };
        let clones = || self.tasks.borrow()[id].cold()?.waker.as_ref().map(TaskWaker::clones);
        let clones_before = clones();
        let _inside = recorder.enter(Mode::Record, scope, recorder.next_number());
        if self.tasks.borrow()[id].budget.never_polled() {
            recorder.mark();
        }
        recorder.mark_if_resuming();
        let polled = poll();
        recorder.note_halt(scope);
        if polled.is_ready() {
            // A replay must get this far, to give the script's result again.
            recorder.mark();
        } else if clones() > clones_before && self.has_no_known_wait(id) {
            recorder.add_cause(recorder.position.get().innermost, None, FOREIGN);
        }
        polled
    }

    /// Drops the future of a task that has ended. The destructors of its locals may read, or spawn.
    #[cold]
    pub(in crate::director::executor) fn record_drop(&self, id: TaskId, future: impl Sized) {
        let scope = self.tasks.borrow()[id].cold().and_then(|cold| cold.journal);
        if let Some((recorder, scope)) = self.recorder().zip(scope) {
            let ended_at = recorder.scopes.borrow_mut().date_ending(scope);
            let _inside = recorder.enter(Mode::Record, scope, ended_at);
            drop(future);
        }
    }

    /// Whether a task's poll has left it asleep, though none of our actions said that it waits.
    fn has_no_known_wait(&self, id: TaskId) -> bool {
        let task = &self.tasks.borrow()[id];
        let has_record =
            poll_state::with(|poll| poll.waits.first().is_some() || poll.waits.listed() > 0);
        !has_record
            && task.state() == State::Running
            && task.cold().is_some_and(|cold| !cold.waits.has_shared())
    }

    /// Has saves leave out a task, and the unnamed ones that it goes on to start.
    pub(in crate::director::executor) fn leave_out(&self, id: TaskId) {
        if self.recorder().is_some() {
            self.end_standing(id);
            self.saving.standings.borrow_mut().insert(id, Standing::LeftOut);
        }
    }

    #[cold]
    pub(in crate::director::executor) fn end_standing(&self, id: TaskId) {
        self.saving.standings.borrow_mut().remove(&id);
        let mut tasks = self.tasks.borrow_mut();
        let task = &mut tasks[id];
        if let Some(recorder) = self.recorder()
            && task.cold().is_some()
            && let Some(scope) = task.cold_mut().journal.take()
        {
            let has_faulted = task.status().ending() == Some(Err(Stopped::Faulted));
            recorder.scopes.borrow_mut().end_script(scope, has_faulted);
        }
    }

    /// Warns, at the end of a tick, of each new thing that would make a save fail.
    pub fn warn_of_unsavable(&self, world: &World) {
        let generation = Some(world.archetypes_generation());
        if self.saving.archetypes.replace(generation) != generation {
            for report in self.unregistered_components(world) {
                self.reports.borrow_mut().push_once("unregistered", report);
            }
        }
        for id in self.saving.unnamed.take() {
            if self.tasks.borrow().live(id).is_some_and(|task| task.status().is_running())
                && !self.saving.standings.borrow().contains_key(&id)
            {
                let report =
                    Report { message: UNNAMED.to_owned(), ..self.blank_report(Some(id), None) };
                self.reports.borrow_mut().push_once(UNNAMED, report);
            }
        }
    }
}

impl Engine {
    /// One report for each type of component that is neither registered nor left out.
    pub fn unregistered_components(&self, world: &World) -> Vec<Report> {
        let registry = self.recorder().map(|recorder| recorder.registry()).unwrap_or_default();
        let mut seen = registry.left_out.clone();
        let mut reports = Vec::new();
        for archetype in world.archetypes() {
            let Some(entity) = archetype.ids().first() else {
                continue;
            };
            let name = |id| Some(format!("`{}`", registry.components.get(&id)?.name));
            let mut known: Vec<_> = archetype.component_types().filter_map(name).collect();
            known.sort();
            let beside = if known.is_empty() {
                String::new()
            } else {
                format!(" beside {}", known.join(", "))
            };
            for id in archetype.component_types() {
                if !registry.components.contains_key(&id) && seen.insert(id) {
                    // hecs does not tell the names of its types.
                    let message = format!(
                        "it cannot be saved: entity {entity} has a component{beside} that is not \
                         registered; add it with `Saves::component` or `Saves::leave_out`"
                    );
                    let site = self.saving.allowed_at.get();
                    reports.push(Report { message, ..self.blank_report(None, site) });
                }
            }
        }
        reports
    }
}
