//! Reading one token as one kind of argument.

use std::cell::Cell;

use super::binder::Scope;
use super::operand::{Operand, Piece, pieces};
use super::token::{Flaw, Shape, Token};
use super::verbs::Kind;
use super::word::{Index, Thing, Word};
use crate::Ease;
use crate::stage::{Color, Facing, Value};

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
const COLORS: [(&str, u32); 12] = [
    ("black", 0),
    ("white", 0xffffff),
    ("grey", 0x808080),
    ("gray", 0x808080),
    ("red", 0xff4040),
    ("orange", 0xff9030),
    ("yellow", 0xffe040),
    ("green", 0x50d050),
    ("cyan", 0x50e0e0),
    ("blue", 0x5080ff),
    ("purple", 0xa060e0),
    ("pink", 0xff90c0),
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
const BOOLS: [(&str, bool); 2] = [("true", true), ("false", false)];

/// Why a token is not what was wanted.
pub(super) enum Misfit {
    /// It is of another kind.
    Wrong,
    /// It is a name, and nothing of that kind has it.
    Unknown,
    Flawed(Flaw),
}

fn look_up<T: Copy>(table: &[(&'static str, T)], token: &Token<'_>) -> Option<T> {
    table.iter().find(|(word, _)| token.raw.eq_ignore_ascii_case(word)).map(|(_, value)| *value)
}

/// A name, which may be bare or quoted and may look like a number.
pub(super) fn name(token: &Token<'_>) -> Result<Word, Misfit> {
    match token.shape {
        Shape::Text => match &pieces(token).map_err(Misfit::Flawed)?[..] {
            [Piece::Text(name)] if !name.is_empty() => Ok(Word::from(&**name)),
            _ => Err(Misfit::Wrong),
        },
        Shape::Symbol if token.raw != "!" => Err(Misfit::Wrong),
        _ => Ok(token.raw.into()),
    }
}

/// A word that starts like a number is a mistyped one.
fn variable(token: &Token<'_>) -> Result<Word, Misfit> {
    let is_name = token.shape == Shape::Word
        && !token.raw.starts_with(|first: char| first.is_numeric() || "+-−–.$".contains(first));
    if is_name { Ok(token.raw.into()) } else { Err(Misfit::Wrong) }
}

fn value(token: &Token<'_>) -> Result<Operand, Misfit> {
    Ok(match token.shape {
        Shape::Number(number) => Operand::Value(number.into()),
        Shape::Text => match &pieces(token).map_err(Misfit::Flawed)?[..] {
            [Piece::Text(text)] => Operand::Value(Value::Text(text.clone())),
            pieces => Operand::Template(pieces.into()),
        },
        _ => match look_up(&BOOLS, token) {
            Some(value) => Operand::Value(value.into()),
            None => Operand::Variable(variable(token)?),
        },
    })
}

fn color(token: &Token<'_>) -> Option<Color> {
    let digits = ["#", "$", "0x", "0X"].iter().find_map(|prefix| token.raw.strip_prefix(prefix));
    let written = digits
        .filter(|digits| digits.len() == 6)
        .and_then(|digits| u32::from_str_radix(digits, 16).ok());
    written.or_else(|| look_up(&COLORS, token)).map(Color::hex)
}

impl Scope<'_> {
    fn index(&self, kind: Kind) -> Option<&Index> {
        match kind {
            Kind::Listed(Thing::Pilot) | Kind::Script | Kind::AnyScript => {
                Some(&self.catalogue.scripts)
            }
            Kind::Listed(thing) => Some(self.catalogue.of(thing)),
            Kind::Newcomer => Some(self.catalogue.of(Thing::Actor)),
            _ => None,
        }
    }

    /// How many of a bare duration make a second.
    fn per_second(&self) -> f64 {
        if self.is_code { 1.0 } else { 60.0 }
    }

    /// Whether any name will do, because a bare screenplay declares nothing of this kind.
    pub fn is_open(&self, kind: Kind) -> bool {
        matches!(kind, Kind::Listed(thing @ (Thing::Art | Thing::Animation | Thing::Sound)) if self.catalogue.of(thing).is_empty())
    }

    /// The words that would have been right.
    pub fn candidates(&self, kind: Kind) -> Vec<&str> {
        match kind {
            Kind::Direction => DIRECTIONS.map(|(word, _)| word).into(),
            Kind::Color => COLORS.map(|(word, _)| word).into(),
            Kind::Ease => EASES.map(|(word, _)| word).into(),
            _ => self.index(kind).into_iter().flat_map(Index::names).collect(),
        }
    }

    fn listed(&self, kind: Kind, token: &Token<'_>) -> Result<Operand, Misfit> {
        let is_actor =
            matches!(kind, Kind::Listed(thing) if thing.is_entity()) || kind == Kind::Newcomer;
        if is_actor && self.has_self && (token.is("self") || (self.is_code && token.raw == "self"))
        {
            return Ok(Operand::Myself);
        }
        let name = name(token)?;
        let name = match self.index(kind).filter(|_| !self.is_open(kind)) {
            Some(index) => index.find(&name).ok_or(Misfit::Unknown)?.0.clone(),
            None => name,
        };
        if kind == Kind::Script && self.catalogue.of(Thing::Pilot).get(&name).is_some() {
            let flaw =
                Flaw::new(token.span.clone(), format!("`{name}` is a pilot, so it needs an actor"));
            return Err(Misfit::Flawed(flaw.help("start it with `pilot ACTOR SCRIPT`")));
        }
        Ok(if is_actor { Operand::Actor(name, Cell::new(false)) } else { Operand::Name(name) })
    }

    pub fn read(&self, kind: Kind, token: &Token<'_>) -> Result<Operand, Misfit> {
        let fixed = |operand: Option<Operand>| operand.ok_or(Misfit::Wrong);
        match (kind, token.shape) {
            (
                Kind::Listed(_)
                | Kind::Newcomer
                | Kind::Script
                | Kind::AnyScript
                | Kind::Label
                | Kind::Name,
                _,
            ) => self.listed(kind, token),
            (Kind::Code, Shape::Text) => Ok(Operand::Name(token.raw.into())),
            (Kind::Code, _) => Err(Misfit::Wrong),
            (Kind::BareWord | Kind::Variable, Shape::Text) => name(token).map(Operand::Name),
            // In a screenplay, quotes tell an actor called `west` from the direction.
            (Kind::Direction, Shape::Text) if !self.is_code => Err(Misfit::Wrong),
            (Kind::BareWord | Kind::Variable, _) => variable(token).map(Operand::Name),
            (Kind::Direction, _) => fixed(look_up(&DIRECTIONS, token).map(Operand::Facing)),
            (Kind::Color, _) => fixed(color(token).map(Operand::Color)),
            (Kind::Ease, _) => fixed(
                look_up(&EASES, token)
                    .map(|ease| Operand::Ease(Word::from(&*token.raw.to_lowercase()), ease)),
            ),
            (Kind::Duration, Shape::Seconds(secs)) => Ok(Operand::Seconds(secs)),
            (Kind::Duration, Shape::Number(count)) => {
                Ok(Operand::Seconds(count / self.per_second()))
            }
            _ => match (kind, value(token)?) {
                (Kind::Duration, Operand::Variable(name)) => {
                    Ok(Operand::Timed(name, self.per_second()))
                }
                (_, operand @ Operand::Variable(_)) | (Kind::Any | Kind::Text, operand) => {
                    Ok(operand)
                }
                (_, Operand::Value(value)) if fits(kind, &value) => Ok(Operand::Value(value)),
                _ => Err(Misfit::Wrong),
            },
        }
    }
}

fn fits(kind: Kind, value: &Value) -> bool {
    match (kind, value) {
        (Kind::Number, Value::Number(_))
        | (Kind::Bool, Value::Bool(_) | Value::Number(0.0 | 1.0)) => true,
        (Kind::Speed, Value::Number(number)) => *number >= 0.0,
        (Kind::Whole(least, most), Value::Number(number)) => {
            number.fract() == 0.0 && (least..=most).contains(number)
        }
        _ => false,
    }
}
