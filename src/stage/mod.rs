//! 2D verbs and their state. The stage draws and plays nothing: it is data that any renderer reads.
//!
//! Positions are an actor's top-left corner in pixels, with y down. Colours and alpha run from 0
//! to 1. Names ignore letter case.
//!
//! ```
//! use downstage::stage::prelude::*;
//!
//! async fn sink(stone: Entity) {
//!     play_sound("sink");
//!     stone.move_y(280.0).over(3.0).alongside(stone.fade(0.5).over(3.0)).await;
//! }
//!
//! let (mut director, mut world) = (Director::new(), World::new());
//! let stone = world.spawn((Position::new(200.0, 100.0), Sprite::new("stone")));
//! director.spawn(sink(stone));
//! director.tick(&mut world, 1.5);
//!
//! assert_eq!(Stage::of(&mut director).take_cues()[0].name, "sink");
//! let figure = &View::new(&director, &world).figures()[0];
//! assert_eq!((figure.position, figure.color.a), ([200.0, 190.0], 0.75));
//! ```
//!
//! Scripts use the methods of [`ActorExt`] and the functions here, which all panic outside a
//! script. The host sets things up through [`Stage`], and a renderer reads a [`View`].

mod actor;
mod animate;
mod art;
mod binding;
mod claims;
mod color;
mod glide;
mod names;
mod particles;
pub mod prelude;
mod random;
mod shake;
mod sound;
mod sprite;
mod state;
mod verb;
mod view;

pub use actor::ActorExt;
pub use animate::Animate;
pub use art::{Bitmap, Sheet};
pub use binding::{Position, bind_color, bind_position};
pub use color::Color;
pub use glide::Glide;
pub use particles::{Effect, Particle};
pub use random::{random, random_below};
pub use sound::{Cue, Playing, play_sound};
pub use sprite::Sprite;
pub use state::Stage;
pub use view::{Figure, View};
