//! What a file has besides its scripts, and putting that on the stage.
//!
//! This file lists the parts. [`placeholder`] and [`backdrop`] draw what is missing.

pub(crate) mod backdrop;
pub(crate) mod cast;
pub(crate) mod credits;
pub(crate) mod element;
pub(crate) mod files;
pub(crate) mod game;
pub(crate) mod placeholder;
pub(crate) mod play;
pub(crate) mod scenery;
pub(crate) mod snippet;
pub(crate) mod wording;

use std::path::PathBuf;

use self::cast::Cast;
use self::credits::CreditsFiles;
use self::element::{Amendment, EventPlan, Placed};
use self::files::NamedFiles;
use self::game::GameLines;
use self::play::{Handler, Prop};
use self::scenery::DeclaredScenery;
use self::snippet::Snippet;
use self::wording::Wording;
use super::program::signature::Kind;
use super::text::diagnostic::Span;
use super::text::shown::Shown;
use super::text::word::{Catalogue, Thing, Word, WordMap};
use crate::stage::{Stage, Value};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SetUpKind {
    First,
    /// For a new world. The variables and the background stay as the game has made them.
    Again,
}

/// All that a file has besides its scripts.
#[derive(Default)]
pub(crate) struct Declarations {
    /// The names that it offers to all files.
    pub names: Catalogue,
    pub scenery: DeclaredScenery,
    pub cast: Cast,
    pub files: NamedFiles,
    pub credits: CreditsFiles,
    pub constants: Vec<(Word, Value)>,
    pub elements: Vec<Placed>,
    pub events: Vec<EventPlan>,
    /// They become elements or amendments once the file has been read.
    pub props: Vec<Prop>,
    pub amendments: Vec<Amendment>,
    pub handlers: Vec<Handler>,
    pub wording: Wording,
    pub game: GameLines,
    pub unchecked: Unchecked,
    /// The files that it includes, each with the place that names it.
    pub includes: Vec<(PathBuf, Span)>,
    /// It is in the book only because another file includes it.
    pub is_included: bool,
}

/// What the linker checks, once it has every file.
#[derive(Default)]
pub(crate) struct Unchecked {
    /// The art that declarations use, which another file may have.
    pub wanted_art: Vec<(Word, Span)>,
    /// The Tiled objects that declarations make doors or items of.
    pub wanted_objects: Vec<(Word, Span)>,
    /// The textures that have been looked for, each with its place if it has no file.
    pub textures: WordMap<Option<Span>>,
    /// Each with the place of its id.
    pub ids: Vec<(Word, Span)>,
    pub snippets: Vec<Snippet>,
    /// The names and signs that it shows.
    pub shown: Vec<Shown>,
}

impl Declarations {
    /// Notes an actor or a hud that code brings on, a script that it makes a pilot, or a file of
    /// credits that it rolls.
    pub fn note_mention(&mut self, kind: Kind, name: &str) {
        match kind {
            Kind::Listed(thing) => self.names.add(thing, name),
            Kind::CreditsFile => self.credits.mention(name),
            _ => self.cast.mention(name),
        }
    }

    /// Makes the mentioned actors as good as declared, except that they start off the stage.
    pub fn introduce_mentioned(&mut self) {
        for name in self.cast.introduce_mentioned().names() {
            self.names.add(Thing::Actor, name);
        }
    }

    pub fn is_world(&self) -> bool {
        !self.elements.is_empty() || self.scenery.has_sky() || self.has_play()
    }

    /// Whether it has a player or a handler, and so is played whether or not any script runs.
    pub fn has_play(&self) -> bool {
        !self.handlers.is_empty() || self.cast.declared().any(|(_, role)| role.is_player)
    }

    /// The constants that belong to a level, and not to the story.
    pub fn tuning(&self) -> impl Iterator<Item = &(Word, Value)> {
        self.constants.iter().filter(|(name, _)| is_tuning(name))
    }

    pub fn apply_to_stage(&self, stage: &mut Stage, kind_of_set_up: SetUpKind) {
        let is_first = kind_of_set_up == SetUpKind::First;
        for (name, value) in self.constants.iter().filter(|(name, _)| is_first || is_tuning(name)) {
            stage.set_var(name, value.clone());
        }
        self.scenery.apply_to_stage(stage, is_first);
    }
}

const TUNING: [&str; 3] = ["Gravity", "PlayerSpeed", "JumpSpeed"];

/// Whether a constant is one of those that tune the players.
pub(crate) fn is_tuning(name: &str) -> bool {
    TUNING.iter().any(|tuning| tuning.eq_ignore_ascii_case(name))
}
