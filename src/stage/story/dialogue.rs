//! The host's side of dialogue.

use crate::stage::parts::dialogue::DialogueBox;
use crate::stage::parts::dialogue::layout::Layout;
use crate::stage::parts::dialogue::page::TypingSpeed;
use crate::stage::state::Stage;
use crate::stage::view::View;

impl Stage {
    /// Has lines go on by themselves, after 1 s plus 0.05 s a grapheme. They do so while skipping
    /// too.
    pub fn set_auto_play(&mut self, on: bool) {
        self.dialogue.set_auto_play(on);
    }

    /// Types the lines that start from now on at this many graphemes a second. The default is 40.
    /// Infinity, or a speed that is not above 0, shows each page at once.
    pub fn set_typing_speed(&mut self, speed: f32) {
        self.dialogue.set_typing(TypingSpeed::new(speed));
    }

    /// Lines up answers, as indices, for the coming questions. Each starts out selected, and on
    /// auto-play is picked. A question with none waits for the player.
    pub fn queue_answers(&mut self, answers: impl IntoIterator<Item = usize>) {
        self.dialogue.queue_answers(answers);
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

    /// Breaks text into lines that fit the dialogue box, as for a long option.
    pub fn wrap(&self, text: &str) -> Vec<String> {
        self.dialogue.layout().wrap(text)
    }
}

impl View<'_> {
    /// The dialogue box, if it is open. It belongs on top of everything else.
    pub fn dialogue(&self) -> Option<DialogueBox> {
        self.stage().dialogue.visible_page(self.stage().epoch())
    }
}
