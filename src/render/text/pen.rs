//! Drawing glyphs, each of which is rasterised once.

use std::collections::HashMap;

use ab_glyph::{Font as _, GlyphId, Outline, OutlineCurve, OutlinedGlyph, ScaleFont};

use super::face::Face;
use super::font::{Font, MAX_SIZE, whole};
use crate::render::canvas::Canvas;
use crate::stage::text::styled::StyledText;
use crate::stage::{Color, Stage};

/// The cache of glyphs starts afresh beyond this many bytes.
const MAX_CACHED: usize = 16 << 20;
/// How far italic letters lean, for each unit of their height.
const SLANT: f32 = 0.22;

#[derive(Debug, Default)]
struct Stencil {
    /// From the pen, on the baseline.
    offset: [f32; 2],
    width: usize,
    coverage: Vec<u8>,
}

impl Stencil {
    fn new(face: &Face, id: GlyphId, height: f32, is_italic: bool) -> Option<Self> {
        let mut outline = face.outlines.outline(id)?;
        if is_italic {
            slant(&mut outline);
        }
        let scale = face.outlines.as_scaled(height).scale_factor();
        let outline = OutlinedGlyph::new(id.with_scale(height), outline, scale);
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

fn slant(Outline { bounds, curves }: &mut Outline) {
    for curve in curves {
        let points = match curve {
            OutlineCurve::Line(a, b) => vec![a, b],
            OutlineCurve::Quad(a, b, c) => vec![a, b, c],
            OutlineCurve::Cubic(a, b, c, d) => vec![a, b, c, d],
        };
        for point in points {
            point.x += SLANT * point.y;
        }
    }
    bounds.min.x += SLANT * bounds.min.y.min(bounds.max.y);
    bounds.max.x += SLANT * bounds.min.y.max(bounds.max.y);
}

#[derive(Debug, Default)]
pub(in crate::render) struct Pen {
    pub font: Font,
    /// By face, glyph, size and whether it is italic.
    stencils: HashMap<(usize, GlyphId, u16, bool), Stencil>,
    cached: usize,
    font_changes: u64,
}

impl Pen {
    pub fn new(font: Font) -> Self {
        Self { font, stencils: HashMap::new(), cached: 0, font_changes: 0 }
    }

    /// Takes up the fonts that a stage's files declare.
    pub fn use_fonts_of(&mut self, stage: &Stage) {
        self.use_fonts(&stage.fonts.borrow());
    }

    pub fn use_fonts(&mut self, files: &[std::sync::Arc<[u8]>]) {
        if self.font.declare(files) {
            self.forget_glyphs();
            self.font_changes += 1;
        }
    }

    /// It goes up whenever text that was measured before must be measured again.
    pub fn font_changes(&self) -> u64 {
        self.font_changes
    }

    fn forget_glyphs(&mut self) {
        self.stencils.clear();
        self.cached = 0;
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
        self.write_styled(canvas, &StyledText::plain(text), at, size, color);
    }

    /// Draws as much of a line as is typed, each glyph where it will be in the whole line.
    pub fn write_styled(
        &mut self,
        canvas: &mut Canvas,
        line: &StyledText,
        at: [f32; 2],
        size: f32,
        color: Color,
    ) {
        if self.cached > MAX_CACHED {
            self.forget_glyphs();
        }
        let size = whole(size);
        let baseline = at[1].round() + self.font.ascent(size);
        self.font.lay_out(&line.text, line.right_to_left, size, |glyph| {
            if glyph.cluster >= line.typed {
                return;
            }
            let style = line.span_at(glyph.cluster);
            let key = (glyph.face, glyph.id, size as u16, style.italic);
            let stencil = self.stencils.entry(key).or_insert_with(|| {
                let (face, height) = self.font.scaled(glyph.face, size);
                let stencil =
                    Stencil::new(face, glyph.id, height, style.italic).unwrap_or_default();
                self.cached += stencil.coverage.len() + 64;
                stencil
            });
            let x = at[0] + glyph.at[0] + stencil.offset[0];
            let y = baseline + glyph.at[1] + stencil.offset[1];
            let color = style.color.map_or(color, |own| own.alpha(color.a));
            // Bold is the same glyph again, a little to the right, so it needs no font of its own.
            let thickening = if style.bold { (size / 18.0).round().max(1.0) as u8 } else { 0 };
            for shift in 0..=thickening {
                canvas.stencil([x + f32::from(shift), y], stencil.width, &stencil.coverage, color);
            }
        });
    }

    /// Like [`write_styled`](Self::write_styled), with a shadow that sets it off from any ground.
    pub fn write_raised(
        &mut self,
        canvas: &mut Canvas,
        line: &StyledText,
        at: [f32; 2],
        size: f32,
        color: Color,
    ) {
        let is_light = color.r + color.g + color.b > 1.0;
        let shadow = Color::BLACK.alpha(if is_light { 0.7 * color.a } else { 0.0 });
        let mut unlit = line.clone();
        for span in &mut unlit.spans {
            span.color = None;
        }
        let below = at.map(|at| at + (size / 14.0).round().max(1.0));
        self.write_styled(canvas, &unlit, below, size, shadow);
        self.write_styled(canvas, line, at, size, color);
    }
}
