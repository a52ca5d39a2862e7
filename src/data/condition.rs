//! The conditions of `if` and `option`.

use std::cmp::Ordering;

use super::binder::Binder;
use super::diagnostic::{Span, quoted};
use super::operand::Operand;
use super::run::Performer;
use super::token::{Flaw, Shape, Token};
use super::verbs::Kind;
use super::word::Thing;
use crate::stage::{ActorExt, Value};

const MAX_DEPTH: usize = 64;

pub(super) enum Condition {
    Any(Vec<Self>),
    All(Vec<Self>),
    Not(Box<Self>),
    IsTrue(Operand),
    /// With whether it holds when the left is less, equal and greater.
    Compare(Operand, [bool; 3], Operand),
    Has(Operand, Operand),
}

/// Numbers that show alike are equal, so 0.1 + 0.2 is 0.3. Text is only ever unequal to a number.
fn compare(left: &Value, right: &Value) -> Option<Ordering> {
    match (left, right) {
        (Value::Text(left), Value::Text(right)) => Some(left.cmp(right)),
        (Value::Text(_), _) | (_, Value::Text(_)) => {
            (!left.is_true() && !right.is_true()).then_some(Ordering::Equal)
        }
        _ if (left.number() - right.number()).abs() < 5e-10 => Some(Ordering::Equal),
        _ => left.number().partial_cmp(&right.number()),
    }
}

impl Condition {
    pub fn holds(&self, performer: &Performer) -> bool {
        match self {
            Self::Any(parts) => parts.iter().any(|part| part.holds(performer)),
            Self::All(parts) => parts.iter().all(|part| part.holds(performer)),
            Self::Not(inner) => !inner.holds(performer),
            Self::IsTrue(operand) => operand.value(performer).is_true(),
            Self::Compare(left, [less, equal, greater], right) => {
                match compare(&left.value(performer), &right.value(performer)) {
                    Some(Ordering::Less) => *less,
                    Some(Ordering::Equal) => *equal,
                    Some(Ordering::Greater) => *greater,
                    None => *less && *greater,
                }
            }
            Self::Has(who, item) => {
                who.actor(performer).count(&item.value(performer).to_string()) > 0
            }
        }
    }

    /// `keyword` is the place to blame if there are no tokens.
    pub fn parse(binder: &mut Binder<'_>, keyword: &Span, tokens: &[Token<'_>]) -> Option<Self> {
        let end = tokens.last().map_or(keyword, |last| &last.span).clone();
        let mut parser = Parser { binder, rest: tokens, end, depth: 0 };
        let condition = parser.any()?;
        let Some(extra) = parser.rest.first() else {
            return Some(condition);
        };
        let message = format!("expected `and`, `or` or a comparison, found {}", quoted(extra.raw));
        parser
            .binder
            .flaw(Flaw::comma(tokens).unwrap_or_else(|| Flaw::new(extra.span.clone(), message)))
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
            return self.binder.flaw(Flaw::new(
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
                self.binder.flaw(Flaw::new(open.span.clone(), "this `(` is not closed"))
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
            None => self.binder.flaw(Flaw::new(
                self.end.clone(),
                format!("expected {} after this", kind.description()),
            )),
        }
    }
}
