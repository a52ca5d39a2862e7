//! The storage of the timer wheel: a ring of unsorted lists of timers.

use super::deadline::Timer;
use crate::util::growth;

/// The ring has this many buckets. Bucket numbers count up forever, and wrap around the ring.
pub(super) const BUCKETS: u64 = 4096;
const PAGE_LEN: usize = 8;

/// Part of one bucket's list.
///
/// Memory: all buckets share one pool of pages. With a `Vec` for each bucket, a steady frame would
/// allocate whenever a bucket was fuller than it had ever been.
struct Page {
    timers: [Timer; PAGE_LEN],
    /// The rest of the list.
    older: List,
}

/// A list of timers. All its pages but the newest are full.
///
/// The length is here and not in the page, so that adding a timer only writes to the page, and need
/// not wait for it to come into the cache.
#[derive(Clone, Copy, Default)]
struct List {
    newest_page: u32,
    /// How many timers that page has. It is 0 only if the list is empty.
    len: u32,
}

pub(super) struct Buckets {
    lists: [List; BUCKETS as usize],
    /// A bit for each bucket that has timers, so that a search passes 64 empty ones at a time.
    occupied: [u64; BUCKETS as usize / 64],
    pages: Vec<Page>,
    free_pages: Vec<u32>,
}

fn ring_index(bucket: u64) -> usize {
    (bucket % BUCKETS) as usize
}

impl Buckets {
    #[cold]
    pub fn new() -> Box<Self> {
        Box::new(Self {
            lists: [List::default(); BUCKETS as usize],
            occupied: [0; BUCKETS as usize / 64],
            pages: Vec::new(),
            free_pages: Vec::new(),
        })
    }

    #[inline]
    pub fn insert(&mut self, bucket: u64, timer: Timer) {
        let list = &mut self.lists[ring_index(bucket)];
        if (1..PAGE_LEN).contains(&(list.len as usize)) {
            self.pages[list.newest_page as usize].timers[list.len as usize] = timer;
            list.len += 1;
        } else {
            self.add_page(ring_index(bucket), timer);
        }
    }

    fn add_page(&mut self, index: usize, first: Timer) {
        let newest_page = self.free_pages.pop().unwrap_or_else(|| self.grow(first));
        let page = &mut self.pages[newest_page as usize];
        page.timers[0] = first;
        page.older = std::mem::replace(&mut self.lists[index], List { newest_page, len: 1 });
        self.occupied[index / 64] |= 1 << (index % 64);
    }

    /// Adds a page to the pool, and returns its number.
    #[cold]
    fn grow(&mut self, filler: Timer) -> u32 {
        if self.pages.len() == self.pages.capacity() {
            self.pages.reserve_exact(growth(self.pages.len()));
            // Freeing a page must never allocate.
            self.free_pages.reserve_exact(self.pages.capacity());
        }
        self.pages.push(Page { timers: [filler; PAGE_LEN], older: List::default() });
        self.pages.len() as u32 - 1
    }

    fn take_list(&mut self, bucket: u64) -> List {
        let index = ring_index(bucket);
        self.occupied[index / 64] &= !(1 << (index % 64));
        std::mem::take(&mut self.lists[index])
    }

    /// Drops the timers of a bucket that `keep` refuses, and returns how many those were.
    pub fn retain(&mut self, bucket: u64, keep: impl Fn(&Timer) -> bool) -> usize {
        let mut dropped = 0;
        let mut list = self.take_list(bucket);
        while list.len > 0 {
            let Page { timers, older } = self.pages[list.newest_page as usize];
            self.free_pages.push(list.newest_page);
            for timer in &timers[..list.len as usize] {
                if keep(timer) {
                    self.insert(bucket, *timer);
                } else {
                    dropped += 1;
                }
            }
            list = older;
        }
        dropped
    }

    /// Moves a bucket's timers to the end of `into`, the newest first.
    pub fn drain(&mut self, bucket: u64, into: &mut Vec<Timer>) {
        let mut list = self.take_list(bucket);
        while list.len > 0 {
            let page = &self.pages[list.newest_page as usize];
            into.extend(page.timers[..list.len as usize].iter().rev());
            self.free_pages.push(list.newest_page);
            list = page.older;
        }
    }

    /// The first bucket that has timers, from this one on and once around the ring.
    pub fn first_occupied_from(&self, mut bucket: u64) -> Option<u64> {
        for _ in 0..=self.occupied.len() {
            let bits = self.occupied[ring_index(bucket) / 64] >> (bucket % 64);
            if bits != 0 {
                return Some(bucket + u64::from(bits.trailing_zeros()));
            }
            bucket = (bucket + 1).next_multiple_of(64);
        }
        None
    }
}
