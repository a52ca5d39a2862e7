//! From bytes to tokens, and saying what is wrong and where.
//!
//! A [`source`] is decoded by [`encoding`] into [`clean`] text, and cut into [`token`]s, an
//! [`xml`] tree or a [`po`] catalogue. Every later phase reports through [`diagnostic`].

pub(crate) mod clean;
pub(crate) mod diagnostic;
pub(crate) mod encoding;
pub(crate) mod mapped;
pub(crate) mod po;
pub(crate) mod shown;
pub(crate) mod source;
pub(crate) mod token;
pub(crate) mod word;
pub(crate) mod xml;
