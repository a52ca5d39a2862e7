//! Plays a scene in a window, with keys and sound, or to a GIF.
//!
//! ```no_run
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
//! ```

pub(crate) mod console;
mod decode;
mod desk;
mod hud;
mod keys;
mod launch;
mod mixer;
mod options;
mod pacing;
mod playback;
mod record;
mod screen;
mod speaker;
mod watch;
mod watchdog;
mod window;

pub use decode::read_sound;
pub use mixer::Mixer;
pub use options::Player;
pub use playback::Playback;
pub use record::Recording;
