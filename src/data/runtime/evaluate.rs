//! The values of operands and conditions, as a script runs.

use std::cmp::Ordering;

use hecs::Entity;

use super::interpreter::Interpreter;
use super::reports::warn;
use crate::EntityExt;
use crate::data::program::condition::Condition;
use crate::data::program::operand::Operand;
use crate::data::text::diagnostic::quoted;
use crate::internal::WeakEntity;
use crate::stage::values::text::ShownText;
use crate::stage::{ActorExt, Value, var, with_stage};

impl Operand {
    /// As a timeline shows it: names as text, and durations in seconds.
    pub(crate) fn value(&self, interpreter: &Interpreter) -> Value {
        match self {
            Self::Value(value) => value.clone(),
            Self::Variable(name) => var(name),
            Self::Template(_) => {
                let text = self.shown_text(interpreter);
                Value::Text(with_stage(|stage| text.fill_in(&stage.vars)))
            }
            Self::Name(name) | Self::Actor(name) | Self::Ease(name, _) | Self::Code(name, _) => {
                (**name).into()
            }
            Self::Myself => interpreter.actor_name().into(),
            Self::Seconds(secs) => (*secs).into(),
            Self::Timed(name, per_second) => (var(name).number() / per_second).into(),
            Self::Facing(facing) => facing.to_string().into(),
            Self::Color(color) => {
                format!("#{:06x}", u32::from_be_bytes(color.to_bytes()) >> 8).into()
            }
        }
    }

    pub(crate) fn shown_text(&self, interpreter: &Interpreter) -> ShownText {
        match self {
            Self::Template(template) => {
                with_stage(|stage| ShownText::as_of_now(template, &stage.vars))
            }
            other => ShownText::plain(other.value(interpreter).to_string()),
        }
    }

    pub(crate) fn number(&self, interpreter: &Interpreter) -> Result<f64, String> {
        if let Self::Variable(name) | Self::Timed(name, _) = self
            && let Value::Text(text) = var(name)
        {
            return Err(format!(
                "the variable {} holds the text {}, and a number is needed",
                quoted(name),
                quoted(&text)
            ));
        }
        Ok(self.value(interpreter).number())
    }

    /// One that is not there is a handle to nothing, on which actions end `Gone`.
    pub(crate) fn actor(&self, interpreter: &Interpreter) -> Entity {
        let found = match self {
            Self::Actor(name) => interpreter.library.find_actor(name),
            _ => interpreter.actor.and_then(WeakEntity::get).filter(|actor| actor.exists()),
        };
        found.unwrap_or_else(|| {
            let name = if let Self::Actor(name) = self { name } else { "self" };
            warn(format_args!("{} is not on the stage", quoted(name)));
            Entity::DANGLING
        })
    }
}

/// Numbers that show alike are equal, so 0.1 + 0.2 is 0.3. Text is only ever unequal to a number.
fn compare(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Text(left), Value::Text(right)) => Some(left.cmp(right)),
        (Value::Text(_), _) | (_, Value::Text(_)) => {
            (!left.is_true() && !right.is_true()).then_some(Ordering::Equal)
        }
        _ if (left.number() - right.number()).abs() < 5e-10 => Some(Ordering::Equal),
        _ => left.number().partial_cmp(&right.number()),
    }
}

impl Condition {
    pub fn holds(&self, interpreter: &Interpreter) -> bool {
        match self {
            Self::Any(parts) => parts.iter().any(|part| part.holds(interpreter)),
            Self::All(parts) => parts.iter().all(|part| part.holds(interpreter)),
            Self::Not(inner) => !inner.holds(interpreter),
            Self::IsTrue(operand) => operand.value(interpreter).is_true(),
            Self::Compare(left, [less, equal, greater], right) => {
                match compare(&left.value(interpreter), &right.value(interpreter)) {
                    Some(Ordering::Less) => *less,
                    Some(Ordering::Equal) => *equal,
                    Some(Ordering::Greater) => *greater,
                    None => *less && *greater,
                }
            }
            // A trigger asks about an actor that leaves it by being removed, which is no mistake.
            Self::Has(Operand::Myself, item) => {
                let who = interpreter.actor.and_then(WeakEntity::get);
                who.is_some_and(|who| who.count(&item.value(interpreter).to_string()) > 0)
            }
            Self::Has(who, item) => {
                who.actor(interpreter).count(&item.value(interpreter).to_string()) > 0
            }
        }
    }
}
