//! The types that a verb's arguments may have.

use std::ops::Deref;
use std::rc::Rc;
use std::time::Duration;

use hecs::Entity;

use crate::Ease;
use crate::data::code::Code;
use crate::data::operand::Operand;
use crate::data::run::Performer;
use crate::data::word::{Thing, Word};
use crate::stage::{Color, Facing, Value};

/// A type that a verb's closure may take.
///
/// | Type | A script writes |
/// |---|---|
/// | `Entity` | an actor's name; one that is not there now is a handle to nothing |
/// | `f32`, `f64`, `i32`, `u32`, `usize` | a number or a variable |
/// | `[f32; 2]` | two numbers |
/// | `bool` | `true`, `false` or a variable |
/// | `String` | text or a variable |
/// | [`Word`] | a name |
/// | [`Value`] | any of those values |
/// | `Duration` | `30`, `0.5s`, `200ms` or a variable |
/// | [`Facing`] | `north`, `up` and so on |
/// | [`Color`] | `red` and so on, or `$RRGGBB` |
/// | [`Ease`] | `linear`, `in`, `out`, `inout`, `back`, `bounce` or `elastic` |
/// | `Option<T>` | a `T`, or nothing from here on |
/// | `Vec<T>` | one or more `T`s, up to the end |
pub trait Argument: Take {}

impl<T: Take> Argument for T {}

pub trait Take: Sized {
    const PARAMETER: Parameter;

    fn take(arguments: &mut Arguments<'_>) -> Result<Self, String>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Listed(Thing),
    /// An actor that the verb brings on if it is not there.
    Newcomer,
    /// A script that is no pilot.
    Script,
    AnyScript,
    /// A label of the script that the argument before names.
    Label,
    /// A variable that the verb sets.
    Variable,
    Name,
    /// A name that cannot be taken for a number.
    BareWord,
    Number,
    Speed,
    /// With its least and greatest.
    Whole(f64, f64),
    Bool,
    Text,
    Any,
    Duration,
    Direction,
    Color,
    Ease,
    /// Calls in quotes, which are compiled at load.
    Code,
}

impl Kind {
    /// Its name in a usage line, and in a sentence.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Listed(Thing::Actor) | Self::Newcomer => ("ACTOR", "an actor"),
            Self::Listed(Thing::Pilot) | Self::Script | Self::AnyScript => {
                ("SCRIPT", "a script's name")
            }
            Self::Code => ("CODE", "code in quotes"),
            Self::Label => ("LABEL", "a label"),
            Self::Variable => ("VARIABLE", "a variable's name"),
            Self::Listed(_) | Self::Name | Self::BareWord => ("NAME", "a name"),
            Self::Number => ("NUMBER", "a number"),
            Self::Speed => ("SPEED", "a speed from 0 up"),
            Self::Whole(0.0, _) => ("COUNT", "a whole number from 0 up"),
            Self::Whole(..) => ("NUMBER", "a whole number"),
            Self::Bool => ("BOOL", "`true` or `false`"),
            Self::Text => ("TEXT", "text in double quotes"),
            Self::Any => ("VALUE", "a number, text, `true`, `false` or a variable"),
            Self::Duration => ("TIME", "a duration such as `30`, `0.5s` or `200ms`"),
            Self::Direction => ("DIRECTION", "`north`, `south`, `east` or `west`"),
            Self::Color => ("COLOR", "a colour such as `red` or `$FF8000`"),
            Self::Ease => ("EASE", "`linear`, `in`, `out`, `inout`, `back`, `bounce` or `elastic`"),
        }
    }

    pub fn description(self) -> &'static str {
        self.names().1
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    Once,
    Optional,
    Repeated,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub kind: Kind,
    /// How many tokens it takes.
    pub width: usize,
    pub need: Need,
}

impl Parameter {
    const fn one(kind: Kind) -> Self {
        Self { kind, width: 1, need: Need::Once }
    }

    pub fn usage(&self) -> String {
        let name = if self.width == 2 { "X Y" } else { self.kind.names().0 };
        match self.need {
            Need::Once => name.to_owned(),
            Need::Optional => format!("[{name}]"),
            Need::Repeated => format!("{name}…"),
        }
    }
}

/// The operands of a call that has been checked against its parameters.
pub struct Arguments<'a> {
    pub(in crate::data) operands: &'a [Operand],
    pub(in crate::data) performer: &'a Rc<Performer>,
}

const MISMATCH: &str = "an argument does not fit its verb";

impl<'a> Arguments<'a> {
    fn next(&mut self) -> Result<&'a Operand, String> {
        self.operands.split_off_first().ok_or_else(|| MISMATCH.to_owned())
    }

    fn value(&mut self) -> Result<Value, String> {
        Ok(self.next()?.value(self.performer))
    }

    fn number(&mut self) -> Result<f64, String> {
        self.next()?.number(self.performer)
    }

    fn word(&mut self) -> Result<Word, String> {
        Ok(match self.next()? {
            Operand::Name(word) | Operand::Actor(word, _) => word.clone(),
            other => Word::from(&*other.value(self.performer).to_string()),
        })
    }
}

macro_rules! take {
    ($($type:ty: $kind:expr => |$arguments:ident| $value:expr;)*) => {$(
        impl Take for $type {
            const PARAMETER: Parameter = Parameter::one($kind);

            fn take($arguments: &mut Arguments<'_>) -> Result<Self, String> {
                $value
            }
        }
    )*};
}

macro_rules! whole {
    ($($type:ty),*) => {take! {$(
        $type: Kind::Whole(<$type>::MIN as f64, <$type>::MAX as f64) => |arguments| {
            let number = arguments.number()?.round();
            let fits = (<$type>::MIN as f64..=<$type>::MAX as f64).contains(&number);
            let wanted = Self::PARAMETER.kind.description();
            if fits { Ok(number as $type) } else { Err(format!("expected {wanted}, found {number}")) }
        };
    )*}};
}

macro_rules! fixed {
    ($($type:ty: $kind:ident, $pattern:pat => $value:expr;)*) => {take! {$(
        $type: Kind::$kind => |arguments| match *arguments.next()? {
            $pattern => Ok($value),
            _ => Err(MISMATCH.to_owned()),
        };
    )*}};
}

whole!(i32, u32, usize);
fixed! {
    Facing: Direction, Operand::Facing(facing) => facing;
    Color: Color, Operand::Color(color) => color;
    Ease: Ease, Operand::Ease(_, ease) => ease;
}
take! {
    Entity: Kind::Listed(Thing::Actor) => |arguments| Ok(arguments.next()?.actor(arguments.performer));
    f64: Kind::Number => |arguments| arguments.number();
    f32: Kind::Number => |arguments| Ok(arguments.number()?.clamp(f32::MIN.into(), f32::MAX.into()) as f32);
    bool: Kind::Bool => |arguments| Ok(arguments.value()?.is_true());
    String: Kind::Text => |arguments| Ok(arguments.value()?.to_string());
    Word: Kind::Name => |arguments| arguments.word();
    Value: Kind::Any => |arguments| arguments.value();
    Duration: Kind::Duration => |arguments| {
        Ok(Duration::try_from_secs_f64(arguments.number()?.max(0.0)).unwrap_or(Duration::MAX))
    };
}

impl Take for [f32; 2] {
    const PARAMETER: Parameter = Parameter { width: 2, ..f32::PARAMETER };

    fn take(arguments: &mut Arguments<'_>) -> Result<Self, String> {
        Ok([f32::take(arguments)?, f32::take(arguments)?])
    }
}

impl<T: Take> Take for Option<T> {
    const PARAMETER: Parameter = Parameter { need: Need::Optional, ..T::PARAMETER };

    fn take(arguments: &mut Arguments<'_>) -> Result<Self, String> {
        (!arguments.operands.is_empty()).then(|| T::take(arguments)).transpose()
    }
}

impl<T: Take> Take for Vec<T> {
    const PARAMETER: Parameter = Parameter { need: Need::Repeated, ..T::PARAMETER };

    fn take(arguments: &mut Arguments<'_>) -> Result<Self, String> {
        std::iter::from_fn(|| <Option<T> as Take>::take(arguments).transpose()).collect()
    }
}

take! {
    Rc<Code>: Kind::Code => |arguments| match arguments.next()? {
        Operand::Code(_, code) => Ok(Rc::clone(code)),
        _ => Err(MISMATCH.to_owned()),
    };
}

/// Actors that must be of a kind.
macro_rules! elements {
    ($($name:ident: $thing:ident),*) => {$(
        pub(super) struct $name(pub Entity);

        take! { $name: Kind::Listed(Thing::$thing) => |arguments| Entity::take(arguments).map(Self); }
    )*};
}

elements!(DoorId: Door, PlatformId: Platform, RouteId: Route, SpawnPointId: SpawnPoint);

pub(super) struct Speed(pub f32);

take! { Speed: Kind::Speed => |arguments| f32::take(arguments).map(Self); }

/// The script that is calling, for the verbs that hold something or start other scripts.
pub(super) struct Caller(pub Rc<Performer>);

impl Take for Caller {
    const PARAMETER: Parameter = Parameter { width: 0, ..Word::PARAMETER };

    fn take(arguments: &mut Arguments<'_>) -> Result<Self, String> {
        Ok(Self(Rc::clone(arguments.performer)))
    }
}

/// Names that are checked in a way of their own.
macro_rules! names {
    ($($name:ident: $kind:expr;)*) => {$(
        pub(super) struct $name(Word);

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        take! { $name: $kind => |arguments| arguments.word().map(Self); }
    )*};
}

names! {
    Newcomer: Kind::Newcomer;
    ScriptName: Kind::Script;
    AnyScriptName: Kind::AnyScript;
    PilotName: Kind::Listed(Thing::Pilot);
    Label: Kind::Label;
    Variable: Kind::Variable;
    BareWord: Kind::BareWord;
    ArtName: Kind::Listed(Thing::Art);
    AnimationName: Kind::Listed(Thing::Animation);
    SoundName: Kind::Listed(Thing::Sound);
    MapName: Kind::Listed(Thing::Map);
    EventName: Kind::Listed(Thing::Event);
}
