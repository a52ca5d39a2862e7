//! Text as it is written, with the values that it is to show.

use std::sync::Arc;

use crate::stage::base::names::NameMap;
use crate::stage::values::value::Value;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Piece {
    Text(String),
    Variable(String),
}

/// Where a text comes from, which decides how it and its translation are read.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Origin {
    /// It is never translated, and braces and brackets mean nothing in it.
    #[default]
    Value,
    /// A name or a sign. It is translated, and braces and brackets mean nothing in it.
    Phrase,
    /// `{{` is a brace, and the stage says whether brackets are markup.
    Rust,
    /// `\{` is a brace, and its file says whether brackets are markup.
    File { has_markup: bool },
}

impl Origin {
    pub fn has_markup(self) -> bool {
        self == Self::File { has_markup: true }
    }

    /// Finds the `{variables}` in a text. A `{` with no `}` is a brace.
    pub fn pieces(self, mut text: &str) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let has_braces = matches!(self, Self::Rust | Self::File { .. });
        while let Some((before, after)) = text.split_once('{').filter(|_| has_braces) {
            let end = after.find(['{', '}']).filter(|end| after[*end..].starts_with('}'));
            if let Some(before) = before.strip_suffix('\\').filter(|_| self != Self::Rust) {
                pieces.push(Piece::Text(format!("{before}{{")));
                text = after;
            } else if let Some(end) = end {
                pieces.push(Piece::Text(before.to_owned()));
                pieces.push(Piece::Variable(after[..end].trim().to_owned()));
                text = &after[end + 1..];
            } else {
                pieces.push(Piece::Text(format!("{before}{{")));
                text = after.strip_prefix('{').unwrap_or(after);
            }
        }
        pieces.push(Piece::Text(text.to_owned()));
        pieces
    }
}

/// Text with `{variables}` in it.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Template {
    /// With their escapes worked out.
    pub pieces: Vec<Piece>,
    /// What a translation knows it by: its `msgid`.
    pub written: String,
    /// Its `msgctxt`, and the name of its voice clip.
    pub id: Option<String>,
    pub origin: Origin,
}

impl Template {
    pub fn new(text: &str, origin: Origin) -> Self {
        Self { pieces: origin.pieces(text), written: text.to_owned(), id: None, origin }
    }
}

/// What a `{variable}` shows.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Filling {
    Value(Value),
    /// Text that has a translation of its own, such as an actor's name.
    #[cfg_attr(
        not(any(feature = "data", feature = "save")),
        expect(dead_code, reason = "only data files make one")
    )]
    Text(ShownText),
}

/// A template, and the values that are already fixed for it.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct ShownText {
    pub(super) template: Arc<Template>,
    pub(super) fillings: NameMap<Filling>,
    pub(super) has_markup: bool,
}

impl ShownText {
    /// Text that shows these values, however long it waits for its turn.
    pub fn new(template: Arc<Template>, fillings: NameMap<Filling>) -> Self {
        let has_markup = template.origin.has_markup();
        Self { template, fillings, has_markup }
    }

    fn of(text: &str, origin: Origin) -> Self {
        Self::new(Template::new(text, origin).into(), NameMap::default())
    }

    /// Text from a Rust script. It shows the values that its variables have when it appears.
    pub fn parse(text: &str) -> Self {
        Self::of(text, Origin::Rust)
    }

    /// Text that is shown as it is, in any language.
    #[cfg(feature = "data")]
    pub fn plain(text: &str) -> Self {
        Self::of(text, Origin::Value)
    }

    /// Text that is shown as it is, or as it is translated.
    pub fn phrase(text: &str) -> Self {
        Self::of(text, Origin::Phrase)
    }

    /// The text as its writer has it, with no values in it.
    pub fn written(&self) -> &str {
        &self.template.written
    }

    pub fn id(&self) -> Option<&str> {
        self.template.id.as_deref()
    }

    pub fn set_id(&mut self, id: &str) {
        Arc::make_mut(&mut self.template).id = Some(id.to_owned());
    }

    /// Whether it shows other text that has a translation of its own.
    #[cfg(feature = "data")]
    pub fn is_nested(&self) -> bool {
        self.fillings.iter().any(|(_, filling)| matches!(filling, Filling::Text(_)))
    }
}
