//! Variables, and text that shows them.

use std::fmt;

use super::state::{Stage, with_stage};

/// The value of a variable. One that was never set is `Bool(false)`, which counts as 0.
/// Only `lights` starts out true.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// Any number.
    Number(f64),
    /// Text.
    Text(String),
}

impl Value {
    /// Whether it is other than false, zero or empty text.
    pub fn is_true(&self) -> bool {
        match self {
            Self::Text(text) => !text.is_empty(),
            other => other.number() != 0.0,
        }
    }

    /// As a number: true is 1, and false and text are 0.
    pub fn number(&self) -> f64 {
        match self {
            Self::Bool(value) => f64::from(*value),
            Self::Number(value) => *value,
            Self::Text(_) => 0.0,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            // Nine decimals hide the error of sums such as 0.1 + 0.2. Adding zero turns -0 into 0.
            Self::Number(value) if value.abs() < 1e6 => ((value * 1e9).round() / 1e9 + 0.0).fmt(f),
            Self::Number(value) => value.fmt(f),
            Self::Text(text) => text.fmt(f),
        }
    }
}

macro_rules! values {
    ($($source:ty => $variant:ident),*) => {$(
        impl From<$source> for Value {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
values!(bool => Bool, f64 => Number, i32 => Number, u32 => Number, &str => Text, String => Text);

/// The number as it is written: `0.1_f32` is a tenth.
impl From<f32> for Value {
    fn from(value: f32) -> Self {
        Self::Number(value.to_string().parse().unwrap_or(f64::NAN))
    }
}

impl Stage {
    /// A variable's value.
    pub fn var(&self, name: &str) -> Value {
        self.vars
            .get(name)
            .cloned()
            .unwrap_or_else(|| Value::Bool(name.eq_ignore_ascii_case("lights")))
    }

    /// Sets a variable.
    pub fn set_var(&mut self, name: &str, value: impl Into<Value>) {
        self.vars.insert(name, value.into());
    }

    /// Every variable that has been set, by name.
    pub fn vars(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.vars.iter()
    }

    /// A variable as text shows it: an unset one is 0.
    pub(crate) fn shown(&self, name: &str) -> String {
        self.vars.get(name).unwrap_or(&Value::Number(0.0)).to_string()
    }

    /// Fills in each `{variable}`. `{{` is a brace, and so is a lone `{`.
    pub(super) fn fill_in(&self, mut text: &str) -> String {
        let mut filled = String::new();
        while let Some((before, after)) = text.split_once('{') {
            filled += before;
            let end = after.find(['{', '}']).filter(|end| after[*end..].starts_with('}'));
            text = match end {
                Some(end) => {
                    filled += &self.shown(after[..end].trim());
                    &after[end + 1..]
                }
                None => {
                    filled.push('{');
                    after.strip_prefix('{').unwrap_or(after)
                }
            };
        }
        filled + text
    }
}

/// A variable's value.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let script = async {
///     add_var("gold", 5);
///     (var("Gold").number(), var("met_king").is_true())
/// };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok((5.0, false)));
/// ```
#[track_caller]
pub fn var(name: &str) -> Value {
    with_stage(|stage| stage.var(name))
}

/// Sets a variable.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let script = async { set_var("Name", "Ada"); var("name").to_string() };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok("Ada".into()));
/// ```
#[track_caller]
pub fn set_var(name: &str, value: impl Into<Value>) {
    with_stage(|stage| stage.set_var(name, value));
}

/// Adds to a variable's [number](Value::number).
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let script = async { add_var("gold", 3); add_var("gold", -1); var("gold").number() };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok(2.0));
/// ```
#[track_caller]
pub fn add_var(name: &str, amount: impl Into<Value>) {
    with_stage(|stage| stage.set_var(name, stage.var(name).number() + amount.into().number()));
}
