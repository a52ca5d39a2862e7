//! Turning each expression among a verb's arguments into one token.

use std::borrow::Cow;
use std::rc::Rc;

use super::binder::Binder;
use super::expression::{comparison, is_conjunction, operator, unclosed};
use super::literal;
use super::query::{TESTS, is_function};
use crate::data::program::signature::{Kind, VerbTable};
use crate::data::text::token::{Shape, Token, closing_bracket, has_brackets, split_at_commas};
use crate::data::text::word::{Thing, Word};

/// Whether a word may stand straight before a bracket in an expression.
pub(super) fn may_open_bracket(word: &Token<'_>) -> bool {
    is_function(word) || joins(word) || word.raw.starts_with('-')
}

/// Whether a token makes an expression of those beside it.
fn joins(token: &Token<'_>) -> bool {
    let is_keyword = TESTS.iter().chain(&["not", "until"]).any(|word| token.is(word));
    is_keyword || is_conjunction(token) || operator(token).is_some() || comparison(token).is_some()
}

/// Whether what stands between two commas of a world's code is one expression.
pub(crate) fn is_expression(part: &[Token<'_>]) -> bool {
    part.len() > 1 && (has_brackets(part) || part.iter().any(joins))
}

/// How many tokens the first argument has. Brackets are one argument, with the name of any function
/// that touches them. One that is not closed takes the rest.
fn argument_length(tokens: &[Token<'_>]) -> usize {
    let name = match tokens {
        [name, open, ..] if is_function(name) && open.is("(") => {
            usize::from(name.span.end == open.span.start)
        }
        _ => 0,
    };
    if !tokens.get(name).is_some_and(|open| open.is("(")) {
        return 1;
    }
    closing_bracket(&tokens[name..]).map_or(tokens.len(), |close| name + close + 1)
}

/// The tokens of each of a screenplay's arguments.
pub(crate) fn arguments_of<'a, 't>(
    mut rest: &'a [Token<'t>],
) -> impl Iterator<Item = &'a [Token<'t>]> {
    std::iter::from_fn(move || rest.split_off(..argument_length(rest)))
}

impl Binder<'_> {
    /// Compiles an expression, and gives a token that stands for it.
    pub fn group<'t>(&mut self, before: &Token<'_>, tokens: &[Token<'t>]) -> Option<Token<'t>> {
        let formula = self.formula(&before.span, tokens)?;
        self.groups.push(Rc::new(formula));
        let (first, last) = tokens.first().zip(tokens.last())?;
        Some(Token {
            shape: Shape::Group(self.groups.len() - 1),
            raw: "(…)",
            span: first.span.start..last.span.end,
            places: None,
            gap: first.gap,
        })
    }

    /// A screenplay's arguments, among which an expression is in brackets.
    pub fn group_brackets<'a, 't>(&mut self, all: &'a [Token<'t>]) -> Option<Cow<'a, [Token<'t>]>> {
        if !has_brackets(all) {
            return Some(Cow::Borrowed(all));
        }
        let mut arguments = Vec::new();
        for argument in arguments_of(all) {
            let first = &argument[0];
            arguments.push(match argument {
                [open] if open.is("(") => return self.parse_error(unclosed(open)),
                [_] => first.clone(),
                _ => self.group(first, argument)?,
            });
        }
        Some(Cow::Owned(arguments))
    }

    /// The arguments of a call in a world's code, among which an expression lasts up to a comma.
    pub(super) fn group_at_commas<'t>(&mut self, all: &[Token<'t>]) -> Option<Vec<Token<'t>>> {
        let mut arguments = Vec::new();
        for part in split_at_commas(all) {
            if is_expression(part) {
                arguments.push(self.group(&part[0], part)?);
            } else {
                arguments.extend_from_slice(part);
            }
        }
        Some(arguments)
    }
}

/// The actors and huds that a statement introduces, the scripts that it makes pilots, and the files
/// of credits that it rolls.
pub(crate) fn brought_in(statement: &[Token<'_>], verbs: &VerbTable) -> Vec<(Kind, Word)> {
    const PILOT: Kind = Kind::Listed(Thing::Pilot);
    let [verb, rest @ ..] = statement else {
        return Vec::new();
    };
    let overload = verbs.overloads(verb.raw).and_then(<[_]>::first).into_iter();
    let kinds = overload.flat_map(|overload| &overload.parameters).map(|parameter| parameter.kind);
    let kinds = verb.is("gotoscript").then_some(PILOT).into_iter().chain(kinds);
    let named = kinds.zip(arguments_of(rest)).filter_map(|(kind, argument)| {
        let [token] = argument else {
            return None;
        };
        if kind == Kind::CreditsFile && token.shape == Shape::Text {
            return Some((kind, token.raw.into()));
        }
        let is_actor =
            kind == Kind::SpawnsActor && matches!(token.shape, Shape::Word | Shape::Text);
        (matches!(kind, PILOT | Kind::Listed(Thing::Hud)) || is_actor)
            .then(|| Some((kind, literal::name(token).ok()?)))?
    });
    named.collect()
}
