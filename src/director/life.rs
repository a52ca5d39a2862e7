//! How scripts start and end.

use std::panic::Location;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll};

use hecs::Entity;
use pin_project::pin_project;

use super::clocks::ROOT;
use super::engine::{Chore, Cleanup, Engine};
use super::origins::Origin;
use super::report::{Place, Report, ReportKind, shielded, short_name};
use super::runaway::MAX_STEPS;
use super::script::{Mailbox, Script, mailbox};
use super::slots::{Phase, ScriptId, Slot, Task, Warm};
use super::status::{Status, Stopped};
use super::time::{SECOND, Time};
use super::turn;
use super::wait_list::lock;

/// How far the own time of a script that the host spawns is ahead of the root clock's, because a
/// scaled clock may step back by a rounding error to stand at a deadline.
const FIRST_TIME: Time = 3600 * SECOND;

/// How often [`Engine::stop_all`] lets guards start new scripts.
const MAX_RESTARTS: u32 = 16;
const RESTARTS: &str =
    "its clean-up keeps starting scripts that end at once; the last guards did not run";

/// What ends a script, besides itself.
#[derive(Clone, Copy)]
pub(crate) enum Tie {
    None,
    Spawner,
    Entity(Entity),
}

pub(super) struct Birth {
    spawner: Option<ScriptId>,
    tie: Tie,
    steps: u32,
}

#[pin_project]
#[repr(C)]
struct Job<F: Future> {
    mailbox: Mailbox<F::Output>,
    #[pin]
    future: F,
}

impl<F: Future> Warm for Job<F> {
    fn warm(&self) {
        std::hint::black_box(self.mailbox.is_some());
    }
}

impl<F: Future> Future for Job<F> {
    type Output = ();

    #[inline]
    fn poll(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<()> {
        let this = self.project();
        this.future.poll(cx).map(|value| {
            if let Some(mailbox) = this.mailbox {
                *lock(mailbox) = Some(value);
            }
        })
    }
}

impl Engine {
    #[track_caller]
    pub(crate) fn spawn<F>(&self, future: F, tie: Tie) -> Script<F::Output>
    where
        F: IntoFuture<Output: 'static> + 'static,
    {
        self.spawn_at(future, tie, Location::caller())
    }

    pub(crate) fn spawn_at<F>(&self, future: F, tie: Tie, place: Place) -> Script<F::Output>
    where
        F: IntoFuture<Output: 'static> + 'static,
    {
        let origin = Origin::of::<F>(place);
        // A refused script's guards would only try again.
        let is_clean_up =
            self.is_current.get() && turn::with(|turn| turn.halted || turn.script.is_none());
        let birth = match self.admit(tie, origin) {
            Ok(birth) => birth,
            Err(reason) => {
                if is_clean_up {
                    self.discard(|| drop(future));
                }
                let status = Status::new(&self.link, u32::MAX);
                status.end(Err(reason));
                return Script::new(status, None, place);
            }
        };
        let result = mailbox();
        let task = Box::pin(Job { future: future.into_future(), mailbox: result.clone() });
        Script::new(self.launch(task, origin, birth), result, place)
    }

    fn launch(&self, task: Task, origin: Origin, birth: Birth) -> Arc<Status> {
        let mut slots = self.slots.borrow_mut();
        let script = slots.insert(&self.link, task, origin);
        let status = Arc::clone(&slots[script].status);
        drop(slots);
        // With no tie it needs no world, so it need only wait for what came before it.
        if matches!(birth.tie, Tie::None) && self.is_settled() && self.carried.borrow().is_empty() {
            self.start(script, birth);
        } else {
            self.submit(Chore::Start(script, birth));
        }
        status
    }

    #[inline]
    fn admit(&self, tie: Tie, origin: Origin) -> Result<Birth, Stopped> {
        if self.discarding.get() {
            return Err(Stopped::Cancelled);
        }
        let mut birth = Birth { spawner: None, tie, steps: 0 };
        if self.is_current.get() {
            let runaways = self.runaways.get();
            birth.spawner = turn::with(|turn| turn.script);
            birth.steps = self.next_step(Some(origin.place));
            if self.runaways.get() != runaways {
                return Err(Stopped::Faulted);
            }
            if birth.steps > MAX_STEPS
                && birth.spawner.is_some_and(|spawner| self.slots.borrow().live(spawner).is_none())
            {
                self.report(birth.spawner, ReportKind::Runaway, RESTARTS.to_owned());
                return Err(Stopped::Faulted);
            }
        } else {
            // The host's spawns keep their place among its other commands.
            self.collect_mail();
        }

        let (slots, instant) = (self.slots.borrow(), self.clocks.borrow().instant());
        let spawner = birth.spawner.and_then(|spawner| slots.get(spawner));
        // Scripts that multiply would hover at the limit for good, so once it is hit the newborn
        // may spawn no more in that instant.
        let floods = self.flooded.get() == instant && spawner.is_some_and(|slot| slot.fresh);
        if slots.len() < self.settings.max_scripts && !floods {
            return Ok(birth);
        }
        if spawner.is_some() {
            self.flooded.set(instant);
        }
        let has_spawner = spawner.is_some_and(|slot| slot.phase == Phase::Live);
        drop(slots);
        self.report_flood(origin, has_spawner);
        Err(Stopped::Faulted)
    }

    #[cold]
    fn report_flood(&self, Origin { type_name, place, .. }: Origin, has_spawner: bool) {
        let what = format!("spawns past the limit of {} scripts", self.settings.max_scripts);
        if has_spawner {
            self.run_away(&what, Some(place));
        } else {
            let report = Report::new(ReportKind::Runaway, short_name(type_name()), place, what);
            self.reports.borrow_mut().push(report);
        }
    }

    /// Gives a new script its clock and its ties, and lines it up.
    #[inline]
    pub(super) fn start(&self, script: ScriptId, birth: Birth) {
        let (mut slots, clocks) = (self.slots.borrow_mut(), self.clocks.borrow());
        if slots.live(script).is_none() {
            return;
        }
        self.tracer.borrow_mut().as_mut().map(|tracer| tracer.starts.insert(script, clocks.now()));
        let (clock, time) = match birth.spawner.and_then(|spawner| slots.get(spawner)) {
            Some(spawner) => (spawner.clock, spawner.time(clocks.read(spawner.clock))),
            None => (ROOT, FIRST_TIME.saturating_add(clocks.read(ROOT))),
        };
        let parent = birth.spawner.filter(|spawner| slots.live(*spawner).is_some());
        if let (Tie::Spawner, Some(parent)) = (birth.tie, parent) {
            let mut branches = std::mem::take(&mut slots[parent].extra().branches);
            branches.push(script, |branch| slots.live(*branch).is_some());
            slots[parent].extra().branches = branches;
            slots[script].extra().parent = Some(parent);
            slots[script].paused = slots[parent].paused;
        }
        slots.set_clock(script, clock);
        slots[script].steps = birth.steps;
        slots[script].set_time(time, clocks.read(clock));

        drop((slots, clocks));

        let tied = match birth.tie {
            Tie::None => true,
            Tie::Spawner => parent.is_some(),
            Tie::Entity(owner) => self.tie_to_entity(script, owner),
        };
        if tied {
            self.enqueue(script, birth.steps);
        } else {
            self.stop(script);
        }
    }

    /// Stops a script and its branches where they are, and lines up their clean-up: branches
    /// before their parent, newest first, as Rust drops locals.
    pub(super) fn stop(&self, root: ScriptId) {
        let mut slots = self.slots.borrow_mut();
        let family = slots.family(root);
        for &script in &family {
            slots[script].status.end(Err(Stopped::Cancelled));
            self.mark_stopped(script, &mut slots[script]);
        }
        drop(slots);
        for &script in family.iter().rev() {
            self.suspend_tweens(script);
            self.cleanups.borrow_mut().push_back(Cleanup::Script(script));
        }
    }

    #[inline]
    pub(super) fn mark_stopped(&self, script: ScriptId, slot: &mut Slot) {
        slot.phase = Phase::Stopped;
        slot.disarm();
        if slot.paused {
            slot.set_paused(false, self.clocks.borrow().read(slot.clock));
            self.update_stopwatches(slot);
        }
        if self.skipping.get() == Some(script) {
            self.skipping.set(None);
        }
    }

    /// Drops a stopped script's future, which runs its guards, and tells its waiters.
    pub(super) fn reap(&self, script: ScriptId) {
        let task = self.slots.borrow_mut()[script].task.take();
        task.into_iter().for_each(|task| self.reap_task(script, task));
    }

    #[inline]
    pub(super) fn reap_task(&self, script: ScriptId, task: Task) {
        // A script that never ran still stands in the chain of steps that spawned it.
        let steps = Some(&self.slots.borrow()[script])
            .filter(|slot| slot.fresh)
            .map_or(0, |slot| slot.steps);
        let outer = turn::with(|turn| turn.interrupt(script, steps));
        if let Err(message) = shielded(|| drop(task)) {
            self.report(Some(script), ReportKind::Panic, message);
        }
        self.tweens.borrow_mut().disown(script);
        if let Some(tracer) = &mut *self.tracer.borrow_mut() {
            tracer.end_script(script, &self.slots.borrow());
        }
        let relays = self.slots.borrow()[script].relays().cloned();
        relays.inspect(|relays| relays.borrow_mut().fire_all());
        let status = self.slots.borrow_mut().remove(script);
        if let Some(status) = status {
            status.wake_waiters();
        }
        turn::with(|turn| turn.go_on(outer));
    }

    /// Cancels every script on a clock and those beneath it, oldest first.
    pub(super) fn cancel_all(&self, top: u32) {
        let clocks = self.clocks.borrow().subtree(top);
        for script in self.scripts_on(&clocks) {
            self.stop(script);
        }
    }

    /// Cancels the scripts that `pick` takes, and any such that their guards start.
    pub(super) fn stop_all(&self, pick: impl Fn(&Slot) -> bool) {
        self.collect_mail();
        self.settle();
        for round in 0.. {
            let mut scripts = self.scripts_on(&self.clocks.borrow().subtree(ROOT));
            scripts.retain(|script| pick(&self.slots.borrow()[*script]));
            let Some(&first) = scripts.first() else {
                return;
            };
            self.chores.borrow_mut().extend(scripts.into_iter().map(Chore::Stop));
            if round < MAX_RESTARTS {
                self.settle();
            } else {
                self.report(Some(first), ReportKind::Runaway, RESTARTS.to_owned());
                self.discard(|| self.settle());
            }
        }
    }

    /// Drops scripts without running their guards.
    #[cold]
    fn discard(&self, drop_them: impl FnOnce()) {
        let before = self.discarding.replace(true);
        if let Err(message) = shielded(drop_them) {
            self.report(None, ReportKind::Panic, message);
        }
        self.discarding.set(before);
    }

    /// Drops `value` as a script that is ending would, so that its guards can use every script
    /// function.
    #[cold]
    pub(super) fn drop_in_stand_in(&self, value: impl Sized + 'static, place: Place) {
        let task = Box::pin(Job { mailbox: None, future: async move { drop(value) } });
        let mut slots = self.slots.borrow_mut();
        let mut origin = Origin::of::<Self>(place);
        origin.type_name = || "defer";
        let script = slots.insert(&self.link, task, origin);
        slots[script].phase = Phase::Stopped;
        slots[script].status.end(Ok(()));
        drop(slots);
        self.reap(script);
    }

    /// The scripts that have yet to be given a clock, with their owners.
    pub(super) fn unstarted(&self) -> Vec<(ScriptId, Option<Entity>)> {
        let start = |chore: &Chore| match chore {
            Chore::Start(script, Birth { tie: Tie::Entity(owner), .. }) => {
                Some((*script, Some(*owner)))
            }
            Chore::Start(script, _) => Some((*script, None)),
            _ => None,
        };
        self.chores.borrow().iter().filter_map(start).collect()
    }

    pub(super) fn scripts_on(&self, some_clocks: &[u32]) -> Vec<ScriptId> {
        let slots = self.slots.borrow();
        let scripts = some_clocks.iter().flat_map(|clock| slots.on_clock(*clock));
        scripts.filter(|script| slots.live(*script).is_some()).collect()
    }
}
