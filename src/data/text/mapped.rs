//! Text that has been unescaped, and still knows its places in the file.

use super::diagnostic::ParseError;
use super::token::{Gap, Shape, Token, scan};

/// Text that has been unescaped, and where each byte of it and its end are in the file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mapped {
    pub text: String,
    pub places: Vec<usize>,
}

impl Mapped {
    /// Text that has no closer place than this one.
    pub fn all_at(text: &str, place: usize) -> Self {
        Self { text: text.to_owned(), places: vec![place; text.len() + 1] }
    }

    pub fn push(&mut self, c: char, place: usize) {
        self.text.push(c);
        self.places.resize(self.text.len(), place);
    }

    pub fn unquoted(token: &Token<'_>) -> Self {
        let place = |at: usize| token.place_of(at);
        let mut inner = Self::default();
        let mut chars = token.raw.char_indices().peekable();
        while let Some((at, c)) = chars.next() {
            let escaped = chars.next_if(|(_, next)| c == '\\' && "\\\"'“”".contains(*next));
            inner.push(escaped.map_or(c, |(_, c)| c), place(at));
        }
        inner.places.push(place(token.raw.len()));
        inner
    }

    /// Its tokens, with a `;` for each line end that is in no brackets.
    pub fn tokens(&self) -> Result<Vec<Token<'_>>, ParseError> {
        let mut tokens = Vec::new();
        let mut line_tokens = Vec::new();
        let mut start = 0;
        let mut depth = 0_usize;
        let in_file =
            |span: &std::ops::Range<usize>| self.places[span.start]..self.places[span.end];
        for line in self.text.split('\n') {
            scan(line, start, true, &mut line_tokens).map_err(|parse_error| ParseError {
                span: in_file(&parse_error.span),
                ..parse_error
            })?;
            for token in line_tokens.drain(..) {
                depth = (depth + usize::from(token.is("("))).saturating_sub(token.is(")").into());
                let offset = if token.shape == Shape::Symbol {
                    token.span.start
                } else {
                    token.raw.as_ptr().addr() - self.text.as_ptr().addr()
                };
                tokens.push(Token {
                    span: in_file(&token.span),
                    places: Some(&self.places[offset..=offset + token.raw.len()]),
                    ..token
                });
            }
            start += line.len();
            if depth == 0 {
                tokens.push(Token {
                    shape: Shape::Symbol,
                    raw: ";",
                    span: in_file(&(start..start)),
                    places: None,
                    gap: Gap::Plain,
                });
            }
            start += 1;
        }
        Ok(tokens)
    }
}
