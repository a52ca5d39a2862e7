//! The verbs for [`sound`] effects and [`music`].

pub(crate) mod music;
pub(crate) mod sound;
