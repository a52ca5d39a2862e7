//! Measuring and drawing one line of text.
//!
//! A [`font`] is a list of [`face`]s. It places a line's glyphs, by [`shaping`] where letters need
//! that, and the [`pen`] draws them. `check` tells a playbook what cannot be drawn.

#[cfg(feature = "data")]
mod check;
mod face;
mod font;
mod pen;
mod shaping;

pub use font::Font;
pub(super) use pen::Pen;
