//! The public handles and functions. They are mostly documentation, around a call or two into the
//! executor.
//!
//! The game's side is [`director`], with [`skip`] and [`inspect`]. A script's side is
//! [`functions`], [`world`], [`defer`](mod@defer), [`despawn`] and [`take_over`](mod@take_over).
//! Both use the handles in [`script`], [`clock`] and [`stopwatch`]. `lent` journals what
//! [`world`] lends.

pub(crate) mod clock;
pub(crate) mod defer;
pub(crate) mod despawn;
pub(crate) mod director;
pub(crate) mod functions;
pub(crate) mod inspect;
#[cfg(feature = "save")]
pub(crate) mod lent;
pub(crate) mod script;
pub(crate) mod skip;
pub(crate) mod stopwatch;
pub(crate) mod take_over;
pub(crate) mod world;
