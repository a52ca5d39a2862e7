//! The values of a verb's arguments, as a script runs.
//!
//! An argument that is computed is first *settled*: worked out once, and made into the kind of
//! constant that its verb takes. So an observer sees the very values that the verb gets.

use std::borrow::Cow;
use std::rc::Rc;

use hecs::Entity;

use super::arithmetic::{describe, limited_text};
use super::interpreter::Interpreter;
use super::reports::warn;
use crate::EntityExt;
use crate::data::compile::literal::constant;
use crate::data::program::code::Call;
use crate::data::program::operand::{Computed, LocalValue, Operand, Settled};
use crate::data::program::signature::Kind;
use crate::data::text::diagnostic::quoted;
use crate::internal::WeakEntity;
use crate::stage::text::shown::ShownText;
use crate::stage::{Name, Value, filled_in, shown_name, var};

fn name_of(actor: Option<WeakEntity>) -> Value {
    let actor = actor.and_then(WeakEntity::get);
    let name = actor.and_then(|actor| actor.with(|name: &mut Name| name.as_str().into()));
    name.unwrap_or_else(|| "self".into())
}

impl Operand {
    /// As a timeline shows it: names as text, and durations in seconds.
    pub(crate) fn value(&self, interpreter: &Interpreter) -> Value {
        match self {
            Self::Value(value) => value.clone(),
            Self::Variable(name) => var(name),
            Self::Shown(text) => Value::Text(filled_in(ShownText::clone(text)).text),
            Self::Name(name)
            | Self::Actor(name)
            | Self::Local(name, _)
            | Self::Ease(name, _)
            | Self::Credits(name, _)
            | Self::Code(name, _) => (**name).into(),
            Self::Computed(computed) => (*computed.formula.written).into(),
            Self::Myself => name_of(interpreter.actor),
            Self::Entity(actor) => name_of(*actor),
            Self::Seconds(secs) => (*secs).into(),
            Self::Timed(name, per_second) => seconds(&var(name), *per_second).into(),
            Self::Facing(facing) => facing.to_string().into(),
            Self::Color(color) => {
                format!("#{:06x}", u32::from_be_bytes(color.to_bytes()) >> 8).into()
            }
        }
    }

    /// An actor's shown name, or text. `None` for a value that is the same in any language.
    pub(super) fn translatable(&self, interpreter: &Interpreter) -> Option<ShownText> {
        let actor = match self {
            Self::Shown(text) => return Some(ShownText::clone(text)),
            Self::Actor(name) => interpreter.library.find_actor(name),
            Self::Entity(actor) => actor.and_then(WeakEntity::get),
            _ => None,
        };
        actor.and_then(shown_name).or_else(|| match self.value(interpreter) {
            Value::Text(text) => Some(ShownText::phrase(&text)),
            _ => None,
        })
    }

    pub(crate) fn shown_text(&self, interpreter: &Interpreter) -> ShownText {
        self.translatable(interpreter)
            .unwrap_or_else(|| ShownText::plain(&self.value(interpreter).to_string()))
    }

    /// A number, or a duration if the verb takes one.
    pub(crate) fn amount(&self, interpreter: &Interpreter) -> Result<Value, String> {
        match (self, self.value(interpreter)) {
            (Self::Variable(name), text @ Value::Text(_)) => Err(needs_number(name, &text)),
            (_, value) => Ok(value),
        }
    }

    pub(crate) fn number(&self, interpreter: &Interpreter) -> Result<f64, String> {
        match self {
            Self::Variable(name) => match var(name) {
                wrong @ (Value::Text(_) | Value::Duration(_)) => Err(needs_number(name, &wrong)),
                value => Ok(value.number()),
            },
            Self::Timed(name, per_second) => match var(name) {
                wrong @ Value::Text(_) => Err(needs_number(name, &wrong)),
                value => Ok(seconds(&value, *per_second)),
            },
            other => Ok(other.value(interpreter).number()),
        }
    }

    /// One that is not there is a handle to nothing, on which actions end `Gone`.
    pub(crate) fn actor(&self, interpreter: &Interpreter) -> Entity {
        let living = |actor: Option<WeakEntity>| actor?.get().filter(|actor| actor.exists());
        let (found, name) = match self {
            Self::Actor(name) => (interpreter.library.find_actor(name), Some(&**name)),
            Self::Entity(actor) => (living(*actor), None),
            _ => (living(interpreter.actor), Some("self")),
        };
        found.unwrap_or_else(|| {
            let name = name.map_or("the actor that was passed".to_owned(), quoted);
            warn(format_args!("{name} is not on the stage"));
            Entity::DANGLING
        })
    }

    /// What a script's parameter gets from this argument, which has been settled.
    pub(crate) fn passed(&self, interpreter: &Interpreter) -> LocalValue {
        match self {
            Self::Myself => LocalValue::Entity(interpreter.actor),
            Self::Actor(name) => LocalValue::Actor(name.clone()),
            Self::Entity(actor) => LocalValue::Entity(*actor),
            other => LocalValue::Value(other.value(interpreter)),
        }
    }

    pub(crate) fn settled(&self, interpreter: &Interpreter) -> Result<Cow<'_, Self>, String> {
        let Self::Computed(computed) = self else {
            return Ok(Cow::Borrowed(self));
        };
        let given = computed.formula.expression.given(interpreter)?;
        computed.fit(given, interpreter).map(Cow::Owned)
    }
}

fn needs_number(variable: &str, value: &Value) -> String {
    format!("the variable {} holds {}, and a number is needed", quoted(variable), describe(value))
}

fn seconds(value: &Value, per_second: f64) -> f64 {
    match value {
        Value::Duration(secs) => *secs,
        other => other.number() / per_second,
    }
}

impl Computed {
    /// Makes a value or an actor into the kind of constant that is wanted.
    fn fit(&self, given: Operand, interpreter: &Interpreter) -> Result<Operand, String> {
        let kind = self.kind;
        let is_actor = matches!(given, Operand::Actor(_) | Operand::Entity(_));
        if kind.is_text() || (is_actor && (kind.is_entity() || kind == Kind::Argument)) {
            return Ok(given);
        }
        let value = match given {
            Operand::Value(value) => value,
            other => limited_text(other.value(interpreter).to_string())?,
        };
        let is_plain = matches!(value, Value::Number(_) | Value::Bool(_));
        let fitted = match (kind, &value) {
            (Kind::Any | Kind::Assigned | Kind::Argument | Kind::Bool, _)
            | (Kind::Amount, Value::Duration(_)) => return Ok(Operand::Value(value)),
            (Kind::Number | Kind::Speed | Kind::Whole(..) | Kind::Amount, _) if is_plain => {
                return Ok(Operand::Value(value));
            }
            (Kind::Duration, value) if !matches!(value, Value::Text(_)) => {
                Some(Operand::Seconds(seconds(value, self.per_second)))
            }
            (_, Value::Text(name)) if kind.is_entity() => Some(Operand::Actor((**name).into())),
            (_, Value::Text(name)) if kind.is_name() => Some(Operand::Name((**name).into())),
            (_, Value::Text(word)) if !is_actor => constant(kind, word),
            (Kind::Name | Kind::Item | Kind::GivenItem, Value::Number(_)) => {
                Some(Operand::Name((*value.to_string()).into()))
            }
            _ => None,
        };
        fitted.ok_or_else(|| {
            let found = if is_actor { format!("the actor `{value}`") } else { describe(&value) };
            let written = quoted(&self.formula.written);
            format!("expected {}, but {written} is {found}", kind.description())
        })
    }
}

impl Call {
    /// Settles the arguments, and finds the first form of the verb that they fit.
    pub(super) fn settle(
        &self,
        interpreter: &Interpreter,
        settled: &mut Settled,
    ) -> Result<&Self, String> {
        // A later form must not roll the dice again.
        let mut known: Vec<(&Computed, Operand)> = Vec::new();
        let mut first_error = None;
        'forms: for form in std::iter::once(self).chain(&self.fallbacks) {
            settled.clear();
            for operand in &form.operands {
                let computed = match operand {
                    Operand::Computed(computed) if !computed.kind.is_deferred() => computed,
                    constant => {
                        settled.push(constant.clone());
                        continue;
                    }
                };
                let earlier =
                    known.iter().find(|(it, _)| Rc::ptr_eq(&it.formula, &computed.formula));
                let given = match earlier {
                    Some((_, given)) => given.clone(),
                    None => computed.formula.expression.given(interpreter)?,
                };
                if !self.fallbacks.is_empty() {
                    known.push((computed, given.clone()));
                }
                // Text that names no actor may be meant for another form, such as `hide HUD`.
                let is_stranger = computed.kind.is_entity()
                    && !self.fallbacks.is_empty()
                    && matches!(&given, Operand::Value(Value::Text(name))
                        if interpreter.library.find_actor(name).is_none());
                match computed.fit(given, interpreter) {
                    Ok(fitted) if is_stranger => {
                        let name = quoted(&fitted.value(interpreter).to_string());
                        first_error.get_or_insert(format!("{name} is not on the stage"));
                        continue 'forms;
                    }
                    Ok(fitted) => settled.push(fitted),
                    Err(error) => {
                        first_error.get_or_insert(error);
                        continue 'forms;
                    }
                }
            }
            return Ok(form);
        }
        Err(first_error.unwrap_or_default())
    }
}
