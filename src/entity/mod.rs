//! What a script can do with entities.
//!
//! [`ext`] has the methods, [`take_over`] the guard of one of them, and [`leave`] the change of
//! world.

pub(crate) mod ext;
pub(crate) mod leave;
pub(crate) mod take_over;
