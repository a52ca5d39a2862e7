//! Drawing the texts that are fixed to the screen.

use super::dialogue::{INK, Metrics, PAPER};
use super::overlay::Room;
use super::renderer::Renderer;
use crate::stage::{Anchor, StyledText, View};

/// A hud, measured.
struct Label {
    lines: Vec<StyledText>,
    size: [f32; 2],
}

impl Renderer {
    /// Returns the parts of the frame that they take.
    pub(super) fn huds(&mut self, view: &View<'_>, room: Room) -> Vec<Room> {
        let mut columns: Vec<(Anchor, Vec<Label>)> = Vec::new();
        for hud in view.huds().iter().filter(|hud| !hud.text.trim().is_empty()) {
            let label = self.label(&hud.styled, room[1][0] - room[0][0]);
            match columns.iter_mut().find(|(anchor, _)| *anchor == hud.anchor) {
                Some((_, labels)) => labels.push(label),
                None => columns.push((hud.anchor, vec![label])),
            }
        }

        let gap = self.metrics().step;
        let mut taken = Vec::new();
        for (anchor, labels) in columns {
            let fractions = anchor.fractions();
            let start = |i: usize, length: f32| {
                (room[0][i] + (room[1][i] - room[0][i] - length) * fractions[i]).round()
            };
            let height = labels.iter().map(|label| label.size[1] + gap).sum::<f32>() - gap;
            let mut y = start(1, height);
            for label in labels {
                let x = start(0, label.size[0]);
                self.draw_label(&label, [x, y], fractions[0]);
                taken.push([[x, y], [x + label.size[0], y + label.size[1]]]);
                y += label.size[1] + gap;
            }
        }
        taken
    }

    fn label_padding(&self) -> [f32; 2] {
        [4.0, 2.0].map(|steps| steps * self.metrics().step)
    }

    fn label(&self, text: &StyledText, widest: f32) -> Label {
        let (metrics, padding) = (self.metrics(), self.label_padding());
        let lines = self.pen.font.wrap(text, metrics.text, widest - 2.0 * padding[0]);
        let width = self.pen.font.widest(&lines, metrics.text);
        let height = metrics.text + (lines.len() - 1) as f32 * metrics.line();
        Label { lines, size: [width + 2.0 * padding[0], height + 2.0 * padding[1]] }
    }

    /// `alignment` is 0 for lines that start at the left, and 1 for those that end at the right.
    fn draw_label(&mut self, label: &Label, at: [f32; 2], alignment: f32) {
        let (metrics, padding) = (self.metrics(), self.label_padding());
        let Metrics { text, step, .. } = metrics;
        self.canvas.plate(at, label.size, step, INK.alpha(0.72));
        for (row, line) in label.lines.iter().enumerate() {
            let spare = label.size[0] - 2.0 * padding[0] - self.pen.font.styled_width(line, text);
            let x = at[0] + padding[0] + (spare * alignment).round();
            let y = at[1] + padding[1] + row as f32 * metrics.line();
            self.pen.write_styled(&mut self.canvas, line, [x, y], text, PAPER);
        }
    }
}
