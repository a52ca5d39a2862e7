//! Fitting a picture to the frame.

use super::canvas::Stamp;
use super::renderer::Renderer;
use crate::stage::{Color, Picture, Sheet, Stage};

/// A picture that is shrunk is sampled at most this many times across and down for each pixel, so
/// that a frame's cost does not grow with the picture.
const MAX_SAMPLES: usize = 3;
const MISSING: Color = Color::hex(0xff00ff);

impl Renderer {
    /// Draws it on a frame that is black.
    pub(super) fn picture(&mut self, stage: &Stage, picture: &Picture) {
        let frame = self.canvas.size();
        let Some(sheet) = stage.sheet(&picture.sheet) else {
            let side = 16.0 * self.zoom;
            let at = frame.map(|whole| (whole - side) / 2.0);
            return self.canvas.fill(at, [side; 2], MISSING.alpha(picture.alpha));
        };
        let size = [0, 1].map(|i| sheet.frame_size()[i].min(sheet.bitmap().size()[i]));
        if size.contains(&0) {
            return;
        }
        let scale = (frame[0] / size[0] as f32).min(frame[1] / size[1] as f32);
        let fitted = size.map(|side| (side as f32 * scale).round().max(1.0));
        let at = [0, 1].map(|i| ((frame[i] - fitted[i]) / 2.0).floor().max(0.0));
        if scale >= 1.0 {
            let tint = Color::WHITE.alpha(picture.alpha);
            self.canvas.stamp(sheet, Stamp { tint, ..Stamp::plain(0, at, scale) });
        } else {
            self.shrunk(
                sheet,
                size,
                [at, fitted].map(|pair| pair.map(|n| n as usize)),
                picture.alpha,
            );
        }
    }

    /// Averages several pixels for each, since picking one would break up thin lines.
    fn shrunk(&mut self, sheet: &Sheet, size: [u32; 2], [at, fitted]: [[usize; 2]; 2], alpha: f32) {
        let size = size.map(|side| side as usize);
        let samples = [0, 1].map(|i| size[i].div_ceil(fitted[i]).min(MAX_SAMPLES));
        // The picture's column or row for each sample, spread evenly over it.
        let [columns, rows] = [0, 1].map(|i| {
            let count = fitted[i] * samples[i];
            (0..count).map(|n| (2 * n + 1) * size[i] / (2 * count)).collect::<Vec<_>>()
        });
        let share = alpha / (255 * samples[0] * samples[1]) as f32;
        let (source, source_width) = (sheet.bitmap().pixels(), sheet.bitmap().size()[0] as usize);
        let width = (self.canvas.frame.size()[0] as usize).max(1);
        let lines = self.canvas.frame.pixels_mut().chunks_mut(width).skip(at[1]);
        for (line, rows) in lines.zip(rows.chunks(samples[1])) {
            for (pixel, columns) in line.iter_mut().skip(at[0]).zip(columns.chunks(samples[0])) {
                let mut sum = [0_u32; 3];
                for row in rows {
                    for column in columns {
                        let [r, g, b, a] = source[row * source_width + column].map(u32::from);
                        sum = [sum[0] + r * a, sum[1] + g * a, sum[2] + b * a];
                    }
                }
                let [r, g, b] = sum.map(|sum| (sum as f32 * share + 0.5) as u8);
                *pixel = [r, g, b, 255];
            }
        }
    }
}
