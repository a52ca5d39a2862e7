//! Drawing the dialogue box.

use super::canvas::Stamp;
use super::renderer::Renderer;
use crate::stage::{Color, DialogueBox, Sheet, Stage};

pub(super) const INK: Color = Color::hex(0x1c1428);
pub(super) const PAPER: Color = Color::hex(0xfff6e4);
const NAVY: Color = Color::hex(0x232850);
const BLUE: Color = Color::hex(0x3c4684);
const GOLD: Color = Color::hex(0xffd060);

/// The sizes of text and boxes, which follow from the frame's.
#[derive(Clone, Copy)]
pub(super) struct Metrics {
    frame: [f32; 2],
    /// The height of text.
    pub text: f32,
    /// The width of a border.
    pub step: f32,
}

impl Metrics {
    pub const LINES: usize = 3;

    pub fn new(frame: [f32; 2]) -> Self {
        let text = (frame[1].min(frame[0] * 0.75) / 21.0).round().max(9.0);
        Self { frame, text, step: (text / 9.0).round() }
    }

    fn line(self) -> f32 {
        (self.text * 1.2).round()
    }

    fn padding(self) -> f32 {
        6.0 * self.step
    }

    fn margin(self) -> f32 {
        4.0 * self.step
    }

    /// The height inside the box, which is also the side of the portrait.
    fn inside(self) -> f32 {
        Self::LINES as f32 * self.line() + 3.0 * self.step
    }

    /// It leaves room for a portrait, so that pages break alike whoever speaks.
    pub fn text_width(self) -> f32 {
        self.frame[0] - 2.0 * self.margin() - 4.0 * self.padding() - self.inside()
    }
}

impl Renderer {
    fn panel(&mut self, at: [f32; 2], size: [f32; 2]) {
        let step = self.metrics().step;
        for (inset, color) in [(0.0, INK), (step, PAPER), (2.0 * step, NAVY)] {
            self.canvas.plate(
                at.map(|at| at + inset),
                size.map(|side| side - 2.0 * inset),
                step,
                color,
            );
        }
    }

    pub(super) fn dialogue(&mut self, stage: &Stage, dialogue: &DialogueBox) {
        let metrics = self.metrics();
        let Metrics { frame, text, step } = metrics;
        let padding = metrics.padding();
        let size = [frame[0] - 2.0 * metrics.margin(), metrics.inside() + 2.0 * padding];
        let [left, top] = [metrics.margin(), frame[1] - metrics.margin() - size[1]];
        if !dialogue.options.is_empty()
            && dialogue.speaker.is_none()
            && dialogue.lines.concat().is_empty()
        {
            return self.options(stage, dialogue, [left + size[0], top + size[1]]);
        }
        self.panel([left, top], size);

        let mut x = left + padding + 2.0 * step;
        if let Some(sheet) = dialogue.portrait.as_ref().and_then(|name| stage.sheet(name)) {
            self.portrait(sheet, [left + padding, top + padding], metrics.inside());
            x = left + 2.0 * padding + metrics.inside();
        }
        for (row, line) in dialogue.lines.iter().enumerate() {
            let y = top + padding + 3.0 * step + row as f32 * metrics.line();
            self.pen.write(&mut self.canvas, line, [x, y], text, PAPER);
        }
        if let Some(name) = &dialogue.name {
            let tag = [self.pen.font.width(name, text) + 2.0 * padding, text + 6.0 * step];
            let at = [x - padding, top + 5.0 * step - tag[1]];
            self.panel(at, tag);
            self.pen.write(&mut self.canvas, name, [x, at[1] + 3.0 * step], text, GOLD);
        }
        if !dialogue.options.is_empty() {
            self.options(stage, dialogue, [left + size[0], top - step]);
        } else if dialogue.complete {
            self.canvas.arrow(
                [left + size[0] - padding - 7.0 * step, top + size[1] - padding - 3.0 * step],
                4,
                step,
                true,
                GOLD,
            );
        }
    }

    /// It is scaled by a whole number, unless it must shrink, and stands on the bottom edge.
    fn portrait(&mut self, sheet: &Sheet, at: [f32; 2], side: f32) {
        let size = sheet.frame_size().map(|side| side as f32);
        let fit = side / size[0].max(size[1]);
        let scale = if fit < 1.0 { fit } else { fit.floor() };
        self.canvas.fill(at, [side; 2], BLUE);
        self.canvas.stamp(
            sheet,
            Stamp::plain(
                0,
                [at[0] + (side - size[0] * scale) / 2.0, at[1] + side - size[1] * scale],
                scale,
            ),
        );
    }

    /// A panel with its bottom-right corner at `foot`. It scrolls if the options do not fit.
    fn options(&mut self, stage: &Stage, dialogue: &DialogueBox, foot: [f32; 2]) {
        let metrics = self.metrics();
        let Metrics { text, step, .. } = metrics;
        let padding = metrics.padding();
        let line = metrics.line();
        let rows: Vec<_> = dialogue
            .options
            .iter()
            .enumerate()
            .flat_map(|(index, option)| {
                stage.wrap(option).into_iter().map(move |row| (index == dialogue.selected, row))
            })
            .collect();
        let room = (((foot[1] - 2.0 * padding) / line) as usize).clamp(1, rows.len());
        let chosen = rows.iter().position(|(selected, _)| *selected).unwrap_or(0);
        let first = chosen.saturating_sub(room / 2).min(rows.len() - room);
        let widest = rows.iter().map(|(_, row)| self.pen.font.width(row, text)).fold(0.0, f32::max);
        let size = [widest + 3.5 * padding, room as f32 * line + 2.0 * padding - 2.0 * step];
        let [left, top] = [0, 1].map(|i| foot[i] - size[i]);
        self.panel([left, top], size);
        for (index, (selected, row)) in rows.iter().enumerate().skip(first).take(room) {
            let y = top + padding + (index - first) as f32 * line;
            if index == chosen {
                self.canvas.arrow(
                    [left + padding, y + (text - 7.0 * step) / 2.0],
                    4,
                    step,
                    false,
                    GOLD,
                );
            }
            self.pen.write(
                &mut self.canvas,
                row,
                [left + 2.25 * padding, y],
                text,
                if *selected { GOLD } else { PAPER },
            );
        }
    }
}
