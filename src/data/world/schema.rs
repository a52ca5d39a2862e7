//! What a type of element may hold. It is learnt by having the type read an empty element, so the
//! loader and the editor cannot disagree.

use crate::data::text::word::Thing;

#[derive(Clone, Debug, PartialEq)]
pub enum FieldKind {
    Number,
    Bool,
    Text,
    Code,
    Condition,
    /// Ids, with commas between.
    Names(Thing),
    Vector,
    Rectangle,
    Path,
    /// Any number of children that have these fields.
    Groups(Vec<Field>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    pub name: &'static str,
    pub kind: FieldKind,
    pub is_required: bool,
    /// The parts of what it is when left out, if that is known.
    pub default: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Schema {
    pub fields: Vec<Field>,
    /// The kinds of thing that verbs take it for.
    pub things: Vec<Thing>,
}

#[cfg(feature = "editor")]
pub(crate) type Schemas = Vec<(crate::data::Word, Schema)>;
