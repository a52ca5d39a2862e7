//! Text that the player will see, kept for translators and for checking.

use std::rc::Rc;
use std::sync::Arc;

use super::clean::Text;
use super::diagnostic::Span;
use super::word::Word;
use crate::stage::text::shown::{Origin, Template};

/// What text is shown in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Holder {
    /// A line of dialogue or a question, which may have a voice.
    Line,
    Option,
    Caption,
    /// The game's title.
    Title,
    /// A line of the credits.
    Credit,
    Hud,
    Bark,
    Emote,
    Sprite,
    Sign,
    ShownName,
    /// An actor's own name, which shows if it has no other.
    ActorName,
    /// Text that a script passes or stores, and that is shown from there.
    Value,
    /// A line of an ink story, which is translated by file.
    #[cfg_attr(not(feature = "ink"), expect(dead_code, reason = "only ink makes one"))]
    Story,
}

impl Holder {
    pub fn may_have_voice(self) -> bool {
        matches!(self, Self::Line | Self::Story)
    }

    /// For one of our own verbs that shows text.
    pub fn of_verb(verb: &str) -> Self {
        match verb {
            "caption" => Self::Caption,
            "hud" => Self::Hud,
            "rename" => Self::ShownName,
            "bark" => Self::Bark,
            "settext" => Self::Sprite,
            _ => Self::Line,
        }
    }

    /// What a translator is told of it. `None` if it is not theirs to translate.
    pub fn description(self) -> Option<&'static str> {
        Some(match self {
            Self::Line => "the narrator",
            Self::Option => "an option",
            Self::Caption => "a caption",
            Self::Title => "the game's title",
            Self::Credit => "a line of the credits",
            Self::Hud => "text that is fixed to the screen",
            Self::Bark => "a bubble",
            Self::Sprite | Self::Sign => "a sign",
            Self::ShownName | Self::ActorName => "a name",
            Self::Value => "text that a script passes on to be shown",
            Self::Emote | Self::Story => return None,
        })
    }
}

#[derive(Clone)]
pub(crate) struct Shown {
    pub holder: Holder,
    pub template: Arc<Template>,
    pub speaker: Option<Word>,
    pub file: Rc<Text>,
    pub span: Span,
}

impl Shown {
    /// Text in which braces and brackets mean nothing.
    pub fn phrase(holder: Holder, text: &str, file: &Rc<Text>, span: Span) -> Self {
        let template = Template::new(text, Origin::Phrase).into();
        Self { holder, template, speaker: None, file: Rc::clone(file), span }
    }

    pub fn line(&self) -> u32 {
        self.file.line_of(self.span.start)
    }
}

/// A message, and a suggestion.
pub(crate) type Flaw = (String, &'static str);

/// What a renderer says of text. The loader itself knows no font.
pub(crate) trait TextCheck {
    fn is_font(&self, file: &[u8]) -> bool;

    /// The same check with these fonts in front of its own.
    fn with_fonts(&self, files: &[Arc<[u8]>]) -> Box<dyn TextCheck>;

    /// Measures text against a view of this size and zoom from now on.
    fn set_view(&mut self, size: [u32; 2], zoom: u8);

    fn missing_letters(&self, words: &str) -> Option<Flaw>;

    fn overflow(&self, holder: Holder, words: &str) -> Option<Flaw>;
}
