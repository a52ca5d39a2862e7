//! Plays a scene in a window or a browser, with keys and sound, or to a GIF.
//!
//! The window needs the feature `window`, and a sound device the feature `sound`. A browser
//! needs `web` in place of both.
//!
//! ```no_run
//! # #[cfg(feature = "window")]
//! use downstage::player::Player;
//! use downstage::stage::prelude::*;
//!
//! fn main() -> std::process::ExitCode {
//!     Player::new("Drop", [320, 240], |director, world| {
//!         let ball = world.spawn((Position::new(150.0, 0.0), Sprite::new("ball")));
//!         director.spawn(ball.move_y(220.0).over(2.0).ease(Ease::OutBounce)).handle()
//!     })
//!     .main()
//! }
//! # #[cfg(not(feature = "window"))] fn main() {}
//! ```

// Each of these uses only those before it: `console`, `output`, `input`, `keys`, `front`, `options`,
// `saving`, `audio`, `playback`, `record`, `shell`, `files`, and `window` or `web`.
mod audio;
#[cfg(any(feature = "_shell", not(target_family = "wasm")))]
pub(crate) mod console;
#[cfg(feature = "_shell")]
#[doc(hidden)]
pub mod files;
#[cfg(feature = "_shell")]
mod front;
mod input;
#[cfg(feature = "_shell")]
pub(crate) mod keys;
mod options;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod output;
mod playback;
#[cfg(not(target_family = "wasm"))]
mod record;
mod saving;
#[cfg(feature = "_shell")]
mod shell;
#[cfg(all(feature = "web", not(feature = "window")))]
mod web;
#[cfg(feature = "window")]
pub(crate) mod window;

pub use audio::decode::read_sound;
pub use audio::mixer::Mixer;
pub use input::end::input_ended;
pub use input::file::InputFile;
pub use options::Player;
#[cfg(not(target_family = "wasm"))]
pub use output::write_file;
pub use playback::Playback;
#[cfg(not(target_family = "wasm"))]
pub use record::Recording;
