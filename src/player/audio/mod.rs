//! Sound: [`decode`] reads files, the [`mixer`] plays them, and `speaker` is the device.

pub(crate) mod decode;
pub(crate) mod downmix;
pub(crate) mod mixer;
#[cfg(feature = "sound")]
mod speaker;
#[cfg(not(feature = "sound"))]
#[path = "no_speaker.rs"]
mod speaker;
