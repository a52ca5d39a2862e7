//! Drawing rolling credits. They are wrapped once, and a frame draws only the rows that it shows.

use std::ops::Range;
use std::sync::Arc;

use super::dialogue::{GOLD, Metrics, PAPER};
use super::renderer::Renderer;
use super::text::Pen;
use crate::stage::{Color, CreditLine, Credits, StyledText};

/// The share of the frame's width that a row may take.
const WIDTH: f32 = 0.8;
/// The size of a heading, against that of other text.
const HEADING: f32 = 1.3;
/// The height of a row, against the size of its text.
const LEADING: f32 = 1.35;
/// The alpha of the black that sets the text off from what is behind it.
const BACKDROP: f32 = 0.55;
/// The share of the frame's height, at its top and its bottom, in which rows fade.
const EDGE: f32 = 0.14;

/// Credits, wrapped for one frame size and one font.
#[derive(Debug)]
pub(super) struct CreditsLayout {
    /// Holding them keeps any other lines from having their address.
    lines: Arc<[CreditLine]>,
    frame: [f32; 2],
    font_changes: u64,
    /// From the top down, without the gaps.
    rows: Vec<Row>,
    height: f64,
}

#[derive(Debug)]
struct Row {
    text: StyledText,
    /// In pixels from the top of the first row. An `f32` would lose pixels in a very long text.
    span: Range<f64>,
    size: f32,
    color: Color,
}

impl CreditsLayout {
    fn new(lines: &Arc<[CreditLine]>, pen: &Pen, metrics: Metrics) -> Self {
        let mut rows = Vec::new();
        let mut height = 0.0;
        for line in lines.iter() {
            let (factor, color) = if line.is_heading { (HEADING, GOLD) } else { (1.0, PAPER) };
            let size = (metrics.text * factor).round();
            let mut whole = StyledText::plain(&line.text);
            whole.right_to_left = line.right_to_left;
            for text in pen.font.wrap(&whole, size, WIDTH * metrics.frame[0]) {
                let top = height;
                height += f64::from((size * LEADING).round());
                if !text.text.is_empty() {
                    rows.push(Row { text, span: top..height, size, color });
                }
            }
        }
        Self {
            lines: Arc::clone(lines),
            frame: metrics.frame,
            font_changes: pen.font_changes(),
            rows,
            height,
        }
    }

    fn is_for(&self, lines: &Arc<[CreditLine]>, pen: &Pen, metrics: Metrics) -> bool {
        Arc::ptr_eq(&self.lines, lines)
            && self.frame == metrics.frame
            && self.font_changes == pen.font_changes()
    }

    /// The rows on screen, each with its distance from the top of the frame.
    fn visible(&self, progress: f64) -> impl Iterator<Item = (&Row, f32)> {
        let frame = f64::from(self.frame[1]);
        let scroll = (progress * (self.height + frame) - frame).round();
        let first = self.rows.partition_point(|row| row.span.end <= scroll);
        let rows = self.rows[first..].iter().take_while(move |row| row.span.start < scroll + frame);
        rows.map(move |row| (row, (row.span.start - scroll) as f32))
    }
}

impl Renderer {
    pub(super) fn credits(&mut self, credits: Option<Credits>) {
        let known = self.credits_layout.take();
        let Some(Credits { lines, progress, alpha }) = credits else {
            return;
        };
        let metrics = self.metrics();
        let layout = known
            .filter(|known| known.is_for(&lines, &self.pen, metrics))
            .unwrap_or_else(|| CreditsLayout::new(&lines, &self.pen, metrics));

        let [width, height] = metrics.frame;
        self.canvas.fill([0.0; 2], metrics.frame, Color::BLACK.alpha(BACKDROP * alpha));
        for (row, top) in layout.visible(progress) {
            let middle = top + row.size / 2.0;
            let strength = (middle.min(height - middle) / (EDGE * height)).clamp(0.0, 1.0);
            let left = ((width - self.pen.font.styled_width(&row.text, row.size)) / 2.0).round();
            let color = row.color.alpha(strength);
            self.pen.write_raised(&mut self.canvas, &row.text, [left, top], row.size, color);
        }
        self.credits_layout = Some(layout);
    }
}
