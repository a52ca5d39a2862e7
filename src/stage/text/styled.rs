//! Text that is ready to be drawn.

use std::ops::Range;
use std::time::Duration;

use unicode_bidi::{Direction, get_base_direction};

use super::layout::Layout;
use super::markup::Style;
use crate::stage::values::color::Color;

/// A stretch of [`StyledText`] in one style.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TextSpan {
    /// Its bytes in the text.
    pub range: Range<usize>,
    /// Whether it is in `[b]`.
    pub bold: bool,
    /// Whether it is in `[i]`.
    pub italic: bool,
    /// Its `[color]`, or `None` for the usual one.
    pub color: Option<Color>,
    /// A factor of the typing speed.
    pub(crate) speed: f32,
}

impl TextSpan {
    pub(crate) const PLAIN: Self =
        Self { range: 0..0, bold: false, italic: false, color: None, speed: 1.0 };

    pub(super) fn with(&self, style: Style) -> Self {
        let mut span = self.clone();
        match style {
            Style::Bold => span.bold = true,
            Style::Italic => span.italic = true,
            Style::Color(color) => span.color = Some(color),
            Style::Speed(factor) => span.speed *= factor,
        }
        span
    }
}

/// A line or an option with its styles, from
/// [`View::styled_dialogue`](crate::stage::View::styled_dialogue).
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct StyledText {
    /// All of the text, even while it is being typed. Shape it whole, so that letters which join
    /// keep their forms.
    pub text: String,
    /// In order. They cover the text.
    pub spans: Vec<TextSpan>,
    /// How many of its bytes have been typed. It is never inside a grapheme.
    pub typed: usize,
    /// Whether its paragraph runs from right to left.
    pub right_to_left: bool,
    /// Where the typing holds, in order, and for how long.
    pub(crate) pauses: Vec<(usize, Duration)>,
}

pub(crate) fn starts_right_to_left(text: &str) -> bool {
    !text.is_ascii() && get_base_direction(text) == Direction::Rtl
}

impl StyledText {
    pub(crate) fn plain(text: &str) -> Self {
        let mut plain = Self { right_to_left: starts_right_to_left(text), ..Self::default() };
        plain.push(text, &TextSpan::PLAIN);
        plain
    }

    /// Adds text in the style of a span.
    pub(crate) fn push(&mut self, text: &str, style: &TextSpan) {
        let start = self.text.len();
        self.text += text;
        self.typed = self.text.len();
        let is_alike =
            |last: &TextSpan| *last == TextSpan { range: last.range.clone(), ..style.clone() };
        match self.spans.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if is_alike(last) => last.range.end = self.typed,
            _ => self.spans.push(TextSpan { range: start..self.typed, ..style.clone() }),
        }
    }

    pub(crate) fn span_at(&self, byte: usize) -> &TextSpan {
        let index = self.spans.partition_point(|span| span.range.end <= byte);
        self.spans.get(index).unwrap_or(const { &TextSpan::PLAIN })
    }

    /// Breaks it into lines. A pause between two of them goes at the end of the first.
    pub(crate) fn wrap(&self, layout: &Layout) -> Vec<Self> {
        let mut chars = self.text.char_indices().peekable();
        let mut pauses = self.pauses.iter().peekable();
        let mut lines = Vec::new();
        for text in layout.wrap(&self.text) {
            let mut line = Self { right_to_left: self.right_to_left, ..Self::default() };
            // Wrapping only drops blanks, and turns tabs into spaces.
            for c in text.chars() {
                let is_source = |(_, own): &(usize, char)| *own == c || (c == ' ' && *own == '\t');
                let byte = chars.find(is_source).map_or(self.text.len(), |(byte, _)| byte);
                while let Some((_, time)) = pauses.next_if(|(at, _)| *at <= byte) {
                    let is_between = line.text.is_empty();
                    let holder = lines.last_mut().filter(|_| is_between).unwrap_or(&mut line);
                    holder.hold(*time);
                }
                line.push(c.encode_utf8(&mut [0; 4]), self.span_at(byte));
            }
            lines.push(line);
        }
        if let Some(last) = lines.last_mut() {
            for (_, time) in pauses {
                last.hold(*time);
            }
        }
        lines
    }

    /// Adds a pause after the text so far.
    pub(super) fn hold(&mut self, time: Duration) {
        self.pauses.push((self.text.len(), time));
    }

    pub(crate) fn time_paused(&self) -> Duration {
        self.pauses.iter().map(|(_, time)| *time).sum()
    }
}
