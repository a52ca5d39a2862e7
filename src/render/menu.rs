//! Drawing what the player answers in: the options of a question, or a text field.

use unicode_segmentation::UnicodeSegmentation;

use super::dialogue::{BLUE, GOLD, INK, Metrics, PAPER};
use super::renderer::Renderer;
use crate::stage::{DialogueBox, Stage, TextField};

/// A field's share of the frame's width.
const FIELD_WIDTH: f32 = 0.45;

impl Renderer {
    /// Draws a panel with its bottom-right corner at `foot`. `tag_end` is the right edge of the
    /// speaker's name, which it keeps clear of.
    pub(super) fn answers(
        &mut self,
        stage: &Stage,
        dialogue: &DialogueBox,
        foot: [f32; 2],
        tag_end: Option<f32>,
    ) {
        match &dialogue.field {
            Some(field) => self.field(field, foot),
            None => self.options(stage, dialogue, foot, tag_end),
        }
    }

    fn field(&mut self, field: &TextField, foot: [f32; 2]) {
        let metrics = self.metrics();
        let Metrics { frame, text, step } = metrics;
        let padding = metrics.padding();
        let size = [(frame[0] * FIELD_WIDTH).round(), text + 2.0 * padding + 2.0 * step];
        let at = [0, 1].map(|i| foot[i] - size[i]);
        self.panel(at, size);
        let inset = 4.0 * step;
        self.canvas.fill(at.map(|at| at + inset), size.map(|side| side - 2.0 * inset), INK);

        let [x, y] = at.map(|at| at + padding + step);
        let room = size[0] - 2.0 * padding - 4.0 * step;
        let typed = self.tail(&field.text, room);
        self.pen.write(&mut self.canvas, typed, [x, y], text, PAPER);
        let caret = x + self.pen.font.width(typed, text) + (step / 2.0).round();
        self.canvas.fill([caret, y], [step, text], GOLD);
        if typed.is_empty() {
            let default = self.tail(&field.default, room - step);
            let at = [caret + 2.0 * step, y];
            self.pen.write(&mut self.canvas, default, at, text, PAPER.alpha(0.45));
        }
    }

    /// As much of the end of a text as fits this width.
    fn tail<'t>(&self, text: &'t str, width: f32) -> &'t str {
        let tails = text.grapheme_indices(true).rev().map(|(start, _)| &text[start..]);
        let fits = |tail: &&str| self.pen.font.width(tail, self.metrics().text) <= width;
        tails.take_while(fits).last().unwrap_or_default()
    }

    /// It scrolls, with a bar to say so, if the options do not fit.
    fn options(
        &mut self,
        stage: &Stage,
        dialogue: &DialogueBox,
        mut foot: [f32; 2],
        tag_end: Option<f32>,
    ) {
        let metrics = self.metrics();
        let Metrics { text, step, .. } = metrics;
        let (padding, line) = (metrics.padding(), metrics.line());
        let mut rows = Vec::new();
        let mut chosen = 0..0;
        for (index, option) in dialogue.options.iter().enumerate() {
            let start = rows.len();
            rows.extend(stage.wrap(option));
            if index == dialogue.selected {
                chosen = start..rows.len();
            }
        }
        let mut width = self.pen.font.widest(&rows, text) + 3.5 * padding;
        if tag_end.is_some_and(|end| foot[0] - width - padding < end) {
            foot[1] = metrics.tag_top() - step;
        }
        let room = (((foot[1] - 2.0 * padding) / line) as usize).clamp(1, rows.len());
        let scrolls = room < rows.len();
        if scrolls {
            width += padding;
        }
        // The chosen option is in the middle, unless it is so long that its start would not show.
        let middle = chosen.start + chosen.len() / 2;
        let first = middle.saturating_sub(room / 2).min(chosen.start).min(rows.len() - room);

        let size = [width, room as f32 * line + 2.0 * padding - 2.0 * step];
        let [left, top] = [0, 1].map(|i| foot[i] - size[i]);
        self.panel([left, top], size);
        for (index, row) in rows.iter().enumerate().skip(first).take(room) {
            let y = top + padding + (index - first) as f32 * line;
            if index == chosen.start {
                let at = [left + padding, y + (text - 7.0 * step) / 2.0];
                self.canvas.arrow(at, 4, step, false, GOLD);
            }
            let color = if chosen.contains(&index) { GOLD } else { PAPER };
            self.pen.write(&mut self.canvas, row, [left + 2.25 * padding, y], text, color);
        }
        if scrolls {
            let at = [foot[0] - padding - step, top + padding - step];
            let track = size[1] - 2.0 * (padding - step);
            let thumb = (track * room as f32 / rows.len() as f32).max(3.0 * step).round();
            let offset = ((track - thumb) * first as f32 / (rows.len() - room) as f32).round();
            self.canvas.fill(at, [2.0 * step, track], BLUE);
            self.canvas.fill([at[0], at[1] + offset], [2.0 * step, thumb], GOLD);
        }
    }
}
