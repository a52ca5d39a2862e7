//! What is shown over the fade: a picture that fills the screen, and rolling credits.

use std::sync::Arc;

use crate::Stopwatch;
use crate::stage::base::claims::{Claim, Claims};
use crate::stage::text::language::Language;
use crate::stage::text::shown::ShownText;

/// How long a timed picture takes to come out of black and to go back, in seconds.
const PICTURE_FADE: f64 = 0.4;
/// How long the scene takes to darken behind credits and to clear again, in seconds.
const CREDITS_FADE: f64 = 0.75;

/// The picture that fills the screen, from [`View::picture`](crate::stage::View::picture).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Picture {
    /// The name of its [`Sheet`](crate::stage::Sheet), whose first frame is shown.
    pub sheet: Arc<str>,
    /// Its alpha as it comes and goes. The black behind it is always opaque.
    pub alpha: f32,
}

/// The credits that are rolling, from [`View::credits`](crate::stage::View::credits).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Credits {
    /// Translated, and not wrapped. It stays the same allocation until the text or the language
    /// changes, so a renderer can keep its layout while [`Arc::ptr_eq`] holds.
    pub lines: Arc<[CreditLine]>,
    /// From 0, with the first line just below the screen, to 1, with the last just above it.
    pub progress: f64,
    /// The alpha of any backdrop for the text, as it comes and goes.
    pub alpha: f32,
}

/// One line of [`Credits`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CreditLine {
    /// It is empty for a gap.
    pub text: String,
    /// Whether it was written after `# `.
    pub is_heading: bool,
    /// Whether it runs from right to left.
    pub right_to_left: bool,
}

/// One line of credits as it is written: its text, which a translation knows it by, and whether it
/// is a heading.
pub(crate) fn read_credit_line(line: &str) -> (&str, bool) {
    match line.strip_prefix("# ") {
        Some(heading) => (heading.trim(), true),
        None => (line.trim(), false),
    }
}

fn translated_lines(source: &str, language: &Language) -> Arc<[CreditLine]> {
    let is_blank = |line: &&str| line.trim().is_empty();
    let lines = source.trim_end().lines().skip_while(is_blank).map(|line| {
        let (written, is_heading) = read_credit_line(line);
        let shown = language.fill_in(&ShownText::phrase(written));
        CreditLine { text: shown.text, is_heading, right_to_left: shown.right_to_left }
    });
    lines.collect()
}

/// A stretch of one script's time, so it stands still while that script is paused.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct Showing {
    since: Stopwatch,
    secs: f64,
}

impl Showing {
    fn start(secs: f64) -> Self {
        Self { since: Stopwatch::start(), secs }
    }

    fn progress(&self) -> f64 {
        if self.secs > 0.0 {
            (self.since.elapsed().as_secs_f64() / self.secs).min(1.0)
        } else {
            1.0
        }
    }

    /// It rises from 0 at the start, and falls to 0 at the end. Each fade takes at most a quarter of
    /// the time, so that a short showing is still seen in full.
    fn alpha(&self, fade: f64) -> f32 {
        let fade = fade.min(self.secs / 4.0);
        let elapsed = self.since.elapsed().as_secs_f64();
        if fade > 0.0 {
            (elapsed.min(self.secs - elapsed) / fade).clamp(0.0, 1.0) as f32
        } else {
            1.0
        }
    }
}

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct Roll {
    source: Arc<str>,
    /// A load makes them again from the source.
    #[cfg_attr(feature = "save", serde(skip))]
    lines: Arc<[CreditLine]>,
    showing: Showing,
}

/// There is never both a standing picture and a timed one.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Cards {
    /// The picture that stays until it is replaced.
    standing: Option<Arc<str>>,
    timed: Claims<(Arc<str>, Showing)>,
    rolls: Claims<Roll>,
}

impl Cards {
    pub fn set_picture(&mut self, sheet: Option<Arc<str>>) {
        self.standing = sheet;
        self.timed = Claims::default();
    }

    pub fn add_timed_picture(&mut self, sheet: Arc<str>, secs: f64) -> Claim {
        self.standing = None;
        self.timed.add((sheet, Showing::start(secs)))
    }

    pub fn picture(&self) -> Option<Picture> {
        let (sheet, alpha) = match self.timed.newest() {
            Some((sheet, showing)) => (sheet, showing.alpha(PICTURE_FADE)),
            None => (self.standing.as_ref()?, 1.0),
        };
        Some(Picture { sheet: Arc::clone(sheet), alpha })
    }

    pub fn add_credits(&mut self, source: Arc<str>, secs: f64, language: &Language) -> Claim {
        let lines = translated_lines(&source, language);
        self.rolls.add(Roll { source, lines, showing: Showing::start(secs) })
    }

    pub fn credits(&self) -> Option<Credits> {
        let Roll { lines, showing, .. } = self.rolls.newest()?;
        let (progress, alpha) = (showing.progress(), showing.alpha(CREDITS_FADE));
        Some(Credits { lines: Arc::clone(lines), progress, alpha })
    }

    pub fn translate(&mut self, language: &Language) {
        for roll in self.rolls.iter_mut() {
            roll.lines = translated_lines(&roll.source, language);
        }
    }
}
