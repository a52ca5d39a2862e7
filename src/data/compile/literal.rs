//! Reading one token as one kind of argument.

use std::ops::Range;

use super::scope::Scope;
use crate::Ease;
use crate::data::program::expression::{Expression, Formula};
use crate::data::program::operand::Operand;
use crate::data::program::signature::Kind;
use crate::data::text::diagnostic::ParseError;
use crate::data::text::token::{Shape, Token, is_blank};
use crate::data::text::word::{Thing, Word, WordMap};
use crate::stage::text::shown::{Piece, ShownText};
use crate::stage::values::color::COLORS;
use crate::stage::{Anchor, Color, Facing, Value};

const DIRECTIONS: [(&str, Facing); 8] = [
    ("north", Facing::North),
    ("south", Facing::South),
    ("east", Facing::East),
    ("west", Facing::West),
    ("up", Facing::North),
    ("down", Facing::South),
    ("right", Facing::East),
    ("left", Facing::West),
];
const EASES: [(&str, Ease); 7] = [
    ("linear", Ease::Linear),
    ("in", Ease::InQuad),
    ("out", Ease::OutQuad),
    ("inout", Ease::InOutSine),
    ("back", Ease::OutBack),
    ("bounce", Ease::OutBounce),
    ("elastic", Ease::OutElastic),
];
pub(crate) const ANCHORS: [(&str, Anchor); 10] = [
    ("top_left", Anchor::TopLeft),
    ("top", Anchor::Top),
    ("top_right", Anchor::TopRight),
    ("left", Anchor::Left),
    ("center", Anchor::Center),
    ("centre", Anchor::Center),
    ("right", Anchor::Right),
    ("bottom_left", Anchor::BottomLeft),
    ("bottom", Anchor::Bottom),
    ("bottom_right", Anchor::BottomRight),
];
const BOOLS: [(&str, bool); 2] = [("true", true), ("false", false)];

/// Why a token is not what was wanted.
pub(crate) enum Mismatch {
    /// It is of another kind.
    Wrong,
    /// It is a name, and nothing of that kind has it.
    Unknown,
    Invalid(ParseError),
}

fn look_up<T: Copy>(table: &[(&'static str, T)], written: &str) -> Option<T> {
    table.iter().find(|(word, _)| written.eq_ignore_ascii_case(word)).map(|(_, value)| *value)
}

/// A name, which may be bare or quoted and may look like a number.
pub(crate) fn name(token: &Token<'_>) -> Result<Word, Mismatch> {
    match token.shape {
        Shape::Text => match &pieces(token).map_err(Mismatch::Invalid)?.0[..] {
            [Piece::Text(name)] if !name.is_empty() => Ok(Word::from(&**name)),
            _ => Err(Mismatch::Wrong),
        },
        Shape::Symbol if token.raw != "!" => Err(Mismatch::Wrong),
        _ => Ok(token.raw.into()),
    }
}

/// A word that starts like a number is a mistyped one.
pub(crate) fn variable(token: &Token<'_>) -> Result<Word, Mismatch> {
    let is_name = token.shape == Shape::Word
        && !token.raw.starts_with(|first: char| first.is_numeric() || "+-−–.$".contains(first));
    if is_name { Ok(token.raw.into()) } else { Err(Mismatch::Wrong) }
}

pub(super) fn value(token: &Token<'_>) -> Result<Operand, Mismatch> {
    Ok(match token.shape {
        Shape::Number(number) => Operand::Value(number.into()),
        Shape::Seconds(secs) => Operand::Value(Value::Duration(secs)),
        Shape::Text => match &pieces(token).map_err(Mismatch::Invalid)?.0[..] {
            [Piece::Text(text)] => Operand::Value(Value::Text(text.clone())),
            // The binder compiles its braces, once it has picked the verb's form.
            _ => Operand::Shown(ShownText::default().into()),
        },
        _ => match look_up(&BOOLS, token.raw) {
            Some(value) => Operand::Value(value.into()),
            None => Operand::Variable(variable(token)?),
        },
    })
}

/// The direction, place, colour or ease that a word names.
pub(crate) fn constant(kind: Kind, word: &str) -> Option<Operand> {
    match kind {
        Kind::Direction => look_up(&DIRECTIONS, word).map(Operand::Facing),
        Kind::Anchor => {
            look_up(&ANCHORS, word).map(|_| Operand::Name((*word.to_lowercase()).into()))
        }
        Kind::Color => Color::parse(word).map(Operand::Color),
        Kind::Ease => Some(Operand::Ease((*word.to_lowercase()).into(), look_up(&EASES, word)?)),
        _ => None,
    }
}

impl Scope<'_> {
    fn index(&self, kind: Kind) -> Option<&WordMap> {
        match kind {
            Kind::Listed(Thing::Pilot) | Kind::Script | Kind::AnyScript => {
                Some(&self.catalogue.scripts)
            }
            Kind::Listed(thing) => Some(self.catalogue.of(thing)),
            Kind::SpawnsActor => Some(self.catalogue.of(Thing::Actor)),
            _ => None,
        }
    }

    /// Whether any name will do, because a bare screenplay declares nothing of this kind.
    pub fn is_open(&self, kind: Kind) -> bool {
        let Kind::Listed(thing @ (Thing::Art | Thing::Animation | Thing::Sound)) = kind else {
            return false;
        };
        self.catalogue.of(thing).is_empty()
    }

    /// The words that would have been right.
    pub fn candidates(&self, kind: Kind) -> Vec<&str> {
        match kind {
            Kind::Direction => DIRECTIONS.map(|(word, _)| word).into(),
            Kind::Color => COLORS.map(|(word, _)| word).into(),
            Kind::Anchor => ANCHORS.map(|(word, _)| word).into(),
            Kind::Ease => EASES.map(|(word, _)| word).into(),
            _ => self.index(kind).into_iter().flat_map(WordMap::names).collect(),
        }
    }

    fn listed(&self, kind: Kind, token: &Token<'_>) -> Result<Operand, Mismatch> {
        let is_actor = kind.is_entity() || kind == Kind::SpawnsActor;
        if is_actor && self.has_self && (token.is("self") || (self.is_code && token.raw == "self"))
        {
            return Ok(Operand::Myself);
        }
        let name = name(token)?;
        let name = match self.index(kind).filter(|_| !self.is_open(kind)) {
            Some(index) => index.find(&name).ok_or(Mismatch::Unknown)?.0.clone(),
            None => name,
        };
        if kind == Kind::Script && self.catalogue.of(Thing::Pilot).get(&name).is_some() {
            let parse_error = ParseError::new(
                token.span.clone(),
                format!("`{name}` is a pilot, so it needs an actor"),
            );
            return Err(Mismatch::Invalid(parse_error.help("start it with `pilot ACTOR SCRIPT`")));
        }
        Ok(if is_actor { Operand::Actor(name) } else { Operand::Name(name) })
    }

    pub fn read(&self, kind: Kind, token: &Token<'_>) -> Result<Operand, Mismatch> {
        if let Some(index) = self.parameter(token) {
            if kind.is_fixed_at_load() {
                return Err(Mismatch::Wrong);
            }
            let formula = Formula::plain(Expression::Parameter(index), token.raw);
            return Ok(match kind {
                Kind::Variable => Operand::Local(token.raw.into(), index),
                _ => self.computed(kind, formula.into()),
            });
        }
        match (kind, token.shape) {
            (Kind::Argument, Shape::Word) if look_up(&BOOLS, token.raw).is_none() => {
                self.listed(Kind::Listed(Thing::Actor), token).or_else(|_| value(token))
            }
            _ if kind.is_name() && kind != Kind::BareWord => self.listed(kind, token),
            (Kind::Code | Kind::CreditsFile, Shape::Text) => Ok(Operand::Name(token.raw.into())),
            (Kind::NoArt, Shape::Word) if token.is("none") => Ok(Operand::Name("none".into())),
            (Kind::Code | Kind::CreditsFile | Kind::NoArt, _) => Err(Mismatch::Wrong),
            (Kind::BareWord | Kind::Variable, Shape::Text) => name(token).map(Operand::Name),
            // In a screenplay, quotes tell an actor called `west` from the direction.
            (Kind::Direction, Shape::Text) if !self.is_code => Err(Mismatch::Wrong),
            (Kind::BareWord | Kind::Variable, _) => variable(token).map(Operand::Name),
            (Kind::Direction | Kind::Color | Kind::Ease | Kind::Anchor, _) => {
                constant(kind, token.raw).ok_or(Mismatch::Wrong)
            }
            (Kind::Duration, Shape::Seconds(secs)) => Ok(Operand::Seconds(secs)),
            (Kind::Duration, Shape::Number(count)) => {
                Ok(Operand::Seconds(count / self.per_second()))
            }
            _ => match (kind, value(token)?) {
                (Kind::Duration, Operand::Variable(name)) => {
                    Ok(Operand::Timed(name, self.per_second()))
                }
                (_, operand @ Operand::Variable(_))
                | (Kind::Any | Kind::Argument | Kind::Text | Kind::LiveText, operand) => {
                    Ok(operand)
                }
                (_, Operand::Value(value)) if fits(kind, &value) => Ok(Operand::Value(value)),
                _ => Err(Mismatch::Wrong),
            },
        }
    }
}

fn fits(kind: Kind, value: &Value) -> bool {
    match (kind, value) {
        (Kind::Number, Value::Number(_))
        | (Kind::Amount, Value::Number(_) | Value::Duration(_))
        | (Kind::Bool, Value::Bool(_) | Value::Number(0.0 | 1.0)) => true,
        (Kind::Speed, Value::Number(number)) => *number >= 0.0,
        (Kind::Whole(least, most), Value::Number(number)) => {
            number.fract() == 0.0 && (least..=most).contains(number)
        }
        _ => false,
    }
}

/// Works out a text's escapes. It also gives the bytes of what is in each pair of braces.
pub(crate) fn pieces(token: &Token<'_>) -> Result<(Vec<Piece>, Vec<Range<usize>>), ParseError> {
    let mut insides = Vec::new();
    let mut pieces = Vec::new();
    let mut text = String::new();
    let mut rest = token.raw;
    let parse_error = |message: String| ParseError::new(token.span.clone(), message);
    while let Some(at) = rest.find(['\\', '{']) {
        text += &rest[..at];
        let after = &rest[at + 1..];
        if rest[at..].starts_with('{') {
            let unclosed = || {
                parse_error("a `{` in this text has no variable and `}` after it".to_owned())
                    .help("write `\\{` for a plain brace")
            };
            let (name, after) = after.split_once('}').ok_or_else(unclosed)?;
            let name = Some(name.trim_matches(is_blank))
                .filter(|name| !name.is_empty() && !name.contains('{'))
                .ok_or_else(unclosed)?;
            pieces
                .extend([Piece::Text(std::mem::take(&mut text)), Piece::Variable(name.to_owned())]);
            let start = name.as_ptr().addr() - token.raw.as_ptr().addr();
            insides.push(start..start + name.len());
            rest = after;
            continue;
        }
        let c = after.chars().next().unwrap_or('\\');
        text.push(match c {
            'n' | 'N' => '\n',
            '"' | '“' | '”' | '\'' | '\\' | '{' | '}' => c,
            _ => {
                return Err(parse_error(format!("`\\{c}` means nothing in text"))
                    .help("write `\\\\` for a backslash"));
            }
        });
        rest = after.get(c.len_utf8()..).unwrap_or_default();
    }
    pieces.push(Piece::Text(text + rest));
    Ok((pieces, insides))
}
