//! Blending rectangles, dots and sprites into a frame.

use std::ops::Range;

use crate::stage::{Bitmap, Color, Sheet};

/// An opaque frame.
#[derive(Debug)]
pub(super) struct Canvas {
    pub frame: Bitmap,
    /// The source column of each column of the sprite being drawn.
    columns: Vec<usize>,
}

/// How one frame of a sheet is drawn, in the canvas's pixels.
#[derive(Clone, Copy)]
pub(super) struct Stamp {
    pub frame: u32,
    pub at: [f32; 2],
    pub scale: f32,
    /// Left to right, and top to bottom.
    pub flipped: [bool; 2],
    /// A width and height to fill, in place of one frame's.
    pub repeat: Option<[f32; 2]>,
    pub tint: Color,
}

impl Stamp {
    pub fn plain(frame: u32, at: [f32; 2], scale: f32) -> Self {
        Self { frame, at, scale, flipped: [false; 2], repeat: None, tint: Color::WHITE }
    }
}

/// `a * b / 255`, rounded.
#[inline]
fn scaled(a: u8, b: u8) -> u8 {
    let product = u32::from(a) * u32::from(b) + 128;
    ((product + (product >> 8)) >> 8) as u8
}

#[inline]
fn blend(under: &mut [u8; 4], [r, g, b, alpha]: [u8; 4]) {
    match alpha {
        0 => {}
        255 => *under = [r, g, b, 255],
        _ => {
            let mix = |over, under| scaled(over, alpha).saturating_add(scaled(under, 255 - alpha));
            *under = [mix(r, under[0]), mix(g, under[1]), mix(b, under[2]), 255];
        }
    }
}

/// The pixels that a stretch covers, cut to the frame. NaN covers none.
fn covered(start: f32, length: f32, limit: u32) -> Range<usize> {
    let edge = |at: f32| ((at + 0.5) as u32).min(limit) as usize;
    edge(start)..edge(start + length).max(edge(start))
}

impl Canvas {
    pub fn new(size: [u32; 2]) -> Self {
        Self { frame: Bitmap::new(size), columns: Vec::new() }
    }

    pub fn clear(&mut self, color: Color) {
        self.frame.pixels_mut().fill(color.alpha(1.0).to_bytes());
    }

    pub fn fill(&mut self, at: [f32; 2], size: [f32; 2], color: Color) {
        let [width, height] = self.frame.size();
        let color = color.to_bytes();
        if color[3] == 0 {
            return;
        }
        let columns = covered(at[0], size[0], width);
        for y in covered(at[1], size[1], height) {
            let row = &mut self.frame.pixels_mut()[y * width as usize..][columns.clone()];
            if color[3] == u8::MAX {
                row.fill(color);
            } else {
                for pixel in row {
                    blend(pixel, color);
                }
            }
        }
    }

    /// A rectangle whose corners are cut in two steps of `step`.
    pub fn plate(&mut self, [x, y]: [f32; 2], [width, height]: [f32; 2], step: f32, color: Color) {
        for (inset, top) in [(2.0, 0.0), (1.0, 1.0)] {
            for y in [y + top * step, y + height - (top + 1.0) * step] {
                self.fill([x + inset * step, y], [width - 2.0 * inset * step, step], color);
            }
        }
        self.fill([x, y + 2.0 * step], [width, height - 4.0 * step], color);
    }

    /// A triangle of `rows` steps that points down, or else right, from the corner of its box.
    pub fn arrow(&mut self, [x, y]: [f32; 2], rows: u8, step: f32, down: bool, color: Color) {
        for row in 0..rows {
            let inset = f32::from(row) * step;
            let length = f32::from(2 * (rows - row) - 1) * step;
            self.fill(
                [x + inset, y + inset],
                if down { [length, step] } else { [step, length] },
                color,
            );
        }
    }

    /// Paints a colour through rows of coverage.
    pub fn stencil(&mut self, at: [f32; 2], width: usize, coverage: &[u8], color: Color) {
        let [r, g, b, alpha] = color.to_bytes();
        let size = self.frame.size();
        let at = at.map(f32::round);
        let height = coverage.len() / width.max(1);
        let columns = covered(at[0], width as f32, size[0]);
        for y in covered(at[1], height as f32, size[1]) {
            let first =
                (y as f32 - at[1]) as usize * width + (columns.start as f32 - at[0]) as usize;
            let shares = coverage.get(first..).unwrap_or_default();
            let row = &mut self.frame.pixels_mut()[y * size[0] as usize..][columns.clone()];
            for (pixel, share) in row.iter_mut().zip(shares) {
                blend(pixel, [r, g, b, scaled(alpha, *share)]);
            }
        }
    }

    pub fn size(&self) -> [f32; 2] {
        self.frame.size().map(|side| side as f32)
    }

    /// A round dot built of square blocks, so that it matches pixel art of that grain.
    pub fn dot(&mut self, centre: [f32; 2], width: f32, grain: f32, color: Color) {
        let blocks = (width / grain).round().clamp(1.0, 1024.0);
        let [left, top] = centre.map(|at| (at - blocks * grain / 2.0).round());
        for row in 0..blocks as u16 {
            let from_middle = f32::from(row) + 0.5 - blocks / 2.0;
            let inset = (blocks / 2.0 - ((blocks / 2.0).powi(2) - from_middle.powi(2)).sqrt()
                + 0.15)
                .round();
            let at = [left + inset * grain, top + f32::from(row) * grain];
            self.fill(at, [(blocks - 2.0 * inset) * grain, grain], color);
        }
    }

    pub fn stamp(&mut self, sheet: &Sheet, stamp: Stamp) {
        let bitmap = sheet.bitmap();
        let corner = sheet.corner(stamp.frame);
        let tint = stamp.tint.to_bytes();
        // A frame that hangs over the picture's edge is cut to it.
        let size = [0, 1].map(|i| {
            sheet.frame_size()[i].min(bitmap.size()[i].saturating_sub(corner[i])) as usize
        });
        let at = stamp.at.map(|at| (at + 0.5).floor());
        let [columns, rows] = [0, 1].map(|i| {
            covered(
                at[i],
                stamp.repeat.map_or(size[i] as f32 * stamp.scale, |whole| whole[i]),
                self.frame.size()[i],
            )
        });
        if columns.is_empty() || rows.is_empty() || size.contains(&0) || tint[3] == 0 {
            return;
        }
        let source = |pixel: usize, i: usize| {
            let along = ((pixel as u32 as f32 + 0.5 - at[i]) / stamp.scale) as u32 as usize;
            let along =
                if stamp.repeat.is_some() { along % size[i] } else { along.min(size[i] - 1) };
            if stamp.flipped[i] { size[i] - 1 - along } else { along }
        };
        self.columns.clear();
        self.columns.extend(columns.clone().map(|x| source(x, 0)));
        let width = self.frame.size()[0] as usize;
        // The source row of the last row drawn, if it hid all that was beneath.
        let mut opaque_row = None;
        for y in rows {
            let row = source(y, 1);
            let span = y * width + columns.start..y * width + columns.end;
            if opaque_row == Some(row) {
                self.frame
                    .pixels_mut()
                    .copy_within(span.start - width..span.end - width, span.start);
                continue;
            }
            let start = (corner[1] as usize + row) * bitmap.size()[0] as usize + corner[0] as usize;
            let from = &bitmap.pixels()[start..start + size[0]];
            let mut alphas = tint[3];
            let is_tinted = tint != [255; 4];
            for (under, &x) in self.frame.pixels_mut()[span].iter_mut().zip(&self.columns) {
                let pixel @ [r, g, b, a] = from[x];
                alphas &= a;
                if !is_tinted {
                    blend(under, pixel);
                } else if a > 0 {
                    blend(
                        under,
                        [
                            scaled(r, tint[0]),
                            scaled(g, tint[1]),
                            scaled(b, tint[2]),
                            scaled(a, tint[3]),
                        ],
                    );
                }
            }
            opaque_row = (alphas == 255).then_some(row);
        }
    }
}
