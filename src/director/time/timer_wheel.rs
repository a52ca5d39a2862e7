//! One clock's timers, in exact order at a constant cost each.
//!
//! A timer that is due in the next few seconds goes, unsorted, into a bucket about 2 ms wide. A
//! bucket is sorted when time reaches it. Other timers, and all while they are few, go in a heap.

use std::cmp::Reverse;

use super::buckets::{BUCKETS, Buckets};
use super::deadline::{Deadline, Timer};
use super::timer_heap::TimerHeap;
use super::unit::Time;
use crate::util::Pruning;

const BUCKET_BITS: u32 = 24;
/// Below this many timers the heap is as fast, and a clock need not allocate its buckets.
const FEW_TIMERS: usize = 32;

fn bucket_of(time: Time) -> u64 {
    time >> BUCKET_BITS
}

/// Every timer is in one of `heap`, `buckets` and `sorted`. The occupied buckets lie within one
/// turn of the ring from `first_bucket`.
pub(super) struct TimerWheel {
    heap: TimerHeap,
    buckets: Option<Box<Buckets>>,
    first_bucket: Option<u64>,
    timers_in_buckets: usize,
    pruning: Pruning,
    /// The timers of the buckets that time has reached, latest first.
    sorted: Vec<Timer>,
    next: Deadline,
}

impl TimerWheel {
    pub fn new() -> Self {
        Self {
            heap: TimerHeap::default(),
            buckets: None,
            first_bucket: None,
            timers_in_buckets: 0,
            pruning: Pruning::default(),
            sorted: Vec::new(),
            next: Deadline::NEVER,
        }
    }

    /// No timer comes before this.
    #[inline]
    pub fn next(&self) -> Deadline {
        self.next
    }

    /// The first `count` timers of the buckets that time has reached.
    #[inline]
    pub fn next_sorted(&self, count: usize) -> &[Timer] {
        &self.sorted[self.sorted.len().saturating_sub(count)..]
    }

    /// Returns whether [`next`](Self::next) has changed.
    #[inline(always)]
    pub fn insert(&mut self, timer: Timer, now: Time, is_armed: impl Fn(&Timer) -> bool) -> bool {
        let bucket = bucket_of(timer.deadline.time());
        let present = bucket_of(now);
        let first = self.first_bucket.unwrap_or(u64::MAX);
        let is_near = bucket > present && bucket < present.min(first) + BUCKETS;
        if !is_near || self.timers_in_buckets + self.heap.len() < FEW_TIMERS {
            self.heap.push(timer, is_armed);
            return self.bring_next_forward(timer.deadline);
        }
        if self.pruning.is_due(self.timers_in_buckets) {
            self.prune(is_armed);
        }
        self.buckets.get_or_insert_with(Buckets::new).insert(bucket, timer);
        self.timers_in_buckets += 1;
        if bucket >= first {
            return false;
        }
        self.first_bucket = Some(bucket);
        self.bring_next_forward(self.next_bucket_start())
    }

    fn bring_next_forward(&mut self, deadline: Deadline) -> bool {
        let is_earlier = deadline < self.next;
        if is_earlier {
            self.next = deadline;
        }
        is_earlier
    }

    /// Whether [`next`](Self::next) is the deadline of an armed timer, and not merely a bound.
    #[cfg(feature = "stage")]
    pub fn is_next_armed(&self, is_armed: impl Fn(&Timer) -> bool) -> bool {
        let firsts = [self.sorted.last().copied(), self.heap.first()];
        firsts.iter().flatten().any(|timer| timer.deadline == self.next && is_armed(timer))
    }

    /// Takes what is at [`next`](Self::next). That is a timer, armed or not, or else the start of a
    /// bucket, which is sorted and gives `None`.
    #[inline]
    pub fn pop(&mut self) -> Option<Timer> {
        let timer = match self.sorted.pop_if(|timer| timer.deadline == self.next) {
            Some(timer) => Some(timer),
            None if self.next == self.next_bucket_start() => {
                self.sort_first_bucket();
                None
            }
            // This finds nothing if the heap has dropped that timer as disarmed.
            None => self.heap.pop_up_to(self.next),
        };
        self.next = self.next_bucket_start();
        if let Some(first) = self.sorted.last() {
            self.next = self.next.min(first.deadline);
        }
        if let Some(first) = self.heap.first() {
            self.next = self.next.min(first.deadline);
        }
        timer
    }

    #[inline]
    fn next_bucket_start(&self) -> Deadline {
        match self.first_bucket {
            Some(bucket) => Deadline::first_at(bucket << BUCKET_BITS),
            None => Deadline::NEVER,
        }
    }

    fn sort_first_bucket(&mut self) {
        let (Some(buckets), Some(first)) = (&mut self.buckets, self.first_bucket) else {
            return;
        };
        let len_before = self.sorted.len();
        buckets.drain(first, &mut self.sorted);
        self.timers_in_buckets -= self.sorted.len() - len_before;
        self.first_bucket = buckets.first_occupied_from(first);
        self.sorted.sort_unstable_by_key(|timer| Reverse(*timer));
    }

    /// Drops the disarmed timers from the buckets.
    #[cold]
    fn prune(&mut self, is_armed: impl Fn(&Timer) -> bool) {
        if let (Some(buckets), Some(first)) = (&mut self.buckets, self.first_bucket) {
            let mut next = Some(first);
            while let Some(bucket) = next.filter(|bucket| *bucket < first + BUCKETS) {
                self.timers_in_buckets -= buckets.retain(bucket, &is_armed);
                next = buckets.first_occupied_from(bucket + 1);
            }
        }
        self.pruning.done(self.timers_in_buckets);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use rand_core::{Rng, SeedableRng};

    use super::*;
    use crate::director::time::unit::SECOND;

    #[test]
    fn armed_timers_come_out_in_the_order_of_a_sorted_set() {
        for seed in 0..40 {
            let mut random = rand_pcg::Pcg32::seed_from_u64(seed);
            let mut wheel = TimerWheel::new();
            let mut armed = BTreeSet::new();
            let mut now = 0;
            let longest = [SECOND / 100, SECOND, 9 * SECOND, 40 * SECOND][seed as usize % 4];
            for count in 1..4000 {
                // Every other timer lies on the very start of a bucket.
                let grid = [1, 1 << BUCKET_BITS][count % 2];
                let time = (now + random.next_u64() % longest).next_multiple_of(grid);
                let timer = Timer { deadline: Deadline::new(time), owner: 0, token: 0 };
                armed.insert(timer);
                wheel.insert(timer, now, |timer| armed.contains(timer));
                if random.next_u32() % 3 == 0 {
                    armed.remove(&timer);
                }
                if random.next_u32() % 100 == 0 {
                    now += random.next_u64() % longest / (1 + seed % 5);
                    while wheel.next().time() <= now {
                        let fired = wheel.pop();
                        if fired.is_some_and(|timer| armed.contains(&timer)) {
                            assert_eq!(fired, armed.pop_first(), "seed {seed}");
                        }
                    }
                    let first = armed.first().map(|timer| timer.deadline.time());
                    assert!(first.is_none_or(|first| first > now), "seed {seed}");
                }
            }
        }
    }
}
