//! The elements and events of a world, ready to be set up.

use std::rc::Rc;

use hecs::Entity;

use super::snippet::SnippetSlot;
use crate::At;
use crate::data::text::word::Word;
use crate::stage::base::names::folded;
use crate::util::{BoxFuture, StableHash};

pub(crate) type Build = Box<dyn Fn(Entity) -> BoxFuture<'static>>;

/// An element that has been read.
pub(crate) struct Placed {
    pub id: Option<Word>,
    /// What a save knows it by. It should stay the same through as many edits as it can.
    pub identity: StableHash,
    /// Its id or `Type:line`.
    pub name: Word,
    pub line: u32,
    pub build: Build,
}

/// What a screenplay changes about the elements of a name, whichever file they are from.
pub(crate) struct Amendment {
    pub name: Word,
    pub apply: Rc<dyn Fn(Entity)>,
}

pub(crate) struct EventPlan {
    pub id: Word,
    pub line: u32,
    pub code: Option<SnippetSlot>,
    pub links: Vec<(At, f64, Word)>,
}

/// The identity of an element that has an id.
pub(crate) fn identity_of(id: &str) -> StableHash {
    StableHash::new().text(&folded(id))
}
