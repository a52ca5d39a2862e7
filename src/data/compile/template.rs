//! Compiling the `{…}` in text.

use std::collections::HashSet;
use std::ops::Range;

use super::binder::Binder;
use super::literal;
use super::notes::Notes;
use crate::data::program::expression::{Blank, Expression, Formula};
use crate::data::text::diagnostic::{ParseError, Problems};
use crate::data::text::mapped::Mapped;
use crate::data::text::token::Token;
use crate::data::text::word::Word;
use crate::stage::text::markup::{self, Node};
use crate::stage::text::shown::{Origin, Template};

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

/// What a translation knows a text by. Its escapes are worked out, since a `.po` file has its own,
/// except for `\{` and any in braces.
fn as_written(raw: &str, insides: &[Range<usize>]) -> String {
    let mut written = String::new();
    let mut insides = insides.iter().peekable();
    let mut chars = raw.char_indices();
    while let Some((at, c)) = chars.next() {
        insides.next_if(|inside| inside.end <= at);
        if c != '\\' || insides.peek().is_some_and(|inside| inside.contains(&at)) {
            written.push(c);
            continue;
        }
        match chars.next() {
            Some((_, 'n' | 'N')) => written.push('\n'),
            Some((_, '{')) => written += "\\{",
            other => written.extend(other.map(|(_, c)| c)),
        }
    }
    written
}

/// The bytes of what each `[plural]` counts, unless some braces have that too.
fn counted(raw: &str, nodes: &[Node], insides: &[Range<usize>]) -> Vec<Range<usize>> {
    let mut known: HashSet<_> = insides.iter().map(|inside| &raw[inside.clone()]).collect();
    let new = markup::variables(nodes).into_iter().filter(|name| known.insert(name));
    let place = |name: &str| {
        let is_counted = |at: &usize| raw[at + name.len()..].trim_start().starts_with('|');
        let at = raw.match_indices(name).map(|(at, _)| at).find(is_counted)?;
        Some(at..at + name.len())
    };
    new.filter_map(place).collect()
}

impl Binder<'_> {
    /// Text that has braces in it, and that is a value.
    pub fn template(&mut self, text: &Token<'_>) -> Option<Formula> {
        self.template_of(text, Origin::Value, None)
    }

    pub(super) fn template_of(
        &mut self,
        text: &Token<'_>,
        origin: Origin,
        id: Option<Word>,
    ) -> Option<Formula> {
        let (pieces, mut insides) = match literal::pieces(text) {
            Ok(found) => found,
            Err(error) => return self.parse_error(error),
        };
        let written = as_written(text.raw, &insides);
        if origin.has_markup() {
            match markup::parse(&pieces, true) {
                Ok(nodes) => insides.extend(counted(text.raw, &nodes, &insides)),
                Err(flaw) => return self.parse_error(ParseError::new(text.span.clone(), flaw)),
            }
        }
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
        let template = Template { pieces, written, id: id.map(|id| id.to_string()), origin };
        let expression = Expression::Template(template.into(), blanks);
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
