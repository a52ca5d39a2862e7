//! Smooth changes to what belongs to no entity: the fade, the camera and the music.
//!
//! This is a second tween engine on purpose. The core's tweens write to components, and end with
//! their world. A ramp is a formula that is worked out when it is read, so it outlasts a change of
//! world, and a fade of music needs no script to keep it going.

use std::cell::Cell;
use std::rc::Rc;

use super::pace::Pace;
use super::warnings::warn_no_speed;
use crate::internal::Playback;
use crate::{Distance, Lerp, Outcome, Stopwatch, wait};

/// A way from 0 to 1, as a function of its script's time.
#[derive(Clone, Debug)]
pub(crate) struct Ramp {
    since: Stopwatch,
    /// Of one way.
    secs: f64,
    playback: Playback,
    stopped_at: Rc<Cell<Option<f32>>>,
}

impl Ramp {
    /// With no pace it takes no time.
    pub fn start(pace: Option<Pace>, distance: f32, playback: Playback) -> Self {
        let secs = match pace {
            Some(Pace::Over(secs)) => secs,
            Some(Pace::AtSpeed(speed)) if distance != 0.0 => {
                if speed == 0.0 {
                    warn_no_speed("at_speed");
                }
                crate::Seconds::to_secs(distance / speed)
            }
            _ => 0.0,
        };
        Self { since: Stopwatch::start(), secs, playback, stopped_at: Rc::default() }
    }

    fn progress(&self) -> f32 {
        self.stopped_at
            .get()
            .unwrap_or_else(|| self.playback.share(self.secs, self.since.elapsed()))
    }

    pub fn between<V: Lerp + Copy>(&self, from: V, to: V) -> V {
        match self.progress() {
            1.0 => to,
            share => V::lerp(&from, &to, share),
        }
    }

    /// Waits for its end. Dropped, it stops where it is. It counts as replaced if no other clone
    /// of it is left.
    pub async fn run(self) -> Outcome {
        struct Stop(Ramp);
        impl Drop for Stop {
            fn drop(&mut self) {
                self.0.stopped_at.set(Some(self.0.progress()));
            }
        }

        let Stop(ramp) = &Stop(self);
        loop {
            wait(ramp.playback.secs_to_wait(ramp.secs)).await;
            if Rc::strong_count(&ramp.stopped_at) == 1 {
                return Outcome::Replaced;
            }
            if !ramp.playback.is_loop() {
                return Outcome::Done;
            }
        }
    }
}

/// A value that may be on its way to another.
#[derive(Clone, Debug)]
pub(crate) struct Fader<V> {
    from: V,
    pub to: V,
    ramp: Option<Ramp>,
}

impl<V: Lerp + Distance + Copy> Fader<V> {
    pub fn new(value: V) -> Self {
        Self { from: value, to: value, ramp: None }
    }

    pub fn value(&self) -> V {
        self.ramp.as_ref().map_or(self.to, |ramp| ramp.between(self.from, self.to))
    }

    /// Has the change that has just begun go on, even if its script is paused.
    pub fn follow_root_clock(&mut self) {
        if let Some(ramp) = &mut self.ramp {
            ramp.since = Stopwatch::on_root_clock();
        }
    }

    /// Sets off from the current value.
    pub fn head_for(&mut self, to: V, pace: Option<Pace>, playback: Playback) -> Ramp {
        let from = self.value();
        let ramp = Ramp::start(pace, V::distance(&from, &to), playback);
        *self = Self { from, to, ramp: Some(ramp.clone()) };
        ramp
    }
}
