//! Which line has the box, and which wait for it.
//!
//! Lines take turns, oldest first. A line goes ahead of those whose scripts are paused. They keep
//! their pages, and have the box back when it is done.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use super::page::Page;
use crate::Signal;
use crate::internal::PauseWatch;

/// A line's place in the queue, which it leaves by dropping this.
pub(crate) struct Ticket {
    /// Its key in the queue. Lower is further ahead.
    place: Cell<i64>,
    script: PauseWatch,
    /// It is false while the line waits, and again if another goes ahead of it.
    has_box: Cell<bool>,
    pub page: RefCell<Option<Page>>,
    /// Emitted when the page is dismissed or the box is lost. The lines behind hear it close.
    pub interrupted: Signal,
}

impl Ticket {
    pub fn has_box(&self) -> bool {
        self.has_box.get()
    }
}

#[derive(Default)]
pub(crate) struct LineQueue(BTreeMap<i64, Weak<Ticket>>);

impl LineQueue {
    /// Puts the running script's line at the back.
    pub fn join(&mut self) -> Rc<Ticket> {
        while let Some(front) = self.0.first_entry()
            && front.get().strong_count() == 0
        {
            front.remove();
        }
        let place = self.0.last_key_value().map_or(0, |(last, _)| last + 1);
        let ticket = Rc::new(Ticket {
            place: Cell::new(place),
            script: PauseWatch::current(),
            has_box: Cell::new(false),
            page: RefCell::default(),
            interrupted: Signal::new(),
        });
        self.0.insert(place, Rc::downgrade(&ticket));
        ticket
    }

    /// Gives the line the box, or else gives the nearest running line ahead of it.
    pub fn try_take_box(&mut self, ticket: &Rc<Ticket>) -> Result<(), Rc<Ticket>> {
        let mut ahead = self.0.range(..ticket.place.get()).rev().filter_map(|(_, t)| t.upgrade());
        if let Some(running) = ahead.find(|other| !other.script.is_paused()) {
            return Err(running);
        }
        self.0.remove(&ticket.place.get());
        while let Some(front) = self.0.first_entry() {
            let Some(paused) = front.get().upgrade() else {
                front.remove();
                continue;
            };
            ticket.place.set(ticket.place.get().min(front.key() - 1));
            if paused.has_box.replace(false) {
                paused.interrupted.emit(());
            }
            break;
        }
        self.0.insert(ticket.place.get(), Rc::downgrade(ticket));
        ticket.has_box.set(true);
        Ok(())
    }

    fn tickets(&self) -> impl Iterator<Item = Rc<Ticket>> {
        self.0.values().filter_map(Weak::upgrade)
    }

    /// The line on the screen. A paused one stays there while no other wants the box.
    pub fn shown(&self) -> Option<Rc<Ticket>> {
        self.tickets().find(|ticket| ticket.page.borrow().is_some())
    }

    /// The line that a press goes to: the one on the screen, unless it is paused or dismissed.
    pub fn listening(&self) -> Option<Rc<Ticket>> {
        let ticket = self.shown()?;
        let is_open = ticket.page.borrow().as_ref().is_some_and(|page| !page.is_dismissed());
        (is_open && !ticket.script.is_paused()).then_some(ticket)
    }

    /// Whether a script that is not paused has the box or waits for it.
    pub fn is_in_use(&self) -> bool {
        self.tickets().any(|ticket| !ticket.script.is_paused())
    }
}
