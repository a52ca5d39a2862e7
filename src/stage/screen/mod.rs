//! The verbs for the [`camera`], the [`map`], [`effects`] on the whole screen, the [`cards`] that
//! cover it, and the [`hud`](mod@hud).

pub(crate) mod camera;
pub(crate) mod cards;
pub(crate) mod effects;
pub(crate) mod hud;
pub(crate) mod map;
pub(crate) mod tile_layers;
