//! The parts of a world that can be checked only once every file's names are known.

use std::cell::RefCell;
use std::rc::Rc;

use crate::data::program::code::Code;
use crate::data::program::condition::Condition;
use crate::data::text::mapped::Mapped;
use crate::data::text::word::{Thing, Word};

#[derive(Clone, Copy)]
pub(crate) enum SnippetKind {
    Code,
    Condition,
    /// A condition on a screenplay's line.
    LineCondition,
    /// The name of a script that is no pilot.
    Script,
    /// A name, which must be of this kind.
    Name(Thing),
}

#[derive(Clone, Default)]
pub(crate) enum Compiled {
    #[default]
    Nothing,
    Code(Rc<Code>),
    Condition(Rc<(Condition, Rc<Code>)>),
}

/// Where a snippet is kept once it is compiled. Whatever will run it holds this from the start.
pub(crate) type SnippetSlot = Rc<RefCell<Compiled>>;

pub(crate) struct Snippet {
    /// The element's id or `Type:line`, a dot, and the property.
    pub name: Word,
    pub kind: SnippetKind,
    pub written: Mapped,
    pub slot: SnippetSlot,
}

impl Snippet {
    pub fn commit(&self, compiled: Compiled) {
        *self.slot.borrow_mut() = compiled;
    }
}
