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
}
