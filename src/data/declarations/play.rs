//! What a screenplay declares for top-down play: areas, doors, items and handlers.

use hecs::Entity;

use super::snippet::SnippetSlot;
use crate::EntityExt;
use crate::data::text::word::Word;
use crate::stage::{Area, Button, cell_size_of};

/// The component of something that covers an area, measured from its position.
#[derive(Clone)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Region(pub Area);

impl Region {
    /// The area that an entity covers, which is a tile by default.
    pub fn of(entity: Entity) -> Area {
        let tile = || Area::Rectangle([[0.0; 2], cell_size_of(entity)]);
        entity.get().map_or_else(tile, |Self(area)| area)
    }

    /// Where an actor's position is while its middle is in that area.
    pub fn by_middle(entity: Entity) -> Area {
        Self::of(entity).shifted(cell_size_of(entity).map(|side| -side / 2.0))
    }
}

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
    pub arguments: SnippetSlot,
    pub condition: Option<SnippetSlot>,
    pub line: u32,
}
