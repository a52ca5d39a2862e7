//! Carrying out compiled code.
//!
//! This file runs statement after statement. [`blocks`] has menus and arms, and `resume` what a save
//! needs.

mod blocks;
#[cfg(feature = "save")]
pub(crate) mod resume;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::library::Library;
use super::name_cache::NameCache;
use super::notes::{self, Notes};
use super::playing::Listing;
use super::recursion::Lineage;
use super::reports::{FileLine, warn};
#[cfg(feature = "save")]
use crate::data::program::alignment::Place;
use crate::data::program::code::{Address, Call, Choice, Code, Fork, Op};
use crate::data::program::expression::Expression;
use crate::data::program::operand::{LocalValue, Operand, Settled};
use crate::data::text::word::Word;
use crate::internal::{Fit, Loop, WeakEntity, compacted, effect, recorded, unrecorded};
use crate::stage::{CameraHold, InputLock, Letterbox, Scene, SharedRc, Value, scene};
use crate::util::BoxFuture;
use crate::{ActionExt, Hold, Outcome, Stopped, wait};
use std::ops::RangeInclusive;

/// What a script has taken, which comes back however it ends.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Holds {
    pub lock: Option<InputLock>,
    pub scene: Option<Scene>,
    pub bars: Option<Letterbox>,
    pub camera: Option<CameraHold>,
    pub actors: BTreeMap<WeakEntity, Hold>,
}

/// All that says where a running script is.
pub(crate) struct Cursor {
    pub code: Rc<Code>,
    /// The instruction of each thread that is running.
    pub threads: SmallVec<[Option<Address>; 1]>,
    /// The turns that each `repeat` has left.
    pub counters: Vec<u64>,
    /// The values of its parameters.
    pub locals: Vec<LocalValue>,
}

impl Cursor {
    pub fn new(code: Rc<Code>) -> Self {
        Self {
            threads: smallvec![None; code.threads],
            counters: vec![0; code.counters],
            locals: Vec::new(),
            code,
        }
    }
}

/// One running copy of a script.
pub struct Interpreter {
    pub(crate) library: Library,
    /// Who `self` is.
    pub(crate) actor: Option<WeakEntity>,
    pub(crate) cursor: RefCell<Cursor>,
    pub(crate) holds: RefCell<Holds>,
    pub(crate) callee_faulted: Cell<bool>,
    pub(crate) lineage: Lineage,
    /// Code in a string has none, since it has no name to be cancelled by.
    pub(crate) listing: OnceCell<Listing>,
    pub(crate) name_cache: NameCache,
    /// There are some only while a probe watches.
    pub(crate) notes: Option<Box<Notes>>,
    /// The line of the verb that it started last.
    line: Cell<u32>,
    /// After a load: where each saved instruction is now, if the script has been edited.
    #[cfg(feature = "save")]
    moves: RefCell<Option<Rc<[Place]>>>,
}

/// Set when a script ends because one that it called has had a fault.
pub(crate) type Failure = SharedRc<Cell<bool>>;

/// Which code an interpreter is in.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct Version {
    /// `None` is the code that it began with.
    switched_to: Option<Word>,
    /// The hash of its outline.
    #[cfg(feature = "save")]
    outline: u64,
}

/// Why a thread stopped short of its end.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
enum Exit {
    /// It jumped to an instruction that is not its own.
    To(Address),
    /// It goes on as the pilot of this name.
    Switch(Word),
    End(Result<(), Stopped>),
}

/// What is left to do once an instruction has started.
enum Next<'a> {
    Go(Address),
    /// With the arguments, if anyone is to be told when it ends blocked.
    Await(&'a Call, VerbFuture, Option<Vec<Value>>),
    Fork(&'a Fork),
    Choice(&'a Choice),
    #[cfg(feature = "ink")]
    Ink(&'a crate::data::program::story::Knot),
    Exit(Exit),
}

impl Interpreter {
    pub(crate) fn new(library: &Library, code: Rc<Code>, actor: Option<WeakEntity>) -> Self {
        Self {
            library: library.clone(),
            actor,
            cursor: RefCell::new(Cursor::new(code)),
            holds: RefCell::default(),
            callee_faulted: Cell::new(false),
            lineage: Lineage::default(),
            listing: OnceCell::new(),
            name_cache: NameCache::default(),
            notes: library.tap().map(Notes::new),
            line: Cell::new(0),
            #[cfg(feature = "save")]
            moves: RefCell::default(),
        }
    }

    /// Where the current verb is written.
    pub(crate) fn file_line(&self) -> FileLine {
        FileLine::new(&self.cursor.borrow().code.file, self.line.get())
    }

    /// The lineage of a script that the current verb starts.
    pub(crate) fn lineage_of(&self, callee: &Rc<Code>) -> Lineage {
        self.lineage.of_callee(&self.cursor.borrow().code, self.line.get(), callee)
    }

    /// Makes this script the one that a skip key ends, unless it is a pilot or is that already.
    pub(crate) fn begin_scene(&self) {
        if !self.cursor.borrow().code.is_pilot {
            effect(|| _ = self.holds.borrow_mut().scene.get_or_insert_with(scene));
        }
    }

    pub(crate) fn local(&self, index: usize) -> Operand {
        recorded("local", || self.cursor.borrow().locals[index].clone()).into()
    }

    /// One for other code, with a copy of this one's `self` and parameters, and none of its holds.
    pub(crate) fn detached(&self, code: Rc<Code>) -> Self {
        let copy = Self::new(&self.library, code, self.actor);
        copy.line.set(self.line.get());
        copy.cursor.borrow_mut().locals =
            recorded("locals", || self.cursor.borrow().locals.clone());
        notes::copy(&copy);
        copy
    }

    pub(crate) async fn run(self: Rc<Self>, start: Address, failure: Option<Failure>) {
        let scripts = async |versions: &Loop| self.run_scripts(versions, start).await;
        if self.lineage.admit().await.is_err() || compacted("script", 0, scripts).await.is_err() {
            effect(|| failure.iter().for_each(|failure| failure.set(true)));
        }
    }

    /// Runs its code, and then each pilot that it switches to.
    async fn run_scripts(
        self: &Rc<Self>,
        versions: &Loop,
        mut start: Address,
    ) -> Result<(), Stopped> {
        let mut version = Version::default();
        loop {
            #[cfg(feature = "save")]
            if versions.is_journaled() {
                version.outline = self.cursor.borrow().code.outline().hash;
            }
            poll_fn(|cx| versions.poll_next(&mut version, |saved| self.go_back_to(saved), cx))
                .await;
            let code = Rc::clone(&self.cursor.borrow().code);
            #[cfg(feature = "save")]
            let _kept = versions.is_journaled().then(|| self.keep_cursor(&code));
            match self.thread(&code, 0, start, 0..=code.ops.len()).await {
                Some(Exit::Switch(next)) => {
                    std::future::ready(self.switch_to(&next)).or_fail().await;
                    version.switched_to = Some(next);
                    start = 0;
                    count_step().await;
                }
                Some(Exit::End(ending)) => return ending,
                Some(Exit::To(_)) | None => return Ok(()),
            }
        }
    }

    fn switch_to(&self, pilot: &str) -> Result<(), String> {
        let code = self.library.pilot_code(pilot)?;
        if let Some(listing) = self.listing.get() {
            listing.rename(&self.library, &code.name);
        }
        self.cursor.replace(Cursor::new(code));
        Ok(())
    }

    /// Goes to the code that a replay has come to.
    fn go_back_to(&self, saved: &mut Version) -> Fit {
        if let Some(Err(reason)) = saved.switched_to.as_ref().map(|pilot| self.switch_to(pilot)) {
            return Fit::Gone(reason);
        }
        #[cfg(feature = "save")]
        {
            let code = &self.cursor.borrow().code;
            self.align(std::mem::replace(&mut saved.outline, code.outline().hash), code);
        }
        Fit::Same
    }

    /// Carries out other code as a part of this script.
    #[cfg(feature = "ink")]
    pub(super) async fn run_in_place(self: &Rc<Self>, code: Rc<Code>) -> Result<(), Stopped> {
        self.cursor.borrow_mut().code = Rc::clone(&code);
        match self.thread(&code, 0, 0, 0..=code.ops.len()).await {
            Some(Exit::End(ending)) => ending,
            _ => Ok(()),
        }
    }

    /// Runs from `at` to the end of `own`.
    fn thread(
        self: &Rc<Self>,
        code: &Code,
        thread: usize,
        at: Address,
        own: RangeInclusive<Address>,
    ) -> impl Future<Output = Option<Exit>> {
        compacted("thread", 0, async move |steps: &Loop| {
            self.statements(steps, code, thread, at, own).await
        })
    }

    async fn statements(
        self: &Rc<Self>,
        steps: &Loop,
        code: &Code,
        thread: usize,
        mut at: Address,
        own: RangeInclusive<Address>,
    ) -> Option<Exit> {
        // The inspector shows a verb only while it waits, so instant verbs do not update it.
        let (mut verb, mut has_suspended) = (&code.control, false);
        // After an edit, a replay may have a saved place to come to though nothing is left here.
        while at != *own.end() || steps.is_journaled() {
            #[cfg(feature = "save")]
            if steps.is_journaled() {
                let mut state = (at, has_suspended);
                poll_fn(|cx| steps.poll_next(&mut state, |(at, _)| self.fit(code, at, &own), cx))
                    .await;
                (at, has_suspended) = state;
                if at == *own.end() {
                    break;
                }
            }
            let Some((op, line)) = code.ops.get(at).filter(|_| own.contains(&at)) else {
                return Some(Exit::To(at));
            };
            if let Some(notes) = &self.notes {
                (notes.tap.on_line)(&code.file, *line);
            }
            // Time has passed since the last jump, so this one needs no runaway check.
            if let Op::Jump(to) = op
                && std::mem::take(&mut has_suspended)
            {
                at = *to;
                continue;
            }
            if let Op::Call(call) = op
                && !steps.is_journaled()
                && !self.library.is_observed()
                && call.assign_number()
            {
                self.lineage.note_action();
                at += 1;
                continue;
            }
            self.cursor.borrow_mut().threads[thread] = Some(at);
            self.line.set(*line);

            let next =
                match async { self.start(code, op, at) }.at_line(&code.file, *line, verb).await {
                    Ok(next) => next,
                    Err(message) => std::future::ready(Err(message)).or_fail().await,
                };
            let may_suspend = !matches!(next, Next::Go(_));
            if may_suspend {
                verb = if let Op::Call(call) = op { &call.overload.name } else { &code.control };
            }
            let to = match next {
                Next::Go(to) => to,
                Next::Await(call, mut rest, arguments) => {
                    let rest = poll_fn(|cx| {
                        let polled = rest.as_mut().poll(cx);
                        has_suspended |= polled.is_pending();
                        polled
                    });
                    if rest.at_line(&code.file, *line, verb).await == Some(Outcome::Blocked) {
                        warn(format_args!("`{verb}` ended blocked: there is no way to get there"));
                        self.library.announce_blocked(&code.name, verb, arguments);
                    }
                    // Whether a wait ends in this instant is up to other scripts.
                    if has_suspended && !call.overload.starts_script {
                        self.lineage.note_test();
                    }
                    if self.callee_faulted.get() {
                        return Some(Exit::End(Err(Stopped::Faulted)));
                    }
                    at + 1
                }
                Next::Choice(choice) => {
                    self.lineage.note_test();
                    self.lineage.note_action();
                    Box::pin(self.choose(code, choice)).at_line(&code.file, *line, verb).await
                }
                Next::Fork(fork) => match Box::pin(self.fork(code, fork)).await {
                    Some(Exit::To(to)) => to,
                    None => fork.end,
                    exit => return exit,
                },
                #[cfg(feature = "ink")]
                Next::Ink(knot) => {
                    return Some(Exit::End(Box::pin(super::ink::play(self, code, knot)).await));
                }
                Next::Exit(exit) => return Some(exit),
            };
            if may_suspend {
                self.name_cache.forget();
            }
            // Every loop has a jump back, so counting those is enough to stop a runaway.
            if to <= at {
                count_step().await;
            }
            at = to;
        }
        None
    }

    fn start<'a>(
        self: &Rc<Self>,
        code: &Code,
        op: &'a Op,
        at: Address,
    ) -> Result<Next<'a>, String> {
        Ok(match op {
            Op::Call(call) => self.call(code, call)?.unwrap_or(Next::Go(at + 1)),
            Op::Jump(to) => Next::Go(*to),
            Op::JumpUnless(condition, to) => {
                self.lineage.note_test();
                if matches!(**condition, Expression::FirstTime(_)) {
                    self.lineage.note_action();
                }
                Next::Go(if recorded("if", || condition.holds(self))? { at + 1 } else { *to })
            }
            Op::Count(counter, times) => {
                if !matches!(times, Operand::Value(_)) {
                    self.lineage.note_test();
                }
                let times = times.settled(self)?.number(self)?.round() as u64;
                effect(|| self.cursor.borrow_mut().counters[*counter] = times);
                Next::Go(at + 1)
            }
            Op::Again(counter, to) => {
                let left = recorded("again", || {
                    let left = &mut self.cursor.borrow_mut().counters[*counter];
                    std::mem::replace(left, left.saturating_sub(1))
                });
                Next::Go(if left > 0 { at + 1 } else { *to })
            }
            Op::Fork(fork) => Next::Fork(fork),
            Op::Choice(choice) => Next::Choice(choice),
            Op::Switch(name) => {
                Next::Exit(Exit::Switch(self.library.pilot_code(name)?.name.clone()))
            }
            #[cfg(feature = "ink")]
            Op::Ink(knot) => Next::Ink(knot),
            Op::Stop => Next::Exit(Exit::End(Ok(()))),
        })
    }

    /// Starts a verb. `None` if that is all that there is to it.
    fn call<'a>(self: &Rc<Self>, code: &Code, call: &'a Call) -> Result<Option<Next<'a>>, String> {
        let mut settled = Settled::new();
        let (call, operands) = if call.is_computed {
            (call.settle(self, &mut settled)?, &*settled)
        } else {
            (call, &*call.operands)
        };
        let overload = &call.overload;
        let values = || {
            unrecorded(|| operands.iter().map(|operand| operand.value(self)).collect::<Vec<_>>())
        };
        self.library.announce(&code.name, &overload.name, values);
        // Passing arguments changes what the next script's tests see.
        if !overload.starts_script || operands.len() > 1 {
            self.lineage.note_action();
        }
        if !overload.keeps_names {
            self.name_cache.forget();
        }
        let body = self.library.verb_body(overload.id);
        let rest = body(&mut Arguments { operands, interpreter: self })?;
        if let Some(notes) = self.notes.as_ref().filter(|_| rest.is_some()) {
            notes.begin(self.line.get(), values());
        }
        Ok(rest.map(|rest| Next::Await(call, rest, self.library.observes_blocked().then(values))))
    }
}

/// The operands of a call that has been checked against its parameters.
pub struct Arguments<'a> {
    pub(crate) operands: &'a [Operand],
    pub(crate) interpreter: &'a Rc<Interpreter>,
}

/// What is left of a verb that takes time. It gives the verb's outcome, if that has one.
pub type VerbFuture = BoxFuture<'static, Option<Outcome>>;
/// A verb that has started, or the message of its fault.
pub type Started = Result<Option<VerbFuture>, String>;

/// Counts towards the limit on steps in one instant, so that an endless loop is a fault.
pub(super) async fn count_step() {
    wait(0.0).await;
}
