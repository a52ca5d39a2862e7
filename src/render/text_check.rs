//! Warning, as files load, of text that cannot be drawn as its writer meant.

use std::rc::Rc;

use super::bark;
use super::dialogue::Metrics;
use super::renderer::Renderer;
use super::text::Font;
use crate::data::Playbook;
use crate::data::text::shown::Holder;

/// A warning lists at most this many letters.
const LISTED: usize = 8;

impl Renderer {
    /// Has the book's later loads warn of shown text that this renderer cannot draw: letters that
    /// its font lacks, and text that is too long for a `bark`, an `emote` or a `settext`.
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
        let (font, metrics) = (self.pen.font.clone(), self.metrics());
        book.set_text_check(Rc::new(move |holder, words| {
            let found = [missing_letters(&font, words), overflow(&font, metrics, holder, words)];
            found.into_iter().flatten().map(|(message, help)| (message, help.to_owned())).collect()
        }));
    }
}

fn missing_letters(font: &Font, words: &str) -> Option<(String, &'static str)> {
    let mut missing = Vec::new();
    for c in words.chars().filter(|c| !c.is_control() && !font.has(*c)) {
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
    let help =
        "each such letter is drawn as a box; use others, or give the game a font that has them";
    Some((format!("the font has no {list}"), help))
}

fn overflow(
    font: &Font,
    metrics: Metrics,
    holder: Holder,
    words: &str,
) -> Option<(String, &'static str)> {
    let width = |line: &str| font.width(line, metrics.text);
    match holder {
        Holder::Bark => {
            let (lines, most) =
                (font.wrap(words, metrics.text, metrics.bark_width()).len(), bark::LINES);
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
        _ => None,
    }
}
