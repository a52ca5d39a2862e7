//! Text on its way to the screen.
//!
//! All that a player reads starts as a [`shown`] text. The [`language`] looks it up in the
//! [`translation`], reads its [`markup`], and fills in its values by the rules of a [`locale`]. The
//! result is [`styled`] text, which the [`layout`] breaks into lines. [`own_words`] are the few
//! that we show ourselves.

pub(crate) mod language;
pub(crate) mod layout;
pub(crate) mod locale;
pub(crate) mod markup;
#[cfg(feature = "data")]
pub(crate) mod own_words;
pub(crate) mod shown;
pub(crate) mod styled;
pub(crate) mod translation;
