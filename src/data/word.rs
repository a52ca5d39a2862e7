//! Names, and the lists of those that exist.

use std::collections::HashMap;
use std::fmt;
use std::ops::Deref;
use std::rc::Rc;

use crate::stage::names::folded;

/// A verb's argument that is a name, bare or in quotes. A `String` argument differs: there a bare
/// word is a variable.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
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

/// Things by name in any letter case, in the order they came. Each keeps its first spelling.
#[derive(Clone)]
pub(super) struct Index<T = ()> {
    entries: Vec<(Word, T)>,
    places: HashMap<String, usize>,
}

impl<T> Default for Index<T> {
    fn default() -> Self {
        Self { entries: Vec::new(), places: HashMap::new() }
    }
}

impl<T> Index<T> {
    pub fn find(&self, name: &str) -> Option<&(Word, T)> {
        self.places.get(&*folded(name)).map(|place| &self.entries[*place])
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.find(name).map(|(_, value)| value)
    }

    pub fn get_mut(&mut self, name: &str) -> Option<&mut T> {
        self.places.get(&*folded(name)).map(|place| &mut self.entries[*place].1)
    }

    /// The entry with this name, which is made if there is none.
    pub fn entry(&mut self, name: &str, make: impl FnOnce() -> T) -> &mut (Word, T) {
        let key = folded(name);
        let place = self.places.get(&*key).copied().unwrap_or_else(|| {
            self.places.insert(key.into_owned(), self.entries.len());
            self.entries.push((name.into(), make()));
            self.entries.len() - 1
        });
        &mut self.entries[place]
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Word, &T)> {
        self.entries.iter().map(|(name, value)| (name, value))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(name, _)| &**name)
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

impl Index {
    pub fn add(&mut self, name: &str) -> Word {
        self.entry(name, || ()).0.clone()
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
    /// An actor with a [`Door`](super::Door).
    Door,
    /// An actor with a [`Platform`](super::Platform).
    Platform,
    /// An actor with a [`Route`](super::Route).
    Route,
    /// A world's `SpawnPoint`.
    SpawnPoint,
    /// An event of a world's graph.
    Event,
}

impl Thing {
    pub(super) const ALL: [Self; 11] = [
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
    ];

    pub(super) fn noun(self) -> &'static str {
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
        ][self as usize]
    }

    pub(super) fn is_entity(self) -> bool {
        matches!(self, Self::Actor | Self::Door | Self::Platform | Self::Route | Self::SpawnPoint)
    }
}

/// The names that files may use.
#[derive(Clone, Default)]
pub(super) struct Catalogue {
    things: [Index; Thing::ALL.len()],
    pub scripts: Index,
}

impl Catalogue {
    pub fn of(&self, thing: Thing) -> &Index {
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
            other.of(thing).names().for_each(|name| self.add(thing, name));
        }
    }
}
