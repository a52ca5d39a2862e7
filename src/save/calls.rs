//! Registering the library's own named calls.

use std::rc::Rc;

use super::saves::Saves;
use crate::director::journal::data::decode;
use crate::director::journal::registry::{IfChanged, NamedCall};
use crate::director::journal::{Data, unrecorded};

impl Saves {
    /// Has a load repeat the `named_call` of this name by calling `run`.
    pub(crate) fn call<A: Data>(
        mut self,
        name: &str,
        if_changed: IfChanged,
        run: impl Fn(A) -> Result<(), String> + 'static,
    ) -> Self {
        let run = Rc::new(move |arguments: &str| run(unrecorded(|| decode(arguments))?));
        self.registry.calls.insert(name.to_owned(), NamedCall { run, if_changed });
        self
    }

    /// Adds a part that is loaded before those that are there already.
    #[cfg(feature = "data")]
    pub(crate) fn first_part(self, part: super::Part) -> Self {
        let mut saves = self.part(part);
        saves.parts.rotate_right(1);
        saves
    }

    /// Changes what a later layer keeps in the registry.
    #[cfg(feature = "data")]
    pub(crate) fn extra<T: Clone + Default + 'static>(
        mut self,
        change: impl FnOnce(&mut T),
    ) -> Self {
        let mut extra = self.registry.extra::<T>().map(Rc::unwrap_or_clone).unwrap_or_default();
        change(&mut extra);
        self.registry.extras.insert(std::any::TypeId::of::<T>(), Rc::new(extra));
        self
    }
}
