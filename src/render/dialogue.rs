//! Drawing the dialogue box.

use super::canvas::Stamp;
use super::renderer::Renderer;
use crate::stage::{Color, DialogueBox, Sheet, Stage, StyledDialogue, StyledText};

pub(crate) const INK: Color = Color::hex(0x1c1428);
pub(crate) const PAPER: Color = Color::hex(0xfff6e4);
pub(crate) const NAVY: Color = Color::hex(0x232850);
pub(crate) const BLUE: Color = Color::hex(0x3c4684);
pub(crate) const GOLD: Color = Color::hex(0xffd060);

/// The sizes of text and boxes, which follow from the frame's.
#[derive(Clone, Copy)]
pub(super) struct Metrics {
    pub frame: [f32; 2],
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

    pub fn line(self) -> f32 {
        (self.text * 1.2).round()
    }

    pub fn padding(self) -> f32 {
        6.0 * self.step
    }

    pub fn margin(self) -> f32 {
        4.0 * self.step
    }

    /// The height inside the box, which is also the side of the portrait.
    fn inside(self) -> f32 {
        Self::LINES as f32 * self.line() + 3.0 * self.step
    }

    fn box_size(self) -> [f32; 2] {
        [self.frame[0] - 2.0 * self.margin(), self.inside() + 2.0 * self.padding()]
    }

    fn box_top(self) -> f32 {
        self.frame[1] - self.margin() - self.box_size()[1]
    }

    fn tag_height(self) -> f32 {
        self.text + 6.0 * self.step
    }

    /// The top of the tag with the speaker's name, which stands on the box.
    pub fn tag_top(self) -> f32 {
        self.box_top() + 5.0 * self.step - self.tag_height()
    }

    /// It leaves room for a portrait, so that pages break alike whoever speaks.
    pub fn text_width(self) -> f32 {
        self.frame[0] - 2.0 * self.margin() - 4.0 * self.padding() - self.inside()
    }
}

/// Turns a layout for languages that run from left to right into one for those that do not.
#[derive(Clone, Copy)]
pub(super) struct Mirror {
    pub is_on: bool,
    frame_width: f32,
}

impl Mirror {
    /// The top-left corner of something of this width, which would be at `[x, y]` unmirrored.
    pub fn place(self, [x, y]: [f32; 2], width: f32) -> [f32; 2] {
        [if self.is_on { self.frame_width - x - width } else { x }, y]
    }
}

/// Where the options or the field go, before any mirroring.
#[derive(Clone, Copy)]
pub(super) struct Menu {
    /// The bottom-right corner of their panel.
    pub foot: [f32; 2],
    /// The right edge of the speaker's name, which they keep clear of.
    pub tag_end: Option<f32>,
    pub mirror: Mirror,
}

impl Renderer {
    /// Writes a line of the usual size, which starts at `at` unless it is mirrored.
    pub(super) fn line(&mut self, line: &StyledText, at: [f32; 2], color: Color, mirror: Mirror) {
        let size = self.metrics().text;
        let width = if mirror.is_on { self.pen.font.styled_width(line, size) } else { 0.0 };
        self.pen.write_styled(&mut self.canvas, line, mirror.place(at, width), size, color);
    }

    pub(super) fn panel(&mut self, at: [f32; 2], size: [f32; 2]) {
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

    pub(super) fn dialogue(
        &mut self,
        stage: &Stage,
        dialogue: &DialogueBox,
        styled: &StyledDialogue,
    ) {
        let metrics = self.metrics();
        let Metrics { text, step, .. } = metrics;
        let mirror = Mirror { is_on: styled.mirrored, frame_width: metrics.frame[0] };
        let padding = metrics.padding();
        let size = metrics.box_size();
        let [left, top] = [metrics.margin(), metrics.box_top()];
        let asks = !dialogue.options.is_empty() || dialogue.field.is_some();
        let menu = |foot, tag_end| Menu { foot, tag_end, mirror };
        if asks && dialogue.speaker.is_none() && dialogue.lines.concat().is_empty() {
            let menu = menu([left + size[0], top + size[1]], None);
            return self.answers(stage, dialogue, &styled.options, menu);
        }
        self.panel([left, top], size);

        let mut x = left + padding + 2.0 * step;
        if let Some(sheet) = dialogue.portrait.as_ref().and_then(|name| stage.sheet(name)) {
            let at = mirror.place([left + padding, top + padding], metrics.inside());
            self.portrait(sheet, at, metrics.inside());
            x = left + 2.0 * padding + metrics.inside();
        }
        for (row, line) in styled.lines.iter().enumerate() {
            let y = top + padding + 3.0 * step + row as f32 * metrics.line();
            self.line(line, [x, y], PAPER, mirror);
        }
        let mut tag_end = None;
        if let Some(name) = &dialogue.name {
            let name = StyledText::plain(&self.shortened(name, metrics.text_width()));
            let tag =
                [self.pen.font.styled_width(&name, text) + 2.0 * padding, metrics.tag_height()];
            let at = [x - padding, metrics.tag_top()];
            self.panel(mirror.place(at, tag[0]), tag);
            self.line(&name, [x, at[1] + 3.0 * step], GOLD, mirror);
            tag_end = Some(at[0] + tag[0]);
        }
        if asks {
            let menu = menu([left + size[0], top - step], tag_end);
            self.answers(stage, dialogue, &styled.options, menu);
        } else if dialogue.complete {
            let width = 7.0 * step;
            let at = [left + size[0] - padding - width, top + size[1] - padding - 3.0 * step];
            self.canvas.arrow(mirror.place(at, width), 4, step, true, GOLD);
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

    /// One line of text, with an ellipsis in place of whatever is beyond this width.
    fn shortened(&self, line: &str, width: f32) -> String {
        let (font, size) = (&self.pen.font, self.metrics().text);
        if font.width(line, size) <= width {
            return line.to_owned();
        }
        let lines = font.wrap(&StyledText::plain(line), size, width - font.width("…", size));
        format!("{}…", lines[0].text)
    }
}
