//! When the next frame is due, and how long the last one was.

use std::time::{Duration, Instant};

use crate::player::shell::MAX_DT;

pub(crate) struct Pacing {
    period: Duration,
    last: Instant,
    pub due: Instant,
}

impl Pacing {
    /// Paces to a display's refresh rate in thousandths of a hertz, or to 60 Hz if that is unknown.
    pub fn new(millihertz: Option<u32>, now: Instant) -> Self {
        let millihertz = millihertz.filter(|rate| (20_000..=500_000).contains(rate));
        Self {
            period: Duration::from_secs(1000) / millihertz.unwrap_or(60_000),
            last: now,
            due: now,
        }
    }

    /// Starts a frame if one is due, and gives its `dt`.
    ///
    /// Frames stay on a grid and `dt` is a whole number of periods, so the jitter of waking up does
    /// not show as uneven motion.
    pub fn start_frame(&mut self, now: Instant) -> Option<Duration> {
        let late = now.checked_duration_since(self.due)?;
        let off_grid = Duration::from_nanos((late.as_nanos() % self.period.as_nanos()) as u64);
        let start = now - off_grid;
        self.due = start + self.period;
        Some((start - std::mem::replace(&mut self.last, start)).min(MAX_DT))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn frames_are_even_despite_jitter_and_a_hitch_eats_no_scene() {
        let start = Instant::now();
        let mut pacing = Pacing::new(Some(50_000), start);
        let frames = [0, 15, 23, 40, 41, 85, 5000, 5021].map(|millis| {
            pacing.start_frame(start + Duration::from_millis(millis)).map(|dt| dt.as_millis())
        });
        assert_eq!(
            frames,
            [Some(0), None, Some(20), Some(20), None, Some(40), Some(100), Some(20)]
        );
    }
}
