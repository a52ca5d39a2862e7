//! One page of a line: how far it is typed, and what a press does to it.

use std::sync::Arc;
use std::time::Duration;

use hecs::Entity;
use unicode_segmentation::UnicodeSegmentation;

use super::typing::{Typing, TypingSpeed};
use crate::Stopwatch;
use crate::internal::{WeakEntity, WorldEpoch};
use crate::stage::text::styled::StyledText;
use crate::stage::values::button::Button;

/// The most characters that a text field holds.
const FIELD_LENGTH: usize = 100;

/// What the dialogue box shows now, from [`View::dialogue`](crate::stage::View::dialogue).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct DialogueBox {
    /// Who speaks, or `None` for the narrator.
    pub speaker: Option<Entity>,
    /// The speaker's [`ShownName`](crate::stage::ShownName), or else its
    /// [`Name`](crate::stage::Name).
    pub name: Option<String>,
    /// The name of the portrait's sheet.
    pub portrait: Option<Arc<str>>,
    /// The page's lines, as far as they have been typed.
    pub lines: Vec<String>,
    /// Whether the whole page has been typed.
    pub complete: bool,
    /// The options, once the page is complete.
    pub options: Vec<String>,
    /// The index of the option that a press would pick.
    pub selected: usize,
    /// What is left of a question's [time limit](crate::stage::Ask::time_limit), once its options
    /// show.
    pub time_left: Option<Duration>,
    /// The field of [`ask_text`](crate::stage::ask_text), once the page is complete.
    pub field: Option<TextField>,
    /// The tags that an ink story gives to the line.
    pub tags: Vec<String>,
    /// The tags that an ink story gives to each option. It is empty for any other question.
    pub option_tags: Vec<Vec<String>>,
}

/// The dialogue box's text with its styles, from
/// [`View::styled_dialogue`](crate::stage::View::styled_dialogue).
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct StyledDialogue {
    /// One for each of the box's [lines](DialogueBox::lines).
    pub lines: Vec<StyledText>,
    /// One for each of the box's [options](DialogueBox::options).
    pub options: Vec<StyledText>,
    /// Whether the box and the menu are laid out for a language that runs from right to left.
    pub mirrored: bool,
}

/// A field that the player types into, from [`DialogueBox::field`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct TextField {
    /// What has been typed. The caret is at its end.
    pub text: String,
    /// The value that the variable keeps if nothing is typed. It is empty if there is none.
    pub default: String,
}

#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Page {
    /// With all its lines and options, and no speaker.
    whole: DialogueBox,
    styled: StyledDialogue,
    speaker: Option<WeakEntity>,
    typing: Typing,
    /// How long it shows on auto-play.
    reading_time: Duration,
    /// How long it may be on the screen.
    closes_at: Option<Duration>,
    /// How long it was on the screen before it last stepped aside.
    shown_before: Duration,
    /// It runs while the page has the box.
    stopwatch: Option<Stopwatch>,
    /// A press has dismissed it, and its script may have yet to notice.
    is_dismissed: bool,
}

impl Page {
    pub fn new(
        whole: DialogueBox,
        lines: Vec<StyledText>,
        mirrored: bool,
        speaker: Option<WeakEntity>,
        speed: TypingSpeed,
    ) -> Self {
        Self {
            whole: DialogueBox { lines: plain(&lines), ..whole },
            typing: Typing::new(&lines, speed),
            styled: StyledDialogue { lines, options: Vec::new(), mirrored },
            speaker,
            reading_time: Duration::ZERO,
            closes_at: None,
            shown_before: Duration::ZERO,
            stopwatch: None,
            is_dismissed: false,
        }
    }

    pub fn ask(&mut self, options: Vec<StyledText>, field: Option<TextField>) {
        self.whole.options = plain(&options);
        self.whole.field = field;
        self.styled.options = options;
    }

    pub fn asks(&self) -> bool {
        self.option_count() > 0 || self.has_field()
    }

    /// Goes on from where the player was in the same line in another language.
    pub fn take_over_from(&mut self, old: &Self) {
        self.whole.complete = old.is_typed();
        if old.asks() {
            self.whole.selected = old.whole.selected;
            self.whole.field.clone_from(&old.whole.field);
            self.closes_at = old.closes_at;
            self.shown_before = old.time_shown();
        }
    }

    pub fn graphemes(&self) -> usize {
        self.typing.graphemes()
    }

    pub fn time_paused(&self) -> Duration {
        self.styled.lines.iter().map(StyledText::time_paused).sum()
    }

    pub fn reading_time(&self) -> Duration {
        self.reading_time
    }

    pub fn set_reading_time(&mut self, time: Duration) {
        self.reading_time = time;
    }

    pub fn options(&self) -> &[String] {
        &self.whole.options
    }

    pub fn option_count(&self) -> usize {
        self.whole.options.len()
    }

    pub fn selected(&self) -> usize {
        self.whole.selected
    }

    pub fn select(&mut self, option: usize) {
        self.whole.selected = option;
    }

    pub fn has_field(&self) -> bool {
        self.whole.field.is_some()
    }

    /// Adds to its field, and returns whether all of the text went in.
    pub fn type_text(&mut self, text: &str) -> bool {
        let Some(field) = &mut self.whole.field else {
            return false;
        };
        let before = field.text.len();
        let room = FIELD_LENGTH.saturating_sub(field.text.chars().count());
        field.text.extend(text.chars().filter(|c| !c.is_control()).take(room));
        // The player must see what they type.
        self.whole.complete = true;
        field.text.len() - before == text.len()
    }

    /// Empties its field, and gives what was in it.
    pub fn take_text(&mut self) -> Option<String> {
        Some(std::mem::take(&mut self.whole.field.as_mut()?.text))
    }

    fn backspace(&mut self) {
        if let Some(field) = &mut self.whole.field
            && let Some((start, _)) = field.text.grapheme_indices(true).next_back()
        {
            field.text.truncate(start);
        }
    }

    /// Has it close once it has been on the screen for this long.
    pub fn close_at(&mut self, time: Duration) {
        self.closes_at = Some(time);
    }

    /// How long it is until it closes by itself, if it does.
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.closes_at?.saturating_sub(self.time_shown()))
    }

    pub fn typing_time(&self) -> Duration {
        self.typing.length()
    }

    pub fn is_dismissed(&self) -> bool {
        self.is_dismissed
    }

    pub fn dismiss(&mut self) {
        self.is_dismissed = true;
    }

    /// Lets its time run, by the running script's.
    pub fn start(&mut self) {
        self.stopwatch = Some(Stopwatch::start());
    }

    pub fn stop(&mut self) {
        self.shown_before = self.time_shown();
        self.stopwatch = None;
    }

    pub fn time_shown(&self) -> Duration {
        self.shown_before + self.stopwatch.as_ref().map_or(Duration::ZERO, Stopwatch::elapsed)
    }

    fn is_typed(&self) -> bool {
        self.whole.complete || self.typing.has_ended_by(self.time_shown())
    }

    /// How many bytes of each line have been typed.
    fn typed(&self) -> impl Iterator<Item = usize> {
        let time = if self.whole.complete { Duration::MAX } else { self.time_shown() };
        let mut left = self.typing.bytes_by(time);
        self.whole.lines.iter().map(move |line| {
            let typed = left.min(line.len());
            left -= typed;
            typed
        })
    }

    pub fn press(&mut self, button: Button) {
        let is_typed = self.is_typed();
        let options = self.option_count().max(1);
        match button {
            Button::Confirm if !is_typed => self.whole.complete = true,
            Button::Confirm => self.dismiss(),
            Button::Up if is_typed => self.select((self.selected() + options - 1) % options),
            Button::Down if is_typed => self.select((self.selected() + 1) % options),
            Button::Back => self.backspace(),
            _ => {}
        }
    }

    /// With all its text and options, even while it is being typed.
    pub fn whole(&self, epoch: WorldEpoch) -> DialogueBox {
        DialogueBox {
            speaker: self.speaker.and_then(|speaker| speaker.get_in(epoch)),
            complete: self.is_typed(),
            ..self.whole.clone()
        }
    }

    /// As far as it is typed.
    pub fn visible(&self, epoch: WorldEpoch) -> DialogueBox {
        let mut visible = self.whole(epoch);
        for (line, typed) in visible.lines.iter_mut().zip(self.typed()) {
            line.truncate(typed);
        }
        if !visible.complete {
            visible.options.clear();
            visible.field = None;
        }
        if !visible.options.is_empty() {
            // A player who hurries the typing sees the limit stand still for the time that this
            // saved.
            let limit = self.closes_at.map(|time| time.saturating_sub(self.typing_time()));
            visible.time_left = self.time_left().min(limit);
        }
        visible
    }

    pub fn styled(&self) -> StyledDialogue {
        let mut styled = self.styled.clone();
        for (line, typed) in styled.lines.iter_mut().zip(self.typed()) {
            line.typed = typed;
        }
        if !self.is_typed() {
            styled.options.clear();
        }
        styled
    }
}

fn plain(texts: &[StyledText]) -> Vec<String> {
    texts.iter().map(|styled| styled.text.clone()).collect()
}
