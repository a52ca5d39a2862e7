//! Carrying out a line: its turn at the box, its pages, and its answer.

use std::cell::RefMut;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use hecs::Entity;

use super::language::play_voice;
use crate::internal::{
    Loop, WeakEntity, effect, forever, is_loading, pauses_changed, recorded, running_name,
};
use crate::stage::base::names::folded;
use crate::stage::base::shared::SharedRc;
use crate::stage::base::warnings::warn_once;
use crate::stage::components::cast::shown_name;
use crate::stage::components::sprite::Sprite;
use crate::stage::parts::dialogue::Answer;
use crate::stage::parts::dialogue::page::{DialogueBox, Page, TextField};
use crate::stage::parts::dialogue::passage::Passage;
use crate::stage::parts::dialogue::queue::{Question, Ticket};
use crate::stage::parts::dialogue::spoken::Spoken;
use crate::stage::parts::dialogue::typing::TypingSpeed;
use crate::stage::state::{Stage, fixed, with_stage, with_stage_unrecorded};
use crate::stage::text::shown::ShownText;
use crate::{EntityExt, needs_player, root_clock, select, skipping, until, wait};

/// Where the text of a field goes.
pub(crate) enum Destination {
    Variable(String),
    #[cfg_attr(not(feature = "data"), expect(dead_code, reason = "it is for scripts' parameters"))]
    Caller {
        default: String,
        typed: Arc<OnceLock<String>>,
    },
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
    pub tags: Vec<String>,
    pub option_tags: Vec<Vec<String>>,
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

        let number = recorded("begin", || {
            let passage = self.passage(speaker);
            let number = announce(&passage);
            with_stage(|stage| ticket.begin(passage, stage.dialogue.layout(), &stage.language));
            number
        });
        self.show_pages(&ticket).await;

        let picked = recorded("end", || {
            let picked = page(&ticket).selected();
            let typed = self.store_typed(&ticket);
            let option = (!self.options.is_empty()).then_some(picked);
            announce_answer(number, &ticket.passage(), option, typed);
            picked
        });
        for (option, start) in self.on_pick {
            if option == picked {
                start();
            }
        }
        picked
    }

    /// Shows each page until it is dismissed.
    async fn show_pages(&self, ticket: &SharedRc<Ticket>) {
        let mut _voice = None;
        let is_open = || !page(ticket).is_dismissed() || ticket.turn_page();
        while let Some(is_fresh) = recorded("page", || is_open().then(|| ticket.take_fresh())) {
            if is_fresh {
                _voice = self.text.id().and_then(play_voice).map(|(voice, secs)| {
                    effect(|| ticket.set_reading_time(Duration::from_secs_f64(secs)));
                    voice
                });
            }
            effect(|| {
                if ticket.question.get().is_none() && page(ticket).option_count() > 0 {
                    ticket.question.set(Some(self.ask(ticket)));
                }
            });
            if recorded("has box", || ticket.has_box()) {
                show(ticket).await;
            } else {
                take_box(ticket).await;
            }
        }
    }

    /// Takes any queued answer, as the options come up.
    fn ask(&self, ticket: &Ticket) -> Question {
        let options = page(ticket).options().to_vec();
        with_stage(|stage| stage.question_asked.emit(options.len()));
        let answer = next_answer(&options);
        let first_option = answer.unwrap_or_else(|| self.checked_default_option());
        page(ticket).select(first_option);
        Question { first_option, is_answered: answer.is_some() }
    }

    /// Stores what was typed, if anything was.
    fn store_typed(&self, ticket: &Ticket) -> Option<String> {
        let destination = self.field.as_ref()?;
        let typed = ticket.page.borrow_mut().as_mut()?.take_text()?;
        let typed = Some(typed.trim()).filter(|typed| !typed.is_empty())?;
        match destination {
            Destination::Variable(name) => with_stage(|stage| {
                let value = stage.var(name).replaced_by_typed(typed);
                stage.set_var(name, value);
            }),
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

    fn checked_limit(&self) -> Option<Duration> {
        if self.limit.is_some_and(f64::is_nan) {
            warn_once("ignored a line's time, which is NaN");
        }
        // A limit that is too long for a `Duration` is no limit.
        Duration::try_from_secs_f64(self.limit?).ok()
    }

    /// What it shows, with the values of this moment.
    fn passage(&self, speaker: Option<WeakEntity>) -> Passage {
        let actor = speaker.and_then(WeakEntity::get);
        let usual_portrait = || actor?.with(|sprite: &mut Sprite| sprite.portrait.clone())?;
        let field = self.field.as_ref().map(|destination| TextField {
            text: String::new(),
            default: match destination {
                Destination::Variable(name) => with_stage(|stage| {
                    stage.vars.get(name).map(ToString::to_string).unwrap_or_default()
                }),
                Destination::Caller { default, .. } => default.clone(),
            },
        });
        Passage {
            speaker,
            name: actor.and_then(shown_name),
            text: fixed(self.text.clone()),
            options: self.options.iter().cloned().map(fixed).collect(),
            field,
            blank: DialogueBox {
                portrait: self.portrait.clone().or_else(usual_portrait),
                tags: self.tags.clone(),
                option_tags: self.option_tags.clone(),
                ..DialogueBox::default()
            },
            typing: self.typing.unwrap_or_else(|| with_stage(|stage| stage.dialogue.typing())),
            limit: self.checked_limit(),
        }
    }
}

/// A line as it reads now. A load may have changed the language since it began.
fn transcribe(number: usize, passage: &Passage) -> Spoken {
    let plain = |text: &ShownText| with_stage(|stage| stage.language.fill_in(text).text);
    Spoken {
        number,
        time: root_clock().now(),
        script: running_name(),
        name: passage.name.as_ref().map(plain),
        text: plain(&passage.text),
        options: passage.options.iter().map(plain).collect(),
        tags: passage.blank.tags.clone(),
        picked: None,
        typed: None,
    }
}

/// Tells the observer of a line, if there is one, and gives the line's number.
fn announce(passage: &Passage) -> Option<usize> {
    let (observer, number) = with_stage_unrecorded(|stage| stage.dialogue.observer_for_line())?;
    if !is_loading() {
        observer(&transcribe(number, passage));
    }
    Some(number)
}

fn announce_answer(
    number: Option<usize>,
    passage: &Passage,
    picked: Option<usize>,
    typed: Option<String>,
) {
    if let Some((observer, number)) =
        with_stage_unrecorded(|stage| stage.dialogue.observer()).zip(number)
        && (picked.is_some() || typed.is_some())
        && !is_loading()
    {
        observer(&Spoken { picked, typed, ..transcribe(number, passage) });
    }
}

/// Waits until every line ahead of this one has ended or is paused.
async fn take_box(ticket: &SharedRc<Ticket>) {
    let wait_for_turn = async |tries: &Loop| loop {
        tries.next(&mut ()).await;
        // Only a listener is kept, since the other line leaves the queue by dropping its ticket.
        let ahead = |stage: &mut Stage| {
            Some(stage.dialogue.try_take_box(ticket).err()?.interrupted.clone())
        };
        let Some(mut ahead) = with_stage(ahead).map(|interrupted| interrupted.listen()) else {
            return;
        };
        let closed = async { while ahead.next().await.is_some() {} };
        select((closed, pauses_changed(), behind_questions())).await;
    };
    forever("take box", wait_for_turn).await;
}

/// A line that waits behind a question needs the player as much as the question does.
async fn behind_questions() {
    loop {
        let (question, need) = with_stage(|stage| {
            (
                stage.dialogue.open_question().filter(|_| stage.is_player_needed()),
                stage.player_needed.clone(),
            )
        });
        match question.map(|interrupted| interrupted.listen()) {
            Some(mut answered) => {
                needs_player(answered.next()).await;
            }
            None => need.next().await,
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

fn page(ticket: &Ticket) -> RefMut<'_, Page> {
    RefMut::map(ticket.page.borrow_mut(), |page| page.as_mut().expect("the line has begun"))
}

/// Lets the page's time run until it is dismissed, is replaced or loses the box.
async fn show(ticket: &Ticket) {
    let close_by_itself = || {
        let mut page = page(ticket);
        // A name that is half typed is no answer. One that was confirmed in this instant is.
        if !page.is_dismissed() {
            page.take_text();
        }
        page.dismiss();
    };
    let (question, time_left, usual) = recorded("show", || {
        let mut page = page(ticket);
        page.start();
        (
            ticket.question.get(),
            page.time_left(),
            page.reading_time().saturating_sub(page.time_shown()),
        )
    });
    let interrupted = recorded("interrupted", || ticket.interrupted.clone()).next();
    let time_up = async {
        let Some(time_left) = time_left else {
            return std::future::pending().await;
        };
        wait(time_left).await;
        effect(|| {
            page(ticket).select(question.map_or(0, |question| question.first_option));
            close_by_itself();
        });
    };
    if question.is_some_and(|question| !question.is_answered) {
        select((needs_player(interrupted), time_up)).await;
    } else {
        // A line's own time counts on auto-play too, so that a skip takes as long as watching.
        let reading_left = time_left.filter(|_| question.is_none()).unwrap_or(usual);
        let read = async {
            wait(reading_left).await;
            until(|| skipping() || with_stage(|stage| stage.dialogue.is_auto_playing())).await;
            effect(close_by_itself);
        };
        select((interrupted, read, time_up)).await;
    }
    effect(|| page(ticket).stop());
}
