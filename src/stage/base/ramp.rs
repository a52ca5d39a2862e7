//! Smooth changes to what belongs to no entity: the fade, the camera and the music.
//!
//! This is a second tween engine on purpose. The core's tweens write to components, and end with
//! their world. A ramp is a formula that is worked out when it is read, so it outlasts a change of
//! world, and a fade of music needs no script to keep it going.

use std::cell::Cell;

use super::pace::Pace;
use super::shared::SharedRc;
use super::warnings::warn_no_speed;
use crate::internal::{Loop, Playback, compacted, effect, recorded};
use crate::{Distance, Lerp, Outcome, Stopwatch, wait};

/// A way from 0 to 1, as a function of its script's time.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Ramp {
    since: Stopwatch,
    /// Of one way.
    secs: f64,
    state: SharedRc<State>,
}

#[derive(Debug, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct State {
    stopped_at: Cell<Option<f32>>,
    /// An ease may be a function, so it is not saved. The script that runs the ramp puts it back.
    #[cfg_attr(feature = "save", serde(skip))]
    playback: Cell<Playback>,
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
        let state =
            SharedRc::new(State { stopped_at: Cell::new(None), playback: Cell::new(playback) });
        Self { since: Stopwatch::start(), secs, state }
    }

    fn progress(&self) -> f32 {
        let State { stopped_at, playback } = &*self.state;
        stopped_at.get().unwrap_or_else(|| playback.get().share(self.secs, self.since.elapsed()))
    }

    pub fn between<V: Lerp + Copy>(&self, from: V, to: V) -> V {
        match self.progress() {
            1.0 => to,
            share => V::lerp(&from, &to, share),
        }
    }

    /// Waits for its end. Dropped, it stops where it is. It counts as replaced if no other clone
    /// of it is left.
    pub async fn run(self, playback: Playback) -> Outcome {
        struct Stop(Ramp);
        impl Drop for Stop {
            fn drop(&mut self) {
                effect(|| self.0.state.stopped_at.set(Some(self.0.progress())));
            }
        }

        let Stop(ramp) = &Stop(self);
        ramp.state.playback.set(playback);
        let run = async |rounds: &Loop| loop {
            rounds.next(&mut ()).await;
            wait(playback.secs_to_wait(ramp.secs)).await;
            if !recorded("is shown", || ramp.state.is_shared()) {
                return Outcome::Replaced;
            }
            if !playback.is_loop() {
                return Outcome::Done;
            }
        };
        compacted("ramp", 0, run).await
    }
}

/// A value that may be on its way to another.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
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
