//! Breaking text into lines.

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
    /// Breaks at line ends and between words, and inside a word only if it is longer than a line.
    /// There is at least one line.
    pub fn wrap(&self, text: &str) -> Vec<String> {
        let fits = |line: &str| (self.measure)(line) <= self.width;
        let mut lines = Vec::new();
        for paragraph in text.replace("\r\n", "\n").split(['\n', '\r']) {
            let mut line = String::new();
            for word in paragraph.split([' ', '\t']).filter(|word| !word.is_empty()) {
                if !line.is_empty() {
                    let longer = format!("{line} {word}");
                    if fits(&longer) {
                        line = longer;
                        continue;
                    }
                    lines.push(std::mem::take(&mut line));
                }
                for grapheme in word.graphemes(true) {
                    let before = line.len();
                    line += grapheme;
                    if before > 0 && !fits(&line) {
                        let rest = line.split_off(before);
                        lines.push(std::mem::replace(&mut line, rest));
                    }
                }
            }
            lines.push(line);
        }
        lines
    }
}
