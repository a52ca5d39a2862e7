//! Plain drawing, for the player's tools.

use super::canvas::Canvas;
use super::text::Pen;
use crate::stage::{Bitmap, Color};

pub(crate) struct Sketch {
    canvas: Canvas,
    pen: Pen,
}

impl Sketch {
    pub fn new(size: [u32; 2]) -> Self {
        Self { canvas: Canvas::new(size), pen: Pen::default() }
    }

    pub fn use_fonts_of(&mut self, stage: &crate::stage::Stage) {
        self.pen.use_fonts_of(stage);
    }

    pub fn frame(&self) -> &Bitmap {
        &self.canvas.frame
    }

    /// Copies a picture that is as wide to the top.
    pub fn paste(&mut self, picture: &Bitmap) {
        for (to, from) in self.canvas.frame.pixels_mut().iter_mut().zip(picture.pixels()) {
            *to = *from;
        }
    }

    pub fn fill(&mut self, at: [f32; 2], size: [f32; 2], color: Color) {
        self.canvas.fill(at, size, color);
    }

    pub fn line(&mut self, from: [f32; 2], to: [f32; 2], color: Color) {
        let size = self.canvas.size();
        let long = usize::from((to[1] - from[1]).abs() > (to[0] - from[0]).abs());
        let [first, last] = [from[long].min(to[long]), from[long].max(to[long])]
            .map(|at| at.clamp(-1.0, size[long]) as i32);
        for along in first..=last {
            let share = (along as f32 - from[long]) / (to[long] - from[long]);
            let mut at = [along as f32; 2];
            at[1 - long] = from[1 - long] + (to[1 - long] - from[1 - long]) * share;
            self.canvas.fill(at, [1.0; 2], color);
        }
    }

    pub fn width(&self, text: &str, size: f32) -> f32 {
        self.pen.font.width(text, size)
    }

    pub fn write(&mut self, text: &str, at: [f32; 2], size: f32, color: Color) {
        self.pen.write(&mut self.canvas, text, at, size, color);
    }

    /// Writes in columns of one width, so that a caret stays under its letter.
    pub fn type_out(&mut self, text: &str, at: [f32; 2], size: f32, color: Color) {
        let step = (size * 0.62).round();
        for (column, c) in text.chars().take((self.canvas.size()[0] / step) as usize).enumerate() {
            let c = c.to_string();
            let x = at[0] + column as f32 * step + (step - self.width(&c, size)) / 2.0;
            self.write(&c, [x, at[1]], size, color);
        }
    }
}
