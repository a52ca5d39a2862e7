//! The one dialogue box: who has it, what it shows, and what a press does to it.

mod layout;
mod line;

use std::collections::VecDeque;
use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::time::Duration;

use hecs::Entity;
use unicode_segmentation::UnicodeSegmentation;

use self::layout::Layout;
pub use self::line::{Ask, Say, ask, say};
use super::input::Button;
use super::state::Stage;
use super::view::View;
use crate::{Listener, Signal, Stopwatch};

/// How long a grapheme takes to type.
const TYPING: Duration = Duration::from_millis(25);

/// What the dialogue box shows now, from [`View::dialogue`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct DialogueBox {
    /// Who speaks, or `None` for the narrator.
    pub speaker: Option<Entity>,
    /// The speaker's [`Name`](super::Name).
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
}

struct Page {
    /// With all its lines and options.
    whole: DialogueBox,
    graphemes: usize,
    since: Stopwatch,
    /// A press has dismissed it, and its script has yet to notice.
    dismissed: bool,
}

impl Page {
    fn typed(&self) -> usize {
        let by_time = self.since.elapsed().as_nanos() / TYPING.as_nanos();
        if self.whole.complete {
            self.graphemes
        } else {
            by_time.min(self.graphemes as u128) as usize
        }
    }
}

/// A place in the queue for the box. The line that owns the signal hears presses through it, and
/// those behind hear it close.
struct Turn {
    ticket: Weak<Signal>,
    page: Option<Page>,
}

#[derive(Default)]
pub(super) struct Dialogue {
    turns: VecDeque<Turn>,
    layout: Layout,
    auto_play: bool,
    answers: VecDeque<usize>,
}

impl Dialogue {
    fn front(&self) -> Option<&Turn> {
        self.turns.iter().find(|turn| turn.ticket.strong_count() > 0)
    }

    fn front_mut(&mut self) -> Option<&mut Turn> {
        while self.turns.pop_front_if(|turn| turn.ticket.strong_count() == 0).is_some() {}
        self.turns.front_mut()
    }

    fn line_up(&mut self) -> Rc<Signal> {
        let ticket = Rc::default();
        self.turns.retain(|turn| turn.ticket.strong_count() > 0);
        self.turns.push_back(Turn { ticket: Rc::downgrade(&ticket), page: None });
        ticket
    }

    /// The ticket just ahead of this one.
    fn ahead_of(&self, ticket: &Rc<Signal>) -> Option<Rc<Signal>> {
        let from_back = self.turns.iter().rev().filter_map(|turn| turn.ticket.upgrade());
        from_back.skip_while(|other| !Rc::ptr_eq(other, ticket)).nth(1)
    }

    /// The page that still takes input, and its line's ticket.
    fn waiting_page(&mut self) -> Option<(&mut Page, Rc<Signal>)> {
        let turn = self.front_mut()?;
        turn.page.as_mut().filter(|page| !page.dismissed).zip(turn.ticket.upgrade())
    }

    /// Hears the end of the question that is showing.
    fn open_question(&mut self) -> Option<Listener> {
        self.waiting_page()
            .filter(|(page, _)| !page.whole.options.is_empty())
            .map(|(_, ticket)| ticket.listen())
    }

    pub fn is_open(&self) -> bool {
        self.front().is_some()
    }

    pub fn press(&mut self, button: Button) {
        let Some((page, ticket)) = self.waiting_page() else {
            return;
        };
        let (is_typed, options) = (page.typed() == page.graphemes, page.whole.options.len().max(1));
        match button {
            Button::Confirm if !is_typed => page.whole.complete = true,
            Button::Confirm => {
                page.dismissed = true;
                ticket.emit(());
            }
            Button::Up if is_typed => {
                page.whole.selected = (page.whole.selected + options - 1) % options
            }
            Button::Down if is_typed => page.whole.selected = (page.whole.selected + 1) % options,
            _ => {}
        }
    }
}

impl Stage {
    /// Has lines go on by themselves, after 1 s plus 0.05 s a grapheme. They do so while skipping too.
    pub fn set_auto_play(&mut self, on: bool) {
        self.dialogue.auto_play = on;
    }

    /// Lines up answers, as indices, for the coming questions. Each starts out selected, and on
    /// auto-play is picked. A question with none waits for the player.
    pub fn queue_answers(&mut self, answers: impl IntoIterator<Item = usize>) {
        self.dialogue.answers.extend(answers);
    }

    /// Picks an option of the open question at once, as a click would. Returns whether there is
    /// such an option.
    pub fn choose(&mut self, option: usize) -> bool {
        let waiting =
            self.dialogue.waiting_page().filter(|(page, _)| option < page.whole.options.len());
        waiting.is_some_and(|(page, ticket)| {
            (page.whole.selected, page.dismissed) = (option, true);
            ticket.emit(());
            true
        })
    }

    /// Says how text fits the dialogue box: its width, its number of lines, and the width of a
    /// piece of text. Until then a page is three lines of 40 graphemes.
    ///
    /// It changes where pages break, but not how long a line takes on auto-play.
    pub fn set_text_layout(
        &mut self,
        width: f32,
        lines: usize,
        measure: impl Fn(&str) -> f32 + 'static,
    ) {
        self.dialogue.layout = Layout { width, lines: lines.max(1), measure: Box::new(measure) };
    }

    /// Breaks text into lines that fit the dialogue box, as for a long option.
    pub fn wrap(&self, text: &str) -> Vec<String> {
        self.dialogue.layout.wrap(text)
    }
}

impl View<'_> {
    /// The dialogue box, if it is open. It belongs on top of everything else.
    pub fn dialogue(&self) -> Option<DialogueBox> {
        let page = self.stage().dialogue.front()?.page.as_ref()?;
        let (mut shown, mut left) = (page.whole.clone(), page.typed());
        shown.complete = left == page.graphemes;
        for line in &mut shown.lines {
            let typed: Vec<_> = line.graphemes(true).take(left).collect();
            left -= typed.len();
            *line = typed.concat();
        }
        shown.options.retain(|_| shown.complete);
        Some(shown)
    }
}
