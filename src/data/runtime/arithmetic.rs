//! What signs, comparisons and functions do with values. An `Err` is the message of a fault.

use std::cmp::Ordering;

use super::reports::warn;
use crate::data::program::expression::{Function, Operator};
use crate::data::text::diagnostic::quoted;
use crate::stage::{Value, random_below};

/// Text that doubles in a loop must not fill the memory.
const MAX_TEXT_BYTES: usize = 64 << 20;
/// Numbers that differ by less show alike.
const EPSILON: f64 = 5e-10;

/// A value as a message names it.
pub(crate) fn describe(value: &Value) -> String {
    match value {
        Value::Text(text) => format!("the text {}", quoted(text)),
        Value::Duration(_) => format!("the duration {value}"),
        Value::Number(_) => format!("the number {value}"),
        Value::Bool(_) => format!("`{value}`"),
    }
}

pub(super) fn limited_text(text: String) -> Result<Value, String> {
    if text.len() > MAX_TEXT_BYTES {
        return Err("this text is longer than the limit of 64 MiB".to_owned());
    }
    Ok(Value::Text(text))
}

fn is_duration(value: &Value) -> bool {
    matches!(value, Value::Duration(_))
}

#[inline]
fn quantity(number: f64, is_duration: bool) -> Value {
    let number = if number.is_infinite() { overflowed(number) } else { number };
    if is_duration { Value::Duration(number) } else { Value::Number(number) }
}

#[cold]
fn overflowed(number: f64) -> f64 {
    warn("this number overflows, so it stops at the greatest that there is");
    f64::MAX.copysign(number)
}

fn need_number(value: &Value, operation: &str) -> Result<f64, String> {
    match value {
        Value::Text(_) => Err(format!("cannot {operation} {}", describe(value))),
        other => Ok(other.number()),
    }
}

/// Whether two values that must have one unit are durations. A variable that was never set is
/// false, which is zero in any unit.
fn common_unit(left: &Value, right: &Value, operation: &str) -> Result<bool, String> {
    let fits = |value: &Value| is_duration(value) || *value == Value::Bool(false);
    let has_duration = is_duration(left) || is_duration(right);
    if has_duration && !(fits(left) && fits(right)) {
        let (left, right) = (describe(left), describe(right));
        return Err(format!("cannot {operation} {left} and {right}; give both a unit, as in `2s`"));
    }
    Ok(has_duration)
}

/// What `add` makes of a variable. It counts text as zero.
pub(crate) fn increased(value: &Value, amount: &Value) -> Result<Value, String> {
    Ok(quantity(value.number() + amount.number(), common_unit(value, amount, "add")?))
}

#[inline]
pub(super) fn apply(left: &Value, operator: Operator, right: &Value) -> Result<Value, String> {
    match (left, right) {
        (Value::Number(left), Value::Number(right)) => {
            Ok(quantity(calculate(*left, operator, *right)?, false))
        }
        _ => apply_to_any(left, operator, right),
    }
}

fn apply_to_any(left: &Value, operator: Operator, right: &Value) -> Result<Value, String> {
    let has_text = [left, right].iter().any(|side| matches!(side, Value::Text(_)));
    let operation = match operator {
        Operator::Add if has_text => return limited_text(format!("{left}{right}")),
        Operator::Add => "add",
        Operator::Subtract => "subtract",
        Operator::Multiply => "multiply",
        Operator::Divide | Operator::Remainder => "divide",
    };
    let numbers = [need_number(left, operation)?, need_number(right, operation)?];
    let gives_duration = match (operator, is_duration(left), is_duration(right)) {
        (Operator::Multiply, true, true) => return Err("cannot multiply two durations".to_owned()),
        (Operator::Multiply, one, other) => one || other,
        (Operator::Divide, one, false) => one,
        (Operator::Divide, _, true) => common_unit(left, right, operation).map(|_| false)?,
        _ => common_unit(left, right, operation)?,
    };
    Ok(quantity(calculate(numbers[0], operator, numbers[1])?, gives_duration))
}

#[inline]
pub(super) fn calculate(left: f64, operator: Operator, right: f64) -> Result<f64, String> {
    Ok(match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Divide | Operator::Remainder if right == 0.0 => {
            return Err("division by zero".to_owned());
        }
        Operator::Divide => left / right,
        Operator::Remainder => {
            // Rust's remainder has the sign of the left, and ours has the divisor's.
            let rest = left % right;
            if rest != 0.0 && (rest < 0.0) != (right < 0.0) { rest + right } else { rest }
        }
    })
}

pub(super) fn negate(value: &Value) -> Result<Value, String> {
    Ok(quantity(0.0 - need_number(value, "negate")?, is_duration(value)))
}

/// Numbers that show alike are equal, so 0.1 + 0.2 is 0.3. Text is only ever unequal to a number.
pub(super) fn compare(left: &Value, right: &Value) -> Result<Option<Ordering>, String> {
    Ok(match (left, right) {
        (Value::Text(left), Value::Text(right)) => Some(left.cmp(right)),
        (Value::Text(_), _) | (_, Value::Text(_)) => {
            (!left.is_true() && !right.is_true()).then_some(Ordering::Equal)
        }
        _ => {
            common_unit(left, right, "compare")?;
            let (left, right) = (left.number(), right.number());
            if (left - right).abs() < EPSILON {
                Some(Ordering::Equal)
            } else {
                left.partial_cmp(&right)
            }
        }
    })
}

/// A whole number from one limit to the other, by the stage's seed.
pub(crate) fn roll(low: i32, high: i32) -> f64 {
    let offset = random_below((low.abs_diff(high) as usize).saturating_add(1));
    f64::from(low.min(high)) + offset as f64
}

fn limit_of_roll(value: &Value) -> Result<i32, String> {
    let number = value.number().round();
    let is_plain = matches!(value, Value::Number(_) | Value::Bool(_));
    if !is_plain || !(f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&number) {
        return Err(format!(
            "`random` needs whole numbers of nine digits at most, not {}",
            describe(value)
        ));
    }
    Ok(number as i32)
}

/// The number of arguments has been checked at load.
pub(super) fn call(function: Function, arguments: &[Value]) -> Result<Value, String> {
    let first = &arguments[0];
    let change = |operation, change: fn(f64) -> f64| {
        Ok(quantity(change(need_number(first, operation)?), is_duration(first)))
    };
    let pick = |pick: fn(f64, f64) -> f64| {
        let mut best = first.clone();
        for other in &arguments[1..] {
            let number = pick(need_number(&best, "compare")?, need_number(other, "compare")?);
            best = quantity(number, common_unit(&best, other, "compare")?);
        }
        Ok(best)
    };
    match function {
        Function::Min => pick(f64::min),
        Function::Max => pick(f64::max),
        Function::Abs => change("take the size of", f64::abs),
        // A number that shows as whole is whole, so `floor(0.29 * 100)` is 29.
        Function::Floor => change("round", |number| (number + EPSILON).floor()),
        Function::Round => change("round", f64::round),
        Function::Random => Ok(roll(limit_of_roll(first)?, limit_of_roll(&arguments[1])?).into()),
    }
}

/// A number or a duration with this many decimals. Any other value stays as it is.
pub(super) fn with_decimals(value: Value, decimals: usize) -> Value {
    let unit = match value {
        Value::Text(_) | Value::Bool(true) => return value,
        Value::Duration(_) => "s",
        Value::Number(_) | Value::Bool(false) => "",
    };
    // Formatting would round a half to even, where a price rounds it up.
    let number = value.number();
    let digits = format!("{:.decimals$}", number + number * 4.0 * f64::EPSILON);
    let is_zero = digits.bytes().all(|byte| b"-0.".contains(&byte));
    let digits = if is_zero { digits.trim_start_matches('-') } else { &digits };
    Value::Text(format!("{digits}{unit}"))
}
