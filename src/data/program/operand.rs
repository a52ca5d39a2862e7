//! Arguments as they are compiled.

use std::rc::Rc;

use super::code::Code;
use crate::Ease;
use crate::data::text::word::Word;
use crate::stage::values::text::Template;
use crate::stage::{Color, Facing, Value};

#[derive(Clone)]
pub enum Operand {
    Value(Value),
    Variable(Word),
    /// Text with variables in it.
    Template(Template),
    Name(Word),
    Actor(Word),
    /// The actor that the script belongs to.
    Myself,
    Seconds(f64),
    /// A variable that holds a duration, and how many of its units make a second.
    Timed(Word, f64),
    Facing(Facing),
    Color(Color),
    Ease(Word, Ease),
    /// As it is written, and compiled.
    Code(Word, Rc<Code>),
}
