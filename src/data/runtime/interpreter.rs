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
use super::playing::Listing;
use super::recursion::Lineage;
use super::reports::{FileLine, warn};
use crate::data::program::code::{Address, Call, Choice, Code, Fork, Op};
use crate::data::program::operand::Operand;
use crate::internal::WeakEntity;
use crate::stage::{Ask, CameraHold, InputLock, Letterbox, Name, Scene, Value, scene};
use crate::util::BoxFuture;
use crate::{ActionExt, EntityExt, Hold, Outcome, Stopped, join, select, wait};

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
}

impl Cursor {
    pub fn new(code: Rc<Code>) -> Self {
        Self { threads: smallvec![None; code.threads], counters: vec![0; code.counters], code }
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
    Await(&'a Call, VerbFuture),
    Fork(&'a Fork),
    Choice(&'a Choice),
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
            line: Cell::new(0),
        }
    }

    /// A copy that can work out operands after this script has ended. It has none of its holds.
    pub(crate) fn detached(&self) -> Self {
        let copy = Self::new(&self.library, Rc::clone(&self.cursor.borrow().code), self.actor);
        copy.line.set(self.line.get());
        copy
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

    pub(crate) fn actor_name(&self) -> String {
        let actor = self.actor.and_then(WeakEntity::get);
        let name = actor.and_then(|actor| actor.with(|name: &mut Name| name.as_str().to_owned()));
        name.unwrap_or_else(|| "self".to_owned())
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
            // Time has passed since the last jump, so this one needs no runaway check.
            if let Op::Jump(to) = op
                && std::mem::take(&mut has_suspended)
            {
                at = *to;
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
                Next::Await(call, mut rest) => {
                    let arguments = self.library.observes_blocked().then(|| self.values(call));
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
                    Box::pin(self.choose(choice)).at_line(&code.file, *line, verb).await
                }
                Next::Fork(fork) => match Box::pin(self.fork(code, fork)).await {
                    Some(Exit::To(to)) => to,
                    None => fork.end,
                    exit => return exit,
                },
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
            Op::Call(call) => self.call(code, call)?.map_or(onward, |rest| Next::Await(call, rest)),
            Op::Jump(to) => Next::Go(*to),
            Op::JumpUnless(condition, to) => {
                self.lineage.note_test();
                if condition.holds(self) { onward } else { Next::Go(*to) }
            }
            Op::Count(counter, times) => {
                if !matches!(times, Operand::Value(_)) {
                    self.lineage.note_test();
                }
                let times = times.number(self)?.round() as u64;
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
            Op::Stop => Next::Exit(Exit::End(Ok(()))),
        })
    }

    fn values(&self, call: &Call) -> Vec<Value> {
        call.operands.iter().map(|operand| operand.value(self)).collect()
    }

    fn call(self: &Rc<Self>, code: &Code, call: &Call) -> Result<Option<VerbFuture>, String> {
        let Call { overload, operands } = call;
        self.library.announce(&code.name, &overload.name, || self.values(call));
        if !overload.starts_script {
            self.lineage.note_action();
        }
        if !overload.keeps_names {
            self.name_cache.forget();
        }
        self.library.verb_body(overload.id)(&mut Arguments { operands, interpreter: self })
    }

    async fn choose(&self, choice: &Choice) -> Address {
        let text = |operand: &Operand| operand.shown_text(self);
        let is_open =
            |(_, condition, _): &&(_, Option<crate::data::program::condition::Condition>, _)| {
                condition.as_ref().is_none_or(|it| it.holds(self))
            };
        let (options, targets): (Vec<_>, Vec<_>) = choice
            .options
            .iter()
            .filter(is_open)
            .map(|(option, _, to)| (text(option), *to))
            .unzip();
        if options.is_empty() {
            return choice.end;
        }
        let prompt = choice.prompt.as_ref().map(text).unwrap_or_default();
        let speaker = choice.speaker.as_ref().map(|speaker| speaker.actor(self));
        let picked = Ask::of(speaker, prompt, options).await;
        targets.get(picked).copied().unwrap_or(choice.end)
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
async fn count_step() {
    wait(0.0).await;
}
