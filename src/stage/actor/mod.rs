//! The verbs that take an actor.
//!
//! [`ext`] and [`pilot`] list them. [`glide`], [`animate`], [`particles`], [`walk`] and
//! [`follow`] carry them out. [`binding`] and [`animator`] have them work on a game's own
//! components.

pub(crate) mod animate;
pub(crate) mod animator;
pub(crate) mod binding;
pub(crate) mod cast;
pub(crate) mod ext;
pub(crate) mod follow;
pub(crate) mod glide;
pub(crate) mod heading;
pub(crate) mod maps;
pub(crate) mod particles;
pub(crate) mod pilot;
pub(crate) mod walk;
