//! The parts of a world that can be checked only once every file's names are known.

use std::cell::RefCell;
use std::fmt;
use std::rc::Rc;

use hecs::Entity;

use crate::data::binder::Binder;
use crate::data::calls::{self, Mapped};
use crate::data::code::Code;
use crate::data::condition::Condition;
use crate::data::cue;
use crate::data::playbook::WeakBook;
use crate::data::run::Performer;
use crate::data::token::{Shape, Token};
use crate::data::verbs::Kind;
use crate::data::word::{Thing, Word};

#[derive(Clone, Copy)]
pub(in crate::data) enum Role {
    Code,
    Condition,
    /// A name, which must be of this kind.
    Name(Thing),
}

#[derive(Clone, Default)]
pub(in crate::data) enum Compiled {
    #[default]
    Nothing,
    Code(Rc<Code>),
    Condition(Rc<(Condition, Rc<Code>)>),
}

pub(in crate::data) struct Snippet {
    /// The element's id or `Type:line`, a dot, and the property.
    pub name: Word,
    pub role: Role,
    pub written: Mapped,
    pub slot: Rc<RefCell<Compiled>>,
}

impl Snippet {
    pub fn compile(&self, binder: &mut Binder<'_>) -> Compiled {
        let Mapped { text, places } = &self.written;
        match self.role {
            Role::Code => Compiled::Code(Rc::new(calls::compile(binder, &self.written))),
            Role::Condition => calls::compile_condition(binder, &self.written).map_or(
                Compiled::Nothing,
                |condition| {
                    Compiled::Condition(Rc::new((
                        condition,
                        Rc::new(Code::new(self.name.clone(), binder.text, false)),
                    )))
                },
            ),
            Role::Name(thing) => {
                let span = places[0]..places[text.len()];
                binder.operand(
                    Kind::Listed(thing),
                    &Token {
                        shape: Shape::Word,
                        raw: text,
                        span,
                        places: None,
                        after_comma: false,
                    },
                );
                Compiled::Nothing
            }
        }
    }

    pub fn commit(&self, compiled: Compiled) {
        *self.slot.borrow_mut() = compiled;
    }
}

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
pub struct Reaction(pub(super) Option<(WeakBook, Rc<RefCell<Compiled>>)>);

impl Reaction {
    /// Starts the code as an independent script in which `self` is this actor, and waits for its
    /// end. So code that removes its own element still runs on.
    pub fn run(&self, actor: Entity) -> impl Future<Output = ()> + use<> {
        let this = self.clone();
        async move {
            if let Some((book, Compiled::Code(code))) = this.compiled() {
                let _ = cue::start_code(&book, code, Some(actor)).await;
            }
        }
    }

    fn compiled(&self) -> Option<(crate::data::Playbook, Compiled)> {
        let (book, slot) = self.0.as_ref()?;
        Some((book.upgrade()?, slot.borrow().clone()))
    }

    /// For a property that is a condition. With none it holds.
    pub(super) fn holds(&self, actor: Entity) -> bool {
        let Some((book, Compiled::Condition(test))) = self.compiled() else {
            return true;
        };
        test.0.holds(&Performer::new(&book, Rc::clone(&test.1), Some(actor)))
    }
}

impl fmt::Debug for Reaction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reaction").finish_non_exhaustive()
    }
}
