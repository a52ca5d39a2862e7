//! Drawing what covers the scene.

use super::dialogue::PAPER;
use super::renderer::Renderer;
use crate::stage::{Color, StyledText, View};

/// The share of the frame's height that a bar of the letterbox covers.
const BAR: f32 = 0.1;

/// A part of the frame, by its top left and bottom right corners.
pub(super) type Room = [[f32; 2]; 2];

impl Renderer {
    fn bar_height(&self, view: &View<'_>) -> f32 {
        (self.canvas.size()[1] * BAR * view.letterbox()).round()
    }

    /// What the letterbox and the dialogue box leave free, within the frame's margin.
    pub(super) fn free_room(&self, view: &View<'_>, has_dialogue: bool) -> Room {
        let [width, height] = self.canvas.size();
        let (metrics, bar) = (self.metrics(), self.bar_height(view));
        let margin = metrics.margin();
        let floor = if has_dialogue { metrics.tag_top() } else { height - bar };
        [[margin, bar + margin], [width - margin, floor - margin]]
    }

    pub(super) fn overlay(&mut self, view: &View<'_>) {
        let [width, height] = self.canvas.size();
        for cover in view.flash().into_iter().chain([view.fade()]) {
            self.canvas.fill([0.0; 2], [width, height], cover);
        }
        let bar = self.bar_height(view);
        for top in [0.0, height - bar] {
            self.canvas.fill([0.0, top], [width, bar], Color::BLACK);
        }
    }

    /// It is as large as fits, up to twice the size of dialogue.
    pub(super) fn caption(&mut self, lines: &[StyledText], alpha: f32) {
        let [width, height] = self.canvas.size();
        let usual = self.metrics().text;
        let widest = self.pen.font.widest(lines, usual);
        let size = (usual * (0.85 * width / widest).min(2.0)).floor();
        let step = (size * 1.2).round();
        let count = lines.len() as f32;
        let top = (height * 0.3 - count * step / 2.0).max(size).round();
        self.canvas.fill(
            [0.0, top - size / 2.0],
            [width, (count - 1.0) * step + 2.0 * size],
            Color::BLACK.alpha(0.55 * alpha),
        );
        for (row, line) in lines.iter().enumerate() {
            let at =
                [(width - self.pen.font.styled_width(line, size)) / 2.0, top + row as f32 * step];
            self.pen.write_raised(&mut self.canvas, line, at, size, PAPER.alpha(alpha));
        }
    }
}
