//! Where a file defines and uses each name, for the language server.
//!
//! An index is made from tokens and not from compiled code, so it also covers lines with errors.
//! This file has its types. [`line`](mod@line) reads a screenplay's statements, with [`call`] for
//! a verb's arguments and [`expression`] for expressions. [`world`] indexes worlds and maps.
//! [`keywords`] has the help for all that is no verb, and [`checker`] loads files for real.

mod call;
mod checker;
mod expression;
mod keywords;
mod line;
mod reader;
mod world;

pub(crate) use self::checker::{Checker, Stamp};
pub(crate) use self::keywords::{FUNCTIONS, Keyword, OPERATORS, STATEMENTS};
pub(crate) use self::line::{expected_after, includes};
use super::compile::scope::Scope;
use super::program::signature::{Kind, VerbTable};
use super::text::diagnostic::Span;
use super::text::word::{Catalogue, Thing, Word};

/// What a word may be. Each class has its own names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Class {
    /// A verb, or a keyword that starts a line.
    Verb,
    Function,
    /// One of these words.
    Words(&'static [&'static str]),
    /// One of the words of this kind of argument, such as the colours.
    Literal(Kind),
    /// The path on an `include` line.
    File,
    /// A text file that `credits` rolls.
    TextFile,
    /// Any entity: also an area, a door or a map's object.
    Actor,
    Art,
    Animation,
    Sound,
    Map,
    Event,
    Hud,
    Script,
    Label,
    Parameter,
    Variable,
    Item,
    Flag,
    Signal,
    /// Any other name that a verb takes.
    Name,
    /// A name of any class, which a comment says that the game supplies.
    Given,
}

impl Class {
    fn of(thing: Thing) -> Self {
        match thing {
            Thing::Art => Self::Art,
            Thing::Animation => Self::Animation,
            Thing::Sound => Self::Sound,
            Thing::Map => Self::Map,
            Thing::Pilot => Self::Script,
            Thing::Event => Self::Event,
            Thing::Hud => Self::Hud,
            Thing::Variable => Self::Variable,
            Thing::Item => Self::Item,
            _ if thing.is_entity() => Self::Actor,
            _ => Self::Name,
        }
    }

    /// `None` if its words are the language's, and not the writer's.
    pub fn noun(self) -> Option<&'static str> {
        Some(match self {
            Self::Verb
            | Self::Function
            | Self::Words(_)
            | Self::Literal(_)
            | Self::File
            | Self::TextFile => {
                return None;
            }
            Self::Actor => "actor",
            Self::Art => "art",
            Self::Animation => "animation",
            Self::Sound => "sound",
            Self::Map => "map",
            Self::Event => "event",
            Self::Hud => "hud",
            Self::Script => "script",
            Self::Label => "label",
            Self::Parameter => "parameter",
            Self::Variable => "variable",
            Self::Item => "item",
            Self::Flag => "flag",
            Self::Signal => "signal",
            Self::Name => "name",
            Self::Given => "name from the game",
        })
    }

    /// Whether each script has its own names of this class.
    pub fn is_local(self) -> bool {
        matches!(self, Self::Label | Self::Parameter)
    }

    /// Whether all scripts share their names of this class.
    pub fn is_global(self) -> bool {
        self.noun().is_some() && !self.is_local()
    }

    /// Its words, if they are fixed.
    pub fn words(self) -> Vec<String> {
        match self {
            Self::Words(words) => words.iter().map(|word| (*word).to_owned()).collect(),
            Self::Literal(kind) => {
                let (verbs, catalogue) = (VerbTable::default(), Catalogue::default());
                let scope = Scope::new(&verbs, &catalogue);
                scope.candidates(kind).into_iter().map(str::to_owned).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// What a mention does to its name, from the best definition to none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Declares,
    /// It brings the name into being as it runs, as `set`, `give` and `spawn` do.
    Sets,
    Uses,
}

/// One word in a file.
#[derive(Clone, Debug)]
pub(crate) struct Mention {
    pub name: Word,
    /// Without any quotes.
    pub span: Span,
    /// What it may be, likeliest first. Never empty. Other files' names settle which it is.
    pub classes: Vec<Class>,
    /// What it does to the name, as one of the first class.
    pub role: Role,
    /// The script whose labels and parameters it may mean.
    pub script: Word,
}

/// One script of a screenplay.
pub(crate) struct Section {
    /// The file's path if it has no header.
    pub name: Word,
    /// The place of its name, if it has a header.
    pub header: Option<Span>,
    pub parameters: Vec<Word>,
    /// From its first line to the end of its last statement.
    pub span: Span,
}

#[derive(Default)]
pub(crate) struct Index {
    pub mentions: Vec<Mention>,
    pub sections: Vec<Section>,
    /// The `on` lines, up to their scripts' names.
    pub handlers: Vec<Span>,
}

impl Index {
    /// The script that a byte is in, or that comes last before it.
    pub fn section_at(&self, at: usize) -> Option<&Section> {
        self.sections.iter().rfind(|section| section.span.start <= at)
    }
}
