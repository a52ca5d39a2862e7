//! Plain drawing, for the player's menus and tools.

use std::sync::Arc;

use super::canvas::Stamp;
pub(crate) use super::dialogue::{BLUE, GOLD, INK, NAVY, PAPER};
use super::renderer::Renderer;
use super::text::Font;
use crate::stage::{Bitmap, Color, Sheet, StyledText};

pub(crate) struct Sketch(Renderer);

impl Sketch {
    pub fn new(size: [u32; 2]) -> Self {
        Self(Renderer::new(size))
    }

    pub fn font(self, font: Font) -> Self {
        Self(self.0.font(font))
    }

    /// Puts these files before its own font.
    pub fn use_fonts(&mut self, files: &[Arc<[u8]>]) {
        self.0.pen.use_fonts(files);
    }

    /// The height of text in a dialogue box.
    pub fn text_size(&self) -> f32 {
        self.0.metrics().text
    }

    /// A panel like the dialogue box.
    pub fn panel(&mut self, at: [f32; 2], size: [f32; 2]) {
        self.0.panel(at, size);
    }

    /// A rectangle with cut corners.
    pub fn plate(&mut self, at: [f32; 2], size: [f32; 2], color: Color) {
        let step = self.0.metrics().step;
        self.0.canvas.plate(at, size, step, color);
    }

    /// Draws a sheet's first frame as large as fits a rectangle, in its middle.
    pub fn fit(&mut self, sheet: &Sheet, at: [f32; 2], room: [f32; 2]) {
        let size = sheet.frame_size().map(|side| side as f32);
        let scale = (room[0] / size[0]).min(room[1] / size[1]);
        let corner = [0, 1].map(|i| at[i] + (room[i] - size[i] * scale) / 2.0);
        self.0.canvas.stamp(sheet, Stamp::plain(0, corner, scale));
    }

    /// There is at least one line.
    pub fn wrap(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        let lines = self.0.pen.font.wrap(&StyledText::plain(text), size, width);
        lines.into_iter().map(|line| line.text).collect()
    }

    /// Writes with a dark edge, so that it can be read over any picture.
    pub fn write_outlined(&mut self, text: &str, [x, y]: [f32; 2], size: f32, color: Color) {
        let edge = (size / 16.0).round().max(1.0);
        for across in [-edge, 0.0, edge] {
            for down in [-edge, 0.0, edge] {
                self.write(text, [x + across, y + down], size, INK);
            }
        }
        self.write(text, [x, y], size, color);
    }

    pub fn frame(&self) -> &Bitmap {
        &self.0.canvas.frame
    }

    /// Copies a picture that is as wide to the top.
    pub fn paste(&mut self, picture: &Bitmap) {
        for (to, from) in self.0.canvas.frame.pixels_mut().iter_mut().zip(picture.pixels()) {
            *to = *from;
        }
    }

    pub fn fill(&mut self, at: [f32; 2], size: [f32; 2], color: Color) {
        self.0.canvas.fill(at, size, color);
    }

    #[cfg(feature = "window")]
    pub fn line(&mut self, from: [f32; 2], to: [f32; 2], color: Color) {
        let size = self.0.canvas.size();
        let long = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        let [first, last] = [from[long].min(to[long]), from[long].max(to[long])]
            .map(|at| at.clamp(-1.0, size[long]) as i32);
        for along in first..=last {
            let share = (along as f32 - from[long]) / (to[long] - from[long]);
            let mut at = [along as f32; 2];
            at[1 - long] = from[1 - long] + (to[1 - long] - from[1 - long]) * share;
            self.0.canvas.fill(at, [1.0; 2], color);
        }
    }

    pub fn width(&self, text: &str, size: f32) -> f32 {
        self.0.pen.font.width(text, size)
    }

    pub fn write(&mut self, text: &str, at: [f32; 2], size: f32, color: Color) {
        self.0.pen.write(&mut self.0.canvas, text, at, size, color);
    }

    /// Writes in columns of one width, so that a caret stays under its letter.
    #[cfg(feature = "window")]
    pub fn type_out(&mut self, text: &str, at: [f32; 2], size: f32, color: Color) {
        let step = (size * 0.62).round();
        for (column, c) in text.chars().take((self.0.canvas.size()[0] / step) as usize).enumerate()
        {
            let c = c.to_string();
            let x = at[0] + column as f32 * step + (step - self.width(&c, size)) / 2.0;
            self.write(&c, [x, at[1]], size, color);
        }
    }
}
