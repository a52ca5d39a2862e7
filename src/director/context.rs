//! Which director is at work on this thread.

use std::cell::RefCell;
use std::rc::Rc;

use super::engine::Engine;
use super::link::Link;
use super::turn::{self, Turn};

thread_local! {
    /// The directors at work, innermost last: one may tick inside another's script.
    static AT_WORK: RefCell<Vec<Rc<Engine>>> = const { RefCell::new(Vec::new()) };
}

#[inline(always)]
fn search(pick: impl FnOnce(&[Rc<Engine>]) -> Option<&Rc<Engine>>) -> Option<Rc<Engine>> {
    let found = AT_WORK.try_with(|engines| pick(&engines.borrow()).cloned());
    found.ok().flatten()
}

#[inline]
pub(crate) fn try_current() -> Option<Rc<Engine>> {
    search(<[_]>::last)
}

/// The director whose script is calling.
#[inline]
#[track_caller]
pub(crate) fn current() -> Rc<Engine> {
    match try_current() {
        Some(engine) => engine,
        None => outside(),
    }
}

/// The director behind a handle, if it is at work on this thread.
pub(super) fn find(link: &Link) -> Option<Rc<Engine>> {
    search(|engines| {
        let is_linked = |engine: &&Rc<Engine>| std::ptr::eq(&*engine.link, link);
        engines.iter().rfind(is_linked)
    })
}

#[cold]
#[track_caller]
pub(super) fn outside() -> ! {
    panic!(
        "a script function was used outside a script; \
         put the call in an async block and give that to `Director::run` or `Director::spawn`"
    )
}

/// Makes a director the current one until dropped.
pub(super) struct Entered {
    outer_turn: Turn,
}

impl Entered {
    pub fn new(engine: &Rc<Engine>) -> Self {
        if let Some(outer) = try_current() {
            outer.is_current.set(false);
        }
        // This fails only while the thread ends, when no script function can work either.
        let _ = AT_WORK.try_with(|engines| engines.borrow_mut().push(Rc::clone(engine)));
        engine.is_current.set(true);
        Self { outer_turn: turn::replace(Turn::NOBODY) }
    }
}

impl Drop for Entered {
    fn drop(&mut self) {
        if let Ok(Some(inner)) = AT_WORK.try_with(|engines| engines.borrow_mut().pop()) {
            inner.is_current.set(false);
        }
        turn::replace(self.outer_turn);
        if let Some(outer) = try_current() {
            outer.is_current.set(true);
            outer.settle();
        }
    }
}
