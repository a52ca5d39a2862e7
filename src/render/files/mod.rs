//! Picture files: [`png`](mod@png) reads and writes stills, and [`gif`](mod@gif) writes frames with a
//! [`palette`].

pub(super) mod gif;
mod palette;
pub(super) mod png;
