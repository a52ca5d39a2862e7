//! Parsing expressions and conditions.
//!
//! Each method reads one level of precedence, and calls the next: `or`, `and`, `not`, comparisons,
//! sums, products, a minus sign, and single values. [`query`](super::query) has the functions and
//! the tests of actors.

use super::binder::Binder;
use super::literal::{self, Mismatch};
use super::notes::SPACES_HELP;
use crate::data::program::expression::{Expression, Formula, Operator};
use crate::data::program::operand::Operand;
use crate::data::program::signature::Kind;
use crate::data::text::diagnostic::{ParseError, Span, quoted};
use crate::data::text::token::{Shape, Token};
use crate::data::text::word::Thing;

const MAX_DEPTH: usize = 64;
/// A word processor may have replaced the hyphen.
const MINUS: [char; 3] = ['-', '−', '–'];
const SIGNS: [char; 7] = ['+', '-', '−', '–', '*', '/', '%'];

impl Binder<'_> {
    /// Parses all these tokens. `keyword` is the place to blame if there are none.
    pub fn formula(&mut self, keyword: &Span, tokens: &[Token<'_>]) -> Option<Formula> {
        let end = tokens.last().map_or(keyword, |last| &last.span).clone();
        let span = tokens.first().map_or(end.end, |first| first.span.start)..end.end;
        let written = self.text.text.get(span).unwrap_or_default().into();
        let mut parser =
            Parser { binder: self, rest: &[], end, depth: 0, is_random: false, reads_world: false };
        let expression = parser.whole(tokens)?;
        let Parser { is_random, reads_world, .. } = parser;
        Some(Formula { expression, written, is_random, reads_world })
    }
}

pub(super) struct Parser<'p, 'b, 't> {
    pub binder: &'p mut Binder<'b>,
    pub rest: &'p [Token<'t>],
    end: Span,
    depth: usize,
    pub is_random: bool,
    pub reads_world: bool,
}

/// Whether a comparison holds when its left is less, equal and greater.
pub(super) fn comparison(token: &Token<'_>) -> Option<[bool; 3]> {
    let has = |symbol| token.raw.contains(symbol);
    match token.raw {
        _ if token.shape != Shape::Symbol => None,
        "!=" => Some([true, false, true]),
        _ => Some([has('<'), has('='), has('>')]).filter(|cases| cases.contains(&true)),
    }
}

pub(super) fn operator(token: &Token<'_>) -> Option<Operator> {
    match token.raw {
        _ if token.shape != Shape::Word => None,
        "+" => Some(Operator::Add),
        "-" | "−" | "–" => Some(Operator::Subtract),
        "*" => Some(Operator::Multiply),
        "/" => Some(Operator::Divide),
        "%" => Some(Operator::Remainder),
        _ => None,
    }
}

pub(super) fn is_conjunction(token: &Token<'_>) -> bool {
    ["and", "&&", "or", "||"].iter().any(|word| token.is(word))
}

impl<'p, 't> Parser<'p, '_, 't> {
    pub fn fail<T>(&mut self, error: ParseError) -> Option<T> {
        self.binder.parse_error(error)
    }

    /// Parses these tokens, to their end, and then goes on from where it was.
    pub fn whole(&mut self, tokens: &'p [Token<'t>]) -> Option<Expression> {
        let after = std::mem::replace(&mut self.rest, tokens);
        let expression = self.any()?;
        if let Some(extra) = self.rest.first() {
            return self.fail(ParseError::comma(tokens).unwrap_or_else(|| surplus(extra)));
        }
        self.rest = after;
        Some(expression)
    }

    pub fn eat(&mut self, word: &str) -> bool {
        let symbol = match word {
            "and" => "&&",
            "or" => "||",
            other => other,
        };
        self.rest.first().is_some_and(|token| token.is(word) || token.is(symbol))
            && self.rest.split_off_first().is_some()
    }

    pub fn next(&mut self, wanted: Kind) -> Option<&'p Token<'t>> {
        let next = self.rest.split_off_first();
        if next.is_none() {
            let message = format!("expected {} after this", wanted.description());
            return self.fail(ParseError::new(self.end.clone(), message));
        }
        next
    }

    pub fn nested<T>(&mut self, inner: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.depth == MAX_DEPTH {
            let message = format!("a condition may nest at most {MAX_DEPTH} deep");
            let error = ParseError::new(self.end.clone(), message);
            return self
                .fail(error.help("so may any expression; work a part out with `set` first"));
        }
        self.depth += 1;
        let parsed = inner(self);
        self.depth -= 1;
        parsed
    }

    fn list(
        &mut self,
        word: &str,
        part: fn(&mut Self) -> Option<Expression>,
        wrap: fn(Vec<Expression>) -> Expression,
    ) -> Option<Expression> {
        let first = part(self)?;
        if !self.eat(word) {
            return Some(first);
        }
        let mut parts = vec![first, part(self)?];
        while self.eat(word) {
            parts.push(part(self)?);
        }
        Some(wrap(parts))
    }

    fn any(&mut self) -> Option<Expression> {
        self.list("or", |this| this.list("and", Self::negation, Expression::All), Expression::Any)
    }

    fn negation(&mut self) -> Option<Expression> {
        // `not` is a variable where it cannot be anything else.
        let has_subject =
            self.rest.get(1).is_some_and(|next| comparison(next).is_none() && !next.is(")"));
        if has_subject && (self.eat("not") || self.eat("!")) {
            return Some(Expression::Not(Box::new(self.nested(Self::negation)?)));
        }
        if self.is_at_test() { self.test() } else { self.comparison() }
    }

    fn comparison(&mut self) -> Option<Expression> {
        if let Some(expression) = self.actor_comparison() {
            return Some(expression);
        }
        let left = self.sum()?;
        let Some(cases) = self.rest.first().and_then(comparison) else {
            return Some(left);
        };
        self.rest = &self.rest[1..];
        let first = self.rest.first();
        let right = self.sum()?;
        if let (Expression::Variable(name), Some(token)) = (&right, first)
            && cases[0] == cases[2]
        {
            self.binder.note_read(name, &token.span, true);
        }
        Some(Expression::Compare(Box::new([left, right]), cases))
    }

    /// Beside a parameter, as in `keeper == Baker`, a bare word is an actor if there is one.
    fn actor_comparison(&mut self) -> Option<Expression> {
        let [left, sign, right, after @ ..] = self.rest else {
            return None;
        };
        let cases = comparison(sign).filter(|cases| cases[0] == cases[2])?;
        let scope = self.binder.scope;
        let (index, other) = match [left, right].map(|side| scope.parameter(side)) {
            [Some(index), None] => (index, right),
            [None, Some(index)] => (index, left),
            _ => return None,
        };
        let is_alone = after.first().is_none_or(|next| is_conjunction(next) || next.is(")"));
        if other.shape != Shape::Word || !is_alone {
            return None;
        }
        let actor = scope.read(Kind::Listed(Thing::Actor), other).ok()?;
        self.rest = after;
        let sides = [Expression::Parameter(index), Expression::Actor(actor)];
        Some(Expression::Compare(Box::new(sides), cases))
    }

    fn chain(
        &mut self,
        operators: &[Operator],
        part: fn(&mut Self) -> Option<Expression>,
    ) -> Option<Expression> {
        let first = part(self)?;
        let mut steps = Vec::new();
        while let Some(sign) = self.rest.first().and_then(operator)
            && operators.contains(&sign)
        {
            self.rest = &self.rest[1..];
            steps.push((sign, part(self)?));
        }
        Some(if steps.is_empty() { first } else { Expression::Chain(Box::new(first), steps) })
    }

    fn sum(&mut self) -> Option<Expression> {
        self.chain(&[Operator::Add, Operator::Subtract], |this| {
            this.chain(&[Operator::Multiply, Operator::Divide, Operator::Remainder], Self::signed)
        })
    }

    fn signed(&mut self) -> Option<Expression> {
        let token = self.next(Kind::Any)?;
        let unsigned = token.raw.strip_prefix(MINUS).filter(|_| token.shape == Shape::Word);
        let inner = match unsigned {
            None => return self.value(token),
            Some("") => self.nested(Self::signed)?,
            Some(raw) => self.value(&Token { raw, ..token.clone() })?,
        };
        Some(Expression::Negate(Box::new(inner)))
    }

    /// What is in brackets, once the `(` has been taken.
    pub fn bracketed(&mut self, open: &Token<'_>) -> Option<Expression> {
        let inner = self.nested(Self::any)?;
        if self.eat(")") {
            return Some(inner);
        }
        match self.rest.first().filter(|_| self.rest.iter().any(|token| token.is(")"))) {
            Some(extra) => {
                self.fail(ParseError::comma(self.rest).unwrap_or_else(|| surplus(extra)))
            }
            None => self.fail(unclosed(open)),
        }
    }

    fn value(&mut self, token: &Token<'_>) -> Option<Expression> {
        if token.is("(") {
            return self.bracketed(token);
        }
        if token.shape == Shape::Word && self.rest.first().is_some_and(|next| next.is("(")) {
            return self.call(token);
        }
        if let Some(index) = self.binder.scope.parameter(token) {
            return Some(Expression::Parameter(index));
        }
        match literal::value(token) {
            Ok(Operand::Value(value)) => {
                self.binder.note_value(&value);
                Some(Expression::Value(value))
            }
            Ok(Operand::Variable(name)) => {
                self.binder.note_read(&name, &token.span, false);
                Some(Expression::Variable(name))
            }
            Ok(_) => {
                let text = self.binder.template(token)?;
                self.is_random |= text.is_random;
                self.reads_world |= text.reads_world;
                Some(text.expression)
            }
            Err(Mismatch::Wrong) if token.raw.len() > 1 && token.raw.contains(SIGNS) => {
                let message = format!("{} is neither a number nor a name", quoted(token.raw));
                self.fail(ParseError::new(token.span.clone(), message).help(SPACES_HELP))
            }
            Err(mismatch) => self.binder.mismatch(token, &[Kind::Any], mismatch, None),
        }
    }
}

pub(super) fn unclosed(open: &Token<'_>) -> ParseError {
    ParseError::new(open.span.clone(), "this `(` is not closed")
}

/// The error for a token that follows a whole expression.
fn surplus(extra: &Token<'_>) -> ParseError {
    let message = format!("expected `and`, `or` or a comparison, found {}", quoted(extra.raw));
    let error = ParseError::new(extra.span.clone(), message);
    if extra.shape != Shape::Text && extra.raw.starts_with(SIGNS) {
        error.help(SPACES_HELP)
    } else if comparison(extra).is_some() {
        error.help("join two comparisons with `and`")
    } else {
        error
    }
}
