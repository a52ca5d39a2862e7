//! The verbs for telling a story: [`line`](mod@line)s of dialogue first, then [`input`], [`scene`]s
//! and [`vars`].

pub(crate) mod bark;
pub(crate) mod dialogue;
pub(crate) mod hand_over;
pub(crate) mod input;
mod language;
pub(super) mod line;
pub(crate) mod random;
pub(crate) mod request;
pub(crate) mod scene;
pub(crate) mod signals;
pub(crate) mod speech;
pub(crate) mod vars;
