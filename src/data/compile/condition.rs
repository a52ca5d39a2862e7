//! Parsing the conditions of `if` and `option`.

use super::binder::Binder;
use crate::data::program::condition::Condition;
use crate::data::program::operand::Operand;
use crate::data::program::signature::Kind;
use crate::data::text::diagnostic::{ParseError, Span, quoted};
use crate::data::text::token::{Shape, Token};
use crate::data::text::word::Thing;

const MAX_DEPTH: usize = 64;

impl Condition {
    /// `keyword` is the place to blame if there are no tokens.
    pub fn parse(binder: &mut Binder<'_>, keyword: &Span, tokens: &[Token<'_>]) -> Option<Self> {
        let end = tokens.last().map_or(keyword, |last| &last.span).clone();
        let mut parser = Parser { binder, rest: tokens, end, depth: 0 };
        let condition = parser.any()?;
        let Some(extra) = parser.rest.first() else {
            return Some(condition);
        };
        let message = format!("expected `and`, `or` or a comparison, found {}", quoted(extra.raw));
        parser.binder.parse_error(
            ParseError::comma(tokens)
                .unwrap_or_else(|| ParseError::new(extra.span.clone(), message)),
        )
    }
}

struct Parser<'p, 'b, 't> {
    binder: &'p mut Binder<'b>,
    rest: &'p [Token<'t>],
    end: Span,
    depth: usize,
}

fn comparison(token: &Token<'_>) -> Option<[bool; 3]> {
    let has = |symbol| token.raw.contains(symbol);
    match token.raw {
        _ if token.shape != Shape::Symbol => None,
        "!=" => Some([true, false, true]),
        _ => Some([has('<'), has('='), has('>')]).filter(|cases| cases.contains(&true)),
    }
}

impl Parser<'_, '_, '_> {
    fn eat(&mut self, word: &str) -> bool {
        let symbol = match word {
            "and" => "&&",
            "or" => "||",
            other => other,
        };
        self.rest.first().is_some_and(|token| token.is(word) || token.is(symbol))
            && self.rest.split_off_first().is_some()
    }

    fn list(
        &mut self,
        word: &str,
        part: fn(&mut Self) -> Option<Condition>,
        wrap: fn(Vec<Condition>) -> Condition,
    ) -> Option<Condition> {
        let mut parts = vec![part(self)?];
        while self.eat(word) {
            parts.push(part(self)?);
        }
        if parts.len() == 1 { parts.pop() } else { Some(wrap(parts)) }
    }

    fn any(&mut self) -> Option<Condition> {
        self.list("or", |this| this.list("and", Self::term, Condition::All), Condition::Any)
    }

    fn nested(&mut self, inner: fn(&mut Self) -> Option<Condition>) -> Option<Condition> {
        if self.depth == MAX_DEPTH {
            return self.binder.parse_error(ParseError::new(
                self.end.clone(),
                format!("a condition may nest at most {MAX_DEPTH} deep"),
            ));
        }
        self.depth += 1;
        let condition = inner(self);
        self.depth -= 1;
        condition
    }

    fn term(&mut self) -> Option<Condition> {
        // `not` is a variable where it cannot be anything else.
        let has_subject =
            self.rest.get(1).is_some_and(|next| comparison(next).is_none() && !next.is(")"));
        if has_subject && (self.eat("not") || self.eat("!")) {
            return self.nested(Self::term).map(|inner| Condition::Not(Box::new(inner)));
        }
        if let Some(open) = self.rest.first().filter(|_| self.eat("(")) {
            let inner = self.nested(Self::any)?;
            return if self.eat(")") {
                Some(inner)
            } else {
                self.binder
                    .parse_error(ParseError::new(open.span.clone(), "this `(` is not closed"))
            };
        }
        if self.rest.get(1).is_some_and(|next| next.is("has")) {
            let who = self.operand(Kind::Listed(Thing::Actor))?;
            self.eat("has");
            return Some(Condition::Has(who, self.operand(Kind::Name)?));
        }
        let left = self.operand(Kind::Any)?;
        let Some(cases) = self.rest.first().and_then(comparison) else {
            return Some(Condition::IsTrue(left));
        };
        self.rest = &self.rest[1..];
        Some(Condition::Compare(left, cases, self.operand(Kind::Any)?))
    }

    fn operand(&mut self, kind: Kind) -> Option<Operand> {
        match self.rest.split_off_first() {
            Some(token) => self.binder.operand(kind, token),
            None => self.binder.parse_error(ParseError::new(
                self.end.clone(),
                format!("expected {} after this", kind.description()),
            )),
        }
    }
}
