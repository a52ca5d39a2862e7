//! The record of a line, for whoever observes the dialogue.

use std::time::Duration;

/// A line of dialogue, for [`Stage::observe_dialogue`](crate::stage::Stage::observe_dialogue).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spoken {
    /// How many lines were observed before this one. Its answer has the same number.
    pub number: usize,
    /// The time on the director's clock.
    pub time: Duration,
    /// The name of the script that speaks.
    pub script: String,
    /// The name that is shown, or `None` for the narrator.
    pub name: Option<String>,
    /// The whole text, with its variables filled in.
    pub text: String,
    /// A question's options.
    pub options: Vec<String>,
    /// The tags that an ink story gives to it.
    pub tags: Vec<String>,
    /// The index of the option that was picked, once there is one.
    pub picked: Option<usize>,
    /// What was typed into its field, once that has been confirmed.
    pub typed: Option<String>,
}
