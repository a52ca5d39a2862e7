//! Colours.

use crate::{Distance, Lerp};

/// The colours that scripts and markup know by name.
pub(crate) const COLORS: [(&str, u32); 12] = [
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

/// Red, green, blue and alpha, each from 0 to 1, in sRGB and not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Alpha: 0 is clear and 1 is solid.
    pub a: f32,
}

impl Color {
    /// As a tint, it changes nothing.
    pub const WHITE: Self = Self::rgb(1.0, 1.0, 1.0);
    /// Solid black.
    pub const BLACK: Self = Self::rgb(0.0, 0.0, 0.0);

    /// Reads a name, or six hex digits after `#`, `$` or `0x`.
    pub(crate) fn parse(word: &str) -> Option<Self> {
        let digits = ["#", "$", "0x", "0X"].iter().find_map(|prefix| word.strip_prefix(prefix));
        let written = digits
            .filter(|digits| digits.len() == 6)
            .and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let named = || COLORS.iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
        written.or_else(|| Some(named()?.1)).map(Self::hex)
    }

    /// A solid colour.
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// A solid colour written as `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::rgb(r as f32 / 255.0, g as f32 / 255.0, b as f32 / 255.0)
    }

    /// This colour with another alpha.
    #[must_use]
    pub const fn alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// With each channel from 0 to 1. An ease that overshoots takes a colour beyond that.
    pub(crate) fn clamped(self) -> Self {
        <[f32; 4]>::from(self).map(|channel| channel.clamp(0.0, 1.0)).into()
    }

    /// Each channel as a byte, clamped.
    pub fn to_bytes(self) -> [u8; 4] {
        <[f32; 4]>::from(self).map(|channel| (channel * 255.0 + 0.5) as u8)
    }
}

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

impl From<[f32; 4]> for Color {
    fn from([r, g, b, a]: [f32; 4]) -> Self {
        Self { r, g, b, a }
    }
}

impl From<Color> for [f32; 4] {
    fn from(color: Color) -> Self {
        [color.r, color.g, color.b, color.a]
    }
}

impl Lerp for Color {
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        <[f32; 4]>::lerp(&(*from).into(), &(*to).into(), t).into()
    }
}

impl Distance for Color {
    fn distance(from: &Self, to: &Self) -> f32 {
        <[f32; 4]>::distance(&(*from).into(), &(*to).into())
    }
}
