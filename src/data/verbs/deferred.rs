//! The arguments through which our own verbs reach a script's variables and expressions.

use std::rc::Rc;

use super::argument::Take;
use crate::data::program::expression::Formula;
use crate::data::program::operand::{LocalValue, Operand};
use crate::data::program::signature::{Kind, Parameter};
use crate::data::runtime::interpreter::{Arguments, Interpreter};
use crate::data::runtime::reports::FileLine;
use crate::data::text::word::Word;
use crate::internal::{effect, recorded};
use crate::stage::{StyledText, Value, filled_in, set_var, var, with_stage, without_rolling};

/// A variable that the verb sets.
pub(crate) enum Variable {
    Global(Word),
    /// One of the script's parameters.
    Local(Rc<Interpreter>, usize),
}

impl Variable {
    pub fn get(&self) -> Value {
        match self {
            Self::Global(name) => var(name),
            Self::Local(interpreter, index) => interpreter.local(*index).value(interpreter),
        }
    }

    pub fn set(&self, value: impl Into<Value>) {
        match self {
            Self::Global(name) => set_var(name, value),
            Self::Local(interpreter, index) => {
                effect(|| {
                    interpreter.cursor.borrow_mut().locals[*index] = LocalValue::Value(value.into())
                });
                with_stage(|stage| stage.note_change());
            }
        }
    }
}

impl Take for Variable {
    const PARAMETER: Parameter = Parameter::one(Kind::Variable);

    fn take(arguments: &mut Arguments<'_>) -> Result<Self, String> {
        if let Some(Operand::Local(_, index)) = arguments.operands.first() {
            arguments.next()?;
            return Ok(Self::Local(Rc::clone(arguments.interpreter), *index));
        }
        Word::take(arguments).map(Self::Global)
    }
}

/// An argument that the verb works out for itself, as often as it likes.
pub(crate) struct Deferred {
    operand: Operand,
    interpreter: Rc<Interpreter>,
}

impl Deferred {
    fn take(arguments: &mut Arguments<'_>) -> Result<Self, String> {
        Ok(Self {
            operand: arguments.next()?.clone(),
            interpreter: Rc::clone(arguments.interpreter),
        })
    }

    pub fn formula(&self) -> Option<&Formula> {
        match &self.operand {
            Operand::Computed(computed) => Some(&computed.formula),
            _ => None,
        }
    }

    pub fn written(&self) -> String {
        self.operand.value(&self.interpreter).to_string()
    }

    pub fn holds(&self) -> Result<bool, String> {
        recorded("holds", || match self.formula() {
            Some(formula) => formula.expression.holds(&self.interpreter),
            None => Ok(self.operand.value(&self.interpreter).is_true()),
        })
    }
}

/// Text that can be worked out again and again, even after its script has ended.
pub(crate) struct LiveText {
    operand: Operand,
    /// A copy, since the caller's own would keep its locks alive.
    interpreter: Interpreter,
}

impl LiveText {
    /// The text with the values of this moment, or the message of a fault.
    pub fn now(&self) -> Result<StyledText, String> {
        let settled = without_rolling(|| self.operand.settled(&self.interpreter))?;
        Ok(filled_in(settled.shown_text(&self.interpreter)))
    }

    /// Where it is written.
    pub fn line(&self) -> FileLine {
        self.interpreter.file_line()
    }
}

impl Take for LiveText {
    const PARAMETER: Parameter = Parameter { is_shown: true, ..Parameter::one(Kind::LiveText) };

    fn take(arguments: &mut Arguments<'_>) -> Result<Self, String> {
        let operand = arguments.next()?.clone();
        let code = Rc::clone(&arguments.interpreter.cursor.borrow().code);
        Ok(Self { operand, interpreter: arguments.interpreter.detached(code) })
    }
}

macro_rules! arguments {
    ($($(#[$doc:meta])* $name:ident($inner:ty): $kind:ident => $take:expr;)*) => {$(
        $(#[$doc])*
        pub(crate) struct $name(pub $inner);

        impl Take for $name {
            const PARAMETER: Parameter = Parameter::one(Kind::$kind);

            fn take(arguments: &mut Arguments<'_>) -> Result<Self, String> {
                let take: fn(&mut Arguments<'_>) -> Result<$inner, String> = $take;
                take(arguments).map(Self)
            }
        }
    )*};
}

arguments! {
    /// What follows a `=`.
    Assigned(Value): Assigned => Value::take;
    /// What follows `until`.
    Awaited(Deferred): Awaited => Deferred::take;
    Asserted(Deferred): Condition => Deferred::take;
    /// A number or a duration.
    Amount(Value): Amount => |arguments| arguments.next()?.amount(arguments.interpreter);
    /// For a parameter of another script.
    Passed(LocalValue): Argument => |arguments| Ok(arguments.next()?.passed(arguments.interpreter));
}
