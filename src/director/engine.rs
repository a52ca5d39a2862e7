//! The state that a director shares with its scripts, and the queue of changes to it.
//!
//! No cell here but the world's is borrowed while a script's code runs.

use std::cell::{Cell, RefCell};
use std::collections::{HashSet, VecDeque};
use std::fmt::Display;
use std::panic::Location;
use std::sync::Arc;

use hecs::World;

use super::clocks::Clocks;
use super::defer::Guard;
use super::life::Birth;
use super::link::{Command, Link, ScriptChange};
use super::report::{Place, Report, ReportKind, Reports};
use super::resources::Resources;
use super::settings::Settings;
use super::slots::{DataLine, ScriptId, Slots};
use super::status::Stopped;
use super::time::Time;
use super::trace::Tracer;
use super::turn;
use super::tweens::{TweenId, Tweens};
use super::waker::ScriptWaker;

/// A change that needs the world, and so waits while a closure has it.
pub(super) enum Chore {
    Command(Command),
    Start(ScriptId, Birth),
    Stop(ScriptId),
    DropTween(TweenId),
}

/// Scripts' code that runs after a change, one piece at a time.
pub(super) enum Cleanup {
    Script(ScriptId),
    Guard(Guard),
}

pub(crate) struct Engine {
    pub(super) settings: Settings,
    pub(super) link: Arc<Link>,
    /// The host's world and resources while the director is at work, and empty otherwise.
    pub(super) world: RefCell<World>,
    pub(super) resources: RefCell<Resources>,

    pub(super) slots: RefCell<Slots>,
    pub(super) clocks: RefCell<Clocks>,
    pub(super) tweens: RefCell<Tweens>,
    pub(super) spare_waker: RefCell<ScriptWaker>,

    /// Scripts to poll in this instant, at the next frame end, and at the next tick's start.
    pub(super) ready: RefCell<VecDeque<ScriptId>>,
    pub(super) frame_list: RefCell<Vec<ScriptId>>,
    pub(super) spare_frame_list: Cell<Vec<ScriptId>>,
    pub(super) carried: RefCell<Vec<ScriptId>>,
    pub(super) chores: RefCell<VecDeque<Chore>>,
    pub(super) cleanups: RefCell<VecDeque<Cleanup>>,

    /// How many scripts there had been at once when the queues were last cut down.
    pub(super) tidied_at: Cell<usize>,

    pub(super) ticks: Cell<u64>,
    /// The sum of all `dt`. The clocks may be a little ahead, at a deadline within the slack.
    pub(super) frame_end: Cell<Time>,
    /// Whether this is the innermost director at work on its thread.
    pub(super) is_current: Cell<bool>,
    /// Chores wait while anything has the world, and clean-ups also while anything has a resource.
    world_loans: Cell<u32>,
    resource_loans: Cell<u32>,
    pub(super) cleaning: Cell<bool>,
    /// The waiting chores come from a closure that saw stale tweens, so they must write none.
    pub(super) stale: Cell<bool>,
    /// The director is being dropped.
    pub(super) closed: Cell<bool>,
    /// Guards are dropped unrun and spawns refused, since clean-up keeps starting more scripts or
    /// the director is being dropped.
    pub(super) discarding: Cell<bool>,
    /// The script being skipped.
    pub(super) skipping: Cell<Option<ScriptId>>,

    /// The scripts that are inside `needs_player`, once for each.
    pub(super) needing_player: RefCell<Vec<ScriptId>>,
    pub(super) tracer: RefCell<Option<Tracer>>,

    pub(super) runaways: Cell<u32>,
    /// The last instant at which a spawn went past `max_scripts`.
    pub(super) flooded: Cell<u64>,
    pub(super) reports: RefCell<Reports>,
    warned: RefCell<HashSet<(Place, &'static str)>>,
}

impl Engine {
    pub(super) fn new(settings: Settings) -> Self {
        let link = Link::new();
        Self {
            settings,
            world: RefCell::default(),
            resources: RefCell::default(),
            slots: RefCell::default(),
            clocks: RefCell::new(Clocks::new(&link)),
            tweens: RefCell::default(),
            spare_waker: RefCell::new(ScriptWaker::new(&link)),
            ready: RefCell::default(),
            frame_list: RefCell::default(),
            spare_frame_list: Cell::default(),
            carried: RefCell::default(),
            chores: RefCell::default(),
            cleanups: RefCell::default(),
            tidied_at: Cell::default(),
            ticks: Cell::default(),
            frame_end: Cell::default(),
            is_current: Cell::default(),
            world_loans: Cell::default(),
            resource_loans: Cell::default(),
            cleaning: Cell::default(),
            stale: Cell::default(),
            closed: Cell::default(),
            discarding: Cell::default(),
            skipping: Cell::default(),
            needing_player: RefCell::default(),
            tracer: RefCell::default(),
            runaways: Cell::default(),
            flooded: Cell::default(),
            reports: RefCell::default(),
            warned: RefCell::default(),
            link,
        }
    }

    /// Whether the world and every resource are at hand.
    #[inline]
    pub(super) fn is_free(&self) -> bool {
        self.has_world() && self.resource_loans.get() == 0
    }

    #[inline]
    fn has_world(&self) -> bool {
        self.is_current.get() && self.world_loans.get() == 0
    }

    /// Holds chores back until the loan is dropped.
    #[inline]
    pub(super) fn loan(&self) -> Loan<'_> {
        Loan::new(self, &self.world_loans)
    }

    /// Holds clean-ups back until the loan is dropped.
    #[inline]
    pub(super) fn resource_loan(&self) -> Loan<'_> {
        Loan::new(self, &self.resource_loans)
    }

    /// Lines up what the host has sent so far.
    #[inline]
    pub(super) fn collect_mail(&self) {
        self.link.collect(|command| self.chores.borrow_mut().push_back(Chore::Command(command)));
    }

    /// Does a chore as soon as the world is at hand.
    #[inline]
    pub(super) fn submit(&self, chore: Chore) {
        if !self.closed.get() {
            self.chores.borrow_mut().push_back(chore);
            self.settle();
        }
    }

    /// Does the waiting chores and clean-ups, if the world is at hand.
    #[inline]
    pub(super) fn settle(&self) {
        if !self.is_settled() && self.has_world() {
            self.settle_now();
        }
    }

    #[inline]
    pub(super) fn is_settled(&self) -> bool {
        self.chores.borrow().is_empty() && self.cleanups.borrow().is_empty()
    }

    fn settle_now(&self) {
        self.do_chores();
        // What a guard cancels joins the queue: a long chain of guards must not recurse.
        if self.is_free() && !self.cleaning.replace(true) {
            while let Some(cleanup) = self.next_cleanup() {
                match cleanup {
                    Cleanup::Script(script) => self.reap(script),
                    Cleanup::Guard(guard) => guard.run(self),
                }
                self.do_chores();
            }
            self.cleaning.set(false);
        }
        self.refresh_halt();
    }

    /// Tells the current script's actions whether it has been cancelled or paused.
    pub(super) fn refresh_halt(&self) {
        if let Some(script) = turn::with(|turn| turn.script) {
            let halted = !self.may_run(script);
            turn::with(|turn| turn.halted = halted);
        }
    }

    fn do_chores(&self) {
        self.world_loans.set(1);
        let next = || self.chores.borrow_mut().pop_front();
        while let Some(chore) = next() {
            match chore {
                Chore::Command(Command::Script(status, change)) => {
                    let script = self.slots.borrow().find(&status);
                    if let Some(script) = script {
                        self.change_script(script, change);
                    }
                }
                Chore::Command(Command::Wake(bell)) => {
                    bell.answer().into_iter().for_each(|script| self.wake(script))
                }
                Chore::Command(Command::Clock(clock, change)) => self.change_clock(clock, change),
                Chore::Start(script, birth) => self.start(script, birth),
                Chore::Stop(script) => self.stop(script),
                Chore::DropTween(tween) => self.with_tweens(|tweens, at| tweens.remove(tween, at)),
            }
        }
        self.stale.set(false);
        self.world_loans.set(0);
    }

    fn change_script(&self, script: ScriptId, change: ScriptChange) {
        match change {
            ScriptChange::Cancel => self.stop(script),
            ScriptChange::Pause(paused) => {
                self.change_pause(&[script], |extra| extra.paused_by_handle = paused);
            }
            ScriptChange::Rename(name) => self.slots.borrow_mut()[script].extra().name = Some(name),
            ScriptChange::MoveTo(clock) => self.move_to_clock(script, clock),
        }
    }

    /// The queue stops at a script that is being polled, until that poll returns.
    fn next_cleanup(&self) -> Option<Cleanup> {
        self.cleanups.borrow_mut().pop_front_if(|cleanup| match cleanup {
            Cleanup::Script(script) => self.slots.borrow()[*script].task.is_some(),
            Cleanup::Guard(_) => true,
        })
    }

    /// Reports in a script's name, or at the caller in the director's.
    #[cold]
    #[track_caller]
    pub(super) fn report(&self, script: Option<ScriptId>, kind: ReportKind, message: String) {
        let slots = self.slots.borrow();
        let report = match script.and_then(|script| slots.get(script)) {
            Some(slot) => {
                let mut report =
                    Report::new(kind, slots.name(slot), slots.origin(slot).place, message);
                if let Some(DataLine { file, line, .. }) = slot.line() {
                    (report.file, report.line) = (file.to_string(), *line);
                }
                report
            }
            None => Report::new(kind, "director", Location::caller(), message),
        };
        drop(slots);
        self.reports.borrow_mut().push(report);
    }

    /// Adds a line of Rust to a message, unless the report will name a line of a data file.
    #[cold]
    pub(super) fn with_place(
        &self,
        message: impl Display,
        link: &str,
        place: Option<Place>,
    ) -> String {
        let slots = self.slots.borrow();
        let line = turn::with(|turn| turn.script).and_then(|script| slots.get(script)?.line());
        match place.filter(|_| line.is_none()) {
            Some(place) => format!("{message}, {link} {}:{}", place.file(), place.line()),
            None => message.to_string(),
        }
    }

    pub(super) fn spawned_at(&self, script: ScriptId) -> Place {
        let slots = self.slots.borrow();
        slots.origin(&slots[script]).place
    }

    /// Warns once per `topic` for all the scripts spawned on one line.
    #[cold]
    pub(super) fn warn_once(&self, topic: &'static str, message: impl FnOnce() -> String) {
        let script = turn::script();
        let place = self.spawned_at(script);
        if self.warned.borrow_mut().insert((place, topic)) {
            self.report(Some(script), ReportKind::Warning, message());
        }
    }

    /// Reports a fault and ends the script. It runs none of the script's code, so it is safe to
    /// call anywhere; the clean-up comes with the next [`settle`](Self::settle).
    #[cold]
    pub(super) fn fault(&self, script: Option<ScriptId>, kind: ReportKind, message: String) {
        self.report(script, kind, message);
        if let Some(script) = script
            && let Some(slot) = self.slots.borrow().live(script)
            && slot.status.end(Err(Stopped::Faulted))
        {
            self.chores.borrow_mut().push_back(Chore::Stop(script));
            turn::with(|turn| turn.halted |= turn.script == Some(script));
        }
    }
}

pub(super) struct Loan<'a> {
    engine: &'a Engine,
    count: &'a Cell<u32>,
}

impl<'a> Loan<'a> {
    #[inline]
    fn new(engine: &'a Engine, count: &'a Cell<u32>) -> Self {
        count.set(count.get() + 1);
        Self { engine, count }
    }
}

impl Drop for Loan<'_> {
    #[inline]
    fn drop(&mut self) {
        self.count.set(self.count.get() - 1);
        self.engine.settle();
    }
}
