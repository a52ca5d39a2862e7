//! The names in expressions, and in the braces of text.

use super::keywords::FUNCTIONS;
use super::reader::Reader;
use super::{Class, Role};
use crate::data::text::token::{Gap, Shape, Token, scan};

const CONSTANTS: Class = Class::Words(&["true", "false", "not"]);
const JOINERS: Class = Class::Words(&["and", "or", "has", "in", "on", "is"]);
const SIGNS: [&str; 9] = ["+", "-", "*", "/", "%", "&&", "||", "and", "or"];
/// What follows each word that asks about an actor.
const QUESTIONS: [(&str, Class); 4] =
    [("has", Class::Item), ("in", Class::Actor), ("on", Class::Map), ("is", Class::Flag)];

fn question(token: &Token<'_>) -> Option<Class> {
    QUESTIONS.iter().find(|(word, _)| token.is(word)).map(|(_, class)| *class)
}

/// What the next token is.
#[derive(Clone, Copy, PartialEq)]
enum Next {
    Operand,
    Operator,
    Name(Class),
    /// The first argument of `count`, which an item follows.
    Owner,
}

impl Reader<'_> {
    pub fn expression(&mut self, tokens: &[Token<'_>]) {
        let mut next = Next::Operand;
        // What comes after each bracket that is open.
        let mut outer = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            let follower = tokens.get(at + 1);
            next = if token.is("(") {
                // In `has (price) coin`, the item is still to come.
                outer.push(if next == Next::Name(Class::Item) { next } else { Next::Operator });
                match tokens[..at].last() {
                    Some(function) if function.is("count") => Next::Owner,
                    Some(function) if function.is("x") || function.is("y") => {
                        Next::Name(Class::Actor)
                    }
                    _ => Next::Operand,
                }
            } else if token.is(")") {
                outer.pop().unwrap_or(Next::Operator)
            } else if token.shape == Shape::Symbol {
                Next::Operand
            } else {
                self.word(token, follower, next)
            };
        }
    }

    fn word(&mut self, token: &Token<'_>, follower: Option<&Token<'_>>, next: Next) -> Next {
        if SIGNS.iter().any(|sign| token.is(sign)) {
            self.note(token, &[JOINERS], Role::Uses);
            return Next::Operand;
        }
        match (next, question(token)) {
            (Next::Name(Class::Item), _) if matches!(token.shape, Shape::Number(_)) => next,
            (Next::Name(Class::Flag), _) if token.is("not") && follower.is_some() => next,
            (Next::Name(class), _) => {
                self.note(token, &[class], Role::Uses);
                Next::Operator
            }
            (Next::Owner, _) => {
                self.note(token, &[Class::Actor], Role::Uses);
                Next::Name(Class::Item)
            }
            (Next::Operator, Some(class)) => {
                self.note(token, &[JOINERS], Role::Uses);
                Next::Name(class)
            }
            // After a comma it is a function's next argument.
            (Next::Operator, None) if token.gap == Gap::Plain => {
                self.note(token, &[JOINERS], Role::Uses);
                Next::Operator
            }
            _ => self.operand(token, follower),
        }
    }

    fn operand(&mut self, token: &Token<'_>, follower: Option<&Token<'_>>) -> Next {
        let is_call = follower.is_some_and(|follower| follower.is("("))
            && FUNCTIONS.iter().any(|function| token.is(function.word()));
        let classes: &[Class] = if is_call {
            &[Class::Function]
        } else if follower.and_then(question).is_some() && !token.is("not") {
            &[Class::Actor]
        } else {
            &[CONSTANTS, Class::Variable, Class::Actor, Class::Function]
        };
        self.note(token, classes, Role::Uses);
        if token.is("not") { Next::Operand } else { Next::Operator }
    }

    /// Reads each `{…}` of a text.
    pub fn template(&mut self, text: &Token<'_>) {
        let mut from = 0;
        while let Some(found) = text.raw[from..].find(['\\', '{']) {
            let start = from + found + 1;
            if text.raw[from + found..].starts_with('\\') {
                from = text.raw.ceil_char_boundary(start + 1);
                continue;
            }
            let Some((inside, _)) = text.raw[start..].split_once('}') else {
                return;
            };
            from = start + inside.len();
            let mut tokens = Vec::new();
            // The tokens before an error are still of use.
            let _ = scan(inside, start, true, &mut tokens);
            for token in &mut tokens {
                token.span = self.place(text, token.span.clone());
            }
            self.expression(&tokens);
        }
    }
}
