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
//! Scripts use the methods of [`ActorExt`] and [`PilotExt`] and the functions here. Actions can
//! be built anywhere; plain calls panic outside a script. The host sets things up through
//! [`Stage`], and a renderer reads a [`View`].

mod actor;
mod animate;
mod art;
mod binding;
mod camera;
mod cast;
mod claims;
mod color;
mod dialogue;
mod facing;
mod glide;
mod hand_over;
mod input;
mod map;
mod music;
pub(crate) mod names;
mod particles;
mod path;
mod physics;
mod pilot;
pub mod prelude;
mod ramp;
mod random;
mod scene;
mod screen;
mod shake;
mod signals;
mod sound;
mod spot;
mod sprite;
mod state;
mod trigger;
mod vars;
mod verb;
mod view;
mod walk;

pub use actor::ActorExt;
pub use animate::Animate;
pub use art::{Bitmap, Sheet};
pub use binding::{Position, bind_color, bind_position};
pub use camera::{CameraHold, camera_follow, shake_camera, take_camera};
pub use cast::{Items, Name, Playable, Solid, actor, spawn_actor};
pub use color::Color;
pub use dialogue::{Ask, DialogueBox, Say, ask, say};
pub use facing::{Facing, bind_facing};
pub use glide::Glide;
pub use hand_over::hand_over;
#[cfg(feature = "data")]
pub(crate) use input::wait_for_player;
pub use input::{Button, InputLock, lock_input, next_press};
pub use map::{Tile, TileMap, change_map, get_tile, set_background, set_tile, tile};
pub use music::{Music, play_music, stop_music};
pub use particles::{Effect, Particle};
pub use physics::{Body, Collider, ForceField, Sensor, physics};
pub use pilot::{Pilot, PilotExt};
pub use random::{random, random_below};
pub use scene::{Scene, scene, skip_scene};
pub use screen::{Letterbox, caption, fade_in, fade_out, flash, letterbox};
pub use signals::signal;
pub use sound::{Cue, Playing, Sound, play_sound};
pub use spot::{Heading, Target};
pub use sprite::Sprite;
pub use state::Stage;
#[cfg(feature = "data")]
pub(crate) use state::with_stage;
#[cfg(feature = "data")]
pub(crate) use trigger::Tracked;
pub use trigger::Trigger;
pub use vars::{Value, add_var, set_var, var};
pub use view::{Figure, View};
pub use walk::bind_walk;
