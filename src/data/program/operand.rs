//! Arguments as they are compiled.

use std::rc::Rc;
use std::sync::Arc;

use smallvec::SmallVec;

use super::code::Code;
use super::expression::Formula;
use super::signature::Kind;
use crate::Ease;
use crate::data::text::word::Word;
use crate::internal::WeakEntity;
use crate::stage::text::shown::ShownText;
use crate::stage::{Color, Facing, Value};

#[derive(Clone)]
pub(crate) enum Operand {
    Value(Value),
    Variable(Word),
    /// Text with values in it.
    Shown(Rc<ShownText>),
    /// An expression, a parameter, or text with braces.
    Computed(Rc<Computed>),
    /// A parameter that the verb sets, with its index.
    Local(Word, usize),
    Name(Word),
    Actor(Word),
    /// The actor that the script belongs to.
    Myself,
    /// An actor that was passed as itself, and not by name.
    Entity(Option<WeakEntity>),
    Seconds(f64),
    /// A variable that holds a duration, and how many of its units make a second.
    Timed(Word, f64),
    Facing(Facing),
    Color(Color),
    Ease(Word, Ease),
    /// As it is written, and compiled.
    Code(Word, Rc<Code>),
    /// The path of a file as it is written, and its text.
    Credits(Word, Arc<str>),
}

/// An argument that is worked out as its verb starts.
pub(crate) struct Computed {
    pub formula: Rc<Formula>,
    /// What the verb takes.
    pub kind: Kind,
    /// How many of a bare duration make a second.
    pub per_second: f64,
}

/// A call's arguments, once they have been worked out.
pub(crate) type Settled = SmallVec<[Operand; 4]>;

/// What a script's parameter holds.
#[derive(Clone)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum LocalValue {
    Value(Value),
    Actor(Word),
    Entity(Option<WeakEntity>),
}

impl From<LocalValue> for Operand {
    fn from(local: LocalValue) -> Self {
        match local {
            LocalValue::Value(value) => Self::Value(value),
            LocalValue::Actor(name) => Self::Actor(name),
            LocalValue::Entity(actor) => Self::Entity(actor),
        }
    }
}
