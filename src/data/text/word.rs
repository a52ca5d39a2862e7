//! Names, and the lists of those that exist.

use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

use crate::stage::base::names::NameMap;

/// A verb's argument that is a name, bare or in quotes. A `String` argument differs: there a bare
/// word is a variable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct Word(Rc<str>);

impl From<&str> for Word {
    fn from(word: &str) -> Self {
        Self(word.into())
    }
}

impl Deref for Word {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Values by a name that a file has written.
pub(crate) type WordMap<T = ()> = NameMap<T, Word>;

impl WordMap {
    pub fn add(&mut self, name: &str) {
        self.entry(name, || ());
    }
}

/// A kind of thing whose name is checked at load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Thing {
    /// An entity with a [`Name`](crate::stage::Name).
    Actor,
    /// A [`Sheet`](crate::stage::Sheet).
    Art,
    /// An animation of some sheet.
    Animation,
    /// An effect or a piece of music.
    Sound,
    /// A [`TileMap`](crate::stage::TileMap).
    Map,
    /// A script that is an auto-pilot.
    Pilot,
    /// An actor with a [`Door`](crate::data::Door).
    Door,
    /// An actor with a [`Platform`](crate::data::Platform).
    Platform,
    /// An actor with a [`Route`](crate::data::Route).
    Route,
    /// A world's `SpawnPoint`.
    SpawnPoint,
    /// An event of a world's graph.
    Event,
    /// A text that is [fixed to the screen](crate::stage::hud).
    Hud,
    /// A variable that the game sets.
    Variable,
    /// An item that the game gives.
    Item,
}

impl Thing {
    pub(crate) const ALL: [Self; 14] = [
        Self::Actor,
        Self::Art,
        Self::Animation,
        Self::Sound,
        Self::Map,
        Self::Pilot,
        Self::Door,
        Self::Platform,
        Self::Route,
        Self::SpawnPoint,
        Self::Event,
        Self::Hud,
        Self::Variable,
        Self::Item,
    ];

    pub(crate) fn noun(self) -> &'static str {
        [
            "actor",
            "art",
            "animation",
            "sound",
            "map",
            "script",
            "door",
            "platform",
            "path",
            "spawn point",
            "event",
            "hud",
            "variable",
            "item",
        ][self as usize]
    }

    pub(crate) fn is_entity(self) -> bool {
        matches!(self, Self::Actor | Self::Door | Self::Platform | Self::Route | Self::SpawnPoint)
    }
}

/// The names that files may use.
#[derive(Clone, Default)]
pub(crate) struct Catalogue {
    things: [WordMap; Thing::ALL.len()],
    pub scripts: WordMap,
    /// Of the scripts that have any.
    pub parameters: WordMap<Vec<Word>>,
}

impl Catalogue {
    pub fn of(&self, thing: Thing) -> &WordMap {
        &self.things[thing as usize]
    }

    pub fn add(&mut self, thing: Thing, name: &str) {
        if thing.is_entity() {
            self.things[Thing::Actor as usize].add(name);
        }
        self.things[thing as usize].add(name);
    }

    pub fn extend(&mut self, other: &Self) {
        for thing in Thing::ALL {
            for name in other.of(thing).names() {
                self.add(thing, name);
            }
        }
    }
}
