//! What the compiler knows of verbs: their names and parameters, and not what they do.

use std::rc::Rc;
use std::sync::Arc;

use crate::data::text::word::Thing;
use crate::stage::base::names::{NameMap, folded};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Listed(Thing),
    /// An actor that the verb brings on if it is not there.
    SpawnsActor,
    /// A script that is no pilot.
    Script,
    AnyScript,
    /// A label of the script that the argument before names.
    Label,
    /// A variable that the verb sets.
    Variable,
    Name,
    /// A name that cannot be taken for a number.
    BareWord,
    Number,
    Speed,
    /// With its least and greatest.
    Whole(f64, f64),
    Bool,
    Text,
    Any,
    Duration,
    Direction,
    Color,
    Ease,
    /// A place on the screen.
    Anchor,
    /// Calls in quotes, which are compiled at load.
    Code,
    /// The path of a text file in quotes, which is read at load.
    CreditsFile,
    /// The bare word `none`, in place of art.
    NoArt,
    /// An item that is tested, counted or taken.
    Item,
    GivenItem,
    /// A number or a duration.
    Amount,
    /// A value or an actor, for another script's parameter.
    Argument,
    /// Text that the verb works out for itself.
    LiveText,
    // These three take the rest of the line.
    /// A `=` and an expression.
    Assigned,
    /// `until` and a condition, which the verb tests for itself.
    Awaited,
    /// A condition, which the verb tests for itself.
    Condition,
}

impl Kind {
    /// Its name in a usage line, and in a sentence.
    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Listed(Thing::Actor) | Self::SpawnsActor => ("ACTOR", "an actor"),
            Self::Listed(Thing::Pilot) | Self::Script | Self::AnyScript => {
                ("SCRIPT", "a script's name")
            }
            Self::Code => ("CODE", "code in quotes"),
            Self::CreditsFile => ("\"FILE\"", "a file's name in quotes"),
            Self::NoArt => ("none", "the name of some art or `none`"),
            Self::Label => ("LABEL", "a label"),
            Self::Variable => ("VARIABLE", "a variable's name"),
            Self::Listed(_) | Self::Name | Self::BareWord | Self::Item | Self::GivenItem => {
                ("NAME", "a name")
            }
            Self::Argument => ("ARGUMENT", "an actor, a number, text or a variable"),
            Self::Assigned => ("= EXPRESSION", "`=` and an expression"),
            Self::Awaited => ("until CONDITION", "`until` and a condition"),
            Self::Condition => ("CONDITION", "a condition"),
            Self::Number | Self::Amount => ("NUMBER", "a number"),
            Self::Speed => ("SPEED", "a speed from 0 up"),
            Self::Whole(0.0, _) => ("COUNT", "a whole number from 0 up"),
            Self::Whole(..) => ("NUMBER", "a whole number"),
            Self::Bool => ("BOOL", "`true` or `false`"),
            Self::Text | Self::LiveText => ("TEXT", "text in double quotes"),
            Self::Any => ("VALUE", "a number, text, `true`, `false` or a variable"),
            Self::Duration => ("TIME", "a duration such as `30`, `0.5s` or `200ms`"),
            Self::Direction => ("DIRECTION", "`north`, `south`, `east` or `west`"),
            Self::Anchor => {
                ("PLACE", "a place such as `top_left`, `top`, `right` or `bottom_right`")
            }
            Self::Color => ("COLOR", "a colour such as `red` or `$FF8000`"),
            Self::Ease => ("EASE", "`linear`, `in`, `out`, `inout`, `back`, `bounce` or `elastic`"),
        }
    }

    pub fn description(self) -> &'static str {
        self.names().1
    }

    pub fn is_entity(self) -> bool {
        matches!(self, Self::Listed(thing) if thing.is_entity())
    }

    /// Whether a script writes it as a name, bare or in quotes.
    pub fn is_name(self) -> bool {
        matches!(
            self,
            Self::Listed(_)
                | Self::SpawnsActor
                | Self::Script
                | Self::AnyScript
                | Self::Label
                | Self::Name
                | Self::BareWord
                | Self::Item
                | Self::GivenItem
        )
    }

    /// Whether it must be written out, so that no parameter or expression can stand for it.
    pub fn is_fixed_at_load(self) -> bool {
        matches!(self, Self::Code | Self::CreditsFile | Self::NoArt)
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Text | Self::LiveText)
    }

    /// Whether it is left for the verb to work out.
    pub fn is_deferred(self) -> bool {
        matches!(self, Self::LiveText | Self::Awaited | Self::Condition)
    }

    /// If it takes the rest of the line, the words that come before its expression.
    pub fn lead_in(self) -> Option<&'static [&'static str]> {
        match self {
            Self::Assigned => Some(&["="]),
            Self::Awaited => Some(&["until"]),
            Self::Condition => Some(&[]),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    Once,
    Optional,
    Repeated,
}

#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    pub kind: Kind,
    /// How many tokens it takes.
    pub width: usize,
    pub need: Need,
    /// The player sees it, so it is translated.
    pub is_shown: bool,
}

impl Parameter {
    pub const fn one(kind: Kind) -> Self {
        Self { kind, width: 1, need: Need::Once, is_shown: false }
    }

    pub fn usage(&self) -> String {
        let name = if self.width == 2 { "X Y" } else { self.kind.names().0 };
        match self.need {
            Need::Once => name.to_owned(),
            Need::Optional => format!("[{name}]"),
            Need::Repeated => format!("{name}…"),
        }
    }
}

/// Finds the closure of an overload when a script runs.
pub(crate) type VerbId = usize;

/// One way to call a verb.
pub(crate) struct Overload {
    pub name: Arc<str>,
    /// Its name as it was registered.
    #[cfg(feature = "editor")]
    pub spelling: Arc<str>,
    pub parameters: Vec<Parameter>,
    pub id: VerbId,
    pub is_for_pilots: bool,
    /// It is the stage's `call` or `start`, and does nothing else.
    pub starts_script: bool,
    /// It is the stage's `save`, `load`, `endgame` or `quit`.
    pub makes_request: bool,
    /// It runs none of the game's code, so it is known to rename no entity.
    pub keeps_names: bool,
    pub parameter_names: Option<String>,
    pub help: String,
}

impl Overload {
    pub fn shows_text(&self) -> bool {
        self.parameters.iter().any(|parameter| parameter.is_shown)
    }

    pub fn usage(&self) -> String {
        let by_type = || self.parameters.iter().map(Parameter::usage).collect::<Vec<_>>().join(" ");
        format!("{} {}", self.name, self.parameter_names.clone().unwrap_or_else(by_type))
            .trim_end()
            .to_owned()
    }
}

/// The overloads of each verb.
#[derive(Clone, Default)]
pub(crate) struct VerbTable(NameMap<Vec<Rc<Overload>>>);

impl VerbTable {
    pub fn overloads(&self, name: &str) -> Option<&[Rc<Overload>]> {
        self.0.get(name).map(Vec::as_slice)
    }

    /// The overloads of a verb, which has none if it is new.
    pub fn overloads_mut(&mut self, name: &str) -> &mut Vec<Rc<Overload>> {
        &mut self.0.entry(&folded(name), Vec::new).1
    }

    /// In lower case, and sorted.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.sorted().map(|(name, _)| name)
    }

    /// Every overload, by name.
    pub fn iter(&self) -> impl Iterator<Item = &Overload> {
        self.0.sorted().flat_map(|(_, overloads)| overloads).map(|overload| &**overload)
    }
}
