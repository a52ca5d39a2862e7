//! Carrying out compiled code.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;
use std::task::Poll;

use smallvec::{SmallVec, smallvec};

use super::library::Library;
use super::name_cache::NameCache;
use super::notes::{self, Notes};
use super::once;
use super::playing::Listing;
use super::recursion::Lineage;
use super::reports::{FileLine, warn};
use crate::data::program::code::{Address, Call, Choice, Code, Fork, MenuOption, Op};
use crate::data::program::expression::Expression;
use crate::data::program::operand::{Operand, Settled};
use crate::internal::WeakEntity;
use crate::stage::text::shown::ShownText;
use crate::stage::{Ask, CameraHold, InputLock, Letterbox, Scene, Value, scene};
use crate::util::BoxFuture;
use crate::{ActionExt, Hold, Outcome, Stopped, join, select, wait};

/// What a script has taken, which comes back however it ends.
#[derive(Default)]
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
    /// The values of its parameters. Each is a value or an actor.
    pub locals: Vec<Operand>,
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
}

/// Why a thread stopped short of its end.
enum Exit {
    /// It jumped to an instruction that is not its own.
    To(Address),
    Switch(Rc<Code>),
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
            self.holds.borrow_mut().scene.get_or_insert_with(scene);
        }
    }

    pub(crate) fn local(&self, index: usize) -> Operand {
        self.cursor.borrow().locals[index].clone()
    }

    /// One for other code, with a copy of this one's `self` and parameters, and none of its holds.
    pub(crate) fn detached(&self, code: Rc<Code>) -> Self {
        let copy = Self::new(&self.library, code, self.actor);
        copy.line.set(self.line.get());
        copy.cursor.borrow_mut().locals.clone_from(&self.cursor.borrow().locals);
        notes::copy(&copy);
        copy
    }

    pub(crate) async fn run(self: Rc<Self>, mut start: Address) -> Result<(), Stopped> {
        self.lineage.admit().await?;
        loop {
            let code = Rc::clone(&self.cursor.borrow().code);
            match self.thread(&code, 0, start, 0..=code.ops.len()).await {
                Some(Exit::Switch(next)) => {
                    if let Some(listing) = self.listing.get() {
                        listing.rename(&self.library, &next.name);
                    }
                    self.cursor.replace(Cursor::new(next));
                    start = 0;
                    count_step().await;
                }
                Some(Exit::End(ending)) => return ending,
                Some(Exit::To(_)) | None => return Ok(()),
            }
        }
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
    async fn thread(
        self: &Rc<Self>,
        code: &Code,
        thread: usize,
        mut at: Address,
        own: std::ops::RangeInclusive<Address>,
    ) -> Option<Exit> {
        // The inspector shows a verb only while it waits, so instant verbs do not update it.
        let (mut verb, mut has_suspended) = (&code.control, false);
        while at != *own.end() {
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
        let onward = Next::Go(at + 1);
        Ok(match op {
            Op::Call(call) => self.call(code, call)?.unwrap_or(onward),
            Op::Jump(to) => Next::Go(*to),
            Op::JumpUnless(condition, to) => {
                self.lineage.note_test();
                if matches!(**condition, Expression::FirstTime(_)) {
                    self.lineage.note_action();
                }
                if condition.holds(self)? { onward } else { Next::Go(*to) }
            }
            Op::Count(counter, times) => {
                if !matches!(times, Operand::Value(_)) {
                    self.lineage.note_test();
                }
                let times = times.settled(self)?.number(self)?.round() as u64;
                self.cursor.borrow_mut().counters[*counter] = times;
                onward
            }
            Op::Again(counter, to) => {
                let left = &mut self.cursor.borrow_mut().counters[*counter];
                if std::mem::replace(left, left.saturating_sub(1)) > 0 {
                    onward
                } else {
                    Next::Go(*to)
                }
            }
            Op::Fork(fork) => Next::Fork(fork),
            Op::Choice(choice) => Next::Choice(choice),
            Op::Switch(name) => Next::Exit(Exit::Switch(self.library.pilot_code(name)?)),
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
        let values = || operands.iter().map(|operand| operand.value(self)).collect::<Vec<_>>();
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

    fn text(&self, operand: &Operand) -> Result<ShownText, String> {
        Ok(operand.settled(self)?.shown_text(self))
    }

    /// An option's text, if it is open.
    fn offer(&self, option: &MenuOption) -> Result<Option<ShownText>, String> {
        if option.once.as_ref().is_some_and(|key| once::is_remembered(key)) {
            return Ok(None);
        }
        match &option.condition {
            Some(condition) if !condition.holds(self)? => Ok(None),
            _ => self.text(&option.text).map(Some),
        }
    }

    fn question(
        &self,
        choice: &Choice,
        open: &[&MenuOption],
        options: Vec<ShownText>,
    ) -> Result<Ask, String> {
        let prompt = choice.prompt.as_ref().map(|prompt| self.text(prompt)).transpose()?;
        let speaker = choice.speaker.as_ref().map(|who| who.settled(self)).transpose()?;
        if let Some(notes) = &self.notes {
            let lines: Vec<_> = open.iter().map(|option| option.line).collect();
            notes.begin(self.line.get(), (prompt.clone(), lines));
        }
        Ok(Ask::of(speaker.map(|who| who.actor(self)), prompt.unwrap_or_default(), options))
    }

    async fn choose(&self, code: &Code, choice: &Choice) -> Address {
        let (mut open, mut texts) = (Vec::new(), Vec::new());
        for option in &choice.options {
            let offer = async { self.offer(option) }.or_fail();
            if let Some(text) = offer.at_line(&code.file, option.line, &code.control).await {
                open.push(option);
                texts.push(text);
            }
        }
        if open.is_empty() {
            return choice.end;
        }
        let question = std::future::ready(self.question(choice, &open, texts)).or_fail().await;
        let Some(picked) = open.get(question.await) else {
            return choice.end;
        };
        if let Some(key) = &picked.once {
            once::remember(key);
        }
        picked.start
    }

    /// Polls the arms in written order. Once the block is decided, only those that are not
    /// listened to get their turn in that poll, as with `alongside`.
    async fn fork(self: &Rc<Self>, code: &Code, fork: &Fork) -> Option<Exit> {
        let listened = fork.arms.iter().filter(|arm| arm.listened).count();
        let left = &Cell::new(if fork.is_race { 1 } else { listened });
        let exit = &RefCell::new(None);
        let arms = fork.arms.iter().map(|arm| async move {
            let mut thread = pin!(self.thread(code, arm.thread, arm.start, arm.start..=arm.end));
            let is_too_late = || exit.borrow().is_some() || (arm.listened && left.get() == 0);
            let _running = Running(self, arm.thread);
            *exit.borrow_mut() =
                poll_fn(|cx| if is_too_late() { Poll::Pending } else { thread.as_mut().poll(cx) })
                    .await;
            left.set(left.get().saturating_sub(arm.listened.into()));
        });
        let decided = poll_fn(|_| {
            if left.get() == 0 || exit.borrow().is_some() { Poll::Ready(()) } else { Poll::Pending }
        });
        select((join(arms.collect::<Vec<_>>()), decided)).await;
        exit.take()
    }
}

/// Clears a thread's place when it ends or is dropped.
struct Running<'a>(&'a Interpreter, usize);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.cursor.borrow_mut().threads[self.1] = None;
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
