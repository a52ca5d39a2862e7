//! The types that a property may have.

use super::properties::Properties;
use super::schema::FieldKind;
use crate::data::declarations::snippet::SnippetKind;
use crate::data::runtime::reaction::Reaction;
use crate::data::text::token::number;

/// No number in a world is further from zero.
const LARGEST: f64 = 1e9;

/// A type that a [property](Properties) may have.
///
/// | Type | In XML | Its `type` |
/// |---|---|---|
/// | `f32`, `f64`, `i32`, `u32` | a number | `float`, `int` |
/// | `bool` | `true` or `false`, or `1` or `0` | `bool` |
/// | `String` | text | `string` |
/// | [`Reaction`] | code, which is checked at load | `string` |
/// | `[f32; 2]` | `<x>`, `<y>` | `Vector2` |
/// | `[f32; 4]` | `<x>`, `<y>`, `<w>`, `<h>` | `Rectangle` |
/// | `Vec<[f32; 2]>` | `<point>`s | `Vector2List` |
pub trait Property: sealed::Read + Default {}

impl<T: sealed::Read + Default> Property for T {}

mod sealed {
    pub trait Read: Sized {
        /// What its `type` attribute may say, the usual word first.
        const TYPES: &[&str];

        const KIND: super::FieldKind;

        /// As the text of each of its numbers, or of itself.
        fn parts(&self) -> Vec<String>;

        /// The properties are those of the property itself.
        fn read(own: &mut super::Properties<'_>) -> Option<Self>;
    }
}

macro_rules! read {
    ($($type:ty: $kind:ident, $types:expr, $parts:expr => |$own:ident| $value:expr;)*) => {$(
        impl sealed::Read for $type {
            const TYPES: &[&str] = $types;
            const KIND: FieldKind = FieldKind::$kind;

            fn parts(&self) -> Vec<String> {
                let parts: fn(&Self) -> Vec<String> = $parts;
                parts(self)
            }

            fn read($own: &mut Properties<'_>) -> Option<Self> {
                $value
            }
        }
    )*};
}

const NUMBERS: &[&str] = &["float", "int", "integer", "double", "single", "number"];

/// Also as C# writes it: `5.0f`.
pub(crate) fn decimal(text: &str) -> Option<f64> {
    number(text)
        .or_else(|| number(text.strip_suffix(['f', 'F'])?))
        .filter(|value| value.abs() <= LARGEST)
}

/// Also as XML Schema allows it: `1` and `0`.
pub(crate) fn truth(text: &str) -> Option<bool> {
    match text {
        "1" => Some(true),
        "0" => Some(false),
        _ => text.to_ascii_lowercase().parse().ok(),
    }
}

fn one(value: &impl ToString) -> Vec<String> {
    vec![value.to_string()]
}

fn each<const N: usize>(numbers: &[f32; N]) -> Vec<String> {
    numbers.iter().map(f32::to_string).collect()
}

fn whole(text: &str) -> Option<i32> {
    decimal(text).filter(|value| value.fract() == 0.0).map(|value| value as i32)
}

fn count(text: &str) -> Option<u32> {
    whole(text)?.try_into().ok()
}

fn code(own: &mut Properties<'_>) -> Option<Reaction> {
    let content = own.content()?;
    Some(own.loader.defer(&own.owner, SnippetKind::Code, content))
}

fn rectangle(own: &mut Properties<'_>) -> [f32; 4] {
    let [x, y, w, h] = ["x", "y", "w", "h"].map(|name| own.required(name));
    if w < 0.0 || h < 0.0 {
        own.reject(if w < 0.0 { "w" } else { "h" }, "a rectangle's size cannot be negative");
    }
    [x, y, w, h]
}

fn path(own: &mut Properties<'_>) -> Option<Vec<[f32; 2]>> {
    own.children("point").map(|point| own.within(point, "point", |point| point.value())).collect()
}

read! {
    f64: Number, NUMBERS, one => |own| own.parsed("a number of up to a billion", decimal);
    f32: Number, NUMBERS, one => |own| f64::read(own).map(|value| value as f32);
    i32: Number, NUMBERS, one => |own| own.parsed("a whole number", whole);
    u32: Number, NUMBERS, one => |own| own.parsed("a whole number from 0 up", count);
    bool: Bool, &["bool", "boolean"], one => |own| own.parsed("`true` or `false`", truth);
    String: Text, &["string"], one => |own| own.content().map(|content| content.text);
    Reaction: Code, &["string"], |_| Vec::new() => |own| code(own);
    [f32; 2]: Vector, &["Vector2"], each => |own| Some(["x", "y"].map(|name| own.required(name)));
    [f32; 4]: Rectangle, &["Rectangle"], each => |own| Some(rectangle(own));
    Vec<[f32; 2]>: Path, &["Vector2List"], |_| Vec::new() => |own| path(own);
}
