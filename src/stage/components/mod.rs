//! What the stage keeps in actors' components. Start with [`sprite`].

pub(crate) mod animation;
pub(crate) mod cast;
pub(crate) mod gestures;
pub(crate) mod on_map;
pub(crate) mod placement;
pub(crate) mod position;
pub(crate) mod sprite;
pub(crate) mod tracked;
pub(crate) mod walks;
