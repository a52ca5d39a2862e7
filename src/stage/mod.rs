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

// Each of these uses only those before it: `base`, `values`, `text`, `components`, `parts`, `state`,
// `view`, and then the verbs, in `actor`, `screen`, `audio`, `story`, `physics` and `trigger`.
// `fingerprint` and `saving` read them all.
mod actor;
mod audio;
pub(crate) mod base;
mod components;
#[cfg(feature = "data")]
mod fingerprint;
mod parts;
mod physics;
pub mod prelude;
#[cfg(feature = "save")]
pub(crate) mod saving;
mod screen;
mod state;
mod story;
pub(crate) mod text;
mod trigger;
pub(crate) mod values;
mod view;

pub use actor::animate::Animate;
pub use actor::binding::{
    bind_animation, bind_color, bind_facing, bind_position, bind_visible, bind_walk,
};
pub use actor::cast::{actor, spawn_actor};
pub use actor::ext::ActorExt;
pub use actor::glide::Glide;
pub use actor::heading::Heading;
pub use actor::maps::warp;
pub use actor::pilot::{Pilot, PilotExt};
pub use audio::music::{play_music, stop_music};
pub use audio::sound::{Playing, play_sound};
pub use components::animation::Pose;
pub use components::cast::{Items, Name, Playable, ShownName, Solid};
pub use components::on_map::OnMap;
#[cfg(feature = "data")]
pub(crate) use components::placement::Placement;
#[cfg(any(feature = "data", feature = "render"))]
pub(crate) use components::placement::TextBox;
pub use components::position::Position;
pub use components::sprite::Sprite;
#[cfg(feature = "data")]
pub(crate) use components::tracked::Tracked;
#[cfg(feature = "data")]
pub(crate) use fingerprint::identity;
#[cfg(feature = "render")]
pub(crate) use parts::camera::nearest_pixel;
#[cfg(feature = "data")]
pub(crate) use parts::cards::read_credit_line;
pub use parts::cards::{CreditLine, Credits, Picture};
pub use parts::dialogue::page::{DialogueBox, StyledDialogue, TextField};
pub use parts::dialogue::spoken::Spoken;
pub use parts::huds::Hud;
pub use parts::particles::{Effect, Particle};
#[cfg(feature = "playback")]
pub(crate) use parts::requests::Refusal;
pub use parts::requests::Request;
#[cfg(feature = "data")]
pub(crate) use parts::scenery::SKY;
pub use physics::{Body, Collider, ForceField, Sensor, physics};
pub use screen::camera::{CameraHold, camera_follow, shake_camera, take_camera};
pub use screen::cards::{credits, picture, set_picture};
pub use screen::effects::{Letterbox, caption, fade_in, fade_out, flash, letterbox};
pub use screen::hud::{hud, hud_with, remove_hud, set_hud_visible, update_huds};
pub use screen::map::{change_map, get_tile, map_changes, set_background, set_tile, tile};
pub use screen::tile_layers::{TileFigure, TileLayer};
pub use state::Stage;
#[cfg(feature = "data")]
pub(crate) use state::{filled_in, with_stage};
pub use story::bark::{Bark, bark};
pub use story::hand_over::hand_over;
pub use story::input::{InputLock, lock_input, next_press};
pub use story::line::{Ask, Say, ask, ask_text, say};
pub use story::random::{random, random_below};
pub use story::request::request;
pub use story::scene::{Scene, scene, skip_current_scene, skip_scene};
pub use story::signals::signal;
pub use story::vars::{add_var, set_var, var};
pub use text::styled::{StyledText, TextSpan};
pub use text::translation::Translation;
pub use trigger::Trigger;
pub use values::anchor::Anchor;
pub use values::art::{Bitmap, Sheet};
pub use values::button::Button;
pub use values::color::Color;
pub use values::facing::Facing;
pub use values::sound::{Cue, Music, Sound, SoundChange, SoundId};
pub use values::target::Target;
pub use values::tile_map::{Tile, TileMap};
pub use values::value::Value;
pub use view::{Figure, Gesture, View};
#[cfg(feature = "data")]
pub(crate) use {
    actor::maps::summon, actor::walk::ground::OpensByItself, screen::map::cell_size_for,
};

#[cfg(feature = "data")]
pub(crate) use self::base::shared::SharedRc;
#[cfg(feature = "data")]
pub(crate) use {
    actor::ext::set_shown_text, components::cast::shown_name, parts::triggers::area::Area,
    screen::effects::shown_caption, screen::hud::add_hud, screen::hud::spawn_hud,
    screen::map::cell_size_of, story::bark::shown_bark, story::random::without_rolling,
    story::speech::Destination, trigger::turn_to_talk,
};
