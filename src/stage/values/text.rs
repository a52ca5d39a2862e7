//! Text on its way to the screen.
//!
//! Dialogue, captions and sprites' text all take a [`ShownText`], and all turn it into a string
//! with [`ShownText::fill_in`]. Whatever must apply to all shown text belongs there.

use std::sync::Arc;

use super::value::Value;
use crate::stage::base::names::NameMap;

/// Text with `{variables}` in it, whose escapes have been worked out.
#[derive(Clone, Debug, Default)]
pub struct Template(Arc<[Piece]>);

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Text(String),
    Variable(String),
}

impl From<Vec<Piece>> for Template {
    fn from(pieces: Vec<Piece>) -> Self {
        Self(pieces.into())
    }
}

impl Template {
    /// Reads text as Rust scripts write it: `{{` is a brace, and so is a lone `{`.
    fn parse(mut text: &str) -> Self {
        let mut pieces = Vec::new();
        while let Some((before, after)) = text.split_once('{') {
            let end = after.find(['{', '}']).filter(|end| after[*end..].starts_with('}'));
            if let Some(end) = end {
                pieces.push(Piece::Text(before.to_owned()));
                pieces.push(Piece::Variable(after[..end].trim().to_owned()));
                text = &after[end + 1..];
            } else {
                pieces.push(Piece::Text(format!("{before}{{")));
                text = after.strip_prefix('{').unwrap_or(after);
            }
        }
        pieces.push(Piece::Text(text.to_owned()));
        pieces.into()
    }
}

/// A template, and the values that are already fixed for it.
#[derive(Clone, Debug, Default)]
pub(crate) struct ShownText {
    template: Template,
    /// They come before the stage's variables.
    arguments: NameMap<Value>,
}

/// What a variable that was never set shows as.
const UNSET: Value = Value::Number(0.0);

impl ShownText {
    /// Text from a Rust script. It shows the values that its variables have when it appears.
    pub fn parse(text: &str) -> Self {
        Self { template: Template::parse(text), arguments: NameMap::default() }
    }

    /// Text in which a brace means nothing.
    #[cfg(feature = "data")]
    pub fn plain(text: String) -> Self {
        Self { template: vec![Piece::Text(text)].into(), arguments: NameMap::default() }
    }

    /// Text that shows these values, however long it waits for its turn.
    #[cfg(feature = "data")]
    pub fn with_values(template: Template, arguments: NameMap<Value>) -> Self {
        Self { template, arguments }
    }

    pub fn fill_in(&self, variables: &NameMap<Value>) -> String {
        let mut filled = String::new();
        for piece in &*self.template.0 {
            match piece {
                Piece::Text(text) => filled += text,
                Piece::Variable(name) => {
                    let value = self.arguments.get(name).or_else(|| variables.get(name));
                    filled += &value.unwrap_or(&UNSET).to_string();
                }
            }
        }
        filled
    }
}
