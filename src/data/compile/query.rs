//! Parsing calls of functions, and tests of actors such as `Wren has 3 coin`.

use std::ops::RangeInclusive;

use super::expression::{Parser, is_conjunction, operator, unclosed};
use crate::data::program::expression::{Expression, Formula, Function, Operator, Query};
use crate::data::program::operand::Operand;
use crate::data::program::signature::Kind;
use crate::data::text::diagnostic::{ParseError, quoted};
use crate::data::text::token::{Shape, Token, closing_bracket, split_at_commas};
use crate::data::text::word::Thing;

const ACTOR: Kind = Kind::Listed(Thing::Actor);
pub(super) const TESTS: [&str; 4] = ["has", "in", "on", "is"];

#[derive(Clone, Copy)]
enum Callee {
    Function(Function),
    Count,
    Coordinate(usize),
}

/// Each with how many arguments it takes, and how it is written.
const CALLEES: [(&str, Callee, RangeInclusive<usize>, &str); 9] = [
    ("min", Callee::Function(Function::Min), 2..=usize::MAX, "write `min(A, B)`"),
    ("max", Callee::Function(Function::Max), 2..=usize::MAX, "write `max(A, B)`"),
    ("abs", Callee::Function(Function::Abs), 1..=1, "write `abs(NUMBER)`"),
    ("floor", Callee::Function(Function::Floor), 1..=1, "write `floor(NUMBER)`"),
    ("round", Callee::Function(Function::Round), 1..=1, "write `round(NUMBER)`"),
    ("random", Callee::Function(Function::Random), 2..=2, "write `random(LOW, HIGH)`"),
    ("count", Callee::Count, 2..=2, "write `count(ACTOR, ITEM)`"),
    ("x", Callee::Coordinate(0), 1..=1, "write `x(ACTOR)`"),
    ("y", Callee::Coordinate(1), 1..=1, "write `y(ACTOR)`"),
];

pub(super) fn is_function(token: &Token<'_>) -> bool {
    CALLEES.iter().any(|(name, ..)| token.is(name))
}

impl<'p, 't> Parser<'p, '_, 't> {
    /// A function's call, once its name has been taken.
    pub fn call(&mut self, name: &Token<'_>) -> Option<Expression> {
        let Some((_, callee, counts, usage)) = CALLEES.into_iter().find(|known| name.is(known.0))
        else {
            let names = CALLEES.map(|(name, ..)| name);
            self.binder
                .error(&name.span, format_args!("there is no function {}", quoted(name.raw)))
                .suggest(name.raw, names)
                .help(format_args!("the functions are {}", names.map(quoted).join(", ")));
            return None;
        };
        let tokens = self.rest;
        let Some(close) = closing_bracket(tokens) else {
            return self.fail(unclosed(&tokens[0]));
        };
        self.rest = &tokens[close + 1..];
        let arguments = split_at_commas(&tokens[1..close]);
        if !counts.contains(&arguments.len()) {
            let (least, given) = (counts.start(), arguments.len());
            let more = if counts.end() > least { " or more" } else { "" };
            let plural = if *least == 1 { "" } else { "s, with commas between" };
            let message =
                format!("{} takes {least}{more} argument{plural}, not {given}", quoted(name.raw));
            let span = name.span.start..tokens[close].span.end;
            return self.fail(ParseError::new(span, message).help(usage));
        }
        let query = match callee {
            Callee::Function(function) => {
                self.is_random |= function == Function::Random;
                let parse = |tokens| self.nested(|this| this.whole(tokens));
                let arguments = arguments.into_iter().map(parse).collect::<Option<_>>()?;
                return Some(Expression::Call(function, arguments));
            }
            Callee::Count => Query::Count(self.argument(Kind::Item, arguments[1])?),
            Callee::Coordinate(axis) => Query::Coordinate(axis),
        };
        let who = self.argument(ACTOR, arguments[0])?;
        Some(self.query(who, query))
    }

    fn query(&mut self, who: Operand, query: Query) -> Expression {
        self.reads_world = true;
        self.binder.notes.reads_places |= matches!(query, Query::Coordinate(_) | Query::InArea(_));
        Expression::Query(Box::new((who, query)))
    }

    /// A function's argument that is a name, or an expression that gives one.
    fn argument(&mut self, kind: Kind, tokens: &'p [Token<'t>]) -> Option<Operand> {
        if let [name] = tokens {
            return self.binder.operand(kind, name);
        }
        let expression = self.nested(|this| this.whole(tokens))?;
        Some(self.computed(kind, expression))
    }

    fn computed(&self, kind: Kind, expression: Expression) -> Operand {
        self.binder.scope.computed(kind, Formula::plain(expression, "(…)").into())
    }

    /// A name, or an expression in brackets that gives one.
    fn name(&mut self, kind: Kind) -> Option<Operand> {
        let token = self.next(kind)?;
        if !token.is("(") {
            return self.binder.operand(kind, token);
        }
        let expression = self.bracketed(token)?;
        Some(self.computed(kind, expression))
    }

    pub fn is_at_test(&self) -> bool {
        let [subject, word, ..] = self.rest else {
            return false;
        };
        let starts_value = subject.is("(") || operator(subject) == Some(Operator::Subtract);
        !starts_value && TESTS.iter().any(|test| word.is(test))
    }

    /// Whether a name stands this many tokens ahead.
    fn is_name_at(&self, offset: usize) -> bool {
        self.rest.get(offset).is_some_and(|token| {
            (token.shape != Shape::Symbol || token.is("(")) && !is_conjunction(token)
        })
    }

    /// `ACTOR has ITEM`, `ACTOR in AREA`, `ACTOR on MAP` or `ACTOR is FLAG`.
    pub fn test(&mut self) -> Option<Expression> {
        let who = self.name(ACTOR)?;
        let query = if self.eat("has") {
            self.possession()?
        } else if self.eat("in") {
            Query::InArea(self.name(ACTOR)?)
        } else if self.eat("on") {
            Query::OnMap(self.name(Kind::Listed(Thing::Map))?)
        } else {
            self.eat("is");
            let is_denied = self.is_name_at(1) && self.eat("not");
            let span = self.rest.first().map(|token| token.span.clone()).unwrap_or_default();
            let flag = self.name(Kind::Name)?;
            if let Operand::Name(name) = &flag {
                self.binder.note_flag_test(name, &span);
            }
            let test = self.query(who, Query::IsFlagged(flag));
            return Some(if is_denied { Expression::Not(Box::new(test)) } else { test });
        };
        Some(self.query(who, query))
    }

    fn possession(&mut self) -> Option<Query> {
        let count = match self.rest {
            [Token { shape: Shape::Number(count), .. }, ..] if self.is_name_at(1) => {
                self.rest = &self.rest[1..];
                Expression::Value((*count).into())
            }
            [open, ..] if closing_bracket(self.rest).is_some_and(|at| self.is_name_at(at + 1)) => {
                self.rest = &self.rest[1..];
                self.bracketed(open)?
            }
            [count, item, ..] if count.shape == Shape::Word && self.is_name_at(1) => {
                let found = quoted(item.raw);
                let message = format!("expected `and`, `or` or a comparison, found {found}");
                let help = "a count that is no plain number goes in brackets: `has (price) coin`";
                return self.fail(ParseError::new(item.span.clone(), message).help(help));
            }
            _ => Expression::Value(1.into()),
        };
        Some(Query::Has(count, self.name(Kind::Item)?))
    }
}
