//! What all formats share in compiling.
//!
//! [`link`] checks each [`file`](mod@file) against the others and compiles it. The [`binder`]
//! checks one call, and [`literal`] one argument, in a [`scope`]. [`group`] finds the expressions
//! among a call's arguments, which [`expression`], [`query`] and [`template`] parse.
//! [`call_syntax`] parses code in strings. [`advice`] and [`notes`] give the warnings, and
//! [`shown`] collects the text that a player will see.

mod advice;
pub(crate) mod binder;
pub(crate) mod call_syntax;
mod expression;
pub(crate) mod file;
pub(crate) mod group;
pub(crate) mod link;
pub(crate) mod literal;
pub(crate) mod notes;
mod query;
pub(crate) mod scope;
pub(crate) mod shown;
mod template;
