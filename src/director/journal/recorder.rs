//! The journals of one director, and writing to them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::data::Encoded;
use super::entry::{Entry, Event, Label, NO_SCOPE, Number};
use super::handles::Handles;
use super::mode::{Mode, Switch};
use super::registry::Registry;
use super::replay::Replay;
use super::scopes::Scopes;
use crate::director::diagnostics::Report;
use crate::util::{CallSite, StableHash};

/// A scope that grows past this is probably a plain `loop`.
pub(super) const LARGE: usize = 64 << 10;
const MAX_CAUSES: usize = 16;

thread_local! {
    /// The recorder of the director that is ticking, saving or loading.
    static CURRENT: RefCell<Option<Rc<Recorder>>> = const { RefCell::new(None) };
}

/// Where the next entry goes, or comes from.
#[derive(Clone, Copy, Default)]
pub(crate) struct Position {
    pub scope: Number,
    pub poll: Number,
    /// The innermost scope that this poll has entered last.
    pub innermost: Number,
    /// The scope in which this poll has held the script at an await.
    pub halted_in: Option<Number>,
}

/// How the recorder, which knows no tasks, speaks in the running script's name.
pub(crate) struct Voice {
    pub report: fn(Option<CallSite>, String) -> Report,
    pub warn_once: fn(Report),
}

pub(crate) struct Recorder {
    pub registry: RefCell<Rc<Registry>>,
    pub scopes: RefCell<Scopes>,
    pub handles: RefCell<Handles>,
    pub position: Cell<Position>,
    /// It is there from the start of a load until the end of its replay.
    pub replay: RefCell<Option<Replay>>,
    pub voice: Voice,
}

/// Makes a recorder the current one, with the mode off, until it is dropped.
pub(crate) struct Activated {
    before: Option<Rc<Recorder>>,
    _mode: Switch,
}

impl Activated {
    pub fn new(recorder: Option<Rc<Recorder>>) -> Self {
        let before = CURRENT.try_with(|current| current.replace(recorder)).ok().flatten();
        Self { before, _mode: Switch::to(Mode::Off) }
    }
}

impl Drop for Activated {
    fn drop(&mut self) {
        let _ = CURRENT.try_with(|current| current.replace(self.before.take()));
    }
}

/// Puts the position back when it is dropped, after a panic too.
pub(crate) struct Inside<'a> {
    recorder: &'a Recorder,
    before: Position,
    _mode: Switch,
}

impl Drop for Inside<'_> {
    fn drop(&mut self) {
        self.recorder.position.set(self.before);
    }
}

pub(crate) fn label(name: &str, arguments: u64) -> Label {
    StableHash::new().text(name).number(arguments).finish() as Label
}

impl Recorder {
    pub fn new(registry: Registry, voice: Voice) -> Self {
        Self {
            registry: RefCell::new(Rc::new(registry)),
            scopes: RefCell::default(),
            handles: RefCell::default(),
            position: Cell::default(),
            replay: RefCell::default(),
            voice,
        }
    }

    pub fn current() -> Option<Rc<Self>> {
        CURRENT.try_with(|current| current.borrow().clone()).ok().flatten()
    }

    /// The current recorder, if the running code has a journal.
    pub fn if_on() -> Option<Rc<Self>> {
        if Mode::current() == Mode::Off { None } else { Self::current() }
    }

    pub fn registry(&self) -> Rc<Registry> {
        Rc::clone(&self.registry.borrow())
    }

    pub fn is_loading(&self) -> bool {
        self.replay.borrow().is_some()
    }

    pub fn scope(&self) -> Number {
        self.position.get().scope
    }

    pub fn next_number(&self) -> Number {
        self.scopes.borrow_mut().next_number()
    }

    /// Begins a poll of a script, or a call, whose history is in `scope`.
    pub fn enter(&self, mode: Mode, scope: Number, poll: Number) -> Inside<'_> {
        let position = Position { scope, poll, innermost: scope, halted_in: None };
        Inside { recorder: self, before: self.position.replace(position), _mode: Switch::to(mode) }
    }

    /// Moves to another scope within a poll, and returns the one that it left.
    pub fn move_to(&self, scope: Number) -> Number {
        let before = self.position.get();
        self.position.set(Position { scope, innermost: scope, ..before });
        before.scope
    }

    /// Moves back to an outer scope.
    pub fn return_to(&self, scope: Number) {
        self.position.update(|position| Position { scope, ..position });
    }

    pub fn push(&self, event: Event, site: Option<CallSite>) {
        let Position { scope, poll, .. } = self.position.get();
        let mut scopes = self.scopes.borrow_mut();
        let step = scopes.next_number().saturating_sub(poll);
        let Some(scope) = scopes.get_mut(scope) else {
            return;
        };
        if !matches!(event, Event::Mark) {
            scope.tally.effects = 0;
        }
        scope.tally.bytes += event.bytes();
        scope.entries.push(Entry { poll, step, event });
        if scope.tally.bytes > LARGE && !scope.tally.is_known_large {
            scope.tally.is_known_large = true;
            drop(scopes);
            let message = "this has taken its journal past 64 KiB, so saves keep growing; make its \
                           loop a `saved_loop`, or put a large read in `side_effect`";
            (self.voice.warn_once)((self.voice.report)(site, message.to_owned()));
        }
    }

    /// Pushes an event that has a value, or else notes why the value cannot be saved.
    pub fn push_value(
        &self,
        value: Encoded,
        site: Option<CallSite>,
        event: impl FnOnce(String) -> Event,
    ) {
        match value {
            Ok(value) => self.push(event(value), site),
            Err(reason) => self.add_cause(self.scope(), site, &reason),
        }
    }

    /// Makes sure that a replay runs this poll.
    pub fn mark(&self) {
        let Position { scope, poll, .. } = self.position.get();
        let last = self.scopes.borrow().get(scope).and_then(|it| Some(it.entries.last()?.poll));
        if Mode::current() == Mode::Record && last != Some(poll) {
            self.push(Event::Mark, None);
        }
    }

    /// An effect leaves no entry. They are counted so that a replay halts after the same one.
    pub fn count_effect(&self) {
        self.mark();
        if let Some(scope) = self.scopes.borrow_mut().get_mut(self.scope()) {
            scope.tally.effects = scope.tally.effects.wrapping_add(1);
        }
    }

    /// Notes that the running script has been held at an await.
    pub fn record_halt(&self) {
        if self.position.get().halted_in.is_none() {
            self.halt();
            self.push_halt();
        }
    }

    pub(super) fn halt(&self) {
        self.position.update(|position| Position { halted_in: Some(position.scope), ..position });
    }

    pub(super) fn push_halt(&self) {
        let effects = self.scopes.borrow().get(self.scope()).map_or(0, |it| it.tally.effects);
        self.push(Event::Halt { effects }, None);
    }

    /// Ends a poll of the script with this scope, by noting where it was held.
    pub fn note_halt(&self, script: Number) {
        if let Some(scope) = self.scopes.borrow_mut().get_mut(script) {
            scope.tally.halted_in = self.position.get().halted_in;
        }
    }

    /// Begins a poll. A script that was held goes on with no wait having ended, so nothing else
    /// would make a replay run this poll.
    pub fn mark_if_resuming(&self) {
        let script = self.scope();
        let halted_in = self.scopes.borrow().get(script).and_then(|scope| scope.tally.halted_in);
        if let Some(scope) = halted_in {
            self.move_to(scope);
            self.mark();
            self.move_to(script);
        }
    }

    /// Has saves fail for as long as `scope` is kept, and warns of that now.
    pub fn add_cause(&self, scope: Number, site: Option<CallSite>, reason: &str) {
        if scope == NO_SCOPE || self.scopes.borrow().get(scope).is_none() {
            return;
        }
        let report = (self.voice.report)(site, format!("it cannot be saved: {reason}"));
        if let Some(scope) = self.scopes.borrow_mut().get_mut(scope)
            && scope.tally.causes.len() < MAX_CAUSES
            && !scope.tally.causes.contains(&report)
        {
            scope.tally.causes.push(report.clone());
        }
        (self.voice.warn_once)(report);
    }

    /// Has each wait that is under way write down how far it has got. Returns why a save must fail.
    pub fn note_progress(&self) -> Vec<Report> {
        let mut causes = Vec::new();
        // Probes only read, so they have no use for the scopes.
        for scope in self.scopes.borrow_mut().iter_mut() {
            causes.extend(scope.tally.causes.iter().cloned());
            for entry in &mut scope.entries {
                if let Event::Begin { progress, probe, .. } = &mut entry.event {
                    *progress = match probe.as_ref().and_then(|probe| probe()) {
                        Some(Ok(text)) => Some(text),
                        // The scope's own cause is the same one, and has the script and its line.
                        Some(Err(_)) if !scope.tally.causes.is_empty() => None,
                        Some(Err(reason)) => {
                            causes.push((self.voice.report)(None, reason));
                            None
                        }
                        None => {
                            *probe = None;
                            None
                        }
                    };
                }
            }
        }
        causes
    }
}
