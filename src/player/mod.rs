//! Plays a scene in a window, with keys and sound, or to a GIF.
//!
//! The window needs the feature `window`, and a sound device the feature `sound`.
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

mod audio;
pub(crate) mod console;
mod input;
mod options;
pub(crate) mod output;
mod playback;
mod record;
mod saving;
#[cfg(feature = "window")]
pub(crate) mod window;

pub use audio::decode::read_sound;
pub use audio::mixer::Mixer;
pub use input::end::input_ended;
pub use input::file::InputFile;
pub use options::Player;
pub use output::write_file;
pub use playback::Playback;
pub use record::Recording;
