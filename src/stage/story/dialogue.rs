//! The host's side of dialogue.

use std::rc::Rc;

use crate::stage::parts::dialogue::page::StyledDialogue;
use crate::stage::parts::dialogue::spoken::Spoken;
use crate::stage::parts::dialogue::typing::TypingSpeed;
use crate::stage::parts::dialogue::{Answer, DialogueBox};
use crate::stage::state::Stage;
use crate::stage::text::layout::Layout;
use crate::stage::view::View;

impl Stage {
    /// Has lines go on by themselves, after 1 s plus 0.05 s a grapheme. They do so while skipping
    /// too.
    pub fn set_auto_play(&mut self, on: bool) {
        self.dialogue.set_auto_play(on);
    }

    /// Types the lines that start from now on at this many graphemes a second. The default is 40.
    /// Infinity, or a speed that is not above 0, shows each page at once.
    ///
    /// ```
    /// use downstage::stage::prelude::*;
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// Stage::of(&mut director).set_typing_speed(2.0);
    /// director.spawn(say("Slowly."));
    /// director.tick(&mut world, 2.0);
    /// assert_eq!(View::new(&director, &world).dialogue().unwrap().lines, ["Slow"]);
    /// ```
    pub fn set_typing_speed(&mut self, speed: f32) {
        self.dialogue.set_typing(TypingSpeed::new(speed));
    }

    /// Lines up answers, as indices, for the coming questions. Each starts out selected, and on
    /// auto-play is picked. A question with none waits for the player.
    pub fn queue_answers(&mut self, answers: impl IntoIterator<Item = usize>) {
        self.dialogue.queue_answers(answers.into_iter().map(Answer::Index));
    }

    /// Lines up one more answer, by its option's text as it is shown. Letter case counts only where
    /// it tells two options apart. A question with no such option warns, and waits for the player.
    ///
    /// ```
    /// use downstage::stage::prelude::*;
    ///
    /// let mut director = Director::new();
    /// Stage::of(&mut director).set_auto_play(true);
    /// Stage::of(&mut director).queue_answer_text("no");
    /// assert_eq!(director.run(&mut World::new(), ask("Open it?", ["Yes", "No"])), Ok(1));
    /// ```
    pub fn queue_answer_text(&mut self, option: &str) {
        self.dialogue.queue_answers([Answer::Text(option.to_owned())]);
    }

    /// Drops the answers that have been queued and not yet used.
    #[cfg(feature = "playback")]
    pub(crate) fn clear_answers(&mut self) {
        self.dialogue.clear_answers();
    }

    /// Whether the field of [`ask_text`](crate::stage::ask_text) is open, so that keys which print
    /// something should go to [`type_text`](Self::type_text), and not be buttons. A paused script's
    /// field is not open.
    pub fn wants_text(&self) -> bool {
        self.dialogue.with_open_page(|page| page.has_field()).unwrap_or(false)
    }

    /// Types into the open field. [`Back`](crate::stage::Button::Back) deletes the last grapheme,
    /// and [`Confirm`](crate::stage::Button::Confirm) ends the typing.
    ///
    /// Returns whether all of the text went in. A field holds 100 characters, and no control
    /// characters.
    ///
    /// ```
    /// use downstage::stage::{ask_text, prelude::*};
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// director.spawn(ask_text("hero", "Name?"));
    /// director.tick(&mut world, 1.0);
    /// let stage = Stage::of(&mut director);
    /// assert!(stage.wants_text() && stage.type_text("Wren"));
    /// let field = View::new(&director, &world).dialogue().unwrap().field.unwrap();
    /// assert_eq!(field.text, "Wren");
    /// ```
    pub fn type_text(&mut self, text: &str) -> bool {
        self.dialogue.with_open_page(|page| page.type_text(text)).unwrap_or(false)
    }

    /// Has `observer` called as each line gets the box, and again when it is answered, in place of
    /// any earlier observer.
    ///
    /// ```
    /// use downstage::stage::prelude::*;
    ///
    /// let (mut director, (log, lines)) = (Director::new(), std::sync::mpsc::channel());
    /// let stage = Stage::of(&mut director);
    /// stage.observe_dialogue(move |line| log.send(line.picked).unwrap());
    /// stage.set_auto_play(true);
    /// stage.queue_answers([1]);
    /// director.run(&mut World::new(), ask("Open it?", ["Yes", "No"])).unwrap();
    /// assert_eq!(Vec::from_iter(lines.try_iter()), [None, Some(1)]);
    /// ```
    pub fn observe_dialogue(&mut self, observer: impl Fn(&Spoken) + 'static) {
        self.dialogue.observe(Rc::new(observer));
    }

    /// Hears how many options each question has, at the instant that it takes its
    /// [queued answer](Self::queue_answers), or finds that there is none.
    ///
    /// ```
    /// use downstage::stage::prelude::*;
    ///
    /// let mut director = Director::new();
    /// let mut questions = Stage::of(&mut director).questions();
    /// director.spawn(ask("Open it?", ["Yes", "No"]));
    /// let first = async move { questions.next().await };
    /// assert_eq!(director.run(&mut World::new(), first), Ok(Some(2)));
    /// ```
    #[doc(hidden)]
    pub fn questions(&self) -> crate::Listener<usize> {
        self.question_asked.listen()
    }

    /// Picks an option of the open question at once, as a click would. Returns whether there is
    /// such an option. A paused script's question is not open.
    pub fn choose(&mut self, option: usize) -> bool {
        self.dialogue.choose(option)
    }

    /// The page that a press would go to, with all its text and options even while it is typed.
    #[cfg(feature = "playback")]
    pub(crate) fn page_for_press(&mut self) -> Option<DialogueBox> {
        self.dialogue.with_open_page(|page| page.whole(self.epoch()))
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
        self.dialogue.set_layout(Layout { width, lines: lines.max(1), measure: Box::new(measure) });
    }

    /// Breaks text into lines that fit the dialogue box, as for a long option. Like dialogue, it
    /// breaks by Unicode's rules.
    pub fn wrap(&self, text: &str) -> Vec<String> {
        self.dialogue.layout().wrap(text)
    }

    #[cfg(feature = "render")]
    pub(crate) fn wrap_styled(
        &self,
        text: &crate::stage::text::styled::StyledText,
    ) -> Vec<crate::stage::text::styled::StyledText> {
        text.wrap(self.dialogue.layout())
    }
}

impl View<'_> {
    /// The dialogue box, if it is open. It belongs on top of everything else.
    pub fn dialogue(&self) -> Option<DialogueBox> {
        self.stage().dialogue.visible_page(self.stage().epoch())
    }

    /// The text of the [dialogue box](Self::dialogue) with its styles, for a renderer that draws
    /// markup or shapes text.
    ///
    /// ```
    /// use downstage::stage::prelude::*;
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// Stage::of(&mut director).set_markup(true);
    /// director.spawn(say("Run [b]now[/b]"));
    /// director.tick(&mut world, 0.125);
    /// let line = &View::new(&director, &world).styled_dialogue().unwrap().lines[0];
    /// assert_eq!((&*line.text, &line.text[..line.typed]), ("Run now", "Run n"));
    /// assert!(line.spans[1].bold && line.spans[1].range == (4..7));
    /// ```
    pub fn styled_dialogue(&self) -> Option<StyledDialogue> {
        self.stage().dialogue.styled_page()
    }
}

#[cfg(feature = "playback")]
impl Stage {
    /// Multiplies the typing speed of lines that have none of their own, whatever the game sets.
    pub(crate) fn scale_typing_speed(&mut self, factor: f32) {
        self.dialogue.scale_typing(factor);
    }
}
