//! The verbs for the [`camera`], the [`map`], and [`effects`] on the whole screen.

pub(crate) mod camera;
pub(crate) mod effects;
pub(crate) mod map;
pub(crate) mod tile_layers;
