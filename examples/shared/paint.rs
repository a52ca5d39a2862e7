//! Brushes for the examples' pixel art, which is all drawn in code.

use downstage::stage::{Bitmap, Sheet};

/// A colour as `0xRRGGBB`.
pub type Rgb = u32;

/// The colour of outlines.
pub const INK: Rgb = 0x1c1428;

/// A fixed number from 0 to 1 for each pair of numbers.
pub fn noise(x: i32, y: i32) -> f32 {
    let mixed =
        x.cast_unsigned().wrapping_mul(0x9e37_79b1) ^ y.cast_unsigned().wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
    ((mixed ^ (mixed >> 13)).wrapping_mul(0x297a_2d39) >> 8) as f32 / (1 << 24) as f32
}

/// A colour made lighter or darker.
pub fn lit(rgb: Rgb, by: f32) -> Rgb {
    u32::from_be_bytes(rgb.to_be_bytes().map(|channel| (f32::from(channel) * by) as u8))
}

/// `count` fixed places in a rectangle.
pub fn scatter(seed: i32, count: i32, [x, y, w, h]: [i32; 4]) -> impl Iterator<Item = (i32, i32)> {
    (0..count).map(move |i| {
        (x + (noise(i, seed) * w as f32) as i32, y + (noise(seed + 99, i) * h as f32) as i32)
    })
}

/// The colour at `share` along a ramp, with a chequered seam between bands.
pub fn shade(ramp: &[Rgb], share: f32, x: i32, y: i32) -> Rgb {
    let seam = if (x + y) % 2 == 0 { 0.1 } else { -0.1 };
    ramp[((share * ramp.len() as f32 + seam) as usize).min(ramp.len() - 1)]
}

#[derive(Clone)]
pub struct Paint(pub Bitmap);

impl Paint {
    pub fn new(width: u32, height: u32) -> Self {
        Self(Bitmap::new([width, height]))
    }

    /// A picture from rows of letters. `key` gives each letter's colour; others are clear.
    pub fn from_rows(rows: &str, key: &[(char, Rgb)]) -> Self {
        let rows: Vec<_> = rows.split_whitespace().collect();
        let mut paint = Self::new(rows[0].len() as u32, rows.len() as u32);
        paint.each(|x, y| {
            let c = rows[y as usize].chars().nth(x as usize)?;
            key.iter().find(|(known, _)| *known == c).map(|(_, rgb)| *rgb)
        });
        paint
    }

    pub fn size(&self) -> [i32; 2] {
        self.0.size().map(u32::cast_signed)
    }

    pub fn is_set(&self, x: i32, y: i32) -> bool {
        self.0.pixel(x.cast_unsigned(), y.cast_unsigned())[3] > 0
    }

    pub fn put(&mut self, x: i32, y: i32, pixel: [u8; 4]) {
        let [width, height] = self.size();
        if (0..width).contains(&x) && (0..height).contains(&y) {
            self.0.pixels_mut()[(y * width + x) as usize] = pixel;
        }
    }

    pub fn dot(&mut self, x: i32, y: i32, rgb: Rgb) {
        self.put(x, y, (rgb << 8 | 0xff).to_be_bytes());
    }

    /// Paints the pixels of a rectangle for which `color` gives one.
    pub fn within(
        &mut self,
        [left, top, w, h]: [i32; 4],
        mut color: impl FnMut(i32, i32) -> Option<Rgb>,
    ) {
        // Tests set scenes up thousands of times, and look at no pixel.
        if cfg!(test) {
            return;
        }
        for (x, y) in (top..top + h).flat_map(|y| (left..left + w).map(move |x| (x, y))) {
            if let Some(rgb) = color(x, y) {
                self.dot(x, y, rgb);
            }
        }
    }

    pub fn each(&mut self, color: impl FnMut(i32, i32) -> Option<Rgb>) {
        let [width, height] = self.size();
        self.within([0, 0, width, height], color);
    }

    pub fn rect(&mut self, area: [i32; 4], rgb: Rgb) {
        self.within(area, |_, _| Some(rgb));
    }

    /// Joins up the points.
    pub fn line(&mut self, points: &[(i32, i32)], rgb: Rgb) {
        for pair in points.windows(2) {
            let (dx, dy) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            let steps = dx.abs().max(dy.abs()).max(1);
            for step in 0..=steps {
                let along = |span: i32| (span as f32 * step as f32 / steps as f32).round() as i32;
                self.dot(pair[0].0 + along(dx), pair[0].1 + along(dy), rgb);
            }
        }
    }

    /// An oval lit from the top left. The ramp runs from light to dark.
    pub fn ball(&mut self, [cx, cy, rx, ry]: [i32; 4], ramp: &[Rgb]) {
        self.within([cx - rx, cy - ry, 2 * rx, 2 * ry], |x, y| {
            let u = ((x - cx) as f32 + 0.5) / rx as f32;
            let v = ((y - cy) as f32 + 0.5) / ry as f32;
            let from_light = (u + 0.35).hypot(v + 0.5) / 1.6;
            (u.hypot(v) <= 1.0).then(|| shade(ramp, from_light, x, y))
        });
    }

    /// Fills down from a rolling line, with the ramp running over `depth` pixels.
    pub fn hill(&mut self, top: i32, swing: f32, seed: f32, depth: f32, ramp: &[Rgb]) {
        self.each(|x, y| {
            let at = x as f32 / 37.0 + seed;
            let crest = top as f32 + swing * (at.sin() + 0.45 * (at * 2.3 + seed).sin());
            let below = y as f32 - crest.round();
            (below >= 0.0).then(|| shade(ramp, below / depth, x, y))
        });
    }

    pub fn paste(&mut self, left: i32, top: i32, other: &Self) {
        let [width, height] = if cfg!(test) { [0; 2] } else { other.size() };
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            if other.is_set(x, y) {
                self.put(left + x, top + y, other.0.pixel(x as u32, y as u32));
            }
        }
    }

    /// Adds a line round everything painted so far.
    pub fn outlined(mut self, rgb: Rgb) -> Self {
        let old = self.clone();
        let touches = |x, y| {
            [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|(dx, dy)| old.is_set(x + dx, y + dy))
        };
        self.each(|x, y| (!old.is_set(x, y) && touches(x, y)).then_some(rgb));
        self
    }

    /// A panel with a bevelled rim and cut corners. The ramp is its light, body and dark.
    pub fn panel(width: u32, height: u32, [light, body, dark]: [Rgb; 3]) -> Self {
        let mut paint = Self::new(width, height);
        let w = width as i32;
        let h = height as i32;
        paint.within([1, 1, w - 2, h - 2], |x, y| {
            let (left, top, right, bottom) = (x == 1, y == 1, x == w - 2, y == h - 2);
            let color = if right || y >= h - 3 {
                dark
            } else if left || top {
                light
            } else {
                body
            };
            (!((left || right) && (top || bottom))).then_some(color)
        });
        paint.outlined(INK)
    }

    /// A disc of light that thins out in rings.
    pub fn glow(radius: i32, rgb: Rgb, strength: f32) -> Self {
        let mut paint = Self::new(2 * radius as u32, 2 * radius as u32);
        for (x, y) in (0..2 * radius).flat_map(|y| (0..2 * radius).map(move |x| (x, y))) {
            let out = ((x - radius) as f32 + 0.5).hypot((y - radius) as f32 + 0.5) / radius as f32;
            let alpha = ((1.0 - out) * 3.0).ceil() / 3.0 * strength * 255.0;
            paint.put(x, y, (rgb << 8 | u32::from(alpha as u8)).to_be_bytes());
        }
        paint
    }

    pub fn sheet(self) -> Sheet {
        Sheet::new(self.0)
    }
}

/// A sheet of frames of one size.
pub fn frames(frames: impl IntoIterator<Item = Paint>) -> Sheet {
    let frames: Vec<_> = frames.into_iter().collect();
    let [width, height] = frames[0].0.size();
    let mut strip = Paint::new(width * frames.len() as u32, height);
    for (index, frame) in (0..).zip(&frames) {
        strip.paste(index * width as i32, 0, frame);
    }
    strip.sheet().frames([width, height])
}
