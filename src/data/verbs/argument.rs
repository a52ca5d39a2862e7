//! The types that a verb's arguments may have.

use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use hecs::Entity;

use crate::Ease;
use crate::data::compile::literal::ANCHORS;
use crate::data::program::code::Code;
use crate::data::program::operand::Operand;
use crate::data::program::signature::{Kind, Need, Parameter};
use crate::data::runtime::interpreter::{Arguments, Interpreter};
use crate::data::text::word::{Thing, Word};
use crate::stage::text::shown::ShownText;
use crate::stage::{Anchor, Color, Facing, Value};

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
///
/// A parameter, or an expression in brackets, may stand for any of them.
#[diagnostic::on_unimplemented(
    message = "a screenplay cannot write a `{Self}`",
    note = "a verb may take `Entity`, `f32`, `f64`, `i32`, `u32`, `usize`, `[f32; 2]`, `bool`, `String`, \
            `Word`, `Value`, `Duration`, `Facing`, `Color`, `Ease`, or an `Option` or a `Vec` of one"
)]
pub trait Argument: Take {}

impl<T: Take> Argument for T {}

pub trait Take: Sized {
    const PARAMETER: Parameter;

    fn take(arguments: &mut Arguments<'_>) -> Result<Self, String>;
}

const MISMATCH: &str = "an argument does not fit its verb";

impl<'a> Arguments<'a> {
    pub(super) fn next(&mut self) -> Result<&'a Operand, String> {
        self.operands.split_off_first().ok_or_else(|| MISMATCH.to_owned())
    }

    fn value(&mut self) -> Result<Value, String> {
        Ok(self.next()?.value(self.interpreter))
    }

    fn number(&mut self) -> Result<f64, String> {
        self.next()?.number(self.interpreter)
    }

    fn word(&mut self) -> Result<Word, String> {
        Ok(match self.next()? {
            Operand::Name(word) | Operand::Actor(word) => word.clone(),
            other => Word::from(&*other.value(self.interpreter).to_string()),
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
            if !fits {
                return Err(format!("expected {wanted}, found {number}"));
            }
            Ok(number as $type)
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
    Entity: Kind::Listed(Thing::Actor) => |arguments| {
        Ok(arguments.next()?.actor(arguments.interpreter))
    };
    f64: Kind::Number => |arguments| arguments.number();
    f32: Kind::Number => |arguments| {
        Ok(arguments.number()?.clamp(f32::MIN.into(), f32::MAX.into()) as f32)
    };
    bool: Kind::Bool => |arguments| Ok(arguments.value()?.is_true());
    String: Kind::Text => |arguments| Ok(arguments.value()?.to_string());
    Word: Kind::Name => |arguments| arguments.word();
    Value: Kind::Any => |arguments| arguments.value();
    Duration: Kind::Duration => |arguments| {
        Ok(Duration::try_from_secs_f64(arguments.number()?.max(0.0)).unwrap_or(Duration::MAX))
    };
}

impl Take for ShownText {
    const PARAMETER: Parameter = Parameter { is_shown: true, ..String::PARAMETER };

    fn take(arguments: &mut Arguments<'_>) -> Result<Self, String> {
        Ok(arguments.next()?.shown_text(arguments.interpreter))
    }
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

/// The text of a file of credits.
pub(crate) struct CreditsText(pub Arc<str>);

/// The bare word `none`.
pub(crate) struct NoArt;

take! {
    CreditsText: Kind::CreditsFile => |arguments| match arguments.next()? {
        Operand::Credits(_, text) => Ok(Self(Arc::clone(text))),
        _ => Err(MISMATCH.to_owned()),
    };
    NoArt: Kind::NoArt => |arguments| arguments.next().map(|_| Self);
}

/// Actors that must be of a kind.
macro_rules! elements {
    ($($name:ident: $thing:ident),*) => {$(
        pub(crate) struct $name(pub Entity);

        take! {
            $name: Kind::Listed(Thing::$thing) => |arguments| Entity::take(arguments).map(Self);
        }
    )*};
}

elements!(DoorId: Door, PlatformId: Platform, RouteId: Route, SpawnPointId: SpawnPoint);

pub(crate) struct Speed(pub f32);

take! { Speed: Kind::Speed => |arguments| f32::take(arguments).map(Self); }

/// A place on the screen.
pub(crate) struct Place(pub Anchor);

take! {
    Place: Kind::Anchor => |arguments| {
        let word = arguments.word()?;
        let found = ANCHORS.iter().find(|(name, _)| name.eq_ignore_ascii_case(&word));
        let wanted = Kind::Anchor.description();
        let (_, anchor) = found.ok_or_else(|| format!("expected {wanted}, found `{word}`"))?;
        Ok(Self(*anchor))
    };
}

/// The script that is calling, for the verbs that hold something or start other scripts.
pub(crate) struct Caller(pub Rc<Interpreter>);

impl Take for Caller {
    const PARAMETER: Parameter = Parameter { width: 0, ..Word::PARAMETER };

    fn take(arguments: &mut Arguments<'_>) -> Result<Self, String> {
        Ok(Self(Rc::clone(arguments.interpreter)))
    }
}

/// Names that are checked in a way of their own.
macro_rules! names {
    ($($name:ident: $kind:expr;)*) => {$(
        pub(crate) struct $name(Word);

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
    ActorName: Kind::Listed(Thing::Actor);
    SpawnsActor: Kind::SpawnsActor;
    ScriptName: Kind::Script;
    AnyScriptName: Kind::AnyScript;
    PilotName: Kind::Listed(Thing::Pilot);
    Label: Kind::Label;
    ItemName: Kind::Item;
    GivenItem: Kind::GivenItem;
    BareWord: Kind::BareWord;
    ArtName: Kind::Listed(Thing::Art);
    AnimationName: Kind::Listed(Thing::Animation);
    SoundName: Kind::Listed(Thing::Sound);
    MapName: Kind::Listed(Thing::Map);
    HudName: Kind::Listed(Thing::Hud);
    EventName: Kind::Listed(Thing::Event);
}
