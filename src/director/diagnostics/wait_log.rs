//! What the actions in one poll say about themselves.
//!
//! A pending action records itself each time it is polled, so an action that has been dropped needs
//! no removing. The first record stays here until the poll ends, which allocates nothing. Later
//! ones go straight to the task's list.

use std::cell::Cell;

use super::wait_record::{WaitKind, WaitRecord};
use crate::director::time::Time;
use crate::util::CallSite;

pub(crate) struct WaitLog {
    /// The line of the action that was polled last.
    site: Cell<Option<CallSite>>,
    /// The poll is inside a verb, whose line stands for all the actions that it is made of.
    site_is_fixed: Cell<bool>,
    first: Cell<Option<WaitRecord>>,
    /// How many records this poll has put in the task's list.
    listed: Cell<u32>,
    /// The first record must be listed too, because it has a data file's line or a trace's span.
    lists_all: Cell<bool>,
    is_traced: Cell<bool>,
}

/// How full a [`WaitLog`] was.
#[derive(Clone, Copy)]
pub(crate) struct WaitLogMark {
    has_first: bool,
    listed: u32,
}

impl WaitLog {
    pub const fn new() -> Self {
        Self {
            site: Cell::new(None),
            site_is_fixed: Cell::new(false),
            first: Cell::new(None),
            listed: Cell::new(0),
            lists_all: Cell::new(false),
            is_traced: Cell::new(false),
        }
    }

    pub fn set_traced(&self, is_traced: bool) {
        self.is_traced.set(is_traced);
    }

    pub fn is_traced(&self) -> bool {
        self.is_traced.get()
    }

    #[inline]
    pub fn begin_poll(&self) {
        self.site.set(None);
        self.first.set(None);
        self.listed.set(0);
        self.lists_all.set(self.is_traced.get());
    }

    #[inline]
    pub fn site(&self) -> Option<CallSite> {
        self.site.get()
    }

    pub fn restore_site(&self, site: Option<CallSite>) {
        self.site.set(site);
    }

    /// The line of the verb that the poll is inside, if any.
    #[cfg(any(feature = "stage", feature = "save"))]
    pub fn fixed_site(&self) -> Option<CallSite> {
        self.site.get().filter(|_| self.site_is_fixed.get())
    }

    #[inline]
    pub fn enter(&self, site: CallSite) {
        if !self.site_is_fixed.get() {
            self.site.set(Some(site));
        }
    }

    /// Returns whether the site was fixed before.
    #[inline]
    pub fn set_site_fixed(&self, is_fixed: bool) -> bool {
        self.site_is_fixed.replace(is_fixed)
    }

    #[inline]
    pub fn list_all(&self) {
        self.lists_all.set(true);
    }

    /// Records the poll's first wait. Returns `false` if the caller must list the wait instead.
    #[inline]
    pub fn record_first(&self, kind: WaitKind, until: Time) -> bool {
        let has_room = self.first.get().is_none() && !self.lists_all.get();
        if has_room {
            self.first.set(Some(WaitRecord { kind, site: self.site.get(), until }));
        }
        has_room
    }

    #[inline]
    pub fn first(&self) -> Option<WaitRecord> {
        self.first.get()
    }

    pub fn listed(&self) -> usize {
        self.listed.get() as usize
    }

    pub fn count_listed(&self) {
        self.listed.set(self.listed.get() + 1);
    }

    #[inline]
    pub fn mark(&self) -> WaitLogMark {
        WaitLogMark { has_first: self.first.get().is_some(), listed: self.listed.get() }
    }

    /// Forgets the records that were made since the mark.
    #[inline]
    pub fn truncate(&self, mark: WaitLogMark) {
        if !mark.has_first {
            self.first.set(None);
        }
        self.listed.set(mark.listed);
    }

    pub fn swap(&self, other: &Self) {
        self.site.swap(&other.site);
        self.site_is_fixed.swap(&other.site_is_fixed);
        self.first.swap(&other.first);
        self.listed.swap(&other.listed);
        self.lists_all.swap(&other.lists_all);
        self.is_traced.swap(&other.is_traced);
    }
}
