//! All that one line shows, and breaking it into pages.

use std::collections::VecDeque;
use std::time::Duration;

use super::page::{DialogueBox, Page, TextField};
use super::typing::TypingSpeed;
use crate::internal::WeakEntity;
use crate::stage::text::language::Language;
use crate::stage::text::layout::{Layout, graphemes};
use crate::stage::text::shown::ShownText;
use crate::stage::text::styled::StyledText;

/// On auto-play a line takes this long, and this long for each grapheme.
const AUTO_PLAY: Duration = Duration::from_secs(1);
const AUTO_PLAY_EACH: Duration = Duration::from_millis(50);

pub(crate) fn reading_time(text: &StyledText) -> Duration {
    AUTO_PLAY + AUTO_PLAY_EACH * graphemes(&text.text) as u32 + text.time_paused()
}

/// It is in no language yet, so that the language can change while it shows.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Passage {
    pub speaker: Option<WeakEntity>,
    pub name: Option<ShownText>,
    pub text: ShownText,
    pub options: Vec<ShownText>,
    pub field: Option<TextField>,
    /// What all of its pages have: the portrait and the tags.
    pub blank: DialogueBox,
    pub typing: TypingSpeed,
    /// The time after which a line closes, or that a question leaves to answer it.
    pub limit: Option<Duration>,
}

impl Passage {
    /// There is at least one. The options or the field are on the last.
    pub fn pages(&self, layout: &Layout, language: &Language) -> VecDeque<Page> {
        let text = language.fill_in(&self.text);
        let name = self.name.as_ref().map(|name| language.fill_in(name).text);
        let options: Vec<_> = self.options.iter().map(|it| language.fill_in(it)).collect();
        // A menu may have no text of its own.
        let first = options.first().filter(|_| text.text.is_empty()).unwrap_or(&text);
        let is_mirrored = language.is_right_to_left() || first.right_to_left;

        let page = |lines: &[StyledText]| {
            let whole = DialogueBox { name: name.clone(), ..self.blank.clone() };
            Page::new(whole, lines.to_vec(), is_mirrored, self.speaker, self.typing)
        };
        let mut pages: Vec<_> = text.wrap(layout).chunks(layout.lines).map(page).collect();
        if let Some(last) = pages.last_mut() {
            last.ask(options, self.field.clone());
        }
        share_reading_time(&mut pages, reading_time(&text));
        match (self.limit, pages.last_mut()) {
            (Some(limit), Some(last)) if last.option_count() > 0 => {
                last.close_at(last.typing_time().saturating_add(limit));
            }
            (Some(limit), _) => share(pages.iter_mut().collect(), limit, Page::close_at),
            (None, _) => {}
        }
        pages.into()
    }
}

/// The pages share the line's time, so that it does not depend on the font.
fn share_reading_time(pages: &mut [Page], mut time_left: Duration) {
    let count = pages.len() as u64;
    for (number, page) in (1..).zip(pages) {
        let own = Duration::from_millis(1000 / count)
            + AUTO_PLAY_EACH * page.graphemes() as u32
            + page.time_paused();
        page.set_reading_time(if number == count { time_left } else { own });
        time_left = time_left.saturating_sub(own);
    }
}

/// Gives each page a part of a time, by their lengths.
pub(super) fn share(pages: Vec<&mut Page>, mut time_left: Duration, give: fn(&mut Page, Duration)) {
    let weight = |page: &Page| page.graphemes().max(1) as f64;
    let mut weight_left: f64 = pages.iter().map(|page| weight(page)).sum();
    for page in pages {
        // Whole milliseconds add up to the time exactly. The last page takes what is left.
        let millis = time_left.as_millis() as f64 * weight(page) / weight_left;
        let is_last = weight(page) == weight_left;
        let time = if is_last { time_left } else { Duration::from_millis(millis as u64) };
        give(page, time);
        time_left = time_left.saturating_sub(time);
        weight_left -= weight(page);
    }
}
