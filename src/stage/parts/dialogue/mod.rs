//! The one dialogue box.
//!
//! Lines wait in the [`queue`] for the box. Each has a [`passage`], and shows it a [`page`] at a
//! time, at the pace of the [`typing`]. An observer is told what is [`spoken`].

pub(crate) mod page;
pub(crate) mod passage;
pub(crate) mod queue;
pub(crate) mod spoken;
pub(crate) mod typing;

use std::collections::VecDeque;
use std::rc::Rc;

use self::page::{Page, StyledDialogue};
use self::queue::{LineQueue, Ticket};
use self::spoken::Spoken;
use self::typing::TypingSpeed;
use crate::Signal;
use crate::internal::WorldEpoch;
use crate::stage::base::shared::SharedRc;
use crate::stage::text::language::Language;
use crate::stage::text::layout::Layout;
use crate::stage::values::button::Button;

pub use page::DialogueBox;

pub(crate) type Observer = Rc<dyn Fn(&Spoken)>;

/// Which option to pick at a coming question.
#[derive(Clone)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Answer {
    Index(usize),
    Text(String),
}

#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Dialogue {
    queue: LineQueue,
    #[cfg_attr(feature = "save", serde(skip))]
    layout: Layout,
    #[cfg_attr(feature = "save", serde(skip))]
    typing: TypingSpeed,
    /// The setting of the person who plays, which multiplies the game's own speed.
    #[cfg_attr(feature = "save", serde(skip))]
    typing_factor: Option<f32>,
    #[cfg_attr(feature = "save", serde(skip))]
    auto_play: bool,
    answers: VecDeque<Answer>,
    #[cfg_attr(feature = "save", serde(skip))]
    observer: Option<Observer>,
    observed_lines: usize,
}

impl Dialogue {
    /// Puts the running script's line at the back of the queue.
    pub fn join_queue(&mut self) -> SharedRc<Ticket> {
        self.queue.join()
    }

    /// Gives the line the box, or else gives the nearest running line ahead of it.
    pub fn try_take_box(&mut self, ticket: &SharedRc<Ticket>) -> Result<(), SharedRc<Ticket>> {
        self.queue.try_take_box(ticket)
    }

    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub fn set_layout(&mut self, layout: Layout) {
        self.layout = layout;
    }

    pub fn typing(&self) -> TypingSpeed {
        self.typing_factor.map_or(self.typing, |factor| self.typing.times(factor))
    }

    pub fn set_typing(&mut self, typing: TypingSpeed) {
        self.typing = typing;
    }

    #[cfg(feature = "playback")]
    pub fn scale_typing(&mut self, factor: f32) {
        self.typing_factor = Some(factor);
    }

    pub fn is_auto_playing(&self) -> bool {
        self.auto_play
    }

    pub fn set_auto_play(&mut self, on: bool) {
        self.auto_play = on;
    }

    #[cfg(feature = "playback")]
    pub fn copy_answers_from(&mut self, other: &Self) {
        self.answers.clone_from(&other.answers);
    }

    pub fn queue_answers(&mut self, answers: impl IntoIterator<Item = Answer>) {
        self.answers.extend(answers);
    }

    #[cfg(feature = "playback")]
    pub fn clear_answers(&mut self) {
        self.answers.clear();
    }

    pub fn take_answer(&mut self) -> Option<Answer> {
        self.answers.pop_front()
    }

    pub fn observe(&mut self, observer: Observer) {
        self.observer = Some(observer);
    }

    /// The observer, if there is one, and the number of the line that is starting.
    pub fn observer_for_line(&mut self) -> Option<(Observer, usize)> {
        let observer = self.observer.clone()?;
        self.observed_lines += 1;
        Some((observer, self.observed_lines - 1))
    }

    /// Returns whether the open question has this option.
    pub fn choose(&mut self, option: usize) -> bool {
        let pick = |page: &mut Page| {
            let exists = option < page.option_count();
            if exists {
                page.select(option);
                page.dismiss();
            }
            exists
        };
        self.with_open_page(pick).unwrap_or(false)
    }

    pub fn visible_page(&self, epoch: WorldEpoch) -> Option<DialogueBox> {
        let ticket = self.queue.shown()?;
        Some(ticket.page.borrow().as_ref()?.visible(epoch))
    }

    pub fn styled_page(&self) -> Option<StyledDialogue> {
        Some(self.queue.shown()?.page.borrow().as_ref()?.styled())
    }

    pub fn translate(&self, language: &Language) {
        for ticket in self.queue.tickets() {
            ticket.translate(&self.layout, language);
        }
    }

    /// Lends the page that takes input, and tells its line if that dismisses it.
    pub fn with_open_page<O>(&self, access: impl FnOnce(&mut Page) -> O) -> Option<O> {
        let ticket = self.queue.listening()?;
        let mut page = ticket.page.borrow_mut();
        let page = page.as_mut()?;
        let output = access(page);
        if page.is_dismissed() {
            ticket.interrupted.emit(());
        }
        Some(output)
    }

    /// Hears the end of the question that is showing.
    pub fn open_question(&self) -> Option<Signal> {
        if self.with_open_page(|page| page.option_count())? == 0 {
            return None;
        }
        Some(self.queue.listening()?.interrupted.clone())
    }

    /// Whether presses are for the box.
    pub fn is_open(&self) -> bool {
        self.queue.is_in_use()
    }

    pub fn press(&mut self, button: Button) {
        self.with_open_page(|page| page.press(button));
    }
}

impl Dialogue {
    pub fn observer(&self) -> Option<Observer> {
        self.observer.clone()
    }

    /// Takes the lines of a saved game, and keeps the settings. Returns whether this one's answers
    /// have taken the place of the saved ones.
    #[cfg(feature = "save")]
    pub fn restore(&mut self, saved: Self) -> bool {
        let has_own_answers = !self.answers.is_empty();
        if !has_own_answers {
            self.answers = saved.answers;
        }
        self.queue = saved.queue;
        self.observed_lines = saved.observed_lines;
        has_own_answers
    }

    /// Has a question that is waiting for the player look for a queued answer again.
    #[cfg(feature = "save")]
    pub fn ask_again(&self) {
        for ticket in self.queue.tickets() {
            if ticket.question.get().is_some_and(|question| !question.is_answered) {
                ticket.question.set(None);
                ticket.interrupted.emit(());
            }
        }
    }
}
