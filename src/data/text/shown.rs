//! Text that the player will see, kept so that a renderer can say whether it can draw it.

use std::rc::Rc;

use super::clean::Text;
use super::diagnostic::{Problems, Span};

/// What text is shown in.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Holder {
    /// Anything that makes room for text of any length, as dialogue does.
    Roomy,
    Bark,
    Emote,
    Sprite,
}

impl Holder {
    /// `None` for a verb that is not known to show its text.
    pub fn of_verb(verb: &str) -> Option<Self> {
        Some(match verb {
            "talk" | "narrate" | "caption" | "hud" | "input" | "rename" => Self::Roomy,
            "bark" => Self::Bark,
            "emote" => Self::Emote,
            "settext" => Self::Sprite,
            _ => return None,
        })
    }
}

#[derive(Clone)]
pub(crate) struct Shown {
    pub holder: Holder,
    /// Without whatever is in braces, which is not known until it runs.
    pub words: String,
    pub file: Rc<Text>,
    pub span: Span,
}

/// Gives a message and a suggestion for each thing that is wrong with some text.
pub(crate) type TextCheck = Rc<dyn Fn(Holder, &str) -> Vec<(String, String)>>;

impl Shown {
    pub fn check(&self, check: &TextCheck, problems: &mut Problems) {
        for (message, help) in check(self.holder, &self.words) {
            problems.warning(&self.file, self.span.clone(), message).help(help);
        }
    }
}
