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
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | none | everything above, with no window, GPU or C dependency |
//! | `stage` | 2D verbs and their state, as plain data for any renderer |
//! | `data` | screenplays, XML worlds, Tiled maps, and the registry of verbs that they call |
//! | `render` | drawing the stage to an RGBA frame, a PNG or a GIF |
//! | `player` (default) | a window that plays a scene, with keys and sound |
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
mod flow;
#[cfg(feature = "player")]
pub mod player;
pub mod prelude;
#[cfg(feature = "render")]
pub mod render;
#[cfg(feature = "stage")]
pub mod stage;

pub use hecs;

pub use action::ease::Ease;
pub use action::frame::{FrameStep, each_frame, until, wait_frame, wait_frames};
pub use action::lerp::{Distance, Lerp, Offset};
pub use action::signal::{Listener, Signal};
pub use action::tween::{Tween, TweenField, TweenTarget};
pub use action::wait::wait;
pub use director::access::{init_resource, with_resource, with_world, with_world_stale};
pub use director::calls::{
    branch, current_clock, current_script, now, report_warning, root_clock, spawn,
};
pub use director::clock::Clock;
pub use director::defer::{Defer, defer};
pub use director::host::Director;
pub use director::inspect::{ScriptInfo, WaitInfo};
pub use director::notes::WaitKind;
pub use director::owner::AutoPilot;
pub use director::report::{Report, ReportKind};
pub use director::script::Script;
pub use director::settings::Settings;
pub use director::skip::{Skipped, skipping};
pub use director::status::Stopped;
pub use director::stopwatch::Stopwatch;
pub use director::time::Seconds;
pub use director::trace::Trace;
pub use director::tweens::Outcome;
pub use director::tweens::lens::Lens;
pub use flow::combine::{join, select};
pub use flow::entity::EntityExt;
pub use flow::ext::{ActionExt, Fallible, needs_player};
pub use flow::graph::{At, Event, EventGraph, GraphError, Rerun};
pub use flow::group::{Company, Group, Race};
pub use flow::leave::leave_world;
pub use flow::list::{List, Member};
pub use flow::queue::Queue;
pub use flow::take_over::Hold;
pub use flow::tuples::Winner;

/// Runs the examples in the README and the manual as tests.
#[cfg(all(doctest, feature = "player"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/rules.md")]
#[doc = include_str!("../docs/stage.md")]
#[doc = include_str!("../docs/debugging.md")]
#[doc = include_str!("../docs/screenplays.md")]
#[doc = include_str!("../docs/patterns.md")]
#[doc = include_str!("../docs/adopting.md")]
#[doc = include_str!("../docs/equivalents.md")]
#[doc = include_str!("../docs/architecture.md")]
mod manual {}
