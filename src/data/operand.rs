//! Arguments as they are compiled, and their values as a script runs.

use std::cell::Cell;
use std::rc::Rc;

use hecs::Entity;

use super::code::Code;
use super::diagnostic::quoted;
use super::run::Performer;
use super::token::{Flaw, Token, is_blank};
use super::word::Word;
use crate::stage::{Color, Facing, Value, actor, var};
use crate::{Ease, report_warning};

#[derive(Clone)]
pub enum Operand {
    Value(Value),
    Variable(Word),
    /// Text with variables in it.
    Template(Box<[Piece]>),
    Name(Word),
    /// With whether it has been reported missing.
    Actor(Word, Cell<bool>),
    /// The actor that the script belongs to.
    Myself,
    Seconds(f64),
    /// A variable that holds a duration, and how many of its units make a second.
    Timed(Word, f64),
    Facing(Facing),
    Color(Color),
    Ease(Word, Ease),
    /// As it is written, and compiled.
    Code(Word, Rc<Code>),
}

#[derive(Clone)]
pub enum Piece {
    Text(String),
    Variable(Word),
}

/// Works out a text's escapes and finds its variables.
pub(super) fn pieces(token: &Token<'_>) -> Result<Vec<Piece>, Flaw> {
    let (mut pieces, mut text, mut rest) = (Vec::new(), String::new(), token.raw);
    let flaw = |message: String| Flaw::new(token.span.clone(), message);
    while let Some(at) = rest.find(['\\', '{']) {
        text += &rest[..at];
        let after = &rest[at + 1..];
        if rest[at..].starts_with('{') {
            let unclosed = || {
                flaw("a `{` in this text has no variable and `}` after it".to_owned())
                    .help("write `\\{` for a plain brace")
            };
            let (name, after) = after.split_once('}').ok_or_else(unclosed)?;
            let name = Some(name.trim_matches(is_blank))
                .filter(|name| !name.is_empty() && !name.contains('{'))
                .ok_or_else(unclosed)?;
            pieces.extend([Piece::Text(std::mem::take(&mut text)), Piece::Variable(name.into())]);
            rest = after;
            continue;
        }
        let letter = after.chars().next().unwrap_or('\\');
        text.push(match letter {
            'n' | 'N' => '\n',
            '"' | '“' | '”' | '\'' | '\\' | '{' | '}' => letter,
            _ => {
                return Err(flaw(format!("`\\{letter}` means nothing in text"))
                    .help("write `\\\\` for a backslash"));
            }
        });
        rest = after.get(letter.len_utf8()..).unwrap_or_default();
    }
    pieces.push(Piece::Text(text + rest));
    Ok(pieces)
}

impl Operand {
    /// As a timeline shows it: names as text, and durations in seconds.
    pub(super) fn value(&self, performer: &Performer) -> Value {
        match self {
            Self::Value(value) => value.clone(),
            Self::Variable(name) => var(name),
            Self::Template(pieces) => Value::Text(
                pieces
                    .iter()
                    .map(|piece| match piece {
                        Piece::Text(text) => text.clone(),
                        Piece::Variable(name) => {
                            crate::stage::with_stage(|stage| stage.shown(name))
                        }
                    })
                    .collect(),
            ),
            Self::Name(name) | Self::Actor(name, _) | Self::Ease(name, _) | Self::Code(name, _) => {
                (**name).into()
            }
            Self::Myself => performer.actor_name().into(),
            Self::Seconds(secs) => (*secs).into(),
            Self::Timed(name, per_second) => (var(name).number() / per_second).into(),
            Self::Facing(facing) => facing.to_string().into(),
            Self::Color(color) => {
                format!("#{:06x}", u32::from_be_bytes(color.to_bytes()) >> 8).into()
            }
        }
    }

    pub(super) fn number(&self, performer: &Performer) -> Result<f64, String> {
        if let Self::Variable(name) | Self::Timed(name, _) = self
            && let Value::Text(text) = var(name)
        {
            return Err(format!(
                "the variable {} holds the text {}, and a number is needed",
                quoted(name),
                quoted(&text)
            ));
        }
        Ok(self.value(performer).number())
    }

    /// One that is not there is a handle to nothing, on which actions end `Gone`.
    pub(super) fn actor(&self, performer: &Performer) -> Entity {
        let Self::Actor(name, warned) = self else {
            return performer.actor.unwrap_or(Entity::DANGLING);
        };
        actor(name).unwrap_or_else(|| {
            if !warned.replace(true) {
                report_warning(format_args!("{} is not on the stage", quoted(name)));
            }
            Entity::DANGLING
        })
    }
}
