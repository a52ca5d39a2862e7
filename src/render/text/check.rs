//! Warning, as files load, of text that cannot be drawn as its writer meant.

use std::rc::Rc;
use std::sync::Arc;

use super::face::Face;
use super::font::Font;
use crate::data::Playbook;
use crate::data::text::shown::{Flaw, Holder, TextCheck};
use crate::render::bark;
use crate::render::dialogue::Metrics;
use crate::render::renderer::Renderer;
use crate::stage::StyledText;

/// A warning lists at most this many letters.
const LISTED: usize = 8;

impl Renderer {
    /// Has the book's later loads warn of shown text that this renderer cannot draw: letters that
    /// its font lacks, and text that is too long for a `bark`, an `emote` or a `settext`.
    /// If a screenplay declares a `view`, text is measured against that size.
    ///
    /// ```
    /// use downstage::data::{Playbook, Source, Verbs};
    /// use downstage::render::Renderer;
    ///
    /// let book = Playbook::new(Verbs::new());
    /// Renderer::new([320, 192]).check_text(&book);
    /// let warnings = book.load([Source::new("a.scene", "narrate \"井\"")])?;
    /// assert_eq!(warnings[0].message, "the font has no `井` (U+4E95)");
    /// # Ok::<(), downstage::data::LoadError>(())
    /// ```
    pub fn check_text(&self, book: &Playbook) {
        book.set_text_check(Rc::new(Check {
            font: self.pen.font.clone(),
            metrics: self.metrics(),
        }));
    }
}

struct Check {
    font: Font,
    metrics: Metrics,
}

impl TextCheck for Check {
    fn is_font(&self, file: &[u8]) -> bool {
        Face::read(file.to_vec()).is_some()
    }

    fn with_fonts(&self, files: &[Arc<[u8]>]) -> Box<dyn TextCheck> {
        let mut font = self.font.clone();
        font.declare(files);
        Box::new(Self { font, metrics: self.metrics })
    }

    fn set_view(&mut self, size: [u32; 2], zoom: u8) {
        self.metrics = Metrics::new(size.map(|side| side as f32 * f32::from(zoom)));
    }

    fn missing_letters(&self, words: &str) -> Option<Flaw> {
        missing_letters(&self.font, words)
    }

    fn overflow(&self, holder: Holder, words: &str) -> Option<Flaw> {
        overflow(&self.font, self.metrics, holder, words)
    }
}

fn missing_letters(font: &Font, words: &str) -> Option<Flaw> {
    let mut missing = Vec::new();
    for c in words.chars().filter(|c| !font.has(*c)) {
        if !missing.contains(&c) && missing.len() <= LISTED {
            missing.push(c);
        }
    }
    let list = match missing[..] {
        [] => return None,
        // Its number tells what it is, if it is invisible in the file.
        [only] => format!("`{only}` (U+{:04X})", u32::from(only)),
        _ => {
            let listed: Vec<_> = missing.iter().take(LISTED).map(|c| format!("`{c}`")).collect();
            listed.join(", ") + if missing.len() > LISTED { " and more" } else { "" }
        }
    };
    let help = "each such letter is drawn as a box; use others, or declare a font that has them with `font \"FILE\"`";
    Some((format!("the font has no {list}"), help))
}

fn overflow(font: &Font, metrics: Metrics, holder: Holder, words: &str) -> Option<Flaw> {
    let width = |line: &str| font.width(line, metrics.text);
    match holder {
        Holder::Bark => {
            let (lines, most) = (
                font.wrap(&StyledText::plain(words), metrics.text, metrics.bark_width()).len(),
                bark::LINES,
            );
            let message = format!(
                "this text is too long for its bubble: it takes {lines} lines, and {most} fit"
            );
            (lines > most)
                .then_some((message, "shorten it, or say it with `talk`, which has pages"))
        }
        Holder::Emote if width(words) > metrics.bark_width() => Some((
            "this text is too long for an emote's bubble".to_owned(),
            "an emote is for a symbol; use `bark` for words, which it wraps",
        )),
        Holder::Sprite if words.lines().any(|line| width(line) > metrics.text_width()) => Some((
            "this text is too long for one line, and `settext` does not wrap it".to_owned(),
            "use `bark` for words in a bubble, or break the line with `\\n`",
        )),
        Holder::Option if width(words) > metrics.text_width() => Some((
            "this option does not fit on one line of the menu".to_owned(),
            "shorten it; a long option is wrapped, and may make the menu scroll",
        )),
        _ => None,
    }
}
