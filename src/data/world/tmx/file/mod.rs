//! Reading Tiled's files into plain data.
//!
//! XML and [`json`] both become an [`element`] tree. A [`reader`] walks that into a [`map`], with
//! its [`tileset`]s, [`cells`], [`object`]s and [`properties`], within the [`limits`].

pub(super) mod cells;
mod element;
mod json;
pub(super) mod limits;
pub(super) mod map;
pub(super) mod object;
pub(super) mod properties;
mod reader;
pub(super) mod tileset;
