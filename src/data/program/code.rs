//! The compiled form that every data script has.

#[cfg(feature = "save")]
use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

#[cfg(feature = "save")]
use super::alignment::Mark;
use super::expression::Expression;
use super::operand::Operand;
use super::signature::Overload;
use crate::data::text::clean::Text;
use crate::data::text::diagnostic::quoted;
use crate::data::text::word::{Word, WordMap};

/// An index into a script's instructions.
pub(crate) type Address = usize;

pub struct Code {
    pub(crate) name: Word,
    pub(crate) file: Arc<str>,
    /// The verb that the inspector shows outside a call, where only a choice can be waiting.
    pub(crate) control: Arc<str>,
    pub(crate) is_pilot: bool,
    pub(crate) parameters: Vec<Word>,
    /// Each with its line.
    pub(crate) ops: Vec<(Op, u32)>,
    /// The labels at which a pilot may start: those in no `repeat`, `together` or `first`.
    pub(crate) entries: WordMap<Address>,
    /// The lines that start no statement, such as `else` and `end`, in order.
    pub(crate) continuations: Vec<u32>,
    /// How many `repeat`s it has.
    pub(crate) counters: usize,
    /// How many threads it has: one, and one for each statement that runs beside others.
    pub(crate) threads: usize,
    /// It is made when a saved script first runs this code.
    #[cfg(feature = "save")]
    pub(crate) outline: OnceCell<Outline>,
}

/// One version of a script, as a save knows it.
#[cfg(feature = "save")]
pub(crate) struct Outline {
    /// Of all its marks.
    pub hash: u64,
    /// One for each instruction.
    pub marks: Vec<Mark>,
}

impl Code {
    pub(crate) fn new(name: Word, text: &Text, is_pilot: bool) -> Self {
        Self {
            name,
            file: Arc::clone(&text.name),
            control: "choice".into(),
            is_pilot,
            parameters: Vec::new(),
            ops: Vec::new(),
            entries: WordMap::default(),
            continuations: Vec::new(),
            counters: 0,
            threads: 1,
            #[cfg(feature = "save")]
            outline: OnceCell::new(),
        }
    }

    /// For other instructions that the same script carries out.
    #[cfg(feature = "ink")]
    pub(crate) fn without_ops(&self) -> Self {
        Self {
            name: self.name.clone(),
            file: Arc::clone(&self.file),
            control: Arc::clone(&self.control),
            parameters: self.parameters.clone(),
            ops: Vec::new(),
            entries: WordMap::default(),
            continuations: Vec::new(),
            #[cfg(feature = "save")]
            outline: OnceCell::new(),
            ..*self
        }
    }
}

pub(crate) enum Op {
    Call(Call),
    Jump(Address),
    JumpUnless(Box<Expression>, Address),
    /// Sets a counter.
    Count(usize, Operand),
    /// Takes one off a counter, or jumps if it is at zero.
    Again(usize, Address),
    Fork(Box<Fork>),
    Choice(Box<Choice>),
    /// Goes on at the start of another pilot.
    Switch(Word),
    /// Plays a story in ink, up to where it ends.
    #[cfg(feature = "ink")]
    Ink(super::story::Knot),
    Stop,
}

pub(crate) struct Call {
    pub overload: Rc<Overload>,
    pub operands: Box<[Operand]>,
    /// Some argument must be worked out first.
    pub is_computed: bool,
    pub assignment: Option<Assignment>,
    /// The verb's other forms, in case what is worked out does not fit this one.
    pub fallbacks: Vec<Self>,
}

/// Our own `set` or `add`, which need not be called if all that they meet is numbers.
#[derive(Clone, Copy)]
pub(crate) enum Assignment {
    Set,
    Add,
}

impl Call {
    pub fn new(overload: &Rc<Overload>, operands: Box<[Operand]>) -> Self {
        let is_computed = operands.iter().any(|operand| matches!(operand, Operand::Computed(_)));
        let assignment = match &*overload.name {
            "set" if overload.keeps_names => Some(Assignment::Set),
            "add" if overload.keeps_names => Some(Assignment::Add),
            _ => None,
        };
        let overload = Rc::clone(overload);
        Self { overload, operands, is_computed, assignment, fallbacks: Vec::new() }
    }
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
    pub options: Vec<MenuOption>,
    pub end: Address,
}

pub(crate) struct MenuOption {
    pub text: Operand,
    /// The key by which it is remembered, if it may be picked only once.
    pub once: Option<Word>,
    pub condition: Option<Expression>,
    pub line: u32,
    pub start: Address,
}

impl MenuOption {
    pub fn is_always_open(&self) -> bool {
        self.once.is_none() && self.condition.is_none()
    }
}

/// Why a script with these parameters cannot be given this many arguments.
pub(crate) fn count_error(script: &str, parameters: &[Word], given: usize) -> Option<String> {
    let names = || parameters.iter().map(|name| quoted(name)).collect::<Vec<_>>().join(", ");
    let takes = match parameters.len() {
        count if count == given => return None,
        0 => "no arguments".to_owned(),
        1 => format!("1 argument ({})", names()),
        count => format!("{count} arguments ({})", names()),
    };
    Some(format!("the script {} takes {takes}, and is given {given}", quoted(script)))
}
