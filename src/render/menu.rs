//! Drawing what the player answers in: the options of a question, or a text field.

use unicode_segmentation::UnicodeSegmentation;

use super::dialogue::{BLUE, GOLD, INK, Menu, Metrics, PAPER};
use super::renderer::Renderer;
use crate::stage::{DialogueBox, Stage, StyledText, TextField};

/// A field's share of the frame's width.
const FIELD_WIDTH: f32 = 0.45;

impl Renderer {
    pub(super) fn answers(
        &mut self,
        stage: &Stage,
        dialogue: &DialogueBox,
        options: &[StyledText],
        menu: Menu,
    ) {
        match &dialogue.field {
            Some(field) => self.field(field, menu),
            None => self.options(stage, options, dialogue.selected, menu),
        }
    }

    fn field(&mut self, field: &TextField, Menu { foot, mirror, .. }: Menu) {
        let metrics = self.metrics();
        let Metrics { frame, text, step } = metrics;
        let padding = metrics.padding();
        let size = [(frame[0] * FIELD_WIDTH).round(), text + 2.0 * padding + 2.0 * step];
        let at = [0, 1].map(|i| foot[i] - size[i]);
        let corner = mirror.place(at, size[0]);
        self.panel(corner, size);
        let inset = 4.0 * step;
        self.canvas.fill(corner.map(|at| at + inset), size.map(|side| side - 2.0 * inset), INK);

        let [x, y] = at.map(|at| at + padding + step);
        let room = size[0] - 2.0 * padding - 4.0 * step;
        let typed = self.tail(&field.text, room);
        self.line(&StyledText::plain(typed), [x, y], PAPER, mirror);
        let caret = x + self.pen.font.width(typed, text) + (step / 2.0).round();
        self.canvas.fill(mirror.place([caret, y], step), [step, text], GOLD);
        if typed.is_empty() {
            let default = StyledText::plain(self.tail(&field.default, room - step));
            self.line(&default, [caret + 2.0 * step, y], PAPER.alpha(0.45), mirror);
        }
    }

    /// As much of the end of a text as fits this width.
    fn tail<'t>(&self, text: &'t str, width: f32) -> &'t str {
        let tails = text.grapheme_indices(true).rev().map(|(start, _)| &text[start..]);
        let fits = |tail: &&str| self.pen.font.width(tail, self.metrics().text) <= width;
        tails.take_while(fits).last().unwrap_or_default()
    }

    /// It scrolls, with a bar to say so, if the options do not fit.
    fn options(&mut self, stage: &Stage, options: &[StyledText], selected: usize, menu: Menu) {
        let Menu { mut foot, tag_end, mirror } = menu;
        let metrics = self.metrics();
        let Metrics { text, step, .. } = metrics;
        let (padding, line) = (metrics.padding(), metrics.line());
        let mut rows = Vec::new();
        let mut owners = Vec::new();
        let mut chosen = 0..0;
        for (index, option) in options.iter().enumerate() {
            let start = rows.len();
            rows.extend(stage.wrap_styled(option));
            owners.resize(rows.len(), index);
            if index == selected {
                chosen = start..rows.len();
            }
        }
        let mut width = self.pen.font.widest(&rows, text) + 3.5 * padding;
        if tag_end.is_some_and(|end| foot[0] - width - padding < end) {
            foot[1] = metrics.tag_top() - step;
        }
        let room = (((foot[1] - 2.0 * padding) / line) as usize).clamp(1, rows.len());
        let scrolls = room < rows.len();
        self.options.scrolls = scrolls;
        if scrolls {
            width += padding;
        }
        // The chosen option is in the middle, unless it is so long that its start would not show.
        let middle = chosen.start + chosen.len() / 2;
        let first = middle.saturating_sub(room / 2).min(chosen.start).min(rows.len() - room);

        let size = [width, room as f32 * line + 2.0 * padding - 2.0 * step];
        let [left, top] = [0, 1].map(|i| foot[i] - size[i]);
        self.panel(mirror.place([left, top], width), size);
        for (index, row) in rows.iter().enumerate().skip(first).take(room) {
            let y = top + padding + (index - first) as f32 * line;
            let [x, row_top] = mirror.place([left, y - step], width);
            self.options.rows.push((owners[index], [[x, row_top], [x + width, row_top + line]]));
            if index == chosen.start {
                let at = [left + padding, y + (text - 7.0 * step) / 2.0];
                for column in [0.0, 1.0, 2.0, 3.0] {
                    let corner = mirror.place(at.map(|at| at + column * step), step);
                    self.canvas.fill(corner, [step, (7.0 - 2.0 * column) * step], GOLD);
                }
            }
            let color = if chosen.contains(&index) { GOLD } else { PAPER };
            self.line(row, [left + 2.25 * padding, y], color, mirror);
        }
        if scrolls {
            let at = mirror.place([foot[0] - padding - step, top + padding - step], 2.0 * step);
            let track = size[1] - 2.0 * (padding - step);
            let thumb = (track * room as f32 / rows.len() as f32).max(3.0 * step).round();
            let offset = ((track - thumb) * first as f32 / (rows.len() - room) as f32).round();
            self.canvas.fill(at, [2.0 * step, track], BLUE);
            self.canvas.fill([at[0], at[1] + offset], [2.0 * step, thumb], GOLD);
        }
    }
}
