//! Plain values that games pass to the stage or get from it. Each file stands alone.

pub(crate) mod anchor;
pub(crate) mod art;
pub(crate) mod button;
pub(crate) mod color;
pub(crate) mod facing;
#[cfg(feature = "render")]
pub(crate) mod png;
pub(crate) mod shape;
pub(crate) mod sound;
pub(crate) mod target;
pub(crate) mod tile_map;
pub(crate) mod value;
