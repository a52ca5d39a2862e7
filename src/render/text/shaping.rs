//! Placing the glyphs of text that joins, combines or runs from right to left.
//!
//! A line is cut into runs of one direction, and those into items of one face and one script. The
//! shaper takes one item at a time.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use harfrust::{Buffer, Direction, ShapeOptions, ShapePlan, ShaperFont};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::face::{Face, is_invisible};

/// The cache of lines starts afresh beyond this many bytes of text.
const MAX_CACHED: usize = 1 << 18;

/// Its lengths are in ems, with y down.
pub(super) struct ShapedGlyph {
    pub face: usize,
    pub id: u16,
    /// The first byte of the text that it stands for.
    pub cluster: usize,
    pub offset: [f32; 2],
    pub advance: f32,
}

struct Item {
    bytes: Range<usize>,
    face: usize,
    /// `None` while it has only had spaces, digits and the like.
    script: Option<Script>,
}

#[derive(Default)]
pub(super) struct Shaper {
    /// By face, script and whether they run from right to left.
    plans: HashMap<(usize, Option<Script>, bool), ShapePlan>,
    /// A line is drawn and measured in every frame that it shows.
    lines: HashMap<(String, bool), Arc<[ShapedGlyph]>>,
    cached: usize,
}

impl Shaper {
    /// Gives the glyphs from left to right. `right_to_left` is the paragraph's direction.
    pub fn shape(&mut self, faces: &[Face], text: &str, right_to_left: bool) -> Arc<[ShapedGlyph]> {
        let key = (text.to_owned(), right_to_left);
        if let Some(known) = self.lines.get(&key) {
            return Arc::clone(known);
        }
        if self.cached > MAX_CACHED {
            self.lines.clear();
            self.cached = 0;
        }
        self.cached += text.len();

        let base = if right_to_left { Level::rtl() } else { Level::ltr() };
        let mut glyphs = Vec::new();
        // The bidi algorithm has no runs for no text.
        if !text.is_empty() {
            let (levels, runs) =
                ParagraphBidiInfo::new(text, Some(base)).visual_runs(0..text.len());
            for run in runs {
                let is_reversed = levels[run.start].is_rtl();
                let mut items = items(faces, text, run);
                if is_reversed {
                    items.reverse();
                }
                for item in &items {
                    self.shape_item(&faces[item.face], text, item, is_reversed, &mut glyphs);
                }
            }
        }
        Arc::clone(self.lines.entry(key).or_insert(glyphs.into()))
    }

    fn shape_item(
        &mut self,
        face: &Face,
        text: &str,
        item: &Item,
        is_reversed: bool,
        glyphs: &mut Vec<ShapedGlyph>,
    ) {
        let direction = if is_reversed { Direction::RightToLeft } else { Direction::LeftToRight };
        let mut buffer = Buffer::new();
        for (at, c) in text[item.bytes.clone()].char_indices().filter(|(_, c)| !c.is_control()) {
            buffer.push(c.into(), (item.bytes.start + at) as u32);
        }
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let plan = self
            .plans
            .entry((item.face, item.script, is_reversed))
            .or_insert_with(|| ShapePlan::new(&face.tables, direction, buffer.script(), None, &[]));
        buffer.set_script(plan.script());
        let options = ShapeOptions::new().plan(Some(plan));
        if harfrust::shape(&ShaperFont::new(&face.tables), &mut buffer, options).is_err() {
            return;
        }
        let in_ems = |units: i32| units as f32 / face.units_per_em();
        for (info, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            glyphs.push(ShapedGlyph {
                face: item.face,
                id: u16::try_from(info.glyph_id).unwrap_or(0),
                cluster: info.cluster as usize,
                offset: [in_ems(place.x_offset), -in_ems(place.y_offset)],
                advance: in_ems(place.x_advance),
            });
        }
    }
}

impl fmt::Debug for Shaper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Shaper").finish_non_exhaustive()
    }
}

fn items(faces: &[Face], text: &str, run: Range<usize>) -> Vec<Item> {
    let mut items = Vec::<Item>::new();
    for (at, grapheme) in text[run.clone()].grapheme_indices(true) {
        let bytes = run.start + at..run.start + at + grapheme.len();
        let is_shared = |script: &Script| matches!(script, Script::Common | Script::Inherited);
        let script = grapheme.chars().map(|c| c.script()).find(|script| !is_shared(script));
        let visible = || grapheme.chars().filter(|c| !is_invisible(*c));
        // A letter and its marks must come from one face, if any has them all.
        let face = match visible().next() {
            Some(first) => (faces.iter().position(|face| visible().all(|c| face.has(c))))
                .or_else(|| faces.iter().position(|face| face.has(first))),
            None => items.last().map(|last| last.face),
        };
        let face = face.unwrap_or(0);
        match items.last_mut() {
            Some(last)
                if last.face == face && last.script.zip(script).is_none_or(|(a, b)| a == b) =>
            {
                last.bytes.end = bytes.end;
                last.script = last.script.or(script);
            }
            _ => items.push(Item { bytes, face, script }),
        }
    }
    items
}
