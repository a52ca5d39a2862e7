//! A script's own time, for anyone to read.

use std::fmt;
use std::time::Duration;

use crate::director::executor::{current, poll_state};
use crate::director::journal::recorded;
use crate::director::time::{self, SharedTaskTime, Time};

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
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Stopwatch {
    time: SharedTaskTime,
    start: Time,
}

/// The running script's own time.
#[track_caller]
pub(crate) fn shared_task_time() -> SharedTaskTime {
    let engine = current::engine();
    let task = &mut engine.tasks.borrow_mut()[poll_state::running_task()];
    let clock = engine.clocks.borrow().shared(task.clock());
    let local = task.local_time();
    task.cold_mut().stopwatch_time.get_or_insert_with(|| SharedTaskTime::new(clock, local)).clone()
}

impl Stopwatch {
    /// Starts one at zero.
    ///
    /// # Panics
    /// Outside a script.
    #[track_caller]
    pub fn start() -> Self {
        // This panics outside a script, and names the caller.
        current::engine();
        recorded("stopwatch", || {
            let time = shared_task_time();
            Self { start: time.read(), time }
        })
    }

    /// Starts one that follows the root clock, whatever becomes of the running script.
    #[cfg(feature = "stage")]
    #[track_caller]
    pub(crate) fn on_root_clock() -> Self {
        use crate::director::{ids::ROOT_CLOCK, time::LocalTime};

        recorded("stopwatch", || {
            let clock = current::engine().clocks.borrow().shared(ROOT_CLOCK);
            let time = SharedTaskTime::new(clock, LocalTime::Running { offset: 0 });
            Self { start: time.read(), time }
        })
    }

    /// The time since it started.
    pub fn elapsed(&self) -> Duration {
        time::to_duration(recorded("elapsed", || self.time.read().saturating_sub(self.start)))
    }
}

impl fmt::Debug for Stopwatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Stopwatch({:?})", self.elapsed())
    }
}
