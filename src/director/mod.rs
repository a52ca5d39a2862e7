//! The executor: scripts, clocks, timers, running tweens and reports.
//!
//! [`host`] is the game's side of it and [`calls`] and [`access`] are the scripts' side. Both work
//! on the [`engine`], whose methods are spread over [`tick`], [`poll`], [`life`] and [`pause`].

pub(crate) mod access;
pub(crate) mod alarm;
mod calendar;
pub(crate) mod calls;
mod chains;
pub(crate) mod clock;
mod clocks;
pub(crate) mod context;
pub(crate) mod defer;
pub(crate) mod engine;
pub(crate) mod host;
pub(crate) mod inspect;
pub(crate) mod life;
mod link;
pub(crate) mod notes;
mod origins;
pub(crate) mod owner;
mod pace;
mod pause;
mod poll;
mod relay;
pub(crate) mod report;
mod resources;
mod roster;
mod runaway;
pub(crate) mod script;
pub(crate) mod settings;
pub(crate) mod skip;
mod slots;
pub(crate) mod status;
pub(crate) mod stopwatch;
mod tick;
pub(crate) mod time;
mod timers;
pub(crate) mod trace;
pub(crate) mod turn;
pub(crate) mod tweens;
pub(crate) mod wait_list;
mod waker;
