//! The parts of a world that can be checked only once every file's names are known.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::data::program::code::Code;
use crate::data::program::expression::Formula;
use crate::data::program::operand::Operand;
use crate::data::text::mapped::Mapped;
use crate::data::text::word::{Thing, Word};

#[derive(Clone, Copy)]
pub(crate) enum SnippetKind {
    Code,
    Condition,
    /// A condition on a screenplay's line.
    LineCondition,
    /// The name of a script that is no pilot, and its arguments, on a screenplay's line.
    LineCall,
    /// A name, which must be of this kind.
    Name(Thing),
}

#[derive(Clone, Default)]
pub(crate) enum Compiled {
    #[default]
    Nothing,
    Code(Rc<Code>),
    Condition(Rc<Loose<Formula>>),
    Arguments(Rc<Loose<Vec<Operand>>>),
}

/// Something to work out that is in no script.
pub(crate) struct Loose<T> {
    pub inner: T,
    /// It has no instructions, and gives the name and the file for reports.
    pub code: Rc<Code>,
    pub line: u32,
    /// It may be worked out in every frame, so only its first fault is reported.
    pub has_faulted: Cell<bool>,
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
