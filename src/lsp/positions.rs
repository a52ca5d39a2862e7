//! Between bytes of clean text, and the editor's lines and UTF-16 columns.
//!
//! The loader composes accents and drops a byte-order mark. It also ends a line at characters such
//! as U+2028, where an editor does not.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::data::text::diagnostic::Span;

/// A line and a column in UTF-16 units, both from 0.
pub(super) type Position = (usize, usize);

/// One line of the clean text.
struct Line {
    clean: Span,
    written: Range<usize>,
    start: Position,
}

pub(super) struct Positions {
    /// Never empty.
    lines: Vec<Line>,
}

fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

/// The pieces of a written line, each with its length in clean bytes and in the editor's units.
fn pieces(written: &str) -> Vec<(usize, usize)> {
    let mut pieces = Vec::new();
    // Accents are composed only within a grapheme.
    for grapheme in written.graphemes(true) {
        if grapheme.chars().eq(grapheme.nfc()) {
            pieces.extend(grapheme.chars().map(|c| (c.len_utf8(), c.len_utf16())));
        } else {
            pieces.push((grapheme.nfc().map(char::len_utf8).sum(), units(grapheme)));
        }
    }
    pieces
}

impl Positions {
    pub fn new(written: &str, clean: &str) -> Self {
        let mut from = written.len() - written.trim_start_matches('\u{feff}').len();
        let mut start = (0, units(&written[..from]));
        let mut clean_from = 0;
        let mut lines = Vec::new();
        for line in clean.split('\n') {
            let rest = &written[from..];
            let length = rest.find(['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}']);
            let (content, rest) = rest.split_at(length.unwrap_or(rest.len()));
            let clean = clean_from..clean_from + line.len();
            clean_from = clean.end + 1;
            lines.push(Line { clean, written: from..from + content.len(), start });

            let (end, next) = match rest.as_bytes() {
                // The loader takes up to three returns and a line feed as one line end.
                [b'\r', b'\r', b'\r', b'\n', ..] => (4, (start.0 + 3, 0)),
                [b'\r', b'\r', b'\n', ..] => (3, (start.0 + 2, 0)),
                [b'\r', b'\n', ..] => (2, (start.0 + 1, 0)),
                [b'\r' | b'\n', ..] => (1, (start.0 + 1, 0)),
                _ => (rest.ceil_char_boundary(1), (start.0, start.1 + units(content) + 1)),
            };
            from += content.len() + end;
            start = next;
        }
        Self { lines }
    }

    /// The clean bytes of a line of the clean text, counting from 0.
    pub fn line(&self, number: usize) -> Span {
        self.lines[number.min(self.lines.len() - 1)].clean.clone()
    }

    fn line_at(&self, at: usize) -> &Line {
        &self.lines[self.lines.partition_point(|line| line.clean.start <= at).saturating_sub(1)]
    }

    /// The clean line that a byte is on.
    pub fn line_around(&self, at: usize) -> Span {
        self.line_at(at).clean.clone()
    }

    pub fn position(&self, written: &str, at: usize) -> Position {
        let line = self.line_at(at);
        let written = &written[line.written.clone()];
        let (number, mut column) = line.start;
        let mut left = at - line.clean.start;
        if written.is_ascii() {
            return (number, column + left.min(written.len()));
        }
        for (bytes, units) in pieces(written) {
            if bytes > left {
                break;
            }
            left -= bytes;
            column += units;
        }
        (number, column)
    }

    /// A position past the end of its line counts as that end, as the protocol says.
    pub fn byte(&self, written: &str, position: Position) -> usize {
        let after = self.lines.partition_point(|line| line.start <= position);
        let line = &self.lines[after.saturating_sub(1)];
        if position.0 > line.start.0 {
            return line.clean.end;
        }
        let mut left = position.1.saturating_sub(line.start.1);
        let mut at = line.clean.start;
        for (bytes, units) in pieces(&written[line.written.clone()]) {
            if units > left {
                break;
            }
            left -= units;
            at += bytes;
        }
        at.min(line.clean.end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::data::text::clean::Text;

    /// The place of the only `X`, counted as the protocol says.
    fn expected(written: &str) -> Position {
        let before = written[..written.find('X').unwrap()].replace("\r\n", "\n");
        let lines: Vec<_> = before.split(['\n', '\r']).collect();
        (lines.len() - 1, units(lines[lines.len() - 1]))
    }

    #[test]
    fn a_place_maps_both_ways_after_any_four_awkward_pieces() {
        let parts = ["", "e\u{301}", "👩‍🚀", "\r", "\n", "\u{2028}", "\u{feff}", "\u{1112}\u{1161}"];
        for number in 0..parts.len().pow(4) {
            let before = [1, 8, 64, 512].map(|unit| parts[number / unit % 8]).concat();
            let written = format!("{before}X\r\né");
            let clean = Text::new("".into(), &written).text;
            let positions = Positions::new(&written, &clean);
            let at = clean.find('X').unwrap();
            assert_eq!(positions.position(&written, at), expected(&written), "{written:?}");
            assert_eq!(positions.byte(&written, expected(&written)), at, "{written:?}");
        }
    }
}
