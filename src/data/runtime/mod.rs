//! Running compiled scripts.
//!
//! [`start`] finds a script in the [`library`] and spawns an [`interpreter`] for it. Read those
//! first.

pub(crate) mod evaluate;
pub(crate) mod interpreter;
pub(crate) mod library;
pub(crate) mod name_cache;
pub(crate) mod playing;
pub(crate) mod reaction;
pub(crate) mod recursion;
pub(crate) mod reports;
pub(crate) mod start;
