//! The tree of clocks, and the one order in which all their timers fire.
//!
//! Each clock keeps its timers in its own time, so a pause or a change of scale moves none of them.

use std::sync::Arc;

use slab::Slab;

use super::clock_rate::ClockRate;
use super::clock_shared::{ClockShared, SharedTime};
use super::deadline::{Deadline, Timer};
#[cfg(feature = "save")]
use super::saved_clocks::{SavedClock, SavedClocks};
use super::timer_heap::TimerHeap;
use super::timer_wheel::TimerWheel;
use super::unit::{NEVER, Time};
use crate::director::ids::{ClockId, ROOT_CLOCK};
use crate::util::Pruning;

struct ClockNode {
    shared: Arc<ClockShared>,
    parent: Option<ClockId>,
    children: Vec<ClockId>,
    scale: f64,
    is_paused_by_handle: bool,
    /// Paused by its handle or from above.
    is_paused: bool,
    rate: ClockRate,
    timers: TimerWheel,
    /// The token of its armed entry in [`ClockTree::first_timers`].
    token: u32,
}

impl ClockNode {
    /// Its first deadline, in the director's time.
    #[inline]
    fn next_deadline(&self) -> Deadline {
        if self.is_paused {
            return Deadline::NEVER;
        }
        let deadline = self.timers.next();
        deadline.moved_to(self.rate.when(deadline.time()))
    }
}

pub(crate) struct ClockTree {
    nodes: Slab<ClockNode>,
    pruning: Pruning,
    /// The first deadline of each clock but the root, in the director's time. Most games have all
    /// their timers on the root clock, which is asked directly.
    first_timers: TimerHeap,
    last_token: u32,
    /// The director's time: the sum of all `dt`, or the deadline that is firing.
    now: Time,
    shared_now: SharedTime,
    /// The sum of all `dt`. `now` may be a little ahead of it, at a deadline within the slack.
    frame_end: Time,
    instant: u64,
}

fn is_up_to_date(nodes: &Slab<ClockNode>, entry: &Timer) -> bool {
    nodes.get(entry.owner as usize).is_some_and(|node| node.token == entry.token)
}

impl ClockTree {
    pub fn new() -> Self {
        let mut tree = Self {
            nodes: Slab::new(),
            pruning: Pruning::default(),
            first_timers: TimerHeap::default(),
            last_token: 0,
            now: 0,
            shared_now: SharedTime::default(),
            frame_end: 0,
            instant: 1,
        };
        tree.insert(ClockShared::new(tree.shared_now()), None);
        tree
    }

    pub fn now(&self) -> Time {
        self.now
    }

    pub fn shared_now(&self) -> SharedTime {
        self.shared_now.clone()
    }

    pub fn frame_end(&self) -> Time {
        self.frame_end
    }

    /// A number that goes up whenever any clock's reading may have changed.
    #[inline]
    pub fn instant(&self) -> u64 {
        self.instant
    }

    #[inline]
    fn node(&self, clock: ClockId) -> &ClockNode {
        &self.nodes[clock as usize]
    }

    #[inline]
    fn node_mut(&mut self, clock: ClockId) -> &mut ClockNode {
        &mut self.nodes[clock as usize]
    }

    pub fn shared(&self, clock: ClockId) -> Arc<ClockShared> {
        Arc::clone(&self.node(clock).shared)
    }

    #[inline]
    pub fn read(&self, clock: ClockId) -> Time {
        self.node(clock).rate.read(self.now)
    }

    /// The clock's reading, unless it is paused.
    #[inline]
    pub fn read_running(&self, clock: ClockId) -> Option<Time> {
        let node = self.node(clock);
        (!node.is_paused).then(|| node.rate.read(self.now))
    }

    pub fn is_paused(&self, clock: ClockId) -> bool {
        self.node(clock).is_paused
    }

    /// Moves time to the end of the frame. No timer before it may be left.
    pub fn end_frame(&mut self, frame_end: Time) {
        self.frame_end = frame_end;
        self.advance_to(frame_end);
    }

    #[inline]
    fn advance_to(&mut self, now: Time) {
        if now > self.now {
            self.now = now;
            self.shared_now.set(now);
            self.instant += 1;
        }
    }

    /// Adds a clock. From time to time this drops those with no handle, no child and no task.
    pub fn add(
        &mut self,
        shared: Arc<ClockShared>,
        parent: ClockId,
        has_tasks: impl Fn(ClockId) -> bool,
    ) {
        self.insert(shared, Some(parent));
        if self.pruning.is_due(self.nodes.len()) {
            self.drop_unused(has_tasks);
            self.pruning.done(self.nodes.len());
        }
    }

    fn insert(&mut self, shared: Arc<ClockShared>, parent: Option<ClockId>) {
        let clock = self.nodes.vacant_key() as ClockId;
        shared.set_id(clock);
        self.nodes.insert(ClockNode {
            shared,
            parent,
            children: Vec::new(),
            scale: 1.0,
            is_paused_by_handle: false,
            is_paused: false,
            rate: ClockRate::new(self.now, 0, 0.0),
            timers: TimerWheel::new(),
            token: 0,
        });
        if let Some(parent) = parent {
            self.node_mut(parent).children.push(clock);
        }
        self.update_rates(clock);
    }

    fn drop_unused(&mut self, has_tasks: impl Fn(ClockId) -> bool) {
        // Children go first, since that may leave their parent unused.
        for clock in self.subtree(ROOT_CLOCK).into_iter().rev() {
            let mut children = std::mem::take(&mut self.node_mut(clock).children);
            children.retain(|child| self.nodes.contains(*child as usize));
            let node = self.node_mut(clock);
            node.children = children;

            let has_handles = Arc::strong_count(&node.shared) > 1;
            let is_used = has_handles || !node.children.is_empty() || has_tasks(clock);
            if clock != ROOT_CLOCK && !is_used {
                self.nodes.remove(clock as usize);
            }
        }
    }

    /// The clock and those beneath it, parents first.
    pub fn subtree(&self, top: ClockId) -> Vec<ClockId> {
        let mut clocks = vec![top];
        let mut visited = 0;
        while let Some(&clock) = clocks.get(visited) {
            clocks.extend(&self.node(clock).children);
            visited += 1;
        }
        clocks
    }

    /// Returns the clocks that stopped or started.
    pub fn set_paused(&mut self, clock: ClockId, is_paused: bool) -> Vec<ClockId> {
        self.node_mut(clock).is_paused_by_handle = is_paused;
        self.update_rates(clock)
    }

    pub fn set_scale(&mut self, clock: ClockId, scale: f64) {
        self.node_mut(clock).scale = scale;
        self.update_rates(clock);
    }

    /// Passes a change of pause or scale down the tree. Returns the clocks that stopped or started.
    fn update_rates(&mut self, top: ClockId) -> Vec<ClockId> {
        let now = self.now;
        let mut toggled = Vec::new();
        for clock in self.subtree(top) {
            let parent = self.node(clock).parent.map(|parent| self.node(parent));
            let parent_is_paused = parent.is_some_and(|parent| parent.is_paused);
            let parent_speed = parent.map_or(1.0, |parent| parent.rate.speed());

            let node = self.node_mut(clock);
            let is_paused = parent_is_paused || node.is_paused_by_handle;
            if is_paused != node.is_paused {
                node.is_paused = is_paused;
                toggled.push(clock);
            }
            let speed = if is_paused { 0.0 } else { (parent_speed * node.scale).min(f64::MAX) };
            if speed != node.rate.speed() {
                node.rate = ClockRate::new(now, node.rate.read(now), speed);
            }
            node.shared.publish(node.rate, is_paused);
            self.update_first_timer(clock);
        }
        toggled
    }

    #[inline]
    fn update_first_timer(&mut self, clock: ClockId) {
        if clock != ROOT_CLOCK {
            self.replace_first_timer(clock);
        }
    }

    fn replace_first_timer(&mut self, clock: ClockId) {
        self.last_token = self.last_token.checked_add(1).unwrap_or(1);
        let deadline = self.node(clock).next_deadline();
        let entry = Timer { deadline, owner: clock, token: self.last_token };
        self.node_mut(clock).token = entry.token;
        if deadline.time() != NEVER {
            self.first_timers.push(entry, |entry| is_up_to_date(&self.nodes, entry));
        }
    }

    /// Adds the timer that `make` gives for the clock's reading. Its deadline is in the clock's
    /// time.
    #[inline(always)]
    pub fn add_timer(
        &mut self,
        clock: ClockId,
        make: impl FnOnce(Time) -> Timer,
        is_armed: impl Fn(&Timer) -> bool,
    ) {
        let node = &mut self.nodes[clock as usize];
        let reading = node.rate.read(self.now);
        let is_first = node.timers.insert(make(reading), reading, is_armed);
        if is_first {
            self.update_first_timer(clock);
        }
    }

    /// Up to `count` of the root clock's timers that fire soon.
    #[inline]
    pub fn next_root_timers(&self, count: usize) -> &[Timer] {
        self.node(ROOT_CLOCK).timers.next_sorted(count)
    }

    /// Whether any timer may be due by `limit`.
    pub fn may_fire(&self, limit: Time) -> bool {
        self.node(ROOT_CLOCK).next_deadline().time() <= limit
            || self.first_timers.first().is_some_and(|entry| entry.deadline.time() <= limit)
    }

    /// What the root clock will read at the earliest deadline of any clock.
    ///
    /// Disarmed timers do not count. A save has none of them, and a load must get the same answer.
    #[cfg(feature = "stage")]
    pub fn root_time_of_next_timer(&mut self, is_armed: impl Fn(&Timer) -> bool) -> Time {
        loop {
            let (deadline, clock) = self.earliest();
            if deadline.time() == NEVER {
                return NEVER;
            }
            if self.node(clock).timers.is_next_armed(&is_armed) {
                return self.node(ROOT_CLOCK).rate.read(deadline.time().max(self.now));
            }
            self.node_mut(clock).timers.pop();
            self.update_first_timer(clock);
        }
    }

    /// The earliest deadline of all in the director's time, and its clock.
    #[inline]
    fn earliest(&mut self) -> (Deadline, ClockId) {
        let on_root = self.node(ROOT_CLOCK).next_deadline();
        match self.first_timers.first_armed(|entry| is_up_to_date(&self.nodes, entry)) {
            Some(entry) if entry.deadline < on_root => (entry.deadline, entry.owner),
            _ => (on_root, ROOT_CLOCK),
        }
    }

    /// Takes the next armed timer up to `limit`, moves time to its deadline, and gives its owner.
    #[inline]
    pub fn fire_next(&mut self, limit: Time, is_armed: impl Fn(&Timer) -> bool) -> Option<u32> {
        loop {
            let (deadline, clock) = self.earliest();
            if deadline.time() > limit || deadline.time() == NEVER {
                return None;
            }
            let timer = self.node_mut(clock).timers.pop();
            self.update_first_timer(clock);
            if let Some(timer) = timer.filter(&is_armed) {
                self.advance_to(deadline.time());
                let node = &mut self.nodes[clock as usize];
                if node.rate.snap_to_deadline(self.now, timer.deadline.time()) {
                    node.shared.publish(node.rate, node.is_paused);
                    self.instant += 1;
                }
                return Some(timer.owner);
            }
        }
    }
}

#[cfg(feature = "save")]
impl ClockTree {
    /// Leaves out the clocks that nothing uses any more.
    pub fn save<H>(
        &self,
        has_tasks: impl Fn(ClockId) -> bool,
        mut handle: impl FnMut(&Arc<ClockShared>) -> H,
    ) -> SavedClocks<H> {
        let mut all = self.subtree(ROOT_CLOCK);
        let mut used = std::collections::HashSet::from([ROOT_CLOCK]);
        for &clock in all.iter().rev() {
            let node = self.node(clock);
            if used.contains(&clock) || Arc::strong_count(&node.shared) > 1 || has_tasks(clock) {
                used.insert(clock);
                used.extend(node.parent);
            }
        }
        all.retain(|clock| used.contains(clock));
        let index_of: std::collections::HashMap<_, _> = all.iter().copied().zip(0..).collect();
        let save = |node: &ClockNode| SavedClock {
            handle: handle(&node.shared),
            parent: node.parent.map(|parent| index_of[&parent]),
            scale: node.scale,
            is_paused_by_handle: node.is_paused_by_handle,
            rate: node.rate,
        };
        let clocks = all.iter().map(|clock| self.node(*clock)).map(save).collect();
        SavedClocks { now: self.now, frame_end: self.frame_end, clocks }
    }

    /// Adds the saved clocks, and tells `provide` of each.
    pub fn restore<H>(
        &mut self,
        saved: &SavedClocks<H>,
        mut provide: impl FnMut(&H, Arc<ClockShared>),
    ) -> Result<(), String> {
        self.frame_end = saved.frame_end.min(saved.now);
        self.advance_to(saved.now);
        let mut ids: Vec<ClockId> = Vec::new();
        for clock in &saved.clocks {
            let id = match clock.parent.map(|parent| ids.get(parent)) {
                None if ids.is_empty() => ROOT_CLOCK,
                Some(Some(&parent)) if clock.scale.is_finite() && clock.scale >= 0.0 => {
                    let id = self.nodes.vacant_key() as ClockId;
                    self.insert(ClockShared::new(self.shared_now()), Some(parent));
                    id
                }
                _ => return Err("its clocks do not form a tree".to_owned()),
            };
            let node = self.node_mut(id);
            node.scale = clock.scale;
            node.is_paused_by_handle = clock.is_paused_by_handle;
            node.rate = clock.rate;
            self.update_rates(id);
            provide(&clock.handle, self.shared(id));
            ids.push(id);
        }
        Ok(())
    }
}
