//! Compiling the `{…}` in text.

use std::ops::Range;

use super::binder::Binder;
use super::literal;
use super::notes::Notes;
use crate::data::program::expression::{Blank, Expression, Formula};
use crate::data::text::diagnostic::Problems;
use crate::data::text::mapped::Mapped;
use crate::data::text::token::Token;

/// A number holds no more than this.
const MAX_DECIMALS: usize = 15;

/// Splits `price:2` into `price` and 2.
fn split_decimals(inside: &str) -> (&str, Option<usize>) {
    let split = inside.rsplit_once(':').and_then(|(expression, digits)| {
        let decimals = digits.trim().parse().ok().filter(|count| *count <= MAX_DECIMALS)?;
        Some((expression, Some(decimals)))
    });
    split.unwrap_or((inside, None))
}

/// A part of some text, as text of its own that keeps its place in the file.
fn part<'t>(text: &Token<'t>, bytes: Range<usize>) -> Token<'t> {
    let place = |at: usize| text.place_of(at);
    Token {
        raw: &text.raw[bytes.clone()],
        span: place(bytes.start)..place(bytes.end),
        places: text.places.map(|places| &places[bytes.start..=bytes.end]),
        ..text.clone()
    }
}

impl Binder<'_> {
    /// Text that has braces in it.
    pub fn template(&mut self, text: &Token<'_>) -> Option<Formula> {
        let (pieces, insides) = match literal::pieces(text) {
            Ok(found) => found,
            Err(error) => return self.parse_error(error),
        };
        let (mut is_random, mut reads_world) = (false, false);
        let mut blanks = Vec::new();
        for bytes in insides {
            let inside = part(text, bytes);
            let (written, decimals) = split_decimals(inside.raw);
            let formula = self.blank(&inside, &part(&inside, 0..written.len()));
            is_random |= formula.as_ref().is_some_and(|formula| formula.is_random);
            reads_world |= formula.as_ref().is_some_and(|formula| formula.reads_world);
            let expression = formula.map(|formula| formula.expression);
            blanks.push(Blank { name: inside.raw.into(), expression, decimals });
        }
        let expression = Expression::Template(pieces.into(), blanks);
        Some(Formula { expression, written: text.raw.into(), is_random, reads_world })
    }

    /// `None` if the braces hold no expression. That is no error, since a variable may have any name.
    fn blank(&mut self, inside: &Token<'_>, written: &Token<'_>) -> Option<Formula> {
        let code = Mapped::unquoted(written);
        let (mut problems, mut notes) = (Problems::default(), Notes::default());
        let mut trial =
            Binder::new(self.scope, self.script.clone(), self.text, &mut problems, &mut notes);
        // A comment would hide the rest of the braces.
        let has_comment = code.text.contains("//") || code.text.contains('#');
        // A condition may compare with one `=`. Here it is another tool's tag, such as `{w=0.5}`.
        let is_tag = code.tokens().is_ok_and(|tokens| tokens.iter().any(|token| token.is("=")));
        let formula = if is_tag || (has_comment && !code.text.contains(['"', '\''])) {
            None
        } else {
            trial.formula_in_code(&code)
        };
        match &formula {
            Some(_) => self.notes.adopt_blank(inside.raw, notes),
            None => self.note_no_expression(inside, problems.first_message()),
        }
        formula
    }
}
