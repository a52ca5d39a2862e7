//! Cutting a line into words, numbers, text and symbols.

use super::diagnostic::{ParseError, Span};

/// A line may have this many tokens.
const MAX_TOKENS: usize = 10_000;
const QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
const SYMBOLS: [&str; 13] = ["==", "!=", "<>", "<=", ">=", "=", "<", ">", "!", "(", ")", ":", ";"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Word,
    Number(f64),
    /// A number with a unit of time.
    Seconds(f64),
    Text,
    Symbol,
    /// An expression that has been compiled, with its index among the binder's.
    Group(usize),
}

/// What parts a token from the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gap {
    /// Blanks, or nothing.
    Plain,
    Comma,
    /// A comma and nothing else, as in a decimal comma.
    TightComma,
}

#[derive(Clone, Debug)]
pub(crate) struct Token<'a> {
    pub shape: Shape,
    /// Text has no quotes here, and still has its escapes.
    pub raw: &'a str,
    pub span: Span,
    /// Where each byte of `raw`, and its end, is in the file, if the two differ.
    pub places: Option<&'a [usize]>,
    pub gap: Gap,
}

impl Token<'_> {
    /// Whether it is this keyword or symbol.
    pub fn is(&self, word: &str) -> bool {
        self.shape != Shape::Text && self.raw.eq_ignore_ascii_case(word)
    }

    /// Where a byte of `raw`, or its end, is in the file.
    pub fn place_of(&self, byte: usize) -> usize {
        // The two quotes of a pair are nearly always as long as each other.
        let first = self.span.start + self.span.len().saturating_sub(self.raw.len()) / 2;
        self.places.map_or(first + byte, |places| places[byte])
    }
}

pub(crate) fn has_brackets(tokens: &[Token<'_>]) -> bool {
    tokens.iter().any(|token| token.is("("))
}

/// The index of the `)` that closes the first token, if that is a `(`.
pub(crate) fn closing_bracket(tokens: &[Token<'_>]) -> Option<usize> {
    let mut depth = 0_usize;
    tokens.first().filter(|first| first.is("("))?;
    tokens.iter().position(|token| {
        depth = depth + usize::from(token.is("(")) - usize::from(token.is(")"));
        depth == 0
    })
}

/// Splits at the commas that are in no brackets. No part is empty.
pub(crate) fn split_at_commas<'a, 't>(tokens: &'a [Token<'t>]) -> Vec<&'a [Token<'t>]> {
    let mut depth = 0_usize;
    let is_joined = |before: &Token<'_>, token: &Token<'_>| {
        depth = (depth + usize::from(before.is("("))).saturating_sub(before.is(")").into());
        depth > 0 || token.gap == Gap::Plain
    };
    tokens.chunk_by(is_joined).collect()
}

impl ParseError {
    /// Blames a decimal comma, if there is one, for there being too many tokens.
    pub fn comma(tokens: &[Token<'_>]) -> Option<Self> {
        let is_split = |pair: &&[Token<'_>]| {
            pair[1].gap == Gap::TightComma
                && matches!(pair[0].shape, Shape::Number(_))
                && matches!(pair[1].shape, Shape::Number(_) | Shape::Seconds(_))
        };
        let pair = tokens.windows(2).rfind(is_split)?;
        let message = format!(
            "the comma makes `{},{}` two values, which is too many here",
            pair[0].raw, pair[1].raw
        );
        Some(
            Self::new(pair[0].span.end..pair[1].span.start, message).help(
                "write a fraction with a point, as in `0.5`, and thousands with nothing between",
            ),
        )
    }
}

pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}

fn ends_word(c: char) -> bool {
    is_blank(c) || QUOTES.contains(&c) || ",#=<>!():;".contains(c)
}

/// A decimal or hex number, the same in every locale.
pub(crate) fn number(word: &str) -> Option<f64> {
    let (sign, digits) = match word.strip_prefix(['-', '−', '–']) {
        Some(digits) => (-1.0, digits),
        None => (1.0, word.strip_prefix('+').unwrap_or(word)),
    };
    let value = match ["$", "0x", "0X"].iter().find_map(|prefix| digits.strip_prefix(prefix)) {
        Some(hex) => f64::from(u32::from_str_radix(hex, 16).ok()?),
        None if digits.starts_with(|first: char| first.is_ascii_digit() || first == '.') => {
            digits.parse().ok()?
        }
        None => return None,
    };
    Some(sign * value + 0.0).filter(|value: &f64| value.is_finite())
}

fn shape_of(word: &str) -> Shape {
    let timed = |unit: &str, per_second: f64| {
        let (amount, suffix) = word.split_at_checked(word.len().checked_sub(unit.len())?)?;
        Some(Shape::Seconds(
            number(amount).filter(|_| suffix.eq_ignore_ascii_case(unit))? / per_second,
        ))
    };
    number(word)
        .map(Shape::Number)
        .or_else(|| timed("ms", 1000.0))
        .or_else(|| timed("s", 1.0))
        .unwrap_or(Shape::Word)
}

/// Where the quote that closes `text` is. Quotes of the other style may stand inside it, and a
/// word processor may have curled just one of a pair.
fn closing_quote(open: char, text: &str) -> Option<usize> {
    let (mut depth, mut escaped, mut other) = (0, false, None);
    for (at, c) in text.char_indices() {
        if std::mem::take(&mut escaped) {
            continue;
        }
        match (open, c) {
            (_, '\\') => escaped = true,
            ('"', '"')
            | ('„', '“' | '”')
            | ('”', '”')
            | ('«', '»')
            | ('»', '«')
            | ('\'', '\'')
            | ('‘' | '’', '’' | '\'') => {
                return Some(at);
            }
            ('“', '“') => {
                depth += 1;
                other = Some(at);
            }
            ('“', '”') if depth == 0 => return Some(at),
            ('“', '”') => {
                depth -= 1;
                other = Some(at);
            }
            (_, '"' | '“' | '”') => other = Some(at),
            _ => {}
        }
    }
    other.filter(|at| {
        text[*at..].chars().skip(1).find(|c| !is_blank(*c)).is_none_or(|next| "#,)".contains(next))
    })
}

/// Adds a line's tokens, as far as they are sound. `start` is the line's place in its file. In
/// code, single quotes make text too.
pub(crate) fn scan<'a>(
    line: &'a str,
    start: usize,
    is_code: bool,
    tokens: &mut Vec<Token<'a>>,
) -> Result<(), ParseError> {
    let mut rest = line;
    loop {
        let before = rest;
        rest = rest.trim_start_matches(|c| is_blank(c) || c == ',');
        let gap = match &before[..before.len() - rest.len()] {
            "," => Gap::TightComma,
            blanks if blanks.contains(',') => Gap::Comma,
            _ => Gap::Plain,
        };
        let at = start + line.len() - rest.len();
        let (shape, raw, length) = match rest.chars().next() {
            None | Some('#') => return Ok(()),
            Some('/') if is_code && rest.starts_with("//") => return Ok(()),
            Some(open) if QUOTES.contains(&open) || (is_code && "'‘’".contains(open)) => {
                let inside = &rest[open.len_utf8()..];
                let unclosed = || {
                    ParseError::new(at..at + rest.len(), "this text has no closing quote")
                        .help("text stays on one line; write `\\n` for a line break")
                };
                let end = closing_quote(open, inside).ok_or_else(unclosed)?;
                (Shape::Text, &inside[..end], open.len_utf8() + inside.ceil_char_boundary(end + 1))
            }
            Some(single @ ('\'' | '‘' | '’')) => {
                return Err(ParseError::new(
                    at..at + single.len_utf8(),
                    "text goes in double quotes, not single ones",
                ));
            }
            Some(first) if ends_word(first) => {
                let symbol =
                    SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)).unwrap_or(&"!");
                (Shape::Symbol, &rest[..symbol.len()], symbol.len())
            }
            Some(_) => {
                let word = &rest[..rest.find(ends_word).unwrap_or(rest.len())];
                // Designers who know C# write `5.0f`.
                let single = word
                    .strip_suffix(['f', 'F'])
                    .filter(|digits| is_code && !digits.contains(['$', 'x', 'X']))
                    .and_then(number);
                (single.map_or_else(|| shape_of(word), Shape::Number), word, word.len())
            }
        };
        if tokens.len() == MAX_TOKENS {
            return Err(ParseError::new(
                at..at + length,
                format!("a line may have at most {MAX_TOKENS} words"),
            ));
        }
        tokens.push(Token { shape, raw, span: at..at + length, places: None, gap });
        rest = &rest[length..];
    }
}
