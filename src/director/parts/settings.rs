//! The director's limits.

use crate::director::time::{self, FRAME, SECOND, Seconds, Time};

/// Limits for [`Director::with_settings`](crate::Director::with_settings).
///
/// ```
/// use downstage::{Director, Settings, hecs::World};
///
/// let mut director = Director::with_settings(Settings::default().max_step(0.25));
/// director.tick(&mut World::new(), 9.0);
/// assert_eq!(director.clock().now().as_millis(), 250);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub(crate) max_step: Time,
    pub(crate) max_scripts: usize,
    pub(crate) skip_limit: Time,
    pub(crate) skip_step: Time,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            max_step: 3600 * SECOND,
            max_scripts: 1_000_000,
            skip_limit: 600 * SECOND,
            skip_step: FRAME,
        }
    }
}

impl Settings {
    /// Cuts any longer `dt` to this. The default is one hour; NaN keeps the current value.
    #[must_use]
    pub fn max_step(mut self, secs: impl Seconds) -> Self {
        self.max_step = time::length(secs).unwrap_or(self.max_step);
        self
    }

    /// Makes a spawn past this many live scripts a runaway fault. The default is a million.
    #[must_use]
    pub fn max_scripts(mut self, count: usize) -> Self {
        self.max_scripts = count.min(u32::MAX as usize / 2);
        self
    }

    /// How much time [`run`](crate::Director::run) and [`skip`](crate::Director::skip) give a
    /// script. The default is ten minutes; NaN keeps the current value.
    #[must_use]
    pub fn skip_limit(mut self, secs: impl Seconds) -> Self {
        self.skip_limit = time::length(secs).unwrap_or(self.skip_limit);
        self
    }

    /// The `dt` of the ticks in a [`skip`](crate::Director::skip), for a game with a fixed step.
    /// The default is 1/60 s, and the least is 0.1 ms; NaN, infinity and a negative step keep the
    /// current value.
    ///
    /// ```
    /// use downstage::{Settings, prelude::*};
    ///
    /// let mut director = Director::with_settings(Settings::default().skip_step(0.02));
    /// let (scene, mut steps) = (director.spawn(wait(1.0)), Vec::new());
    /// director.skip(&mut World::new(), &scene, |_, dt| steps.push(dt));
    /// assert_eq!(steps, [0.02; 50]);
    /// ```
    #[must_use]
    pub fn skip_step(mut self, secs: impl Seconds) -> Self {
        self.skip_step = time::frame_length(secs).unwrap_or(self.skip_step).max(SECOND / 10_000);
        self
    }
}
