//! Drawing the text objects of Tiled maps.

use unicode_segmentation::UnicodeSegmentation;

use super::renderer::Renderer;
use crate::stage::{Color, TextBox};

impl Renderer {
    pub(super) fn text_box(&mut self, text: &str, at: [f32; 2], style: &TextBox, color: Color) {
        let room = style.size.map(|side| side * self.zoom);
        let height = self.pen.font.line_height(style.pixels * self.zoom);
        let widest = if style.wraps { room[0] } else { f32::INFINITY };
        let lines: Vec<_> = text.lines().flat_map(|line| self.wrap(line, height, widest)).collect();
        let top = at[1] + (room[1] - lines.len() as f32 * height) * style.alignment[1];
        let thickness = (height / 16.0).round().max(1.0);
        for (row, line) in lines.into_iter().enumerate() {
            let width = self.pen.font.width(line, height);
            let left = at[0] + (room[0] - width) * style.alignment[0];
            let y = top + row as f32 * height;
            self.pen.write(&mut self.canvas, line, [left, y], height, color);
            for (is_drawn, share) in [(style.is_underlined, 0.86), (style.is_struck_out, 0.54)] {
                if is_drawn {
                    self.canvas.fill([left, y + share * height], [width, thickness], color);
                }
            }
        }
    }

    /// Breaks a line between words. A word that is too wide has a line to itself.
    fn wrap<'t>(&self, text: &'t str, height: f32, widest: f32) -> Vec<&'t str> {
        let mut lines = Vec::new();
        let mut start = 0;
        let mut width = 0.0;
        for (at, word) in text.split_word_bound_indices() {
            let own_width = self.pen.font.width(word, height);
            let may_start_line = at > start && word.starts_with(char::is_alphanumeric);
            if may_start_line && width + own_width > widest {
                lines.push(text[start..at].trim_end());
                start = at;
                width = 0.0;
            }
            width += own_width;
        }
        lines.push(text[start..].trim_end());
        lines
    }
}
