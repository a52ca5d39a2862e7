//! One font file.

use std::fmt;
use std::sync::Arc;

use ab_glyph::{Font as _, FontArc};

#[derive(Clone)]
pub(super) struct Face {
    pub outlines: FontArc,
    /// The same file, as the shaper reads it.
    pub tables: Arc<harfrust::Font>,
}

/// Lends the file to the shaper, which would otherwise need a copy.
struct Bytes(FontArc);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        self.0.font_data()
    }
}

impl Face {
    /// `None` if the bytes are no font. Of a collection, it is the first.
    pub fn read(file: Vec<u8>) -> Option<Self> {
        Self::of(FontArc::try_from_vec(file).ok()?)
    }

    pub fn built_in() -> Self {
        let outlines = FontArc::try_from_slice(dejavu::sans::bold()).ok();
        outlines.and_then(Self::of).expect("the built-in font is sound")
    }

    fn of(outlines: FontArc) -> Option<Self> {
        let bytes: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(Bytes(outlines.clone()));
        Some(Self { tables: harfrust::Font::new(bytes, 0)?.into(), outlines })
    }

    pub fn has(&self, c: char) -> bool {
        self.outlines.glyph_id(c).0 != 0
    }

    pub fn units_per_em(&self) -> f32 {
        self.outlines.units_per_em().unwrap_or_else(|| self.outlines.height_unscaled())
    }

    /// The height of its line, in ems.
    pub fn height(&self) -> f32 {
        self.outlines.height_unscaled() / self.units_per_em()
    }
}

impl fmt::Debug for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Face").finish_non_exhaustive()
    }
}

/// Whether a character only steers the letters around it, so that no font needs a glyph for it.
pub(super) fn is_invisible(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{feff}' | '\u{fe00}'..='\u{fe0f}')
        || matches!(c, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
}
