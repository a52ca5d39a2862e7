//! What all formats share in compiling.
//!
//! [`link`] checks each [`file`](mod@file) against the others and compiles it. The [`binder`]
//! checks one call, and [`literal`] one argument. [`call_syntax`] and [`condition`] parse code in
//! strings.

pub(crate) mod binder;
pub(crate) mod call_syntax;
pub(crate) mod condition;
pub(crate) mod file;
pub(crate) mod link;
pub(crate) mod literal;
