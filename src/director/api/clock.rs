//! The handle to a clock.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use crate::director::executor::{Engine, current};
use crate::director::ids::ClockId;
#[cfg(feature = "save")]
use crate::director::journal::handles;
use crate::director::journal::{effect, recorded};
use crate::director::parts::{ClockChange, Command, Remote};
use crate::director::time::{self, ClockShared};

/// A source of time that can be paused and scaled. Every script runs on one, by default its
/// spawner's.
///
/// Clocks form a tree under [`Director::clock`](crate::Director::clock), and pause and scale pass
/// down it. A change applies at the instant of the call. Clones refer to the same clock.
///
/// ```
/// use downstage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let game = director.clock().child();
/// let patrol = director.spawn(wait(1.0)).on_clock(&game);
/// let menu = director.spawn(wait(1.0));
///
/// game.pause();
/// director.tick(&mut world, 5.0);
/// assert!(patrol.is_running() && !menu.is_running());
/// ```
#[derive(Clone)]
pub struct Clock {
    pub(super) shared: Arc<ClockShared>,
    remote: Arc<Remote>,
}

impl Clock {
    pub(super) fn of(engine: &Engine, clock: ClockId) -> Self {
        Self { shared: engine.clocks.borrow().shared(clock), remote: Arc::clone(&engine.remote) }
    }

    fn change(&self, change: ClockChange) {
        effect(|| current::send(&self.remote, Command::Clock(Arc::clone(&self.shared), change)));
    }

    /// The time that has passed on this clock since it was made.
    pub fn now(&self) -> Duration {
        time::to_duration(recorded("now", || self.shared.read()))
    }

    /// A new clock beneath this one, starting at zero. It lasts while a handle, a script or a
    /// child needs it.
    #[must_use]
    pub fn child(&self) -> Self {
        recorded("child", || {
            let child = Self { shared: self.shared.sibling(), remote: Arc::clone(&self.remote) };
            child.change(ClockChange::AddBeneath(Arc::clone(&self.shared)));
            child
        })
    }

    /// Stops this clock and those beneath it, and pauses their scripts.
    pub fn pause(&self) {
        self.change(ClockChange::SetPaused(true));
    }

    /// Undoes [`pause`](Self::pause). The clock stays still while one above it is paused.
    pub fn resume(&self) {
        self.change(ClockChange::SetPaused(false));
    }

    /// Sets how fast this clock runs against its parent.
    ///
    /// At zero its time stands still, but unlike paused scripts its scripts still get frames and
    /// signals. A negative, infinite or NaN scale is reported and ignored.
    pub fn set_scale(&self, scale: f32) {
        self.change(ClockChange::SetScale(scale));
    }

    /// Cancels every script on this clock and those beneath it.
    pub fn cancel_all(&self) {
        self.change(ClockChange::CancelAll);
    }
}

impl PartialEq for Clock {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared)
    }
}

impl Eq for Clock {}

impl fmt::Debug for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Clock").field("now", &self.now()).finish_non_exhaustive()
    }
}

/// Works only as part of a save.
#[cfg(feature = "save")]
impl serde::Serialize for Clock {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        handles::serialize(&self.shared, to)
    }
}

/// Works only as part of a load.
#[cfg(feature = "save")]
impl<'de> serde::Deserialize<'de> for Clock {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let shared = handles::deserialize(from)?;
        let engine = current::try_engine()
            .ok_or_else(|| serde::de::Error::custom("there is no director"))?;
        Ok(Self { shared, remote: Arc::clone(&engine.remote) })
    }
}
