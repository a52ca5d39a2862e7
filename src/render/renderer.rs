//! Drawing a whole view.

use super::canvas::{Canvas, Stamp};
use crate::stage::{Bitmap, Color, Figure, Particle, View};

/// Draws views into a frame that it keeps. The same view always gives the same pixels.
#[derive(Debug)]
pub struct Renderer {
    canvas: Canvas,
}

impl Renderer {
    /// A renderer for frames of this width and height.
    pub fn new(size: [u32; 2]) -> Self {
        Self { canvas: Canvas::new(size) }
    }

    /// Draws a frame. A sprite whose sheet is missing shows as a magenta square.
    pub fn draw(&mut self, view: &View<'_>) -> &Bitmap {
        self.canvas.clear(Color::BLACK);
        let mut particles = view.particles().into_iter().peekable();
        for figure in view.figures() {
            while let Some(particle) = particles.next_if(|particle| particle.layer < figure.layer) {
                self.particle(&particle);
            }
            self.figure(view, &figure);
        }
        particles.for_each(|particle| self.particle(&particle));
        &self.canvas.frame
    }

    fn figure(&mut self, view: &View<'_>, figure: &Figure) {
        let Figure { position: at, frame, flipped, scale, color: tint, .. } = *figure;
        match view.stage().sheet(&figure.sheet) {
            Some(sheet) => self.canvas.stamp(sheet, Stamp { frame, at, scale, flipped, tint }),
            None => self.canvas.fill(at, [16.0 * scale; 2], Color::hex(0xff00ff).alpha(tint.a)),
        }
    }

    fn particle(&mut self, particle: &Particle) {
        self.canvas.dot(particle.position, particle.size, 2.0, particle.color);
    }
}
