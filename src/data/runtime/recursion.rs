//! Stopping scripts that start themselves without end.
//!
//! The director's own limits would stop them too, but a script that starts two copies of itself
//! first fills the memory with a million. Recursion can only end if it tests something and changes
//! something, so any other is stopped early. The rest is left to the director.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use super::reports::FileLine;
use crate::data::program::code::Code;
use crate::internal::run_away;
use crate::{Stopped, root_clock};

/// How often recursion that cannot end may start a script in one instant.
const MAX_STARTS: u32 = 10_000;
/// A longer list of ancestors starts afresh, so that searching it stays cheap.
const MAX_ANCESTORS: usize = 64;

/// The scripts that one script has started in one instant, directly or through others.
#[derive(Default)]
struct Family {
    instant: Duration,
    /// These four are about its recursive members only.
    starts: Cell<u32>,
    last_start: RefCell<FileLine>,
    has_tested: Cell<bool>,
    has_acted: Cell<bool>,
    is_stopped: Cell<bool>,
}

struct Member {
    family: Rc<Family>,
    /// Its own code, and that of the family's members that led to it. They are only compared.
    ancestors: Rc<[*const Code]>,
    /// It, or one that led to it, runs the same code as an earlier one.
    is_recursive: bool,
}

/// How a running script came to be started.
#[derive(Default)]
pub(crate) struct Lineage(RefCell<Option<Member>>);

impl Lineage {
    /// The lineage of a `callee` that this script starts from a line of its `code`.
    pub fn of_callee(&self, code: &Rc<Code>, line: u32, callee: &Rc<Code>) -> Self {
        let instant = root_clock().now();
        let mut own = self.0.borrow_mut();
        // What is left of a stopped recursion stays in its family, or it would start again later.
        own.take_if(|own| {
            own.family.instant != instant && !(own.is_recursive && own.family.is_stopped.get())
        });
        let own = own.get_or_insert_with(|| Member {
            family: Rc::new(Family { instant, ..Family::default() }),
            ancestors: Rc::new([Rc::as_ptr(code)]),
            is_recursive: false,
        });

        let callee = Rc::as_ptr(callee);
        let repeats = own.ancestors.contains(&callee);
        if repeats && own.is_recursive {
            own.family.starts.update(|starts| starts.saturating_add(1));
            own.family.last_start.replace(FileLine::new(&code.file, line));
        }
        let ancestors = if repeats {
            Rc::clone(&own.ancestors)
        } else if own.ancestors.len() == MAX_ANCESTORS {
            Rc::from([callee])
        } else {
            own.ancestors.iter().copied().chain([callee]).collect()
        };
        let is_recursive = own.is_recursive || repeats;
        Self(RefCell::new(Some(Member { family: Rc::clone(&own.family), ancestors, is_recursive })))
    }

    /// Its family, if it is recursive.
    #[inline]
    fn recursion(&self) -> Option<Rc<Family>> {
        let own = self.0.borrow();
        own.as_ref().filter(|own| own.is_recursive).map(|own| Rc::clone(&own.family))
    }

    /// Notes that the script's way depends on a variable or on another script.
    #[inline]
    pub fn note_test(&self) {
        if let Some(family) = self.recursion() {
            family.has_tested.set(true);
        }
    }

    /// Notes a verb that may change what a test sees.
    #[inline]
    pub fn note_action(&self) {
        if let Some(family) = self.recursion() {
            family.has_acted.set(true);
        }
    }

    /// Ends a new script that is part of endless recursion. Only the first of a family reports.
    pub async fn admit(&self) -> Result<(), Stopped> {
        let Some(family) = self.recursion() else {
            return Ok(());
        };
        if family.is_stopped.get() {
            return Err(Stopped::Faulted);
        }
        let may_end = family.has_tested.get() && family.has_acted.get();
        if may_end || family.starts.get() < MAX_STARTS {
            return Ok(());
        }
        family.is_stopped.set(true);
        let message =
            format!("{MAX_STARTS} recursive starts with no time passing, and no way to end");
        family.last_start.take().run(run_away(message)).await
    }
}
