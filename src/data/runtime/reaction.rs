//! Running a world's code strings.

use std::fmt;
use std::rc::Rc;

use hecs::Entity;

use super::interpreter::Interpreter;
use super::library::{Library, WeakLibrary};
use super::reports::FileLine;
use super::start;
use crate::data::declarations::snippet::{Compiled, SnippetSlot};
use crate::data::program::operand::{LocalValue, Operand};
use crate::internal::WeakEntity;
use crate::{ActionExt, spawn};

/// A property that is code. The default does nothing.
///
/// ```
/// use downstage::data::{Playbook, Properties, Reaction, Source, Verbs};
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let book = Playbook::new(Verbs::new());
/// book.add_element("Bell", |own: &mut Properties<'_>| {
///     let on_ring: Reaction = own.required("OnRing");
///     move |bell: Entity| on_ring.run(bell)
/// });
/// book.load([Source::new("tower.xml", "<Bell OnRing='Set(ready, true)'/>")]).unwrap();
/// director.spawn(async move { book.set_up() });
/// director.tick(&mut world, 0.0);
/// assert!(Stage::of(&mut director).var("ready").is_true());
/// ```
#[derive(Clone, Default)]
pub struct Reaction(Option<(WeakLibrary, SnippetSlot)>);

impl Reaction {
    pub(crate) fn new(library: WeakLibrary, slot: Option<SnippetSlot>) -> Self {
        Self(slot.map(|slot| (library, slot)))
    }

    pub(crate) fn into_slot(self) -> Option<SnippetSlot> {
        self.0.map(|(_, slot)| slot)
    }

    /// Starts the code as an independent script in which `self` is this actor, and waits for its
    /// end. So code that removes its own element still runs on.
    pub fn run(&self, actor: Entity) -> impl Future<Output = ()> + use<> {
        let this = self.clone();
        // The world may be left before the first poll. The host has no current world to ask for.
        let remembered = WeakEntity::try_new(actor);
        async move {
            let actor = remembered.unwrap_or_else(|| WeakEntity::new(actor));
            if let Some((library, Compiled::Code(code))) = this.compiled() {
                // A fault of the code has been reported, and ends only the code.
                let _ = start::start_code(Interpreter::new(&library, code, Some(actor))).await;
            }
        }
    }

    pub(crate) fn library(&self) -> Option<Library> {
        self.0.as_ref()?.0.upgrade()
    }

    fn compiled(&self) -> Option<(Library, Compiled)> {
        let (library, slot) = self.0.as_ref()?;
        Some((library.upgrade()?, slot.borrow().clone()))
    }

    /// For a property that is a condition. With none it holds.
    pub(crate) fn holds(&self, actor: Entity) -> bool {
        let Some((library, Compiled::Condition(test))) = self.compiled() else {
            return true;
        };
        let interpreter =
            Interpreter::new(&library, Rc::clone(&test.code), Some(WeakEntity::new(actor)));
        test.inner.expression.holds(&interpreter).unwrap_or_else(|message| {
            // The fault gets a script of its own, so that the trigger goes on.
            if !test.has_faulted.replace(true) {
                let fault = std::future::ready(Err::<(), _>(message)).or_fail();
                let fault = FileLine::new(&test.code.file, test.line).run(fault);
                spawn(fault).named(test.code.name.to_string());
            }
            false
        })
    }

    /// Like [`holds`](Self::holds), but it rolls no dice: a condition that has any may hold.
    pub(crate) fn may_hold(&self, actor: Entity) -> bool {
        matches!(self.compiled(), Some((_, Compiled::Condition(test))) if test.inner.is_random)
            || self.holds(actor)
    }

    /// For the arguments on an `on` line.
    pub(crate) fn arguments(&self, actor: WeakEntity) -> Result<Vec<LocalValue>, String> {
        let Some((library, Compiled::Arguments(arguments))) = self.compiled() else {
            return Ok(Vec::new());
        };
        let interpreter = Interpreter::new(&library, Rc::clone(&arguments.code), Some(actor));
        let pass = |operand: &Operand| Ok(operand.settled(&interpreter)?.passed(&interpreter));
        arguments.inner.iter().map(pass).collect()
    }
}

impl fmt::Debug for Reaction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reaction").finish_non_exhaustive()
    }
}
