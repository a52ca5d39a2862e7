//! The actions that speak.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use hecs::Entity;

use super::layout::graphemes;
use super::{DialogueBox, Page};
use crate::stage::cast::Name;
use crate::stage::input::wait_for_player;
use crate::stage::sprite::Sprite;
use crate::stage::state::{warn_once, with_stage};
use crate::stage::verb::{Plan, Verb, verb};
use crate::{EntityExt, Signal, Stopwatch, needs_player, select, skipping, spawn, until, wait};

/// On auto-play a line takes this long, and this long for each grapheme.
const AUTO_PLAY: Duration = Duration::from_secs(1);
const AUTO_PLAY_EACH: Duration = Duration::from_millis(50);

type Starter = Box<dyn FnOnce()>;

#[derive(Default)]
struct Line {
    speaker: Option<Entity>,
    text: String,
    portrait: Option<Arc<str>>,
    options: Vec<String>,
    on_show: Vec<Starter>,
    on_pick: Vec<(usize, Starter)>,
}

fn starter(action: impl IntoFuture + 'static) -> Starter {
    Box::new(move || drop(spawn(action)))
}

impl Line {
    /// Returns the option that was picked.
    async fn speak(mut self) -> usize {
        let ticket = with_stage(|stage| stage.dialogue.line_up());
        while let Some(mut ahead) =
            with_stage(|stage| Some(stage.dialogue.ahead_of(&ticket)?.listen()))
        {
            let closed = async { while ahead.next().await.is_some() {} };
            select((closed, behind_questions())).await;
        }
        self.on_show.drain(..).for_each(|start| start());

        let (pages, length) = self.pages();
        let (count, mut auto_play_left) =
            (pages.len() as u32, AUTO_PLAY + AUTO_PLAY_EACH * length as u32);
        for (number, mut page) in (1..).zip(pages) {
            let typed = page.lines.iter().map(|line| graphemes(line)).sum::<usize>();
            // The pages share the line's time, so that it does not depend on the font.
            let share =
                Duration::from_millis(1000 / u64::from(count)) + AUTO_PLAY_EACH * typed as u32;
            let mut auto_play = Some(if number == count { auto_play_left } else { share });
            auto_play_left = auto_play_left.saturating_sub(share);
            if !page.options.is_empty() {
                let answer = next_answer(page.options.len());
                (page.selected, auto_play) = (answer.unwrap_or(0), answer.and(auto_play));
            }
            show(
                &ticket,
                Page { whole: page, graphemes: typed, since: Stopwatch::start(), dismissed: false },
                auto_play,
            )
            .await;
        }

        let picked =
            with_stage(|stage| Some(stage.dialogue.front()?.page.as_ref()?.whole.selected))
                .unwrap_or(0);
        self.on_pick
            .into_iter()
            .filter(|(option, _)| *option == picked)
            .for_each(|(_, start)| start());
        picked
    }

    /// The pages, with the options on the last, and the text's length in graphemes.
    fn pages(&self) -> (Vec<DialogueBox>, usize) {
        let name = self
            .speaker
            .and_then(|speaker| speaker.with(|name: &mut Name| name.as_str().to_owned()));
        let usual_portrait =
            || self.speaker?.with(|sprite: &mut Sprite| sprite.portrait.clone())?;
        let portrait = self.portrait.clone().or_else(usual_portrait);
        let blank = DialogueBox { speaker: self.speaker, name, portrait, ..DialogueBox::default() };
        with_stage(|stage| {
            let (text, layout) = (stage.fill_in(&self.text), &stage.dialogue.layout);
            let page = |lines: &[String]| DialogueBox { lines: lines.to_vec(), ..blank.clone() };
            let mut pages: Vec<_> = layout.wrap(&text).chunks(layout.lines).map(page).collect();
            if let Some(last) = pages.last_mut() {
                last.options = self.options.iter().map(|option| stage.fill_in(option)).collect();
            }
            (pages, graphemes(&text))
        })
    }
}

/// A line that waits behind a question needs the player as much as the question does.
async fn behind_questions() {
    loop {
        let (question, need) = with_stage(|stage| {
            (stage.dialogue.open_question().filter(|_| stage.is_player_needed()), stage.next_need())
        });
        match question {
            Some(mut answered) => _ = needs_player(answered.next()).await,
            None => need.await,
        }
    }
}

fn next_answer(options: usize) -> Option<usize> {
    let answer = with_stage(|stage| stage.dialogue.answers.pop_front())?;
    if answer >= options {
        warn_once(format!(
            "cannot pick option {} of a question that has {options}",
            answer.saturating_add(1)
        ));
    }
    (answer < options).then_some(answer)
}

/// Shows a page until it is dismissed. With no `auto_play` time only the player can do that.
async fn show(ticket: &Rc<Signal>, page: Page, auto_play: Option<Duration>) {
    let dismissed = ticket.next();
    with_stage(|stage| stage.dialogue.front_mut().map(|turn| turn.page = Some(page)));
    let Some(time) = auto_play else {
        return wait_for_player(dismissed).await;
    };
    let read = async {
        wait(time).await;
        until(|| skipping() || with_stage(|stage| stage.dialogue.auto_play)).await;
    };
    select((dismissed, read)).await;
}

struct SayPlan(Line);

impl Plan for SayPlan {
    type Output = ();

    async fn run(self) {
        self.0.speak().await;
    }
}

impl Plan for Line {
    type Output = usize;

    async fn run(self) -> usize {
        self.speak().await
    }
}

verb! {
    /// A line of dialogue, from [`say`] or [`ActorExt::say`](crate::stage::ActorExt::say).
    ///
    /// It waits its turn for the box, fills in `{variables}` (`{{` is a brace), wraps and pages the
    /// text, types it out, and ends when its last page is dismissed. Dropping it closes the box.
    Say(SayPlan) => ()
}

impl Say {
    #[track_caller]
    pub(in crate::stage) fn new(speaker: Option<Entity>, text: &str) -> Self {
        Self(Verb::new(SayPlan(Line { speaker, text: text.to_owned(), ..Line::default() })))
    }

    /// Shows this sheet in place of the speaker's usual [portrait](Sprite::portrait).
    pub fn portrait(self, sheet: &str) -> Self {
        Self(self.0.with(|plan| plan.0.portrait = Some(sheet.into())))
    }

    /// Spawns an action as the line gets the box.
    pub fn starting(self, action: impl IntoFuture + 'static) -> Self {
        Self(self.0.with(|plan| plan.0.on_show.push(starter(action))))
    }
}

verb! {
    /// A line with options, from [`ask`] or [`ActorExt::ask`](crate::stage::ActorExt::ask). It gives
    /// the index of the one picked, or 0 if there are none.
    ///
    /// Unless an answer is [queued](crate::stage::Stage::queue_answers) it waits for the player,
    /// even on auto-play, and a skip stops at it.
    Ask(Line) => usize
}

impl Ask {
    #[track_caller]
    pub(in crate::stage) fn new(
        speaker: Option<Entity>,
        text: &str,
        options: impl IntoIterator<Item: Into<String>>,
    ) -> Self {
        let options = options.into_iter().map(Into::into).collect();
        Self(Verb::new(Line { speaker, text: text.to_owned(), options, ..Line::default() }))
    }

    /// Shows this sheet in place of the speaker's usual [portrait](Sprite::portrait).
    pub fn portrait(self, sheet: &str) -> Self {
        Self(self.0.with(|line| line.portrait = Some(sheet.into())))
    }

    /// Spawns an action if the option with this index is picked.
    pub fn starting(self, option: usize, action: impl IntoFuture + 'static) -> Self {
        Self(self.0.with(|line| line.on_pick.push((option, starter(action)))))
    }
}

/// A line from the narrator.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// Stage::of(&mut director).set_var("gold", 3);
/// let line = director.spawn(say("You have {gold} gold."));
/// director.tick(&mut world, 1.0);
/// assert_eq!(View::new(&director, &world).dialogue().unwrap().lines, ["You have 3 gold."]);
///
/// Stage::of(&mut director).press(Button::Confirm);
/// director.tick(&mut world, 0.0);
/// assert!(!line.is_running());
/// ```
#[track_caller]
pub fn say(text: &str) -> Say {
    Say::new(None, text)
}

/// A question from the narrator.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let mut director = Director::new();
/// Stage::of(&mut director).set_auto_play(true);
/// Stage::of(&mut director).queue_answers([1]);
/// assert_eq!(director.run(&mut World::new(), ask("Open it?", ["Yes", "No"])), Ok(1));
/// ```
#[track_caller]
pub fn ask(text: &str, options: impl IntoIterator<Item: Into<String>>) -> Ask {
    Ask::new(None, text, options)
}
