//! Smooth changes to what belongs to no entity, and so must outlast a change of world.

use std::cell::Cell;
use std::rc::Rc;

use super::glide::Pace;
use crate::{Distance, Ease, Lerp, Outcome, Stopwatch, wait};

/// A way from 0 to 1, as a function of its script's time.
#[derive(Clone, Debug)]
pub(super) struct Ramp {
    since: Stopwatch,
    secs: f64,
    ease: Ease,
    stopped_at: Rc<Cell<Option<f32>>>,
}

impl Ramp {
    /// With no pace it takes no time.
    pub fn start(pace: Option<Pace>, distance: f32, ease: Ease) -> Self {
        let secs = match pace {
            Some(Pace::Over(secs)) => secs,
            Some(Pace::AtSpeed(speed)) if distance != 0.0 => {
                crate::Seconds::to_secs(distance / speed)
            }
            _ => 0.0,
        };
        Self { since: Stopwatch::start(), secs, ease, stopped_at: Rc::default() }
    }

    fn progress(&self) -> f32 {
        self.stopped_at.get().unwrap_or_else(|| {
            let elapsed = self.since.elapsed().as_secs_f64();
            if elapsed < self.secs { self.ease.apply((elapsed / self.secs) as f32) } else { 1.0 }
        })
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

        let stop = Stop(self);
        wait(stop.0.secs).await;
        if Rc::strong_count(&stop.0.stopped_at) > 1 { Outcome::Done } else { Outcome::Replaced }
    }
}

/// A value that may be on its way to another.
#[derive(Clone, Debug)]
pub(super) struct Fader<V> {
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

    /// Sets off from the current value.
    pub fn head_for(&mut self, to: V, pace: Option<Pace>, ease: Ease) -> Ramp {
        let from = self.value();
        let ramp = Ramp::start(pace, V::distance(&from, &to), ease);
        *self = Self { from, to, ramp: Some(ramp.clone()) };
        ramp
    }
}
