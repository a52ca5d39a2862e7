//! The compiled form that every data script has.

use std::rc::Rc;
use std::sync::Arc;

use super::condition::Condition;
use super::operand::Operand;
use super::source::Text;
use super::verbs::Form;
use super::word::{Index, Word};

/// An index into a script's instructions.
pub(super) type Address = usize;

pub struct Code {
    pub(super) name: Word,
    pub(super) file: Arc<str>,
    /// The verb of whatever is no call. Of those only a choice takes time.
    pub(super) control: Arc<str>,
    pub(super) is_pilot: bool,
    /// Each with its line.
    pub(super) ops: Vec<(Op, u32)>,
    /// The labels at which a pilot may start: those in no `repeat`, `together` or `first`.
    pub(super) entries: Index<Address>,
    /// How many `repeat`s it has.
    pub(super) counters: usize,
    /// How many strands it has: one, and one for each statement that runs beside others.
    pub(super) strands: usize,
}

impl Code {
    pub(super) fn new(name: Word, text: &Text, is_pilot: bool) -> Self {
        Self {
            name,
            file: Arc::clone(&text.name),
            control: "choice".into(),
            is_pilot,
            ops: Vec::new(),
            entries: Index::default(),
            counters: 0,
            strands: 1,
        }
    }
}

pub(super) enum Op {
    Call(Call),
    Jump(Address),
    JumpUnless(Box<Condition>, Address),
    /// Sets a counter.
    Count(usize, Operand),
    /// Takes one off a counter, or jumps if it is at zero.
    Again(usize, Address),
    Fork(Box<Fork>),
    Choice(Box<Choice>),
    /// Goes on at the start of another pilot.
    Switch(Word),
    Stop,
}

pub(super) struct Call {
    pub form: Rc<Form>,
    pub operands: Box<[Operand]>,
}

/// Statements side by side.
#[derive(Default)]
pub(super) struct Fork {
    /// It ends with the first arm that is listened to, and not the last.
    pub is_race: bool,
    pub arms: Vec<Arm>,
    pub end: Address,
}

pub(super) struct Arm {
    pub strand: usize,
    pub start: Address,
    /// Where it has ended. The instruction there never runs, and only keeps it apart from the next.
    pub end: Address,
    pub listened: bool,
}

#[derive(Default)]
pub(super) struct Choice {
    pub speaker: Option<Operand>,
    pub prompt: Option<Operand>,
    pub options: Vec<(Operand, Option<Condition>, Address)>,
    pub end: Address,
}
