//! The compiled form that every data script has.

use std::rc::Rc;
use std::sync::Arc;

use super::condition::Condition;
use super::operand::Operand;
use super::signature::Overload;
use crate::data::text::clean::Text;
use crate::data::text::word::{Word, WordMap};

/// An index into a script's instructions.
pub(crate) type Address = usize;

pub struct Code {
    pub(crate) name: Word,
    pub(crate) file: Arc<str>,
    /// The verb that the inspector shows outside a call, where only a choice can be waiting.
    pub(crate) control: Arc<str>,
    pub(crate) is_pilot: bool,
    /// Each with its line.
    pub(crate) ops: Vec<(Op, u32)>,
    /// The labels at which a pilot may start: those in no `repeat`, `together` or `first`.
    pub(crate) entries: WordMap<Address>,
    /// How many `repeat`s it has.
    pub(crate) counters: usize,
    /// How many threads it has: one, and one for each statement that runs beside others.
    pub(crate) threads: usize,
}

impl Code {
    pub(crate) fn new(name: Word, text: &Text, is_pilot: bool) -> Self {
        Self {
            name,
            file: Arc::clone(&text.name),
            control: "choice".into(),
            is_pilot,
            ops: Vec::new(),
            entries: WordMap::default(),
            counters: 0,
            threads: 1,
        }
    }
}

pub(crate) enum Op {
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

pub(crate) struct Call {
    pub overload: Rc<Overload>,
    pub operands: Box<[Operand]>,
}

/// Statements side by side.
#[derive(Default)]
pub(crate) struct Fork {
    /// It ends with the first arm that is listened to, and not the last.
    pub is_race: bool,
    pub arms: Vec<Arm>,
    pub end: Address,
}

pub(crate) struct Arm {
    pub thread: usize,
    pub start: Address,
    /// Where it has ended. The instruction there never runs, and only keeps it apart from the next.
    pub end: Address,
    pub listened: bool,
}

#[derive(Default)]
pub(crate) struct Choice {
    pub speaker: Option<Operand>,
    pub prompt: Option<Operand>,
    pub options: Vec<(Operand, Option<Condition>, Address)>,
    pub end: Address,
}
