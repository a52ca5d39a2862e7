//! A script's own time, for anyone to read.

use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::clock::Clock;
use super::context;
use super::engine::Engine;
use super::slots::Slot;
use super::time::{self, Time};
use super::turn;
use super::wait_list::lock;

/// Measures the time of the script that started it: it follows that script's clock, and stands
/// still while the script is paused. Once the script has ended it runs on with the clock.
///
/// The host can read it too. So something that only shows, such as an animation or a screen fade,
/// can be stored as a function of a stopwatch, and is then exact at no cost a frame.
///
/// ```
/// use downstage::{Stopwatch, prelude::*};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let script = director.spawn(async {
///     init_resource(Stopwatch::start);
///     wait(9.0).await;
/// });
/// director.tick(&mut world, 2.0);
/// script.pause();
/// director.tick(&mut world, 5.0);
/// assert_eq!(director.resource::<Stopwatch>().unwrap().elapsed().as_secs(), 2);
/// ```
#[derive(Clone)]
pub struct Stopwatch {
    dial: SharedDial,
    start: Time,
}

/// A copy of the fields that give a script's own time.
pub(super) struct Dial {
    clock: Clock,
    base: Time,
    paused: bool,
}

pub(super) type SharedDial = Arc<Mutex<Dial>>;

impl Dial {
    fn read(&self) -> Time {
        if self.paused { self.base } else { self.clock.read().wrapping_sub(self.base) }
    }
}

impl Stopwatch {
    /// Starts one at zero.
    ///
    /// # Panics
    /// Outside a script.
    #[track_caller]
    pub fn start() -> Self {
        let engine = context::current();
        let slot = &mut engine.slots.borrow_mut()[turn::script()];
        let dial = slot.extra().dial.take();
        let dial = dial.unwrap_or_else(|| Arc::new(Mutex::new(engine.dial(slot))));
        slot.extra().dial = Some(Arc::clone(&dial));
        let start = lock(&dial).read();
        Self { dial, start }
    }

    /// The time since it started.
    pub fn elapsed(&self) -> Duration {
        time::to_duration(lock(&self.dial).read().saturating_sub(self.start))
    }
}

impl fmt::Debug for Stopwatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Stopwatch({:?})", self.elapsed())
    }
}

impl Engine {
    fn dial(&self, slot: &Slot) -> Dial {
        let clock = self.clocks.borrow().node(slot.clock).handle.clone();
        Dial { clock, base: slot.base, paused: slot.paused }
    }

    /// Passes a change of a script's pause or clock on to its stopwatches.
    pub(super) fn update_stopwatches(&self, slot: &Slot) {
        if let Some(dial) = slot.extra.as_ref().and_then(|extra| extra.dial.as_ref()) {
            *lock(dial) = self.dial(slot);
        }
    }
}
