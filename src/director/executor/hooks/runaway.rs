//! Ending scripts that go on while no time passes. [`TaskBudget`]'s file says what is counted.

use crate::director::diagnostics::{Origin, Report, ReportKind};
use crate::director::executor::engine::{Engine, Mode};
use crate::director::executor::poll_state;
use crate::director::executor::stop::ENDLESS_CLEAN_UP;
use crate::director::ids::TaskId;
use crate::director::journal;
use crate::director::parts::{MAX_STEPS, Owner, POSTPONE_STEPS, SpawnInfo, Stopped};
use crate::util::CallSite;

impl Engine {
    /// The length of the running chain with one more step, for a task that it wakes or spawns. If
    /// that is too long, the running task is a runaway.
    pub fn next_step(&self, site: Option<CallSite>) -> u32 {
        if poll_state::with(|poll| poll.budget.steps.get() >= MAX_STEPS) {
            self.run_away_by_steps(site);
        }
        poll_state::with(|poll| poll.budget.steps.get().saturating_add(1))
    }

    /// Queues a task that was woken during its own poll. One that only spins waits for the next
    /// tick.
    #[inline(never)]
    pub fn requeue_after_self_wake(&self, id: TaskId) {
        let made_progress = poll_state::with(|poll| poll.budget.made_progress.get());
        let may_run = self.tasks.borrow_mut()[id].budget.count_self_wake(made_progress);
        if may_run {
            self.enqueue(id, self.next_step(None));
        } else {
            self.run_queue.borrow_mut().postpone(id);
        }
    }

    /// Decides whether a spawn may go ahead.
    #[inline(always)]
    pub fn admit(&self, owner: Owner, origin: Origin) -> Result<SpawnInfo, Stopped> {
        if self.mode.get() != Mode::Open {
            return Err(Stopped::Cancelled);
        }
        let mut info = SpawnInfo { spawner: None, owner, steps: 0 };
        // A replay adds no task, and has been through these limits before.
        if journal::is_replaying() {
            return Ok(info);
        }
        if self.is_current() {
            info.spawner = poll_state::try_running_task();
            info.steps = self.charge_spawn(info.spawner, origin.site)?;
        }
        if self.is_over_spawn_limit(info.spawner) {
            self.report_spawn_limit(info.spawner, origin);
            return Err(Stopped::Faulted);
        }
        Ok(info)
    }

    /// Counts a spawn as a step, and returns the length of the chain.
    fn charge_spawn(&self, spawner: Option<TaskId>, site: CallSite) -> Result<u32, Stopped> {
        let runaways_before = self.runaways.count();
        let steps = self.next_step(Some(site));
        if self.runaways.count() != runaways_before {
            return Err(Stopped::Faulted);
        }
        // A guard's task has ended already, so `next_step` had nothing to end.
        if steps > MAX_STEPS && spawner.is_some_and(|id| self.tasks.borrow().live(id).is_none()) {
            self.report(spawner, ReportKind::Runaway, ENDLESS_CLEAN_UP.to_owned());
            return Err(Stopped::Faulted);
        }
        Ok(steps)
    }

    /// A fork bomb frees a place with each fault and fills it again at once. So after `max_scripts`
    /// is hit, scripts on their first poll may not spawn until time moves.
    #[inline]
    fn is_over_spawn_limit(&self, spawner: Option<TaskId>) -> bool {
        let tasks = self.tasks.borrow();
        let spawner = spawner.and_then(|id| tasks.get(id));
        let is_in_fork_bomb = spawner.is_some_and(|task| task.budget.never_polled())
            && self.runaways.was_over_spawn_limit(self.clocks.borrow().instant());
        is_in_fork_bomb || tasks.len() >= self.settings.max_scripts
    }

    #[cold]
    fn report_spawn_limit(&self, spawner: Option<TaskId>, origin: Origin) {
        if spawner.is_some() {
            self.runaways.hit_spawn_limit(self.clocks.borrow().instant());
        }
        let message = format!("spawns past the limit of {} scripts", self.settings.max_scripts);
        if spawner.is_some_and(|id| self.tasks.borrow().live(id).is_some()) {
            self.run_away(&message, Some(origin.site));
        } else {
            let report = Report::new(ReportKind::Runaway, origin.name(), origin.site, message);
            self.reports.borrow_mut().push(report);
        }
    }

    #[cold]
    pub fn run_away_by_steps(&self, site: Option<CallSite>) {
        self.run_away(&format!("{MAX_STEPS} steps with no time passing"), site);
    }

    /// Ends the running task as a runaway. The report names `site`, or else the task's last action.
    #[cold]
    pub fn run_away(&self, message: &str, site: Option<CallSite>) {
        let Some(id) = poll_state::try_running_task() else {
            return;
        };
        let tasks = self.tasks.borrow();
        let spawn_site = match tasks.live(id) {
            Some(task) if task.status().is_running() => tasks.origin(task).site,
            _ => return,
        };
        drop(tasks);
        // Those who await the runaway are not to blame, so the chain ends with it.
        poll_state::with(|poll| poll.budget.steps.set(self.runaways.add()));
        let last_action = poll_state::with(|poll| poll.waits.site());
        let site = site.or(last_action).unwrap_or(spawn_site);
        let message = self.with_site(message, "the last at", Some(site));
        self.mark_awaiters(id);
        self.fault(Some(id), ReportKind::Runaway, message);
    }

    /// Marks the tasks that await a runaway, and those that await them.
    ///
    /// Endless recursion unwinds through as many scripts as it went down. Without the mark that
    /// would be a second chain of steps, and the first awaiter would be blamed for it.
    fn mark_awaiters(&self, runaway: TaskId) {
        let mut tasks = self.tasks.borrow_mut();
        let mut to_visit = vec![runaway];
        while let Some(awaited) = to_visit.pop() {
            for awaiter in tasks[awaited].status().waiting_tasks() {
                if let Some(task) = tasks.live_mut(awaiter)
                    && !task.cold_mut().awaited_runaway
                {
                    task.cold_mut().awaited_runaway = true;
                    to_visit.push(awaiter);
                }
            }
        }
    }

    /// Starts a new chain for those who await a task, if that task awaited a runaway.
    pub fn restart_chain_after_runaway(&self, id: TaskId) {
        let is_marked = self.tasks.borrow()[id].cold().is_some_and(|cold| cold.awaited_runaway);
        poll_state::with(|poll| {
            if is_marked && poll.budget.steps.get() < POSTPONE_STEPS {
                poll.budget.steps.set(0);
            }
        });
    }
}
