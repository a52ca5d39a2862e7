//! Reading a declaration's arguments one by one.

use crate::data::compile::literal::{self, Mismatch};
use crate::data::compile::scope::Scope;
use crate::data::program::operand::Operand;
use crate::data::program::signature::{Kind, VerbTable};
use crate::data::text::diagnostic::{ParseError, quoted};
use crate::data::text::token::{Shape, Token};
use crate::data::text::word::{Catalogue, Word};

/// The rest of a declaration's line.
pub(super) struct RestOfLine<'a, 't> {
    pub tokens: &'a [Token<'t>],
    pub last: &'a Token<'t>,
    pub usage: &'static str,
}

impl<'a, 't> RestOfLine<'a, 't> {
    pub fn next<T>(
        &mut self,
        what: &str,
        read: impl FnOnce(&Token<'t>) -> Option<T>,
    ) -> Result<T, ParseError> {
        let Some(token) = self.tokens.split_off_first() else {
            return Err(ParseError::new(
                self.last.span.clone(),
                format!("expected {what} after this"),
            )
            .help(self.usage));
        };
        self.last = token;
        read(token).ok_or_else(|| {
            ParseError::new(
                token.span.clone(),
                format!("expected {what}, found {}", quoted(token.raw)),
            )
            .help(self.usage)
        })
    }

    pub fn name(&mut self) -> Result<Word, ParseError> {
        self.next("a name", |token| literal::name(token).ok())
    }

    /// Text with no escapes, so that it can hold a Windows path or a row of any letters.
    pub fn raw(&mut self, what: &str) -> Result<&'t str, ParseError> {
        self.next(what, |token| (token.shape == Shape::Text).then_some(token.raw))
    }

    pub fn number(&mut self) -> Result<f32, ParseError> {
        self.next("a number", |token| {
            if let Shape::Number(number) = token.shape { Some(number as f32) } else { None }
        })
    }

    pub fn length(&mut self) -> Result<f32, ParseError> {
        self.next("a number above 0", |token| match token.shape {
            Shape::Number(number) if number > 0.0 => Some(number as f32),
            _ => None,
        })
    }

    pub fn whole(&mut self, least: f64, most: f64) -> Result<f64, ParseError> {
        self.next(&format!("a whole number from {least} to {most}"), |token| match token.shape {
            Shape::Number(number) if number.fract() == 0.0 && (least..=most).contains(&number) => {
                Some(number)
            }
            _ => None,
        })
    }

    pub fn fixed(&mut self, kind: Kind) -> Result<Operand, ParseError> {
        let (verbs, catalogue) = (VerbTable::default(), Catalogue::default());
        let scope = Scope::new(&verbs, &catalogue);
        let constant = |operand: Result<Operand, Mismatch>| {
            operand
                .ok()
                .filter(|operand| !matches!(operand, Operand::Variable(_) | Operand::Timed(..)))
        };
        self.next(kind.description(), |token| constant(scope.read(kind, token)))
    }

    pub fn finish(&self, all: &[Token<'_>]) -> Result<(), ParseError> {
        self.tokens.first().map_or(Ok(()), |extra| {
            Err(ParseError::comma(all).unwrap_or_else(|| {
                ParseError::new(
                    extra.span.clone(),
                    format!("{} does not belong here", quoted(extra.raw)),
                )
                .help(self.usage)
            }))
        })
    }
}
