//! Saving a game between any two ticks, in mid-script.
//!
//! A save is a snapshot of the world, and a short journal for each script. A load calls the script's
//! function again, in no game time, and answers it from the journal. The game then goes on exactly
//! as if it had never stopped.
//!
//! ```
//! use downstage::prelude::*;
//! use downstage::save::{self, Loaded, Saves, saved};
//!
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Gate { height: f32 }
//!
//! async fn open(gate: Entity) {
//!     wait(1.0).await;
//!     gate.tween(|gate: &mut Gate| &mut gate.height).to(8.0).over(4.0).await;
//! }
//!
//! let set_up = || {
//!     let mut director = Director::new();
//!     director.allow_saving(Saves::new("castle", 1).component::<Gate>("gate").script("open", open));
//!     director
//! };
//! let (mut director, mut world) = (set_up(), World::new());
//! let gate = world.spawn((Gate { height: 0.0 },));
//! director.spawn(saved("open", gate));
//! director.tick(&mut world, 2.0);
//! let bytes = director.save(&mut world)?;
//!
//! let Loaded { mut director, mut world, .. } = save::load(&bytes, set_up)?;
//! director.tick(&mut world, 1.0);
//! assert_eq!(world.get::<&Gate>(gate).unwrap().height, 4.0);
//! # Ok::<(), save::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | say what is saved | [`Saves`], [`Director::allow_saving`](crate::Director::allow_saving) |
//! | save and load | [`Director::save`](crate::Director::save), [`load`] |
//! | write a script that can be saved | [`saved`], [`saved_loop`], [`side_effect`], [`Signal::saved`](crate::Signal::saved) |
//! | change a script that players have saved in | [`patched`] |
//! | find what a save loses | [`check`] |
//!
//! `docs/saving.md` is the guide, and lists what cannot be saved.

// `saves` is the game's list, and `script` what its scripts call. `write` and `read` turn a game
// into a `file` and back, with its `world`. `repair` fits a save to code that has changed.
#[cfg(feature = "stage")]
mod calls;
mod compare;
mod error;
mod file;
mod read;
mod repair;
mod saves;
mod script;
mod world;
mod write;

pub use self::compare::{Mismatch, check, difference};
pub use self::error::Error;
pub use self::read::{Loaded, load};
#[cfg(feature = "stage")]
pub(crate) use self::saves::Part;
pub use self::saves::Saves;
pub use self::script::{patched, saved, saved_loop, side_effect};
#[cfg(feature = "playback")]
pub(crate) use self::write::is_allowed;
pub use crate::director::journal::data::Data;
pub use crate::director::journal::named::Saved;
