//! Measuring and drawing one line of text. There is kerning but no shaping.

use std::collections::HashMap;
use std::io;

use ab_glyph::{Font as _, FontArc, GlyphId, ScaleFont};

use super::canvas::Canvas;
use crate::stage::{Color, Layout};

/// Text is never drawn taller than this many pixels.
const MAX_SIZE: f32 = 512.0;
/// The cache of glyphs starts afresh beyond this many bytes.
const MAX_CACHED: usize = 16 << 20;

/// A typeface. The default is DejaVu Sans Bold, which has Latin, Greek and Cyrillic, and which also
/// stands in for any letter that another font lacks.
#[derive(Clone, Debug)]
pub struct Font {
    /// In order of preference.
    faces: Vec<FontArc>,
}

impl Default for Font {
    fn default() -> Self {
        Self { faces: FontArc::try_from_slice(dejavu::sans::bold()).into_iter().collect() }
    }
}

impl Font {
    /// Reads the bytes of a TrueType or OpenType file.
    ///
    /// # Errors
    /// If they are neither.
    pub fn new(file: Vec<u8>) -> io::Result<Self> {
        let own = FontArc::try_from_vec(file).map_err(|_| {
            io::Error::new(io::ErrorKind::InvalidData, "it is not a TrueType or OpenType font")
        })?;
        let mut font = Self::default();
        font.faces.insert(0, own);
        Ok(font)
    }

    /// Gives `place` each glyph's face, id and distance from the start, and returns the width.
    fn lay_out(&self, text: &str, size: f32, mut place: impl FnMut(usize, GlyphId, f32)) -> f32 {
        let (mut x, mut previous) = (0.0, None);
        for c in text.chars().filter(|c| !c.is_control()) {
            let mut glyphs = self.faces.iter().map(|face| face.glyph_id(c)).enumerate();
            let (index, glyph) = glyphs.find(|(_, glyph)| glyph.0 != 0).unwrap_or((0, GlyphId(0)));
            let Some(face) = self.faces.get(index).map(|face| face.as_scaled(size)) else {
                continue;
            };
            if let Some((_, before)) =
                previous.replace((index, glyph)).filter(|(face, _)| *face == index)
            {
                x += face.kern(before, glyph).round();
            }
            place(index, glyph, x);
            x += face.h_advance(glyph).round();
        }
        x
    }

    #[cfg(feature = "data")]
    pub(super) fn has(&self, c: char) -> bool {
        self.faces.iter().any(|face| face.glyph_id(c).0 != 0)
    }

    /// The size at which to write so that an em is this many pixels.
    pub(super) fn line_height(&self, em: f32) -> f32 {
        let ems = |face: &FontArc| Some(face.height_unscaled() / face.units_per_em()?);
        whole(em * self.faces.first().and_then(ems).unwrap_or(1.0))
    }

    pub(super) fn width(&self, text: &str, size: f32) -> f32 {
        self.lay_out(text, whole(size), |_, _, _| ())
    }

    /// Breaks text into lines of at most this width, as dialogue is broken.
    pub(super) fn wrap(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        let font = self.clone();
        let measure = Box::new(move |text: &str| font.width(text, size));
        Layout { width, lines: usize::MAX, measure }.wrap(text)
    }

    pub(super) fn widest(&self, lines: &[String], size: f32) -> f32 {
        lines.iter().map(|line| self.width(line, size)).fold(0.0, f32::max)
    }
}

fn whole(size: f32) -> f32 {
    size.round().clamp(0.0, MAX_SIZE)
}

#[derive(Debug, Default)]
struct Stencil {
    /// From the pen, on the baseline.
    offset: [f32; 2],
    width: usize,
    coverage: Vec<u8>,
}

impl Stencil {
    fn new(face: &FontArc, glyph: GlyphId, size: f32) -> Option<Self> {
        let outline = face.outline_glyph(glyph.with_scale(size))?;
        let bounds = Some(outline.px_bounds())
            .filter(|bounds| bounds.width().max(bounds.height()) <= 4.0 * MAX_SIZE)?;
        let width = bounds.width() as usize;
        let mut coverage = vec![0; width * bounds.height() as usize];
        outline.draw(|x, y, share| {
            if let Some(pixel) = coverage.get_mut(y as usize * width + x as usize) {
                // Eight levels look as smooth, and leave a GIF its colours.
                *pixel = ((share * 7.0).round() / 7.0 * 255.0) as u8;
            }
        });
        Some(Self { offset: [bounds.min.x, bounds.min.y], width, coverage })
    }
}

#[derive(Debug, Default)]
pub(super) struct Pen {
    pub font: Font,
    stencils: HashMap<(usize, GlyphId, u16), Stencil>,
    cached: usize,
}

impl Pen {
    pub fn new(font: Font) -> Self {
        Self { font, ..Self::default() }
    }

    /// Draws a line that is `size` tall from its top-left corner.
    pub fn write(
        &mut self,
        canvas: &mut Canvas,
        text: &str,
        at: [f32; 2],
        size: f32,
        color: Color,
    ) {
        if self.cached > MAX_CACHED {
            *self = Self::new(self.font.clone());
        }
        let size = whole(size);
        let baseline = at[1].round()
            + self.font.faces.first().map_or(0.0, |face| face.as_scaled(size).ascent().round());
        self.font.lay_out(text, size, |face, glyph, x| {
            let stencil = self.stencils.entry((face, glyph, size as u16)).or_insert_with(|| {
                let stencil = Stencil::new(&self.font.faces[face], glyph, size).unwrap_or_default();
                self.cached += stencil.coverage.len() + 64;
                stencil
            });
            let at = [at[0] + x + stencil.offset[0], baseline + stencil.offset[1]];
            canvas.stencil(at, stencil.width, &stencil.coverage, color);
        });
    }

    /// Like [`write`](Self::write), with a shadow that sets it off from any ground.
    pub fn write_raised(
        &mut self,
        canvas: &mut Canvas,
        text: &str,
        at: [f32; 2],
        size: f32,
        color: Color,
    ) {
        let is_light = color.r + color.g + color.b > 1.0;
        let shadow = Color::BLACK.alpha(if is_light { 0.7 * color.a } else { 0.0 });
        self.write(canvas, text, at.map(|at| at + (size / 14.0).round().max(1.0)), size, shadow);
        self.write(canvas, text, at, size, color);
    }
}
