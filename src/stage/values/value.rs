//! The value of a variable.

use std::fmt;
use std::time::Duration;

/// The value of a variable. One that was never set is `Bool(false)`, which counts as 0.
/// Only `lights` starts out true.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Value {
    /// True or false.
    Bool(bool),
    /// Any number.
    Number(f64),
    /// Text.
    Text(String),
    /// A length of time, in seconds. It shows with its unit.
    Duration(f64),
}

impl Value {
    /// Whether it is other than false, zero or empty text.
    pub fn is_true(&self) -> bool {
        match self {
            Self::Text(text) => !text.is_empty(),
            other => other.number() != 0.0,
        }
    }

    /// As a number: true is 1, false and text are 0, and a duration is its seconds.
    pub fn number(&self) -> f64 {
        match self {
            Self::Bool(value) => f64::from(*value),
            Self::Number(value) | Self::Duration(value) => *value,
            Self::Text(_) => 0.0,
        }
    }

    /// What a variable holds once the player has typed this for it. A number stays a number, and is
    /// unchanged if the text is none.
    pub(crate) fn replaced_by_typed(self, typed: &str) -> Self {
        let number = typed.parse().ok().filter(|number: &f64| number.is_finite());
        match self {
            Self::Number(_) => number.map_or(self, Self::Number),
            _ => typed.into(),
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
            Self::Duration(secs) => write!(f, "{}s", Self::Number(*secs)),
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

impl From<Duration> for Value {
    fn from(value: Duration) -> Self {
        Self::Duration(value.as_secs_f64())
    }
}
