//! What a screenplay declares for top-down play: areas, doors, items and handlers.

use super::snippet::SnippetSlot;
use crate::data::text::word::Word;
use crate::stage::Button;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PropKind {
    Area,
    Door,
    Item,
}

/// An `area`, `door` or `item` line.
#[derive(Clone)]
pub(crate) struct Prop {
    pub kind: PropKind,
    pub name: Word,
    pub line: u32,
    pub map: Option<Word>,
    /// In tiles. With none, it is the Tiled object of its name.
    pub at: Option<[f32; 2]>,
    /// In tiles.
    pub size: [f32; 2],
    pub art: Option<Word>,
}

/// What a player may do to an actor, an area or an item.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Deed {
    Talk,
    Enter,
    Exit,
    Take,
}

#[derive(Clone)]
pub(crate) enum Cause {
    /// With the name of what it is done to.
    Deed(Deed, Word),
    /// With the map's name.
    Arrive(Word),
    Press(Button),
}

/// An `on` line.
#[derive(Clone)]
pub(crate) struct Handler {
    pub cause: Cause,
    pub script: Word,
    pub condition: Option<SnippetSlot>,
    pub line: u32,
}
