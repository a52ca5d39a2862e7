//! The director's limits.

use super::time::{self, SECOND, Seconds, Time};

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
    pub(super) max_step: Time,
    pub(super) max_scripts: usize,
    pub(super) skip_limit: Time,
}

impl Default for Settings {
    fn default() -> Self {
        Self { max_step: 3600 * SECOND, max_scripts: 1_000_000, skip_limit: 600 * SECOND }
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
}
