//! A list of faces, and where it puts each glyph of a line.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use ab_glyph::{Font as _, GlyphId, ScaleFont};

use super::face::Face;
use super::shaping::Shaper;
use crate::stage::text::layout::Layout;
use crate::stage::text::styled::{StyledText, starts_right_to_left};

/// Text is never drawn taller than this many pixels.
pub(super) const MAX_SIZE: f32 = 512.0;
/// A face whose line is more ems tall than this leaves room for marks that it rarely has. Its
/// letters would be tiny if its line were fitted to ours.
const TALLEST_LINE: f32 = 1.4;
const SOFT_HYPHEN: char = '\u{ad}';

/// A typeface, with others that stand in for the letters that it lacks. The last of them is always
/// the default: DejaVu Sans Bold, which has Latin, Greek, Cyrillic, Arabic and Hebrew.
#[derive(Clone, Debug)]
pub struct Font {
    /// In order of preference. The last is the built-in one.
    faces: Vec<Face>,
    /// The files that screenplays declare. Their faces come first.
    declared: Vec<Arc<[u8]>>,
    /// The first face that is not one of those.
    first_own: usize,
    shaper: Arc<Mutex<Shaper>>,
}

/// Its place is in pixels from the start of the baseline.
pub(super) struct Glyph {
    pub face: usize,
    pub id: GlyphId,
    /// The first byte of the text that it stands for.
    pub cluster: usize,
    pub at: [f32; 2],
}

impl Default for Font {
    fn default() -> Self {
        Self::of(vec![Face::built_in()])
    }
}

impl Font {
    /// Reads the bytes of a TrueType or OpenType file.
    ///
    /// # Errors
    /// If they are neither.
    pub fn new(file: Vec<u8>) -> io::Result<Self> {
        let own = Face::read(file).ok_or_else(|| {
            io::Error::new(io::ErrorKind::InvalidData, "it is not a TrueType or OpenType font")
        })?;
        Ok(Self::of(vec![own, Face::built_in()]))
    }

    /// Has another font stand in for the letters that this one lacks, ahead of the default.
    ///
    /// ```no_run
    /// use downstage::render::{Font, Renderer};
    ///
    /// let read = |path: &str| Font::new(std::fs::read(path)?);
    /// let font = read("NotoSans-Bold.ttf")?.fallback(read("NotoSansDevanagari-Bold.ttf")?);
    /// let renderer = Renderer::new([320, 192]).font(font);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    #[must_use]
    pub fn fallback(mut self, other: Self) -> Self {
        // One with no file of its own stays first.
        if self.faces.len() > 1 {
            self.faces.pop();
        }
        Self::of([self.faces, other.faces].concat())
    }

    fn of(faces: Vec<Face>) -> Self {
        Self { faces, declared: Vec::new(), first_own: 0, shaper: Arc::default() }
    }

    /// Puts these files first, in place of those declared before. Returns whether that is a change.
    pub(in crate::render) fn declare(&mut self, files: &[Arc<[u8]>]) -> bool {
        if files.iter().map(Arc::as_ptr).eq(self.declared.iter().map(Arc::as_ptr)) {
            return false;
        }
        let mut faces: Vec<_> = files.iter().filter_map(|file| Face::read(file.to_vec())).collect();
        let first_own = faces.len();
        faces.extend_from_slice(&self.faces[self.first_own..]);
        *self = Self { declared: files.to_vec(), first_own, ..Self::of(faces) };
        true
    }

    /// The face whose line is as tall as a text's size. All the others get its em.
    fn main_face(&self) -> &Face {
        let own = &self.faces[self.first_own];
        if own.height() <= TALLEST_LINE { own } else { &self.faces[self.faces.len() - 1] }
    }

    /// A face, and the height of its line in text of this size.
    pub(super) fn scaled(&self, face: usize, size: f32) -> (&Face, f32) {
        let face = &self.faces[face];
        (face, size * (face.height() / self.main_face().height()))
    }

    pub(super) fn ascent(&self, size: f32) -> f32 {
        self.main_face().outlines.as_scaled(size).ascent().round()
    }

    /// Gives `place` each glyph, and returns the width.
    pub(super) fn lay_out(
        &self,
        text: &str,
        right_to_left: bool,
        size: f32,
        mut place: impl FnMut(Glyph),
    ) -> f32 {
        if !right_to_left && text.chars().all(stands_alone) {
            return self.lay_out_letters(text, size, place);
        }
        let mut shaper = self.shaper.lock().unwrap_or_else(PoisonError::into_inner);
        let em = size / self.main_face().height();
        let mut x = 0.0;
        for glyph in &*shaper.shape(&self.faces, text, right_to_left) {
            let at = [x + glyph.offset[0] * em, glyph.offset[1] * em].map(f32::round);
            place(Glyph { face: glyph.face, id: GlyphId(glyph.id), cluster: glyph.cluster, at });
            x += glyph.advance * em;
        }
        x.round()
    }

    /// One glyph for each letter, with kerning. Each advances by whole pixels, which keeps small
    /// text evenly spaced, and would pull letters that join apart.
    fn lay_out_letters(&self, text: &str, size: f32, mut place: impl FnMut(Glyph)) -> f32 {
        let is_shown = |(at, c): &(usize, char)| {
            !c.is_control() && (*c != SOFT_HYPHEN || at + c.len_utf8() == text.len())
        };
        let mut x = 0.0;
        let mut previous: Option<(usize, GlyphId, f32)> = None;
        for (cluster, c) in text.char_indices().filter(is_shown) {
            let mut glyphs = self.faces.iter().map(|face| face.outlines.glyph_id(c)).enumerate();
            let (face, id) = glyphs.find(|(_, id)| id.0 != 0).unwrap_or((0, GlyphId(0)));
            let same_face = previous.filter(|(before, ..)| *before == face);
            let height = same_face.map_or_else(|| self.scaled(face, size).1, |(.., height)| height);
            let scaled = self.faces[face].outlines.as_scaled(height);
            if let Some((_, before, _)) = same_face {
                x += scaled.kern(before, id).round();
            }
            place(Glyph { face, id, cluster, at: [x, 0.0] });
            x += scaled.h_advance(id).round();
            previous = Some((face, id, height));
        }
        x
    }

    #[cfg(feature = "data")]
    pub(super) fn has(&self, c: char) -> bool {
        super::face::is_invisible(c) || self.faces.iter().any(|face| face.has(c))
    }

    /// The size at which to write so that an em is this many pixels.
    pub(in crate::render) fn line_height(&self, em: f32) -> f32 {
        whole(em * self.main_face().height())
    }

    pub(in crate::render) fn width(&self, text: &str, size: f32) -> f32 {
        self.lay_out(text, starts_right_to_left(text), whole(size), drop)
    }

    pub(in crate::render) fn styled_width(&self, line: &StyledText, size: f32) -> f32 {
        self.lay_out(&line.text, line.right_to_left, whole(size), drop)
    }

    /// Breaks text into lines of at most this width, as dialogue is broken.
    pub(in crate::render) fn wrap(
        &self,
        text: &StyledText,
        size: f32,
        width: f32,
    ) -> Vec<StyledText> {
        let font = self.clone();
        let measure = Box::new(move |text: &str| font.width(text, size));
        text.wrap(&Layout { width, lines: usize::MAX, measure })
    }

    pub(in crate::render) fn widest(&self, lines: &[StyledText], size: f32) -> f32 {
        lines.iter().map(|line| self.styled_width(line, size)).fold(0.0, f32::max)
    }
}

/// Whether a letter looks the same whatever is beside it: Latin, Greek and Cyrillic without
/// combining marks, punctuation and symbols.
fn stands_alone(c: char) -> bool {
    matches!(c, '\0'..='\u{2ff}' | '\u{370}'..='\u{482}' | '\u{48a}'..='\u{52f}')
        || matches!(c, '\u{1e00}'..='\u{1fff}' | '\u{2010}'..='\u{2027}' | '\u{202f}'..='\u{205e}')
        || matches!(c, '\u{20a0}'..='\u{20cf}' | '\u{2100}'..='\u{2bff}')
}

pub(super) fn whole(size: f32) -> f32 {
    size.round().clamp(0.0, MAX_SIZE)
}
