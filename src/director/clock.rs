//! The handle to a clock.

use std::fmt;
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::link::{ClockChange, Command, Link};
use super::pace::Pace;
use super::time::{self, Time};
use super::wait_list::lock;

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
pub struct Clock(pub(super) Arc<Face>);

/// The director's copy of a clock's pace, for any thread to read.
pub(super) struct Face {
    pub link: Arc<Link>,
    /// Set when the director adds the clock to its tree.
    pub index: OnceLock<u32>,
    pub pace: Mutex<Pace>,
}

impl Clock {
    pub(super) fn new(link: &Arc<Link>) -> Self {
        Self(Arc::new(Face {
            link: Arc::clone(link),
            index: OnceLock::new(),
            pace: Mutex::new(Pace::new(0, 0, 0.0)),
        }))
    }

    fn change(&self, change: ClockChange) {
        self.0.link.send(Command::Clock(self.clone(), change));
    }

    /// The time that has passed on this clock since it was made.
    pub fn now(&self) -> Duration {
        time::to_duration(self.read())
    }

    pub(super) fn read(&self) -> Time {
        lock(&self.0.pace).read(self.0.link.now.load(Ordering::Relaxed))
    }

    /// A new clock beneath this one, starting at zero. It lasts while a handle, a script or a
    /// child needs it.
    #[must_use]
    pub fn child(&self) -> Self {
        let child = Self::new(&self.0.link);
        child.change(ClockChange::Join(self.clone()));
        child
    }

    /// Stops this clock and those beneath it, and pauses their scripts.
    pub fn pause(&self) {
        self.change(ClockChange::Pause(true));
    }

    /// Undoes [`pause`](Self::pause). The clock stays still while one above it is paused.
    pub fn resume(&self) {
        self.change(ClockChange::Pause(false));
    }

    /// Sets how fast this clock runs against its parent.
    ///
    /// At zero its time stands still, but unlike paused scripts its scripts still get frames and
    /// signals. A negative, infinite or NaN scale is reported and ignored.
    pub fn set_scale(&self, scale: f32) {
        self.change(ClockChange::Scale(scale));
    }

    /// Cancels every script on this clock and those beneath it.
    pub fn cancel_all(&self) {
        self.change(ClockChange::CancelAll);
    }
}

impl PartialEq for Clock {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Clock {}

impl fmt::Debug for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Clock").field("now", &self.now()).finish_non_exhaustive()
    }
}
