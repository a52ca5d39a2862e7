//! An animation that an actor is playing.

use std::sync::Arc;

use crate::Stopwatch;
use crate::stage::base::claims::Claims;
use crate::stage::values::art::Sheet;
use crate::stage::values::facing::Facing;

/// What a game's own animator should show, from [`bind_animation`](crate::stage::bind_animation).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// The animation's name: a script's own, `walk`, `idle`, or the actor's
    /// [state](crate::stage::PilotExt::set_state).
    pub animation: Arc<str>,
    /// How far into it to be, from 0 to its length. This allows for pauses, clocks and
    /// [`over`](crate::stage::Animate::over).
    pub secs: f32,
    /// Whether it starts over at its end.
    pub looping: bool,
}

/// The animations of an actor that the game draws by itself.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Animations {
    pub playing: Claims<PlayingAnimation>,
    /// What it goes back to, if not `idle`.
    pub state: Option<Arc<str>>,
    /// The game's animator has yet to be told of the end of the last one.
    pub is_active: bool,
}

/// An animation under way.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct PlayingAnimation {
    name: Arc<str>,
    looping: bool,
    /// How long one time through takes, if not what the sheet says.
    secs: Option<f64>,
    since: Stopwatch,
}

impl PlayingAnimation {
    pub fn start(name: Arc<str>, looping: bool, secs: Option<f64>) -> Self {
        Self { name, looping, secs, since: Stopwatch::start() }
    }

    pub fn looping(name: &str) -> Self {
        Self::start(name.into(), true, None)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it is now, if the game says that it takes `length` seconds.
    pub fn pose(&self, length: f64) -> Pose {
        let cycles = self.since.elapsed().as_secs_f64() / self.secs.unwrap_or(length);
        // An animation of no length is at its end.
        let share =
            if self.looping && cycles.is_finite() { cycles.fract() } else { cycles.min(1.0) };
        Pose {
            animation: Arc::clone(&self.name),
            secs: (share * length) as f32,
            looping: self.looping,
        }
    }

    /// The frame that shows now, and whether it is mirrored. `None` if the sheet lacks the
    /// animation.
    pub fn frame(&self, sheet: &Sheet, facing: Facing) -> Option<(u32, bool)> {
        let (animation, mirrored) = sheet.animation_for(&self.name, facing)?;
        let cycles = self.since.elapsed().as_secs_f64() / self.secs.unwrap_or(animation.secs());
        Some((animation.frame(cycles, self.looping)?, mirrored))
    }
}
