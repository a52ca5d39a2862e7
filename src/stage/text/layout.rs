//! Breaking text into lines.

use unicode_linebreak::linebreaks;
use unicode_segmentation::UnicodeSegmentation;

pub(crate) struct Layout {
    pub width: f32,
    pub lines: usize,
    pub measure: Box<dyn Fn(&str) -> f32>,
}

impl Default for Layout {
    fn default() -> Self {
        Self { width: 40.0, lines: 3, measure: Box::new(|text| graphemes(text) as f32) }
    }
}

pub(crate) fn graphemes(text: &str) -> usize {
    text.graphemes(true).count()
}

impl Layout {
    /// Breaks at line ends and where Unicode's rules allow, and elsewhere only what is longer than
    /// a line. There is at least one line.
    pub fn wrap(&self, text: &str) -> Vec<String> {
        let mut lines = Vec::new();
        for paragraph in text.replace("\r\n", "\n").split(['\n', '\r']) {
            let words: Vec<_> =
                paragraph.split([' ', '\t']).filter(|word| !word.is_empty()).collect();
            self.wrap_paragraph(&words.join(" "), &mut lines);
        }
        lines
    }

    fn wrap_paragraph(&self, text: &str, lines: &mut Vec<String>) {
        let line = |start: usize, end: usize| text[start..end].trim_matches(' ');
        let fits = |start, end| (self.measure)(line(start, end)) <= self.width;
        // The line so far is `start..end`.
        let (mut start, mut end) = (0, 0);
        for (next, _) in linebreaks(text).filter(|(at, _)| !is_in_guillemets(text, *at)) {
            if !fits(start, next) {
                if end > start {
                    lines.push(line(start, end).to_owned());
                    start = end;
                }
                for (offset, grapheme) in text[end..next].grapheme_indices(true) {
                    let at = end + offset;
                    if at > start && grapheme != " " && !fits(start, at + grapheme.len()) {
                        lines.push(line(start, at).to_owned());
                        start = at;
                    }
                }
            }
            end = next;
        }
        lines.push(line(start, end).to_owned());
    }
}

/// French has spaces inside its quotes, at which Unicode's rules would break. German points its
/// quotes the other way, and has none.
fn is_in_guillemets(text: &str, at: usize) -> bool {
    let (before, after) = text.split_at(at);
    let closes = after.strip_prefix(['»', '›']);
    let opens = before.strip_suffix(' ').and_then(|before| before.strip_suffix(['«', '‹']));
    closes.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        || opens.is_some_and(|rest| rest.is_empty() || rest.ends_with([' ', '(', '’', '\'']))
}
