//! The values of expressions, as a script runs. An `Err` is the message of a fault.

use std::cmp::Ordering;

use hecs::Entity;
use smallvec::SmallVec;

use super::arithmetic::{self, limited_text};
use super::interpreter::Interpreter;
use super::once;
use crate::data::declarations::play::Region;
use crate::data::program::expression::{Blank, Expression, Query};
use crate::data::program::operand::Operand;
use crate::internal::WeakEntity;
use crate::stage::base::names::NameMap;
use crate::stage::values::text::{ShownText, Template};
use crate::stage::values::tile_map::MapKey;
use crate::stage::{ActorExt, PilotExt, Value, cell_size_of, var, with_stage};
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
                limited_text(with_stage(|stage| text.fill_in(&stage.vars)))?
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
    template: &Template,
    blanks: &[Blank],
    interpreter: &Interpreter,
) -> Result<ShownText, String> {
    let set = |name: &str| with_stage(|stage| stage.vars.get(name).cloned());
    let mut values = NameMap::default();
    for Blank { name, expression, decimals } in blanks {
        let is_parameter = matches!(expression, Some(Expression::Parameter(_)));
        let value = match (set(name).filter(|_| !is_parameter), expression) {
            (Some(value), _) => value,
            (None, None) => Value::Number(0.0),
            (None, Some(expression)) => {
                let value = match expression {
                    Expression::Variable(name) => set(name).unwrap_or(Value::Number(0.0)),
                    Expression::Parameter(index) => interpreter.local(*index).to_show(interpreter),
                    other => other.value(interpreter)?,
                };
                match decimals {
                    Some(decimals) => arithmetic::with_decimals(value, *decimals),
                    None => value,
                }
            }
        };
        values.insert(name, value);
    }
    Ok(ShownText::with_values(template.clone(), values))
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
