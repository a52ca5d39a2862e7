//! What the examples have in common.

#![allow(dead_code, reason = "each example uses a part")]

pub mod paint;
pub mod scenery;
