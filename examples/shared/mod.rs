//! What the examples have in common.

#![allow(dead_code, reason = "each example uses a part")]

#[cfg(test)]
pub mod beats;
#[cfg(test)]
pub mod every_frame;
pub mod paint;
pub mod people;
pub mod saving;
pub mod scenery;
pub mod steering;
pub mod synth;
