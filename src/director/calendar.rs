//! A clock's timers, in exact order at a constant cost each.
//!
//! A timer that is due in the next few seconds is filed, unsorted, under its *day* of about 2 ms. A
//! day is sorted when it comes up. Other timers, and all of them while they are few, go in a heap.

use std::cmp::Reverse;

use smallvec::SmallVec;

use super::roster::{Pruning, room};
use super::time::Time;
use super::timers::{Due, Timer, Timers};

const DAY_BITS: u32 = 24;
const DAYS: usize = 4096;
/// Up to this many timers are better off in the heap.
const FEW: usize = 32;
/// How many scripts are brought into the cache at once.
pub(super) const BATCH: usize = 32;
const PAGE: u32 = 8;
/// As a place in the pool, it is the last of a page that is not there.
const NOWHERE: u32 = u32::MAX;
const NO_DAY: u64 = u64::MAX;

/// All days share one pool of pages, so a busy day allocates nothing.
struct Page {
    timers: [Timer; PAGE as usize],
    /// The last place in the day's page before, or in the next free page.
    older: u32,
}

struct Days {
    /// The place of each day's newest timer, and a bit for each day that has one.
    newest: [u32; DAYS],
    busy: [u64; DAYS / 64],
    pages: Vec<Page>,
    free: u32,
}

impl Days {
    #[cold]
    fn new() -> Box<Self> {
        let (newest, busy) = ([NOWHERE; DAYS], [0; DAYS / 64]);
        Box::new(Self { newest, busy, pages: Vec::new(), free: NOWHERE })
    }

    #[inline]
    fn file(&mut self, timer: Timer) {
        let day = (timer.due.at >> DAY_BITS) as usize % DAYS;
        let mut place = self.newest[day].wrapping_add(1);
        if place.is_multiple_of(PAGE) {
            place = self.add_page(day, timer);
        }
        self.pages[(place / PAGE) as usize].timers[(place % PAGE) as usize] = timer;
        self.newest[day] = place;
    }

    /// Gives the page's first place.
    fn add_page(&mut self, day: usize, filler: Timer) -> u32 {
        let (index, older) = (self.free / PAGE, self.newest[day]);
        self.busy[day / 64] |= 1 << (day % 64);
        if let Some(page) = self.pages.get_mut(index as usize) {
            self.free = std::mem::replace(&mut page.older, older);
            return index * PAGE;
        }
        self.pages.reserve_exact(room(self.pages.len(), self.pages.capacity()));
        self.pages.push(Page { timers: [filler; PAGE as usize], older });
        (self.pages.len() as u32 - 1) * PAGE
    }

    /// Empties a day, and gives the place of its newest timer.
    fn detach(&mut self, day: usize) -> u32 {
        self.busy[day / 64] &= !(1 << (day % 64));
        std::mem::replace(&mut self.newest[day], NOWHERE)
    }

    /// Frees a detached page and gives its timers. `place` moves to the page before.
    fn release(&mut self, place: &mut u32) -> Option<&[Timer]> {
        let page = self.pages.get_mut((*place / PAGE) as usize)?;
        let last = (*place % PAGE) as usize;
        (*place, page.older, self.free) = (page.older, self.free, *place);
        Some(&page.timers[..=last])
    }

    /// The first busy day from this one on.
    fn first_from(&self, mut day: u64) -> u64 {
        for _ in 0..=DAYS / 64 {
            let bits = self.busy[day as usize % DAYS / 64] >> (day % 64);
            if bits != 0 {
                return day + u64::from(bits.trailing_zeros());
            }
            day = (day | 63) + 1;
        }
        NO_DAY
    }
}

pub(super) struct Calendar {
    heap: Timers,
    days: Option<Box<Days>>,
    first_day: u64,
    /// The timers of the days that have come up, latest first.
    open: Vec<Timer>,
    /// How many of them have yet to be warmed.
    cold: usize,
    /// How many timers are in `days`.
    filed: usize,
    pruning: Pruning,
    next: Due,
}

impl Default for Calendar {
    fn default() -> Self {
        let (heap, open, pruning) = Default::default();
        Self {
            heap,
            days: None,
            first_day: NO_DAY,
            open,
            cold: 0,
            filed: 0,
            pruning,
            next: Due::NEVER,
        }
    }
}

impl Calendar {
    /// No timer comes before this.
    #[inline]
    pub fn next(&self) -> Due {
        self.next
    }

    #[inline]
    pub fn push(&mut self, timer: Timer, now: Time, is_armed: impl Fn(&Timer) -> bool) {
        let (day, today) = (timer.due.at >> DAY_BITS, now >> DAY_BITS);
        let is_near = day > today && day < today.min(self.first_day) + DAYS as u64;
        if !is_near || self.filed + self.heap.len() < FEW {
            self.heap.push(timer, is_armed);
            self.next = self.next.min(timer.due);
            return;
        }
        if self.pruning.is_due(self.filed) {
            self.prune(is_armed);
        }
        self.days.get_or_insert_with(Days::new).file(timer);
        self.filed += 1;
        if day < self.first_day {
            self.first_day = day;
            self.next = self.next.min(self.dawn());
        }
    }

    /// Takes what is at [`next`](Self::next): a timer, armed or not, or a day that it then opens.
    /// `warm` is shown timers in batches, shortly before they fire.
    #[inline]
    pub fn pop(&mut self, warm: impl Fn(&[Timer])) -> Option<Timer> {
        let mut timer = self.open.pop_if(|timer| timer.due == self.next);
        if timer.is_none() {
            timer = self.pop_slowly();
        }
        if self.open.len() <= self.cold && self.cold > 0 {
            self.cold = self.open.len().saturating_sub(BATCH);
            warm(&self.open[self.cold..]);
        }
        let due = |timer: Option<Timer>| timer.map_or(Due::NEVER, |timer| timer.due);
        self.next = due(self.open.last().copied()).min(due(self.heap.first())).min(self.dawn());
        timer
    }

    fn pop_slowly(&mut self) -> Option<Timer> {
        let is_dawn = self.next == self.dawn();
        let Some(days) = self.days.as_mut().filter(|_| is_dawn) else {
            // The heap may have shed the timer that was next.
            return self
                .heap
                .first()
                .filter(|timer| timer.due == self.next)
                .and_then(|_| self.heap.pop());
        };
        let mut place = days.detach(self.first_day as usize % DAYS);
        while let Some(page) = days.release(&mut place) {
            self.open.extend(page.iter().rev());
            self.filed -= page.len();
        }
        self.first_day = days.first_from(self.first_day);
        self.cold = self.open.len();
        self.open.sort_unstable_by_key(|timer| Reverse(*timer));
        None
    }

    /// The start of the first busy day.
    #[inline]
    fn dawn(&self) -> Due {
        match self.first_day {
            NO_DAY => Due::NEVER,
            day => Due { at: day << DAY_BITS, order: 0 },
        }
    }

    #[cold]
    fn prune(&mut self, is_armed: impl Fn(&Timer) -> bool) {
        if let Some(days) = &mut self.days {
            let mut day = self.first_day;
            while day < self.first_day.saturating_add(DAYS as u64) {
                let mut place = days.detach(day as usize % DAYS);
                while let Some(page) = days.release(&mut place) {
                    let page: SmallVec<[Timer; PAGE as usize]> = SmallVec::from_slice(page);
                    for timer in page {
                        if is_armed(&timer) { days.file(timer) } else { self.filed -= 1 }
                    }
                }
                day = days.first_from(day + 1);
            }
        }
        self.pruning.done(self.filed);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::director::time::SECOND;

    #[test]
    fn armed_timers_come_out_in_the_order_of_a_sorted_set() {
        for seed in 0..40 {
            let mut dice = rand_pcg::Pcg32::seed_from_u64(seed);
            let (mut calendar, mut armed, mut now) = (Calendar::default(), BTreeSet::new(), 0);
            let reach = [SECOND / 100, SECOND, 9 * SECOND, 40 * SECOND][seed as usize % 4];
            for order in 1..4000 {
                let grid = [1, 1 << DAY_BITS][order as usize % 2];
                let at = (now + dice.next_u64() % reach).next_multiple_of(grid);
                let timer = Timer { due: Due { at, order }, owner: 0, token: 0 };
                armed.insert(timer);
                calendar.push(timer, now, |timer| armed.contains(timer));
                if dice.next_u32() % 3 == 0 {
                    armed.remove(&timer);
                }
                if dice.next_u32() % 100 == 0 {
                    now += dice.next_u64() % reach / (1 + seed % 5);
                    while calendar.next().at <= now {
                        let fired = calendar.pop(|_| ());
                        if fired.is_some_and(|timer| armed.contains(&timer)) {
                            assert_eq!(fired, armed.pop_first(), "seed {seed}");
                        }
                    }
                    assert!(armed.first().is_none_or(|timer| timer.due.at > now), "seed {seed}");
                }
            }
        }
    }
}
