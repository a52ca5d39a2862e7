//! Carrying out a line: its turn at the box, its pages, and its answer.

use std::cell::RefMut;
use std::rc::Rc;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use hecs::Entity;

use crate::internal::{WeakEntity, pauses_changed, running_name};
use crate::stage::base::names::folded;
use crate::stage::base::warnings::warn_once;
use crate::stage::components::cast::shown_name;
use crate::stage::components::sprite::Sprite;
use crate::stage::parts::dialogue::Answer;
use crate::stage::parts::dialogue::layout::graphemes;
use crate::stage::parts::dialogue::page::{DialogueBox, Page, TextField, TypingSpeed};
use crate::stage::parts::dialogue::queue::Ticket;
use crate::stage::parts::dialogue::spoken::Spoken;
use crate::stage::state::with_stage;
use crate::stage::values::text::ShownText;
use crate::{EntityExt, needs_player, root_clock, select, skipping, until, wait};

/// On auto-play a line takes this long, and this long for each grapheme.
const AUTO_PLAY: Duration = Duration::from_secs(1);
const AUTO_PLAY_EACH: Duration = Duration::from_millis(50);

/// Where the text of a field goes.
pub(crate) enum Destination {
    Variable(String),
    #[cfg_attr(not(feature = "data"), expect(dead_code, reason = "it is for scripts' parameters"))]
    Caller {
        default: String,
        typed: Arc<OnceLock<String>>,
    },
}

pub(super) fn reading_time(graphemes: usize) -> Duration {
    AUTO_PLAY + AUTO_PLAY_EACH * graphemes as u32
}

pub(super) type Starter = Box<dyn FnOnce()>;

#[derive(Default)]
pub(super) struct Line {
    pub speaker: Option<Entity>,
    pub text: ShownText,
    pub portrait: Option<Arc<str>>,
    pub typing: Option<TypingSpeed>,
    /// The seconds after which a line closes, or that a question leaves to answer it.
    pub limit: Option<f64>,
    pub options: Vec<ShownText>,
    pub default_option: usize,
    pub field: Option<Destination>,
    pub on_show: Vec<Starter>,
    pub on_pick: Vec<(usize, Starter)>,
}

impl Line {
    /// Returns the option that was picked.
    pub async fn speak(mut self) -> usize {
        let speaker = self.speaker.map(WeakEntity::new);
        let ticket = with_stage(|stage| stage.dialogue.join_queue());
        take_box(&ticket).await;
        for start in self.on_show.drain(..) {
            start();
        }

        let name = speaker.and_then(WeakEntity::get).and_then(shown_name);
        let text = with_stage(|stage| self.text.fill_in(&stage.vars));
        let mut pages = self.pages(speaker, name.clone(), &text);
        let mut auto_play_left = reading_time(graphemes(&text));
        let tell_answer = announce(name, text, pages.last().map_or(&[], Page::options));
        self.apply_limit(&mut pages);
        let count = pages.len() as u32;
        let mut picked = 0;
        for (number, mut page) in (1..).zip(pages) {
            // The pages share the line's time, so that it does not depend on the font.
            let share = Duration::from_millis(1000 / u64::from(count))
                + AUTO_PLAY_EACH * page.graphemes() as u32;
            let mut auto_play = Some(if number == count { auto_play_left } else { share });
            auto_play_left = auto_play_left.saturating_sub(share);
            if page.option_count() > 0 {
                with_stage(|stage| stage.question_asked.emit(page.option_count()));
                let answer = next_answer(page.options());
                page.select(answer.unwrap_or_else(|| self.checked_default_option()));
                auto_play = auto_play.filter(|_| answer.is_some());
            } else if let Some(time) = page.time_left() {
                // Its own time counts on auto-play too, so that a skip takes as long as watching.
                auto_play = Some(time);
            }
            picked = show(&ticket, page, auto_play).await;
        }

        let typed = self.store_typed(&ticket);
        tell_answer((!self.options.is_empty()).then_some(picked), typed);
        for (option, start) in self.on_pick {
            if option == picked {
                start();
            }
        }
        picked
    }

    /// Stores what was typed, if anything was.
    fn store_typed(&self, ticket: &Ticket) -> Option<String> {
        let destination = self.field.as_ref()?;
        let typed = ticket.page.borrow_mut().as_mut()?.take_text()?;
        let typed = Some(typed.trim()).filter(|typed| !typed.is_empty())?;
        match destination {
            Destination::Variable(name) => with_stage(|stage| stage.set_var(name, typed)),
            Destination::Caller { typed: slot, .. } => _ = slot.set(typed.to_owned()),
        }
        Some(typed.to_owned())
    }

    fn checked_default_option(&self) -> usize {
        let (option, count) = (self.default_option, self.options.len());
        if option >= count {
            warn_once(format!(
                "ignored a `default_option` of {option}; the last index is {}",
                count - 1
            ));
            return 0;
        }
        option
    }

    /// A line's pages share its time by their lengths. A question's is for its options alone.
    fn apply_limit(&self, pages: &mut [Page]) {
        if self.limit.is_some_and(f64::is_nan) {
            warn_once("ignored a line's time, which is NaN");
        }
        // A limit that is too long for a `Duration` is no limit.
        let Some(limit) = self.limit.and_then(|secs| Duration::try_from_secs_f64(secs).ok()) else {
            return;
        };
        if let Some(last) = pages.last_mut().filter(|last| last.option_count() > 0) {
            return last.close_at(last.typing_time().saturating_add(limit));
        }
        let weight = |page: &Page| page.graphemes().max(1) as f64;
        let mut weight_left: f64 = pages.iter().map(weight).sum();
        let mut time_left = limit;
        for page in pages {
            // Whole milliseconds add up to the limit exactly. The last page takes what is left.
            let millis = time_left.as_millis() as f64 * weight(page) / weight_left;
            let is_last = weight(page) == weight_left;
            let time = if is_last { time_left } else { Duration::from_millis(millis as u64) };
            page.close_at(time);
            time_left = time_left.saturating_sub(time);
            weight_left -= weight(page);
        }
    }

    /// The pages, with the options or the field on the last.
    fn pages(&self, speaker: Option<WeakEntity>, name: Option<String>, text: &str) -> Vec<Page> {
        let actor = speaker.and_then(WeakEntity::get);
        let usual_portrait = || actor?.with(|sprite: &mut Sprite| sprite.portrait.clone())?;
        let portrait = self.portrait.clone().or_else(usual_portrait);
        let blank = DialogueBox { name, portrait, ..DialogueBox::default() };
        with_stage(|stage| {
            let layout = stage.dialogue.layout();
            let page = |lines: &[String]| DialogueBox { lines: lines.to_vec(), ..blank.clone() };
            let mut pages: Vec<_> = layout.wrap(text).chunks(layout.lines).map(page).collect();
            if let Some(last) = pages.last_mut() {
                last.options =
                    self.options.iter().map(|option| option.fill_in(&stage.vars)).collect();
                last.field = self.field.as_ref().map(|destination| TextField {
                    text: String::new(),
                    default: match destination {
                        Destination::Variable(name) => {
                            stage.vars.get(name).map(ToString::to_string).unwrap_or_default()
                        }
                        Destination::Caller { default, .. } => default.clone(),
                    },
                });
            }
            let typing = self.typing.unwrap_or(stage.dialogue.typing());
            pages.into_iter().map(|page| Page::new(page, speaker, typing)).collect()
        })
    }
}

/// Tells any observer of a line. The result tells it what was then picked or typed, if anything.
fn announce(
    name: Option<String>,
    text: String,
    options: &[String],
) -> impl FnOnce(Option<usize>, Option<String>) + use<> {
    let mut observed = None;
    if let Some((observer, number)) = with_stage(|stage| stage.dialogue.observer_for_line()) {
        let spoken = Spoken {
            number,
            time: root_clock().now(),
            script: running_name(),
            name,
            text,
            options: options.to_vec(),
            picked: None,
            typed: None,
        };
        observer(&spoken);
        observed = Some((observer, spoken));
    }
    move |picked: Option<usize>, typed: Option<String>| {
        if let Some((observer, spoken)) = observed
            && (picked.is_some() || typed.is_some())
        {
            observer(&Spoken { time: root_clock().now(), picked, typed, ..spoken });
        }
    }
}

/// Waits until every line ahead of this one has ended or is paused.
async fn take_box(ticket: &Rc<Ticket>) {
    loop {
        // Only a listener is kept, since the other line leaves the queue by dropping its ticket.
        let mut ahead = match with_stage(|stage| stage.dialogue.try_take_box(ticket)) {
            Ok(()) => return,
            Err(ahead) => ahead.interrupted.listen(),
        };
        let closed = async { while ahead.next().await.is_some() {} };
        select((closed, pauses_changed(), behind_questions())).await;
    }
}

/// A line that waits behind a question needs the player as much as the question does.
async fn behind_questions() {
    loop {
        let (question, need) = with_stage(|stage| {
            (stage.dialogue.open_question().filter(|_| stage.is_player_needed()), stage.next_need())
        });
        match question {
            Some(mut answered) => {
                needs_player(answered.next()).await;
            }
            None => need.await,
        }
    }
}

fn next_answer(options: &[String]) -> Option<usize> {
    match with_stage(|stage| stage.dialogue.take_answer())? {
        Answer::Index(index) if index < options.len() => Some(index),
        Answer::Index(index) => {
            let (number, count) = (index.saturating_add(1), options.len());
            warn_once(format!("cannot pick option {number} of a question that has {count}"));
            None
        }
        Answer::Text(text) => {
            let is_alike = |option: &String| folded(option.trim()) == folded(text.trim());
            let exact = options.iter().position(|option| *option == text);
            let found = exact.or_else(|| options.iter().position(is_alike));
            if found.is_none() {
                warn_once(format!("cannot pick {text:?}, since the options are {options:?}"));
            }
            found
        }
    }
}

/// Shows a page until it is dismissed, and gives the option selected then. With no `auto_play` time
/// it needs the player, and a time limit picks the option that it began with.
async fn show(ticket: &Rc<Ticket>, page: Page, auto_play: Option<Duration>) -> usize {
    let default_option = page.selected();
    ticket.page.replace(Some(page));
    let page = || RefMut::map(ticket.page.borrow_mut(), |page| page.as_mut().expect("it was set"));
    let close_by_itself = || {
        // A name that is half typed is no answer. One that was confirmed in this instant is.
        if !page().is_dismissed() {
            page().take_text();
        }
        page().dismiss();
    };
    while !page().is_dismissed() {
        if !ticket.has_box() {
            take_box(ticket).await;
        }
        page().start();
        let interrupted = ticket.interrupted.next();
        let time_left = page().time_left();
        let time_up = async {
            let Some(time_left) = time_left else {
                return std::future::pending().await;
            };
            wait(time_left).await;
            page().select(default_option);
            close_by_itself();
        };
        if let Some(time) = auto_play {
            let time_left = time.saturating_sub(page().time_shown());
            let read = async {
                wait(time_left).await;
                until(|| skipping() || with_stage(|stage| stage.dialogue.is_auto_playing())).await;
                close_by_itself();
            };
            select((interrupted, read, time_up)).await;
        } else {
            select((needs_player(interrupted), time_up)).await;
        }
        page().stop();
    }
    page().selected()
}
