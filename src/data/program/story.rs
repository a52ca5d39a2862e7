//! A story in ink, as it is compiled.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use bladeink::value_type::ValueType;

use crate::data::text::word::Word;
use crate::stage::Value;

/// A line of ink that starts with this is a screenplay's statement.
pub(crate) const STATEMENT: &str = ">>>";
/// These go around each part of a statement that is written in the story. Nobody can type them, so
/// no value is ever taken for a statement, or for a part of one's syntax.
pub(crate) const WRITTEN: [char; 2] = ['\u{1}', '\u{2}'];
/// A division by zero diverts to a variable of this name. There is none, so ink reports that.
pub(crate) const BY_ZERO: &str = "division by zero";
/// Compiled ink knows no lines. So each line adds its index to this variable as it runs.
pub(crate) const TRAIL: &str = "downstage_lines";

pub(crate) struct Story {
    /// In ink's own compiled format.
    pub json: String,
    /// The lines that leave a trail. There is at least one.
    pub lines: Vec<StoryLine>,
    /// The global variables that are the stage's too.
    pub shared: Vec<String>,
    pub counts: Counts,
    /// The file and the line of each statement that ink computes no part of, by its text.
    pub statements: HashMap<String, (Arc<str>, u32)>,
    /// They are worked out for the first save or load.
    #[cfg(feature = "save")]
    pub knots: std::cell::OnceCell<KnotHashes>,
}

/// For each knot, a hash of its shape and one of its choices.
#[cfg(feature = "save")]
pub(crate) type KnotHashes = std::collections::BTreeMap<String, [u32; 2]>;

pub(crate) struct StoryLine {
    pub file: Arc<str>,
    pub number: u32,
    /// The script of the knot that it is in.
    pub script: Word,
    /// The verb of its statement, in lower case.
    pub verb: Option<String>,
    /// It is no logic and no divert, so it may be what has been printed.
    pub is_text: bool,
}

/// Which of the counts that ink keeps can change what a story does.
#[derive(Default)]
pub(crate) struct Counts {
    /// The last part of the path of each container whose visits it reads.
    pub visits: HashSet<String>,
    pub reads_turns: bool,
}

/// Where a script starts a story.
pub(crate) struct Knot {
    pub story: Rc<Story>,
    /// `None` for the top.
    pub name: Option<String>,
}

/// An ink value as a variable's. A list is its items' names. `None` for a divert.
pub(crate) fn from_ink(value: &ValueType) -> Option<Value> {
    Some(match value {
        ValueType::Bool(value) => (*value).into(),
        ValueType::Int(value) => (*value).into(),
        ValueType::Float(value) => (*value).into(),
        ValueType::String(value) => value.string.as_str().into(),
        ValueType::List(list) => list.to_string().into(),
        ValueType::DivertTarget(_) | ValueType::VariablePointer(_) => return None,
    })
}

/// A whole number is an integer, unless it takes the place of a float. They divide differently.
pub(crate) fn to_ink(value: &Value, was_float: bool) -> ValueType {
    match value {
        Value::Bool(value) => (*value).into(),
        Value::Text(text) => text.as_str().into(),
        other => match other.number() {
            number if f64::from(number as i32) == number && !was_float => (number as i32).into(),
            number => (number as f32).into(),
        },
    }
}
