//! Carrying out compiled code.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::future::poll_fn;
use std::pin::pin;
use std::rc::Rc;
use std::task::Poll;

use hecs::Entity;
use smallvec::{SmallVec, smallvec};

use super::code::{Address, Call, Choice, Code, Fork, Op};
use super::playbook::Playbook;
use super::verbs::{Arguments, Pending, literal};
use crate::stage::{ActorExt, CameraHold, InputLock, Letterbox, Name, Scene, ask, scene};
use crate::{ActionExt, EntityExt, Hold, Stopped, join, select, wait};

/// What a script has taken, which comes back however it ends.
#[derive(Default)]
pub(super) struct Holds {
    pub lock: Option<InputLock>,
    pub scene: Option<Scene>,
    pub bars: Option<Letterbox>,
    pub camera: Option<CameraHold>,
    pub actors: BTreeMap<Entity, Hold>,
}

/// All that says where a running script is.
pub(super) struct Cursor {
    pub code: Rc<Code>,
    /// The instruction of each strand that is running.
    pub strands: SmallVec<[Option<Address>; 1]>,
    /// The turns that each `repeat` has left.
    pub counters: Vec<u64>,
}

impl Cursor {
    pub fn new(code: Rc<Code>) -> Self {
        Self { strands: smallvec![None; code.strands], counters: vec![0; code.counters], code }
    }
}

/// One running copy of a script.
pub struct Performer {
    pub(super) book: Playbook,
    /// Who `self` is.
    pub(super) actor: Option<Entity>,
    pub(super) cursor: RefCell<Cursor>,
    pub(super) holds: RefCell<Holds>,
    pub(super) callee_faulted: Cell<bool>,
}

/// Why a strand stopped short of its end.
enum Exit {
    /// It jumped to an instruction that is not its own.
    To(Address),
    Switch(Rc<Code>),
    End(Result<(), Stopped>),
}

/// What is left to do once an instruction has started.
enum Next<'a> {
    Go(Address),
    Await(Pending),
    Fork(&'a Fork),
    Choice(&'a Choice),
    Exit(Exit),
}

impl Performer {
    pub(super) fn new(book: &Playbook, code: Rc<Code>, actor: Option<Entity>) -> Rc<Self> {
        Rc::new(Self {
            book: book.clone(),
            actor,
            cursor: RefCell::new(Cursor::new(code)),
            holds: RefCell::default(),
            callee_faulted: Cell::new(false),
        })
    }

    /// Makes this script the one that a skip key ends, unless it is a pilot or is that already.
    pub(super) fn begin_scene(&self) {
        if !self.cursor.borrow().code.is_pilot {
            self.holds.borrow_mut().scene.get_or_insert_with(scene);
        }
    }

    pub(super) fn actor_name(&self) -> String {
        let name =
            self.actor.and_then(|actor| actor.with(|name: &mut Name| name.as_str().to_owned()));
        name.unwrap_or_else(|| "self".to_owned())
    }

    pub(super) async fn perform(self: Rc<Self>, mut start: Address) -> Result<(), Stopped> {
        loop {
            let code = Rc::clone(&self.cursor.borrow().code);
            match self.strand(&code, 0, start, 0..=code.ops.len()).await {
                Some(Exit::Switch(next)) => {
                    (*self.cursor.borrow_mut(), start) = (Cursor::new(next), 0);
                    wait(0.0).await;
                }
                Some(Exit::End(ending)) => return ending,
                Some(Exit::To(_)) | None => return Ok(()),
            }
        }
    }

    /// Runs from `at` to the end of `own`.
    async fn strand(
        self: &Rc<Self>,
        code: &Code,
        strand: usize,
        mut at: Address,
        own: std::ops::RangeInclusive<Address>,
    ) -> Option<Exit> {
        // Only a wait shows its verb, so it changes for those alone.
        let (mut verb, mut has_suspended) = (&code.control, false);
        while at != *own.end() {
            let Some((op, line)) = code.ops.get(at).filter(|_| own.contains(&at)) else {
                return Some(Exit::To(at));
            };
            // A lap that has suspended is no runaway, so its jump has nothing to report.
            if let Op::Jump(to) = op
                && std::mem::take(&mut has_suspended)
            {
                at = *to;
                continue;
            }
            self.cursor.borrow_mut().strands[strand] = Some(at);

            let next =
                match async { self.start(code, op, at) }.at_line(&code.file, *line, verb).await {
                    Ok(next) => next,
                    Err(message) => std::future::ready(Err(message)).or_fail().await,
                };
            if !matches!(next, Next::Go(_)) {
                verb = if let Op::Call(call) = op { &call.form.name } else { &code.control };
            }
            let to = match next {
                Next::Go(to) => to,
                Next::Await(mut rest) => {
                    let rest = poll_fn(|cx| {
                        let polled = rest.as_mut().poll(cx);
                        has_suspended |= polled.is_pending();
                        polled
                    });
                    rest.at_line(&code.file, *line, verb).await;
                    if self.callee_faulted.get() {
                        return Some(Exit::End(Err(Stopped::Faulted)));
                    }
                    at + 1
                }
                Next::Choice(choice) => {
                    Box::pin(self.choose(choice)).at_line(&code.file, *line, verb).await
                }
                Next::Fork(fork) => match Box::pin(self.fork(code, fork)).await {
                    Some(Exit::To(to)) => to,
                    None => fork.end,
                    exit => return exit,
                },
                Next::Exit(exit) => return Some(exit),
            };
            // Every loop has a jump back, so counting those is enough to stop a runaway.
            if to <= at {
                wait(0.0).await;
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
            Op::Call(call) => self.call(code, call)?.map_or(onward, Next::Await),
            Op::Jump(to) => Next::Go(*to),
            Op::JumpUnless(condition, to) => {
                if condition.holds(self) {
                    onward
                } else {
                    Next::Go(*to)
                }
            }
            Op::Count(counter, times) => {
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
            Op::Switch(name) => Next::Exit(Exit::Switch(self.book.pilot_code(name)?)),
            Op::Stop => Next::Exit(Exit::End(Ok(()))),
        })
    }

    fn call(
        self: &Rc<Self>,
        code: &Code,
        Call { form, operands }: &Call,
    ) -> Result<Option<Pending>, String> {
        self.book.announce(&code.name, &form.name, || {
            operands.iter().map(|operand| operand.value(self)).collect()
        });
        (form.body)(&mut Arguments { operands, performer: self })
    }

    async fn choose(&self, choice: &Choice) -> Address {
        let text = |operand: &super::operand::Operand| literal(&operand.value(self).to_string());
        let is_open = |(_, condition, _): &&(_, Option<super::condition::Condition>, _)| {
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
        let picked = match &choice.speaker {
            Some(speaker) => speaker.actor(self).ask(&prompt, options).await,
            None => ask(&prompt, options).await,
        };
        targets.get(picked).copied().unwrap_or(choice.end)
    }

    /// Polls the arms in written order. Once the block is decided, only those that are not
    /// listened to get their turn in that poll, as with `alongside`.
    async fn fork(self: &Rc<Self>, code: &Code, fork: &Fork) -> Option<Exit> {
        let listened = fork.arms.iter().filter(|arm| arm.listened).count();
        let (left, exit) =
            (&Cell::new(if fork.is_race { 1 } else { listened }), &RefCell::new(None));
        let arms = fork.arms.iter().map(|arm| async move {
            let mut strand = pin!(self.strand(code, arm.strand, arm.start, arm.start..=arm.end));
            let is_too_late = || exit.borrow().is_some() || (arm.listened && left.get() == 0);
            let _running = Running(self, arm.strand);
            *exit.borrow_mut() =
                poll_fn(|cx| if is_too_late() { Poll::Pending } else { strand.as_mut().poll(cx) })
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

/// Clears a strand's place when it ends or is dropped.
struct Running<'a>(&'a Performer, usize);

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.0.cursor.borrow_mut().strands[self.1] = None;
    }
}
