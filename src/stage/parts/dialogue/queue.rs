//! Which line has the box, and which wait for it.
//!
//! Lines take turns, oldest first. A line goes ahead of those whose scripts are paused. They keep
//! their pages, and have the box back when it is done.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use super::page::Page;
use super::passage::{Passage, share};
use crate::Signal;
use crate::internal::PauseWatch;
use crate::stage::base::shared::{SharedRc, WeakRc};
use crate::stage::text::language::Language;
use crate::stage::text::layout::Layout;

/// A line's place in the queue, which it leaves by dropping this.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Ticket {
    /// Its key in the queue. Lower is further ahead.
    place: Cell<i64>,
    script: PauseWatch,
    /// It is false while the line waits, and again if another goes ahead of it.
    has_box: Cell<bool>,
    pub page: RefCell<Option<Page>>,
    later_pages: RefCell<VecDeque<Page>>,
    passage: RefCell<Passage>,
    /// Its pages have been made, and its script has yet to start their voice.
    is_fresh: Cell<bool>,
    /// Emitted when the page is dismissed or replaced, or the box is lost. The lines behind hear it
    /// close.
    pub interrupted: Signal,
    /// It is set when the line's options first show.
    pub question: Cell<Option<Question>>,
}

#[derive(Clone, Copy)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Question {
    /// The option that is selected first, and that is picked if the time runs out.
    pub first_option: usize,
    /// That option came from the queue of answers.
    pub is_answered: bool,
}

impl Ticket {
    fn new(place: i64, script: PauseWatch) -> Self {
        Self {
            place: Cell::new(place),
            script,
            has_box: Cell::new(false),
            page: RefCell::default(),
            later_pages: RefCell::default(),
            passage: RefCell::default(),
            is_fresh: Cell::new(false),
            interrupted: Signal::new(),
            question: Cell::new(None),
        }
    }

    pub fn has_box(&self) -> bool {
        self.has_box.get()
    }

    pub fn passage(&self) -> std::cell::Ref<'_, Passage> {
        self.passage.borrow()
    }

    /// Shows a passage's first page.
    pub fn begin(&self, passage: Passage, layout: &Layout, language: &Language) {
        self.later_pages.replace(passage.pages(layout, language));
        self.passage.replace(passage);
        self.is_fresh.set(true);
        self.turn_page();
    }

    /// Returns whether there was another page.
    pub fn turn_page(&self) -> bool {
        let Some(next) = self.later_pages.borrow_mut().pop_front() else {
            return false;
        };
        self.page.replace(Some(next));
        true
    }

    /// Returns whether its pages are new since this was last called.
    pub fn take_fresh(&self) -> bool {
        self.is_fresh.take()
    }

    /// Has its pages share this time on auto-play.
    pub fn set_reading_time(&self, time: Duration) {
        let (mut page, mut later) = (self.page.borrow_mut(), self.later_pages.borrow_mut());
        share(page.iter_mut().chain(&mut *later).collect(), time, Page::set_reading_time);
    }

    /// Makes its pages again. They break elsewhere now, so the player starts from the first, unless
    /// they have come to the answer.
    pub fn translate(&self, layout: &Layout, language: &Language) {
        let mut current = self.page.borrow_mut();
        let is_over = |page: &Page| page.is_dismissed() && self.later_pages.borrow().is_empty();
        let Some(old) = current.as_mut().filter(|page| !is_over(page)) else {
            return;
        };
        let mut pages = self.passage.borrow().pages(layout, language);
        if old.asks() {
            pages.drain(..pages.len() - 1);
        }
        if let Some(mut new) = pages.pop_front() {
            new.take_over_from(old);
            *old = new;
        }
        self.later_pages.replace(pages);
        self.is_fresh.set(true);
        self.interrupted.emit(());
    }
}

#[derive(Default)]
pub(crate) struct LineQueue(BTreeMap<i64, WeakRc<Ticket>>);

impl LineQueue {
    /// Puts the running script's line at the back.
    pub fn join(&mut self) -> SharedRc<Ticket> {
        while let Some(front) = self.0.first_entry()
            && !front.get().is_alive()
        {
            front.remove();
        }
        // A save leaves out the lines that have ended, so they must not count for the place.
        while let Some(back) = self.0.last_entry()
            && !back.get().is_alive()
        {
            back.remove();
        }
        let place = self.0.last_key_value().map_or(0, |(last, _)| last + 1);
        let ticket = SharedRc::new(Ticket::new(place, PauseWatch::current()));
        self.0.insert(place, ticket.downgrade());
        ticket
    }

    /// Gives the line the box, or else gives the nearest running line ahead of it.
    pub fn try_take_box(&mut self, ticket: &SharedRc<Ticket>) -> Result<(), SharedRc<Ticket>> {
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
        self.0.insert(ticket.place.get(), ticket.downgrade());
        ticket.has_box.set(true);
        Ok(())
    }

    pub fn tickets(&self) -> impl Iterator<Item = SharedRc<Ticket>> {
        self.0.values().filter_map(WeakRc::upgrade)
    }

    /// The line on the screen. A paused one stays there while no other wants the box.
    pub fn shown(&self) -> Option<SharedRc<Ticket>> {
        self.tickets().find(|ticket| ticket.page.borrow().is_some())
    }

    /// The line that a press goes to: the one on the screen, unless it is paused or dismissed.
    pub fn listening(&self) -> Option<SharedRc<Ticket>> {
        let ticket = self.shown()?;
        let is_open = ticket.page.borrow().as_ref().is_some_and(|page| !page.is_dismissed());
        (is_open && !ticket.script.is_paused()).then_some(ticket)
    }

    /// Whether a script that is not paused has the box or waits for it.
    pub fn is_in_use(&self) -> bool {
        self.tickets().any(|ticket| !ticket.script.is_paused())
    }
}

#[cfg(feature = "save")]
impl crate::stage::base::shared::Gone for Ticket {
    fn gone() -> Result<Self, String> {
        Ok(Self::new(0, PauseWatch::of_nobody()?))
    }
}

#[cfg(feature = "save")]
impl serde::Serialize for LineQueue {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.tickets())
    }
}

#[cfg(feature = "save")]
impl<'de> serde::Deserialize<'de> for LineQueue {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let tickets = Vec::<SharedRc<Ticket>>::deserialize(from)?;
        Ok(Self(tickets.iter().map(|ticket| (ticket.place.get(), ticket.downgrade())).collect()))
    }
}
