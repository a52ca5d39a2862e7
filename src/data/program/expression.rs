//! Expressions, as they are compiled. A condition is an expression whose truth is tested.

use std::sync::Arc;

use super::operand::Operand;
use crate::data::text::word::Word;
use crate::stage::Value;
use crate::stage::text::shown::Template;

/// A whole expression, and what is known of it at load.
pub(crate) struct Formula {
    pub expression: Expression,
    /// For timelines and messages.
    pub written: Word,
    pub is_random: bool,
    /// It reads something besides variables, which may change with no script's doing.
    pub reads_world: bool,
}

impl Formula {
    /// One that rolls no dice and reads no actor.
    pub fn plain(expression: Expression, written: &str) -> Self {
        Self { expression, written: written.into(), is_random: false, reads_world: false }
    }
}

pub(crate) enum Expression {
    Value(Value),
    Variable(Word),
    /// With its index among the script's parameters.
    Parameter(usize),
    /// An actor's name, to compare a parameter with.
    Actor(Operand),
    Template(Arc<Template>, Vec<Blank>),
    Negate(Box<Self>),
    /// Worked out from left to right. It is a list, so that a long sum does not nest.
    Chain(Box<Self>, Vec<(Operator, Self)>),
    /// With whether it holds when the left is less, equal and greater.
    Compare(Box<[Self; 2]>, [bool; 3]),
    Any(Vec<Self>),
    All(Vec<Self>),
    Not(Box<Self>),
    Call(Function, Vec<Self>),
    /// Something about an actor.
    Query(Box<(Operand, Query)>),
    /// True only the first time in a game. The key tells it from every other.
    FirstTime(Word),
}

/// A `{…}` in text.
pub(crate) struct Blank {
    /// All that is in the braces. A variable of this name wins, if it has been set.
    pub name: Word,
    /// `None` if the braces can only name a variable.
    pub expression: Option<Expression>,
    pub decimals: Option<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Function {
    Min,
    Max,
    Abs,
    Floor,
    Round,
    Random,
}

pub(crate) enum Query {
    /// Its column, on axis 0, or its row.
    Coordinate(usize),
    Count(Operand),
    /// With how many, and of which item.
    Has(Expression, Operand),
    InArea(Operand),
    OnMap(Operand),
    IsFlagged(Operand),
}
