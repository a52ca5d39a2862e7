//! Running compiled scripts.
//!
//! [`start`] finds a script in the [`library`] and spawns an [`interpreter`] for it. Read those
//! first. [`operand`] works out a verb's arguments, and [`evaluate`] an expression.

pub(crate) mod argument;
pub(crate) mod arithmetic;
mod evaluate;
#[cfg(feature = "ink")]
pub(crate) mod ink;
pub(crate) mod interpreter;
pub(crate) mod library;
pub(crate) mod name_cache;
pub(crate) mod notes;
pub(crate) mod once;
mod operand;
pub(crate) mod playing;
pub(crate) mod reaction;
pub(crate) mod recursion;
pub(crate) mod reports;
pub(crate) mod start;
