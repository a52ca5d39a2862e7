//! What a playback records.

use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use crate::stage::{Button, DialogueBox, Stage};

pub(super) enum LogEntry {
    /// With the situation just before it, from which a reload knows what the press meant.
    Press(Button, Situation),
    Release(Button),
    Type(Arc<str>),
    Frame(Duration),
    /// With how long it took.
    Skip(Duration),
    /// An input file has been played to its end.
    InputEnd,
    /// The player loaded this save.
    Load(Rc<[u8]>),
}

impl LogEntry {
    /// `None` for an entry that belongs to the frame after it, as a button does.
    pub fn length(&self) -> Option<Duration> {
        match self {
            Self::Frame(length) | Self::Skip(length) => Some(*length),
            Self::Load(_) => Some(Duration::ZERO),
            Self::Press(..) | Self::Release(_) | Self::Type(_) | Self::InputEnd => None,
        }
    }
}

/// What the player has done, and the stage has yet to hear of.
pub(super) enum Pending {
    Press(Button),
    Release(Button),
    Type(Arc<str>),
}

/// What a press would go to.
pub(super) enum Situation {
    /// A page of dialogue that has no options and no field.
    Line(Rc<DialogueBox>),
    Question(Rc<DialogueBox>),
    /// A script that cannot go on without the player, as at `waitbutton`.
    Prompt,
    /// Input is locked, as in a cutscene.
    Locked,
    /// The game is in the player's hands.
    Free,
}

impl Situation {
    pub fn of(stage: &mut Stage) -> Self {
        match stage.page_for_press() {
            Some(page) if page.options.is_empty() && page.field.is_none() => {
                Self::Line(Rc::new(page))
            }
            Some(page) => Self::Question(Rc::new(page)),
            None if stage.is_player_needed() => Self::Prompt,
            None if stage.is_input_locked() => Self::Locked,
            None => Self::Free,
        }
    }

    pub fn page(&self) -> Option<&Rc<DialogueBox>> {
        match self {
            Self::Line(page) | Self::Question(page) => Some(page),
            _ => None,
        }
    }

    /// Whether this button would answer a question or a prompt.
    pub fn is_decided_by(&self, button: Button) -> bool {
        match self {
            Self::Question(page) => dismisses(button, page),
            Self::Prompt => true,
            _ => false,
        }
    }
}

pub(super) fn dismisses(button: Button, page: &DialogueBox) -> bool {
    button == Button::Confirm && page.complete
}

/// Pages are known by their speaker and their text, since an edit moves lines about.
pub(super) fn is_same_page(one: &DialogueBox, other: &DialogueBox) -> bool {
    one.name == other.name
        && one.lines == other.lines
        && one.options.is_empty() == other.options.is_empty()
        && one.field.is_some() == other.field.is_some()
}
