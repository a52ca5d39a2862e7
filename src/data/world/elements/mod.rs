//! The built-in types of element. Each file adds one group, and [`looks`] draws them.

pub(crate) mod creatures;
pub(crate) mod events;
pub(crate) mod fixtures;
pub(crate) mod forces;
pub(crate) mod looks;
pub(crate) mod triggers;

use super::element_types::ElementTypes;

pub(crate) fn built_in() -> ElementTypes {
    let mut types = ElementTypes::default();
    for add in [creatures::add, fixtures::add, forces::add, triggers::add, events::add] {
        add(&mut types);
    }
    types
}
