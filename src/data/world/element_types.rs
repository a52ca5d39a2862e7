//! The types of element that worlds may have.

use std::panic::Location;
use std::rc::Rc;

use hecs::Entity;

use super::properties::Properties;
use crate::data::declarations::element::Build;
use crate::data::runtime::reports::warn_of_error;
use crate::data::text::word::WordMap;

/// Reads an element's properties, and gives what builds it.
pub(crate) type ReadElement = Rc<dyn Fn(&mut Properties<'_>) -> Build>;

#[derive(Clone, Default)]
pub(crate) struct ElementTypes(pub WordMap<ReadElement>);

impl ElementTypes {
    pub fn add<B, F>(&mut self, name: &str, read: impl Fn(&mut Properties<'_>) -> B + 'static)
    where
        B: Fn(Entity) -> F + 'static,
        F: IntoFuture + 'static,
    {
        self.0.insert(name, Rc::new(move |properties| erase(read(properties))));
    }

    pub fn knows(&self, element: &str) -> bool {
        element.eq_ignore_ascii_case("Constants") || self.0.get(element).is_some()
    }
}

pub(crate) fn erase<F: IntoFuture + 'static>(build: impl Fn(Entity) -> F + 'static) -> Build {
    Box::new(move |entity| {
        let script = build(entity);
        Box::pin(async move {
            let output = script.await;
            warn_of_error(&output, Location::caller());
        })
    })
}
