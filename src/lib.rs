//! Game scripts as ordinary `async fn`s, with exact time at any frame rate.
//!
//! The game keeps its loop and its [`hecs`] world, and calls [`Director::tick`] once a frame. Each
//! tick is a small simulation in which a wait ends at its exact deadline and the next one starts
//! there. So a script gives the same events, in the same order, with the same values, at 7 fps, at
//! 144 fps, or in one giant step.
//!
//! ```
//! use downstage::prelude::*;
//!
//! struct Sight { angle: f32 }
//!
//! async fn guard(me: Entity) {
//!     loop {
//!         me.tween(|sight: &mut Sight| &mut sight.angle).by(90.0).over(0.5).await;
//!         wait(0.4).await;
//!     }
//! }
//!
//! let (mut director, mut world) = (Director::new(), World::new());
//! let sentry = world.spawn((Sight { angle: 0.0 },));
//! director.attach(sentry, guard(sentry));
//!
//! director.tick(&mut world, 1.15);
//! assert_eq!(world.get::<&Sight>(sentry).unwrap().angle, 135.0);
//! ```
//!
//! # A tour
//!
//! | To | Use |
//! |---|---|
//! | run scripts | [`Director`], [`Script`], [`spawn`], [`branch`], [`EntityExt::attach`] |
//! | let time pass | [`wait`], [`wait_frame`], [`until`], [`each_frame`], [`Clock`] |
//! | change a field over time | [`EntityExt::tween`], [`Ease`], [`Lerp`] |
//! | run actions side by side | [`join`], [`select`], [`ActionExt::alongside`], [`ActionExt::timeout`] |
//! | build a script as data | [`Queue`], [`List`], [`EventGraph`] |
//! | wait for an event | [`Signal`] |
//! | reach the game | [`EntityExt`], [`with_world`], [`with_resource`], [`leave_world`] |
//! | clean up however a script ends | [`defer`], [`ActionExt::finally`], [`EntityExt::take_over`] |
//! | learn what went wrong | [`Director::reports`], [`ActionExt::or_fail`], [`Director::inspect`], [`Trace`] |
//!
//! An *action* is a future that takes time. Actions are lazy, so they can be built outside a tick,
//! and they stay on their thread:
//!
//! ```compile_fail,E0277
//! fn send(_: impl Send) {}
//! send(downstage::wait(1.0));
//! ```
//!
//! [`toolkit`] has more for AI loops and tweens.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | none | everything above, with no window, GPU or C dependency |
//! | `stage` | 2D verbs and their state, as plain data for any renderer |
//! | `data` | screenplays, XML worlds, Tiled maps, and the registry of verbs that they call |
//! | `render` | drawing the stage to an RGBA frame, a PNG or a GIF |
//! | `playback` | playing a scene with no window and no C: seeking, recording, and mixing sound |
//! | `window` | a window that plays a scene, and the `downstage` command |
//! | `sound` | a sound device for the mixer, through a C library |
//! | `player` (default) | `window` and `sound` |
//! | `web` | the player in a browser, in place of `window` and `sound` |
//! | `pack-web` (default) | the command's `pack --web` |
//! | `ink` (default) | stories in ink, beside screenplays |
//! | `lsp` (default) | a language server for screenplays |
//! | `save` (default) | saving a game between any two ticks, and loading it |
//! | `editor` | a level editor for XML worlds |
//! | `glam` | [`Lerp`] and [`Distance`] for glam's vectors and quaternions |

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod action;
#[cfg(feature = "data")]
pub mod data;
mod director;
#[cfg(feature = "editor")]
pub mod editor;
mod entity;
mod flow;
#[cfg(feature = "stage")]
mod internal;
#[cfg(feature = "lsp")]
pub mod lsp;
#[cfg(feature = "playback")]
pub mod player;
pub mod prelude;
#[cfg(feature = "render")]
pub mod render;
#[cfg(feature = "save")]
pub mod save;
#[cfg(feature = "stage")]
pub mod stage;
pub mod toolkit;
mod util;

pub use hecs;

pub use action::frame::{FrameStep, each_frame, until, wait_frame, wait_frames};
pub use action::lerp::{Distance, Lerp, Offset};
pub use action::signal::{Listener, Signal};
pub use action::tween::{Tween, TweenField, TweenTarget};
pub use action::wait::wait;
pub use director::api::clock::Clock;
pub use director::api::defer::{Defer, defer};
pub use director::api::director::Director;
pub use director::api::functions::{
    branch, current_clock, current_script, now, report_warning, root_clock, spawn,
};
pub use director::api::inspect::ScriptInfo;
pub use director::api::script::Script;
pub use director::api::skip::{Skipped, skipping};
pub use director::api::stopwatch::Stopwatch;
pub use director::api::take_over::AutoPilot;
pub use director::api::world::{init_resource, with_resource, with_world, with_world_stale};
pub use director::diagnostics::{Report, ReportKind, Trace, WaitInfo, WaitKind};
pub use director::parts::{Settings, Stopped};
pub use director::time::Seconds;
pub use director::tweens::{Ease, Lens, Outcome};
pub use entity::ext::EntityExt;
pub use entity::leave::leave_world;
pub use entity::take_over::Hold;
pub use flow::ext::{ActionExt, Fallible, needs_player};
pub use flow::group::combine::{join, select};
pub use flow::group::traits::{Company, Group, Race};
pub use flow::group::tuples::Winner;
pub use flow::runner::graph::{At, Event, EventGraph, GraphError, Rerun};
pub use flow::runner::list::{List, Member};
pub use flow::runner::queue::Queue;

/// Runs the examples in the README and the manual as tests.
#[cfg(all(doctest, feature = "player"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/guide.md")]
#[doc = include_str!("../docs/ai.md")]
#[doc = include_str!("../docs/tweens.md")]
#[doc = include_str!("../docs/rules.md")]
#[doc = include_str!("../docs/stage.md")]
#[doc = include_str!("../docs/walking.md")]
#[doc = include_str!("../docs/debugging.md")]
#[doc = include_str!("../docs/screenplays.md")]
#[doc = include_str!("../docs/top-down.md")]
#[doc = include_str!("../docs/translation.md")]
#[cfg_attr(feature = "save", doc = include_str!("../docs/saving-in-the-player.md"))]
#[doc = include_str!("../docs/shipping.md")]
#[doc = include_str!("../docs/patterns.md")]
#[doc = include_str!("../docs/adopting.md")]
#[doc = include_str!("../docs/equivalents.md")]
#[doc = include_str!("../docs/architecture.md")]
#[doc = include_str!("../docs/executor.md")]
mod manual {}

/// Runs the examples in the guide to saving as tests.
#[cfg(all(doctest, feature = "save", feature = "data"))]
#[doc = include_str!("../docs/saving.md")]
mod saving_manual {}
