//! Making the futures again: each poll that left a trace is repeated, in the first order.
//!
//! No poll is added, except for a group that needs one. A wait that was under way asks to be woken
//! as it goes, and what each task then waits for is taken from the save.

use std::sync::Arc;
use std::task::{Context, Poll};

use super::SavedEngine;
use crate::director::diagnostics::Origin;
use crate::director::executor::engine::Engine;
use crate::director::executor::poll_state::{self, PollState};
use crate::director::executor::task::State;
use crate::director::executor::{hooks, wake_foreign};
use crate::director::ids::{ROOT_CLOCK, TaskId};
use crate::director::journal::entry::{Event, Number, Role};
use crate::director::journal::recorder::Recorder;
use crate::director::journal::{self, Mode, Switch};
use crate::director::parts::{Borrowed, DeferredOp, Standing, Status, Stopped, TaskBudget};
use crate::director::time::Deadline;
use crate::util::{BoxFuture, NumberMap, NumberSet, catch_panic};

/// A future that yields is polled again this often, to reach what its journal has next.
const MAX_YIELDS: u32 = 64;

/// Something that happened at one moment of the past.
struct Turn {
    at: Number,
    /// Its place within a poll. The members of a group are woken in this order.
    step: Number,
    /// The scope of the script or the call.
    owner: Number,
    deed: Deed,
}

enum Deed {
    Call,
    /// The script got further in this scope. A wait with this key may have ended.
    Progress {
        scope: Number,
        key: Option<Number>,
    },
    End,
}

/// The turns of all journals, oldest first.
fn schedule(recorder: &Recorder) -> Vec<Turn> {
    let scopes = recorder.scopes.borrow();
    let mut owners = NumberMap::default();
    let mut turns = Vec::new();
    for (id, scope) in scopes.iter() {
        let inherited = owners.get(&scope.parent).copied().unwrap_or(id);
        let owner = if matches!(scope.role, Role::Script { .. }) { id } else { inherited };
        owners.insert(id, owner);
        let mut add = |at, step, deed| turns.push(Turn { at, step, owner, deed });
        match scope.role {
            Role::Call { .. } => {
                add(id, 0, Deed::Call);
                continue;
            }
            Role::Script { ended_at: Some(at), .. } => add(at, 0, Deed::End),
            Role::Iteration { began_in: Some(at), .. } => {
                let outer = scopes.get(scope.parent).map_or(id, |of_loop| of_loop.parent);
                add(
                    at,
                    id.saturating_sub(at),
                    Deed::Progress { scope: outer, key: Some(scope.parent) },
                );
            }
            _ => {}
        }
        for entry in &scope.entries {
            let key = if let Event::End { key, .. } = entry.event { Some(key) } else { None };
            add(entry.poll, entry.step, Deed::Progress { scope: id, key });
        }
    }
    // A script's `End` comes before the entries of its destructors.
    turns.sort_unstable_by_key(|turn| (turn.at, turn.step));
    turns
}

impl Engine {
    /// The second step of a load. What does not fit is left in the recorder's list of misfits.
    pub fn replay(
        &self,
        recorder: &Recorder,
        saved: &SavedEngine,
    ) -> Result<Vec<DeferredOp>, String> {
        let earlier = self.run_queue.take();
        poll_state::with(|poll| poll.input.tick.set(saved.queues.tick()));
        let mut stopped = NumberSet::default();
        for turns in schedule(recorder).chunk_by(|a, b| (a.at, a.owner) == (b.at, b.owner)) {
            let Turn { at, owner, deed, .. } = &turns[0];
            if stopped.contains(owner) {
                continue;
            }
            let _inside = recorder.enter(Mode::Replay, *owner, *at);
            match deed {
                Deed::Call => self.replay_call(recorder, *owner),
                Deed::Progress { .. } => self.replay_poll(recorder, *owner, turns),
                Deed::End => self.replay_end(recorder, *owner),
            }
            poll_state::with(PollState::end_poll);
            if recorder.end_turn() {
                stopped.insert(*owner);
            }
        }
        self.check_waits(recorder, &stopped);
        self.settle_groups(recorder, saved);
        self.restart_scripts(recorder, saved)?;
        // A group must know which of its members were woken but not yet polled. Whether the task
        // itself is queued is then taken from the save.
        recorder.make_owed_wakes();
        self.wake_waiters_of_ended(recorder);
        self.restore_queues(recorder, saved, &earlier);
        let instant = self.clocks.borrow().instant();
        self.tweens.borrow_mut().finish_restoring(saved.are_tweens_written.then_some(instant));
        self.decode_posted(recorder, saved)
    }

    fn replay_call(&self, recorder: &Recorder, scope: Number) {
        let call = match recorder.scopes.borrow().get(scope).map(|scope| &scope.role) {
            Some(Role::Call { name, arguments }) => Some((name.clone(), arguments.clone())),
            _ => None,
        };
        let Some((name, arguments)) = call else {
            return;
        };
        let registry = recorder.registry();
        let run = || match (registry.calls.get(&name), registry.scripts.get(&name)) {
            (Some(call), _) => (call.run)(&arguments),
            (None, Some(script)) => {
                let future = journal::unrecorded(|| (script.make)(&arguments))?;
                self.give_future(recorder, future, Origin::of::<Self>(script.site), Some(&name));
                Ok(())
            }
            (None, None) => Err(unknown(&name)),
        };
        if let Err(reason) = catch_panic(run).flatten() {
            recorder.misfit_in(scope, None, reason, false);
        }
        self.check_used_up(recorder, [scope].into_iter());
    }

    /// What a spawn does in a replay: the task is there already, and only lacks its future.
    pub(super) fn give_future(
        &self,
        recorder: &Recorder,
        future: BoxFuture<'static>,
        origin: Origin,
        name: Option<&str>,
    ) -> Arc<Status> {
        let child = recorder.expect("spawn", Some(origin.site), |event| match event {
            Event::Spawn(child) => Some(*child),
            _ => None,
        });
        let role = |child| match recorder.scopes.borrow().get(child)?.role {
            Role::Script { status, ended_at } => Some((child, status, ended_at.is_some())),
            _ => None,
        };
        let found = child.and_then(role).and_then(|(child, status, has_ended)| {
            let status: Arc<Status> = recorder.decoded(None, || recorder.resolve(status))?;
            // One that has ended is given a task until the replay comes to its end.
            let id = if has_ended {
                Some(self.add_empty_task())
            } else {
                self.tasks.borrow().find(&status)
            };
            Some((child, status, id?))
        });
        let Some((child, status, id)) = found else {
            return Status::refused(&self.remote, Stopped::Cancelled);
        };
        let mut tasks = self.tasks.borrow_mut();
        let empty = tasks.replace_future(id, future, origin);
        let cold = tasks[id].cold_mut();
        cold.journal = Some(child);
        // The save has no name for a script that had ended, and a misfit must name it.
        if cold.name.is_none() {
            cold.name = name.map(|name| name.to_owned().into());
        }
        drop((tasks, empty));
        self.saving.replayed.borrow_mut().insert(child, id);
        status
    }

    fn replay_poll(&self, recorder: &Recorder, owner: Number, turns: &[Turn]) {
        // If it has no future, the misfit is its spawner's.
        let Some(id) = self.saving.replayed.borrow().get(&owner).copied() else {
            return;
        };
        let touched = || {
            turns.iter().filter_map(|turn| match turn.deed {
                Deed::Progress { scope, key } => Some((scope, key)),
                Deed::Call | Deed::End => None,
            })
        };
        let mut yields = 0;
        while yields < MAX_YIELDS {
            for (scope, key) in touched() {
                if let Some(key) = key {
                    recorder.wake(scope, key);
                }
            }
            let used_before = recorder.entries_used();
            let has_yielded = self.poll_again(recorder, owner, id);
            let is_behind = touched().any(|(scope, _)| recorder.is_behind(scope).is_some());
            // `FuturesUnordered` may poll a member before its turn, and must then come back to it.
            let is_stuck = recorder.entries_used() == used_before;
            if !is_behind
                || (is_stuck && !has_yielded)
                || recorder.position.get().halted_in.is_some()
            {
                break;
            }
            yields += u32::from(is_stuck);
        }
        recorder.note_halt(owner);
        self.check_used_up(recorder, touched().map(|(scope, _)| scope));
    }

    /// Returns whether the task has woken itself.
    fn poll_again(&self, recorder: &Recorder, owner: Number, id: TaskId) -> bool {
        let now = self.time_of(id).unwrap_or_default();
        let Some(mut future) = self.tasks.borrow_mut()[id].begin_poll() else {
            return false;
        };
        poll_state::with(|poll| {
            poll.begin_poll(id, Deadline::first_at(now), &mut { TaskBudget::NEW });
            // This has each await ask the journal whether the script was held there.
            poll.input.is_halted.set(true);
        });
        let polled = self.with_own_waker(id, |waker| {
            poll_state::with(|poll| poll.input.waker_address.set(waker.data().addr()));
            catch_panic(|| future.as_mut().poll(&mut Context::from_waker(waker)))
        });
        if polled != Ok(Poll::Pending) {
            future = Box::pin(std::future::pending());
            let role = recorder
                .scopes
                .borrow()
                .get(owner)
                .map(|scope| matches!(scope.role, Role::Script { ended_at: None, .. }));
            if role == Some(true) {
                let how =
                    polled.err().unwrap_or_else(|| "it ends before the saved place".to_owned());
                let scope = recorder.position.get().innermost;
                recorder.misfit_in(scope, None, format!("its code has changed: {how}"), false);
            }
        }
        let task = &mut self.tasks.borrow_mut()[id];
        let state = task.end_poll(future);
        hooks::after_pending_poll(task);
        state == State::WokenWhileRunning && task.wake()
    }

    /// Polls each group that the replay has woken, though its task was asleep at the save.
    ///
    /// A group passes a member's wake on to its task only once between two polls. So without this
    /// poll, the next wake would be lost.
    fn settle_groups(&self, recorder: &Recorder, saved: &SavedEngine) {
        let asleep = saved.tasks.iter().filter(|task| task.state == State::Sleeping);
        for id in asleep.filter_map(|task| self.task_of(recorder, task.status)) {
            let tasks = self.tasks.borrow();
            let is_woken = tasks[id].state() == State::Queued;
            let in_group = tasks[id].cold().filter(|cold| is_woken && cold.waits.has_shared());
            let Some(scope) = in_group.and_then(|cold| cold.journal) else {
                continue;
            };
            drop(tasks);
            let _inside = recorder.enter(Mode::Replay, scope, Number::MAX);
            for _ in 0..MAX_YIELDS {
                if !self.poll_again(recorder, scope, id) {
                    break;
                }
            }
            poll_state::with(PollState::end_poll);
            // The journal has nothing for a closure that reads in every poll.
            recorder.forgive_misfit();
        }
    }

    fn check_used_up(&self, recorder: &Recorder, scopes: impl Iterator<Item = Number>) {
        let behind = scopes.filter_map(|scope| Some((scope, recorder.is_behind(scope)?)));
        if let Some((scope, what)) = behind.min() {
            let message = format!("its code has changed: it no longer comes to {what} that it had");
            recorder.misfit_in(scope, None, message, false);
        }
    }

    /// Drops the future of a script that had ended. Its guards are discarded.
    fn replay_end(&self, recorder: &Recorder, owner: Number) {
        let Some(id) = self.saving.replayed.borrow_mut().remove(&owner) else {
            return;
        };
        let mut tasks = self.tasks.borrow_mut();
        tasks[id].stop();
        let future = tasks[id].take_stopped_future();
        drop(tasks);
        poll_state::with(|poll| poll.input.task.set(Some(id)));
        // It had this panic before the save, if it has one now.
        let _ = catch_panic(|| drop(future));
        // What its destructors do matters only to the scripts that it has spawned.
        if recorder.scopes.borrow().get(owner).is_some_and(|scope| scope.tally.pins == 0) {
            recorder.forgive_misfit();
        }
        self.tweens.borrow_mut().disown(id);
        self.tasks.borrow_mut().remove(id);
    }

    /// A script that still holds a wait which had ended would never be woken.
    fn check_waits(&self, recorder: &Recorder, stopped: &NumberSet<Number>) {
        for (owner, scope) in recorder.stale_waits() {
            if !stopped.contains(&owner) {
                let task = self.saving.replayed.borrow().get(&owner).copied();
                poll_state::with(|poll| poll.input.task.set(task));
                let message =
                    "its code has changed: it waits for something that was over".to_owned();
                recorder.misfit_in(scope, None, message, false);
                recorder.end_turn();
                poll_state::with(PollState::end_poll);
            }
        }
    }

    fn restart_scripts(&self, recorder: &Recorder, saved: &SavedEngine) -> Result<(), String> {
        let registry = recorder.registry();
        for task in &saved.tasks {
            if let Some((name, arguments)) = task.restarts_as.clone()
                && let Some(id) = self.task_of(recorder, task.status)
            {
                let script = registry.scripts.get(&name).ok_or_else(|| unknown(&name))?;
                let future = (script.make)(&arguments)?;
                self.tasks.borrow_mut().replace_future(id, future, Origin::of::<Self>(script.site));
                self.saving
                    .standings
                    .borrow_mut()
                    .insert(id, Standing::Restarts { name, arguments });
            }
        }
        Ok(())
    }

    fn statuses_without_task(&self, recorder: &Recorder) -> Vec<Arc<Status>> {
        let mut all = recorder.handles.borrow().loaded::<Arc<Status>>();
        all.retain(|status| self.tasks.borrow().find(status).is_none());
        all
    }

    /// A script that the host has just cancelled still has its task, whose clean-up does this.
    fn wake_waiters_of_ended(&self, recorder: &Recorder) {
        for status in self.statuses_without_task(recorder) {
            if !status.is_running()
                && let Some(mut waiters) = status.take_waiters()
            {
                for waiter in waiters.take_all() {
                    wake_foreign(waiter.waker);
                }
            }
        }
    }

    /// The third step of a load: what the scripts that were left out had held is let go.
    pub fn release_unclaimed(&self, recorder: &Recorder) {
        let _off = Switch::to(Mode::Off);
        // Guards wait for the end of this, since they count the pointers that are left.
        let _guard = self.guard_borrow(Borrowed::World);
        self.saving.replayed.take();
        let last_jobs = recorder.replay.take().map(|replay| replay.last_jobs);
        for job in last_jobs.into_iter().flatten() {
            job();
        }
        for status in self.statuses_without_task(recorder) {
            status.end(Err(Stopped::Cancelled));
        }
        self.wake_waiters_of_ended(recorder);
        let unclaimed = recorder.handles.borrow_mut().release();
        drop(unclaimed);
        // The holds have been counted again, from the guards that were saved.
        let mut roots = self.live_tasks_beneath(ROOT_CLOCK);
        roots.retain(|id| self.tasks.borrow()[*id].parent().is_none());
        self.change_pause(&roots, |_| ());
    }
}

fn unknown(name: &str) -> String {
    format!("it has the script `{name}`, which is not registered")
}
