//! The running copies of each script, by library and name.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::rc::{Rc, Weak};

use super::interpreter::Interpreter;
use super::library::{Library, LibraryId};
use crate::internal::{unrecorded, with_resource_or};
use crate::stage::base::names::folded;
use crate::util::Pruning;
use crate::{Director, Script};

/// The copies of one script by serial number, so oldest first. Those in Rust have no interpreter.
type Copies = RefCell<BTreeMap<u64, (Script, Weak<Interpreter>)>>;

/// A director's resource.
#[derive(Default)]
struct RunningScripts {
    by_name: HashMap<(LibraryId, String), Weak<Copies>>,
    /// Of the names that have no copy left.
    pruning: Pruning,
    last_serial: u64,
}

fn with_playing<O>(access: impl FnOnce(&mut RunningScripts) -> O) -> O {
    // A replay lists the scripts again as it makes them.
    unrecorded(|| with_resource_or(|| Some(RunningScripts::default()), access))
}

impl RunningScripts {
    fn copies(&mut self, library: &Library, name: &str) -> Rc<Copies> {
        if self.pruning.is_due(self.by_name.len()) {
            self.by_name.retain(|_, copies| copies.strong_count() > 0);
            self.pruning.done(self.by_name.len());
        }
        let known = self.by_name.entry((library.id(), folded(name).into_owned())).or_default();
        let copies = known.upgrade().unwrap_or_default();
        *known = Rc::downgrade(&copies);
        copies
    }
}

/// A script's place in the list. The script owns it, and leaves the list when it is dropped.
pub(crate) struct Listing {
    copies: RefCell<Rc<Copies>>,
    serial: u64,
}

impl Listing {
    pub fn new(library: &Library, name: &str) -> Self {
        with_playing(|playing| {
            playing.last_serial += 1;
            Self {
                copies: RefCell::new(playing.copies(library, name)),
                serial: playing.last_serial,
            }
        })
    }

    /// Fills the place, once the script has been spawned.
    pub fn fill(&self, script: Script, interpreter: Weak<Interpreter>) {
        self.copies.borrow().borrow_mut().insert(self.serial, (script, interpreter));
    }

    /// Lists a pilot under the script that it has switched to.
    pub fn rename(&self, library: &Library, name: &str) {
        let old = self.copies.replace(with_playing(|playing| playing.copies(library, name)));
        let entry = old.borrow_mut().remove(&self.serial);
        if let Some((script, interpreter)) = entry {
            self.fill(script, interpreter);
        }
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        self.copies.get_mut().borrow_mut().remove(&self.serial);
    }
}

/// Cancels every copy of one of this library's scripts.
pub(crate) fn cancel(library: &Library, name: &str) {
    // No script is dropped while a resource is lent, so the list does not change under the loop.
    with_playing(|playing| {
        for (script, _) in playing.copies(library, name).borrow().values() {
            script.cancel();
        }
    });
}

/// This library's running data scripts, oldest first.
pub(crate) fn interpreters(library: &Library, director: &Director) -> Vec<Rc<Interpreter>> {
    let names =
        director.resource::<RunningScripts>().into_iter().flat_map(|playing| &playing.by_name);
    let own = names.filter(|((id, _), _)| *id == library.id());
    let mut running = BTreeMap::new();
    for copies in own.filter_map(|(_, copies)| copies.upgrade()) {
        for (serial, (script, interpreter)) in copies.borrow().iter() {
            if script.is_running() {
                running.insert(*serial, interpreter.upgrade());
            }
        }
    }
    running.into_values().flatten().collect()
}
