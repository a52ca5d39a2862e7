//! When each grapheme of a page appears.

use std::time::Duration;

use unicode_segmentation::UnicodeSegmentation;

use crate::stage::text::styled::StyledText;

/// It makes up for the rounding of a time, so that a grapheme is never late.
const NANOSECOND: f64 = 1e-9;

/// Graphemes a second. It is above zero, and may be infinite.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct TypingSpeed(f64);

impl Default for TypingSpeed {
    fn default() -> Self {
        Self(40.0)
    }
}

impl TypingSpeed {
    pub fn times(self, factor: f32) -> Self {
        Self(self.0 * f64::from(factor))
    }

    /// A speed that would never end a page shows it at once.
    pub fn new(speed: f32) -> Self {
        Self(if speed > 0.0 { speed.into() } else { f64::INFINITY })
    }
}

/// The times are seconds from the page's start.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Typing {
    appear_at: Vec<f64>,
    /// Where each grapheme ends, in the bytes of all the lines together.
    ends: Vec<usize>,
    /// It is after the last grapheme if a pause follows that.
    ends_at: f64,
}

impl Typing {
    pub fn new(lines: &[StyledText], TypingSpeed(speed): TypingSpeed) -> Self {
        let (mut appear_at, mut ends) = (Vec::new(), Vec::new());
        // Whole graphemes add up exactly, and their times would not.
        let (mut graphemes, mut paused) = (0.0, 0.0);
        for line in lines {
            let mut pauses = line.pauses.iter().filter(|_| speed.is_finite()).peekable();
            for (byte, grapheme) in line.text.grapheme_indices(true) {
                while let Some((_, time)) = pauses.next_if(|(at, _)| *at <= byte) {
                    paused += time.as_secs_f64();
                }
                graphemes += 1.0 / f64::from(line.span_at(byte).speed.max(f32::MIN_POSITIVE));
                ends.push(ends.last().unwrap_or(&0) + grapheme.len());
                appear_at.push(graphemes / speed + paused);
            }
            paused += pauses.map(|(_, time)| time.as_secs_f64()).sum::<f64>();
        }
        Self { appear_at, ends, ends_at: graphemes / speed + paused }
    }

    pub fn graphemes(&self) -> usize {
        self.appear_at.len()
    }

    pub fn bytes_by(&self, time: Duration) -> usize {
        let typed = self.appear_at.partition_point(|at| *at <= time.as_secs_f64() + NANOSECOND);
        self.ends[..typed].last().copied().unwrap_or(0)
    }

    pub fn has_ended_by(&self, time: Duration) -> bool {
        self.ends_at <= time.as_secs_f64() + NANOSECOND
    }

    pub fn length(&self) -> Duration {
        Duration::try_from_secs_f64(self.ends_at).unwrap_or(Duration::MAX)
    }
}
