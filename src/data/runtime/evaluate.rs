//! The values of expressions, as a script runs. An `Err` is the message of a fault.

use std::cmp::Ordering;
use std::sync::Arc;

use hecs::Entity;
use smallvec::SmallVec;

use super::arithmetic::{self, limited_text};
use super::interpreter::Interpreter;
use super::once;
use crate::data::declarations::play::Region;
use crate::data::program::code::{Assignment, Call};
use crate::data::program::expression::{Blank, Expression, Query};
use crate::data::program::operand::Operand;
use crate::internal::WeakEntity;
use crate::stage::base::names::NameMap;
use crate::stage::text::shown::{Filling, ShownText, Template};
use crate::stage::values::tile_map::MapKey;
use crate::stage::{ActorExt, PilotExt, Stage, Value, cell_size_of, filled_in, var, with_stage};
use crate::{EntityExt, with_world_stale};

impl Expression {
    pub fn holds(&self, interpreter: &Interpreter) -> Result<bool, String> {
        Ok(self.value(interpreter)?.is_true())
    }

    pub fn value(&self, interpreter: &Interpreter) -> Result<Value, String> {
        Ok(match self {
            Self::Value(value) => value.clone(),
            Self::Variable(name) => var(name),
            Self::Parameter(index) => interpreter.local(*index).value(interpreter),
            Self::Actor(actor) => actor.value(interpreter),
            Self::Template(template, blanks) => {
                let text = fill_in(template, blanks, interpreter)?;
                limited_text(filled_in(text).text)?
            }
            Self::Negate(inner) => arithmetic::negate(&inner.value(interpreter)?)?,
            Self::Chain(first, steps) => {
                let mut value = first.value(interpreter)?;
                for (operator, next) in steps {
                    value = arithmetic::apply(&value, *operator, &next.value(interpreter)?)?;
                }
                value
            }
            Self::Compare(sides, [less, equal, greater]) => {
                let (left, right) = (sides[0].value(interpreter)?, sides[1].value(interpreter)?);
                Value::Bool(match arithmetic::compare(&left, &right)? {
                    Some(Ordering::Less) => *less,
                    Some(Ordering::Equal) => *equal,
                    Some(Ordering::Greater) => *greater,
                    None => *less && *greater,
                })
            }
            Self::Any(parts) => Value::Bool(is_any(parts, true, interpreter)?),
            Self::All(parts) => Value::Bool(!is_any(parts, false, interpreter)?),
            Self::Not(inner) => Value::Bool(!inner.holds(interpreter)?),
            Self::Call(function, arguments) => {
                let values = arguments.iter().map(|argument| argument.value(interpreter));
                arithmetic::call(*function, &values.collect::<Result<SmallVec<[_; 2]>, _>>()?)?
            }
            Self::Query(query) => answer(&query.0, &query.1, interpreter)?,
            Self::FirstTime(key) => Value::Bool(once::remember(key)),
        })
    }

    /// Like [`value`](Self::value), except that an actor stays one, and text can still be shown.
    pub(super) fn given(&self, interpreter: &Interpreter) -> Result<Operand, String> {
        Ok(match self {
            Self::Parameter(index) => interpreter.local(*index),
            Self::Template(template, blanks) => {
                Operand::Shown(fill_in(template, blanks, interpreter)?.into())
            }
            other => Operand::Value(other.value(interpreter)?),
        })
    }
}

impl Call {
    /// Carries out a `set` or an `add` of plain numbers. Returns `false`, having done nothing, for
    /// any other call, and if there is anything to report.
    ///
    /// Speed: it borrows the stage once and builds no arguments, which halves a loop of arithmetic.
    pub(super) fn assign_number(&self) -> bool {
        let (Some(assignment), [Operand::Name(name), operand]) = (self.assignment, &*self.operands)
        else {
            return false;
        };
        let assign = |stage: &mut Stage| {
            let amount = match operand {
                Operand::Value(Value::Number(number)) => *number,
                Operand::Computed(computed) => computed.formula.expression.number(&stage.vars)?,
                _ => return None,
            };
            let Value::Number(variable) = stage.vars.get_mut(name)? else {
                return None;
            };
            let result = match assignment {
                Assignment::Set => amount,
                Assignment::Add => *variable + amount,
            };
            *variable = Some(result).filter(|result| result.is_finite())?;
            stage.note_change();
            Some(())
        };
        with_stage(assign).is_some()
    }
}

impl Expression {
    /// Its value, if it has only signs, numbers and variables that hold numbers.
    fn number(&self, variables: &NameMap<Value>) -> Option<f64> {
        match self {
            Self::Value(Value::Number(number)) => Some(*number),
            Self::Variable(name) => match variables.get(name)? {
                Value::Number(number) => Some(*number),
                _ => None,
            },
            Self::Chain(first, steps) => {
                let mut number = first.number(variables)?;
                for (operator, next) in steps {
                    let result = arithmetic::calculate(number, *operator, next.number(variables)?);
                    number = result.ok().filter(|result| result.is_finite())?;
                }
                Some(number)
            }
            _ => None,
        }
    }
}

/// Whether any part has this truth. Those after it are not worked out.
fn is_any(parts: &[Expression], truth: bool, interpreter: &Interpreter) -> Result<bool, String> {
    for part in parts {
        if part.holds(interpreter)? == truth {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Fixes the values that text shows, however long it then waits for its turn.
fn fill_in(
    template: &Arc<Template>,
    blanks: &[Blank],
    interpreter: &Interpreter,
) -> Result<ShownText, String> {
    let set = |name: &str| with_stage(|stage| stage.vars.get(name).cloned());
    let mut values = NameMap::default();
    for Blank { name, expression, decimals } in blanks {
        let is_parameter = matches!(expression, Some(Expression::Parameter(_)));
        if let Some(Expression::Parameter(index)) = expression
            && let Some(text) = interpreter.local(*index).translatable(interpreter)
        {
            // Names that show other names would otherwise nest deeper with each `rename`.
            let text =
                if text.is_nested() { ShownText::plain(&filled_in(text).text) } else { text };
            values.insert(name, Filling::Text(text));
            continue;
        }
        let value = match (set(name).filter(|_| !is_parameter), expression) {
            (Some(value), _) => value,
            (None, None) => Value::Number(0.0),
            (None, Some(expression)) => {
                let value = match expression {
                    Expression::Variable(name) => set(name).unwrap_or(Value::Number(0.0)),
                    other => other.value(interpreter)?,
                };
                match decimals {
                    Some(decimals) => arithmetic::with_decimals(value, *decimals),
                    None => value,
                }
            }
        };
        values.insert(name, Filling::Value(value));
    }
    Ok(ShownText::new(Arc::clone(template), values))
}

fn answer(who: &Operand, query: &Query, interpreter: &Interpreter) -> Result<Value, String> {
    let who = match who {
        // A trigger asks about an actor that leaves it by being removed, which is no mistake.
        Operand::Myself => interpreter.actor.and_then(WeakEntity::get).unwrap_or(Entity::DANGLING),
        other => other.settled(interpreter)?.actor(interpreter),
    };
    let name = |operand: &Operand| {
        Ok::<_, String>(operand.settled(interpreter)?.value(interpreter).to_string())
    };
    Ok(match query {
        Query::Coordinate(axis) => {
            let at = who.position().unwrap_or_default();
            Value::from(at[*axis] / cell_size_of(who)[*axis])
        }
        Query::Count(item) => who.count(&name(item)?).into(),
        Query::Has(count, item) => {
            let wanted = count.value(interpreter)?;
            if matches!(wanted, Value::Text(_) | Value::Duration(_)) {
                return Err(format!("expected a count, found {}", arithmetic::describe(&wanted)));
            }
            let held = Value::from(who.count(&name(item)?));
            Value::Bool(arithmetic::compare(&held, &wanted)? != Some(Ordering::Less))
        }
        Query::InArea(area) => is_in(who, area.settled(interpreter)?.actor(interpreter)).into(),
        Query::OnMap(map) => {
            let map = MapKey::new(&name(map)?);
            Value::Bool(who.exists() && whereabouts(who) == Some(map))
        }
        Query::IsFlagged(flag) => Value::Bool(who.exists() && who.flag(&name(flag)?)),
    })
}

fn whereabouts(entity: Entity) -> Option<MapKey> {
    with_stage(|stage| with_world_stale(|world| stage.whereabouts(world, entity)))
}

/// It goes by the actor's middle, as `on enter` does.
fn is_in(who: Entity, place: Entity) -> bool {
    let Some((at, corner)) = who.position().zip(place.position()) else {
        return false;
    };
    let area = Region::by_middle(place).shifted(corner);
    whereabouts(who) == whereabouts(place) && area.contains(at)
}
