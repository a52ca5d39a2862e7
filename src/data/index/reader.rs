//! An index as it is being made.

use super::{Class, Index, Mention, Role};
use crate::data::program::signature::VerbTable;
use crate::data::text::diagnostic::Span;
use crate::data::text::token::{Shape, Token};
use crate::data::text::word::Word;
use crate::stage::base::names::folded;

/// What a bare word may be when it is passed to a script.
pub(super) const PASSED: [Class; 2] = [Class::Actor, Class::Variable];
/// What plain text may name when it is passed to a script.
const PASSED_IN_QUOTES: [Class; 5] =
    [Class::Actor, Class::Item, Class::Sound, Class::Art, Class::Map];

pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub verbs: &'a VerbTable,
    pub index: Index,
    /// The script that is being read, and its parameters.
    pub script: Word,
    pub parameters: Vec<Word>,
    /// The line is being typed, so more arguments may follow.
    pub is_partial: bool,
    /// How deep in quoted code it is.
    pub depth: usize,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, verbs: &'a VerbTable) -> Self {
        Self {
            text,
            verbs,
            index: Index::default(),
            script: "".into(),
            parameters: Vec::new(),
            is_partial: false,
            depth: 0,
        }
    }

    /// Where some bytes of a token's text are in the file.
    pub fn place(&self, token: &Token<'_>, bytes: Span) -> Span {
        if let Some(places) = token.places {
            return places[bytes.start]..places[bytes.end];
        }
        let quote = self.text.ceil_char_boundary(token.span.start + 1);
        quote + bytes.start..quote + bytes.end
    }

    pub fn add(&mut self, name: &str, span: Span, classes: &[Class], role: Role) {
        self.index.mentions.push(Mention {
            name: name.into(),
            span,
            classes: classes.to_vec(),
            role,
            script: self.script.clone(),
        });
    }

    fn is_parameter(&self, word: &Token<'_>, classes: &[Class], role: Role) -> bool {
        role != Role::Declares
            && classes.iter().any(|class| class.is_global())
            && self.parameters.iter().any(|parameter| folded(parameter) == folded(word.raw))
    }

    /// Notes a token that stands where a name or a value of these classes may.
    pub fn note(&mut self, token: &Token<'_>, classes: &[Class], role: Role) {
        let Some(first) = classes.first() else {
            return;
        };
        let is_value = role == Role::Uses && classes.contains(&Class::Variable);
        match token.shape {
            Shape::Word if self.is_parameter(token, classes, role) => {
                self.add(token.raw, token.span.clone(), &[Class::Parameter], Role::Uses);
            }
            Shape::Word => self.add(token.raw, token.span.clone(), classes, role),
            Shape::Text if classes == PASSED && !token.raw.contains('{') => {
                let span = self.place(token, 0..token.raw.len());
                self.add(token.raw, span, &PASSED_IN_QUOTES, role);
            }
            Shape::Text if is_value => self.template(token),
            Shape::Text
                if first.noun().is_some() || matches!(first, Class::File | Class::TextFile) =>
            {
                self.add(token.raw, self.place(token, 0..token.raw.len()), classes, role);
            }
            // Only these are often called by a number.
            Shape::Number(_) if matches!(first, Class::Script | Class::Label | Class::Map) => {
                self.add(token.raw, token.span.clone(), classes, role);
            }
            _ => {}
        }
    }

    /// Notes the first tokens, one for each class, and returns the others.
    pub fn uses<'r, 't>(&mut self, tokens: &'r [Token<'t>], classes: &[Class]) -> &'r [Token<'t>] {
        for (token, class) in tokens.iter().zip(classes) {
            self.note(token, &[*class], Role::Uses);
        }
        tokens.get(classes.len()..).unwrap_or_default()
    }
}
