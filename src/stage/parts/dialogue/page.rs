//! One page of a line: how far it is typed, and what a press does to it.

use std::sync::Arc;
use std::time::Duration;

use hecs::Entity;
use unicode_segmentation::UnicodeSegmentation;

use super::layout::graphemes;
use crate::Stopwatch;
use crate::internal::{WeakEntity, WorldEpoch};
use crate::stage::values::button::Button;

/// The most characters that a text field holds.
const FIELD_LENGTH: usize = 100;

/// Graphemes a second. It is above zero, and may be infinite.
#[derive(Clone, Copy)]
pub(crate) struct TypingSpeed(f64);

impl Default for TypingSpeed {
    fn default() -> Self {
        Self(40.0)
    }
}

impl TypingSpeed {
    /// A speed that would never end a page shows it at once.
    pub fn new(speed: f32) -> Self {
        Self(if speed > 0.0 { speed.into() } else { f64::INFINITY })
    }

    fn time_for(self, graphemes: usize) -> Duration {
        Duration::try_from_secs_f64(graphemes as f64 / self.0).unwrap_or(Duration::MAX)
    }

    fn graphemes_in(self, time: Duration) -> usize {
        // The extra nanosecond makes up for the rounding of `time`, so a grapheme is never late.
        ((time.as_secs_f64() + 1e-9) * self.0) as usize
    }
}

/// What the dialogue box shows now, from [`View::dialogue`](crate::stage::View::dialogue).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
}

/// A field that the player types into, from [`View::text_field`](crate::stage::View::text_field).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TextField {
    /// What has been typed. The caret is at its end.
    pub text: String,
    /// The value that the variable keeps if nothing is typed. It is empty if there is none.
    pub default: String,
}

pub(crate) struct Page {
    /// With all its lines and options, and no speaker.
    whole: DialogueBox,
    speaker: Option<WeakEntity>,
    graphemes: usize,
    typing: TypingSpeed,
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
    pub fn new(whole: DialogueBox, speaker: Option<WeakEntity>, typing: TypingSpeed) -> Self {
        Self {
            graphemes: whole.lines.iter().map(|line| graphemes(line)).sum(),
            whole,
            speaker,
            typing,
            closes_at: None,
            shown_before: Duration::ZERO,
            stopwatch: None,
            is_dismissed: false,
        }
    }

    pub fn graphemes(&self) -> usize {
        self.graphemes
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
        self.typing.time_for(self.graphemes)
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

    fn typed(&self) -> usize {
        if self.whole.complete {
            return self.graphemes;
        }
        self.typing.graphemes_in(self.time_shown()).min(self.graphemes)
    }

    pub fn press(&mut self, button: Button) {
        let is_typed = self.typed() == self.graphemes;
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
            complete: self.typed() == self.graphemes,
            ..self.whole.clone()
        }
    }

    /// As far as it is typed.
    pub fn visible(&self, epoch: WorldEpoch) -> DialogueBox {
        let mut visible = self.whole(epoch);
        let mut left = self.typed();
        for line in &mut visible.lines {
            let typed: Vec<_> = line.graphemes(true).take(left).collect();
            left -= typed.len();
            *line = typed.concat();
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
}
