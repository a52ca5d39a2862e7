//! Motion that only shows: trembling, the arc of a jump, emotes and barks.

use std::sync::Arc;

use crate::Stopwatch;
use crate::stage::base::claims::Claims;
use crate::stage::text::shown::ShownText;
use crate::stage::values::facing::YAxis;

/// It is part of a sprite, and a component by itself for an actor that the game draws.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Gestures {
    pub hops: Claims<Hop>,
    pub emotes: Claims<Arc<str>>,
    pub barks: Claims<ShownText>,
    pub shakes: Claims<Shake>,
}

impl Gestures {
    /// How far from its position the actor shows.
    pub fn offset(&self, y_axis: YAxis) -> [f32; 2] {
        let [x, y] = self.shakes.newest().map_or([0.0; 2], Shake::offset);
        let lift = self.hops.newest().map_or(0.0, Hop::lift);
        y_axis.flip([x, y - lift])
    }
}

/// How often the offset changes, a second.
const RATE: f64 = 30.0;
/// A turn by this never repeats, and lands far from the last.
const GOLDEN_ANGLE: f64 = 2.399_963_229_728_653;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Shake {
    pixels: f32,
    secs: f64,
    since: Stopwatch,
}

impl Shake {
    pub fn start(pixels: f32, secs: f64) -> Self {
        Self { pixels, secs, since: Stopwatch::start() }
    }

    /// It starts at full strength and dies away.
    pub fn offset(&self) -> [f32; 2] {
        let elapsed = self.since.elapsed().as_secs_f64();
        let strength = f64::from(self.pixels) * (1.0 - elapsed / self.secs).max(0.0);
        let (y, x) = libm::sincos((elapsed * RATE).floor() * GOLDEN_ANGLE);
        [x, y].map(|part| (part * strength) as f32)
    }
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Hop {
    height: f32,
    secs: f64,
    since: Stopwatch,
}

impl Hop {
    pub fn start(height: f32, secs: f64) -> Self {
        Self { height, secs, since: Stopwatch::start() }
    }

    /// How far off the ground it is.
    pub fn lift(&self) -> f32 {
        let share = (self.since.elapsed().as_secs_f64() / self.secs).min(1.0) as f32;
        4.0 * self.height * share * (1.0 - share)
    }
}
