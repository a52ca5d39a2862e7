//! Variables.

use crate::internal::{is_journaled, recorded};
use crate::stage::state::{Stage, with_stage};
use crate::stage::values::value::Value;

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
        self.note_change();
    }

    /// Wakes the scripts that wait for a condition, since it may now hold.
    #[inline]
    pub(crate) fn note_change(&mut self) {
        if let Some(signal) = self.next_change.take() {
            signal.emit(());
        }
    }

    pub(crate) fn next_change(&mut self) -> crate::Signal {
        self.next_change.get_or_insert_default().clone()
    }

    /// Every variable that has been set, by name.
    pub fn vars(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.vars.sorted()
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
    let read = |stage: &mut Stage| stage.var(name);
    // With the name in the journal, a load notices a patch that reads another variable.
    if is_journaled() { recorded(name, || with_stage(read)) } else { with_stage(read) }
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

/// Adds to a variable's [number](Value::number). The sum is a duration if either is one.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let script = async { add_var("gold", 3); add_var("gold", -1); var("gold").number() };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok(2.0));
/// ```
#[track_caller]
pub fn add_var(name: &str, amount: impl Into<Value>) {
    with_stage(|stage| {
        let terms = [stage.var(name), amount.into()];
        let sum = terms[0].number() + terms[1].number();
        let is_duration = terms.iter().any(|term| matches!(term, Value::Duration(_)));
        stage.set_var(name, if is_duration { Value::Duration(sum) } else { Value::Number(sum) });
    });
}
