//! The tree of clocks, and the order in which their timers fire.
//!
//! Each clock keeps its scripts' timers in its own time, so a pause or a change of scale moves none
//! of them. The agenda holds the first timer of each clock but the root, in the director's time.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use slab::Slab;

use super::calendar::Calendar;
use super::clock::Clock;
use super::link::Link;
use super::pace::Pace;
use super::roster::Pruning;
use super::slots::Slots;
use super::time::{NEVER, Time};
use super::timers::{Due, Timer, Timers};
use super::wait_list::lock;

pub(super) const ROOT: u32 = 0;

pub(super) struct Node {
    pub handle: Clock,
    parent: Option<u32>,
    children: Vec<u32>,
    pub scale: f64,
    pub paused_by_handle: bool,
    /// Paused by its handle or from above.
    pub paused: bool,
    pace: Pace,
    timers: Calendar,
    agenda_token: u32,
}

impl Node {
    fn publish(&self) {
        *lock(&self.handle.0.pace) = self.pace;
    }

    #[inline]
    fn read_running(&self, now: Time) -> Option<Time> {
        (!self.paused).then(|| self.pace.read(now))
    }

    /// Its first timer, in the director's time.
    #[inline]
    fn next_due(&self) -> Due {
        let due = self.timers.next();
        if self.paused { Due::NEVER } else { Due { at: self.pace.when(due.at), ..due } }
    }
}

pub(super) struct Clocks {
    nodes: Slab<Node>,
    agenda: Timers,
    last_token: u32,
    pruning: Pruning,
    link: Arc<Link>,
    /// The director's time: the sum of all `dt`, or the deadline being fired.
    now: Time,
    /// Goes up whenever any clock's reading may have changed.
    instant: u64,
    /// The root clock's reading, unless it is paused. Most polls need nothing else of the clocks.
    root_time: Option<Time>,
}

fn is_current(nodes: &Slab<Node>, entry: &Timer) -> bool {
    let node = nodes.get(entry.owner as usize);
    node.is_some_and(|node| node.agenda_token == entry.token)
}

impl Clocks {
    pub fn new(link: &Arc<Link>) -> Self {
        let mut clocks = Self {
            nodes: Slab::new(),
            agenda: Timers::default(),
            last_token: 0,
            pruning: Pruning::default(),
            link: Arc::clone(link),
            now: 0,
            instant: 1,
            root_time: None,
        };
        clocks.insert(Clock::new(link), None);
        clocks
    }

    pub fn now(&self) -> Time {
        self.now
    }

    #[inline]
    pub fn instant(&self) -> u64 {
        self.instant
    }

    #[inline]
    pub fn node(&self, clock: u32) -> &Node {
        &self.nodes[clock as usize]
    }

    #[inline]
    pub fn node_mut(&mut self, clock: u32) -> &mut Node {
        &mut self.nodes[clock as usize]
    }

    #[inline]
    pub fn read(&self, clock: u32) -> Time {
        match self.root_time {
            Some(time) if clock == ROOT => time,
            _ => self.node(clock).pace.read(self.now),
        }
    }

    /// `None` if the clock is paused.
    #[inline]
    pub fn read_running(&self, clock: u32) -> Option<Time> {
        if clock == ROOT { self.root_time } else { self.node(clock).read_running(self.now) }
    }

    #[inline]
    fn refresh_root(&mut self) {
        self.root_time = self.node(ROOT).read_running(self.now);
    }

    #[inline]
    pub fn advance_to(&mut self, now: Time) {
        if now > self.now {
            self.now = now;
            self.instant += 1;
            self.link.now.store(now, Ordering::Relaxed);
            self.refresh_root();
        }
    }

    pub fn add(&mut self, handle: Clock, parent: u32, slots: &Slots) {
        self.insert(handle, Some(parent));
        if self.pruning.is_due(self.nodes.len()) {
            self.drop_unused(slots);
            self.pruning.done(self.nodes.len());
        }
    }

    fn insert(&mut self, handle: Clock, parent: Option<u32>) {
        let index = self.nodes.vacant_key() as u32;
        handle.0.index.get_or_init(|| index);
        self.nodes.insert(Node {
            handle,
            parent,
            children: Vec::new(),
            scale: 1.0,
            paused_by_handle: false,
            paused: false,
            pace: Pace::new(self.now, 0, 0.0),
            timers: Calendar::default(),
            agenda_token: 0,
        });
        if let Some(parent) = parent {
            self.node_mut(parent).children.push(index);
        }
        self.retime(index);
    }

    fn drop_unused(&mut self, slots: &Slots) {
        for clock in self.subtree(ROOT).into_iter().rev() {
            let mut children = std::mem::take(&mut self.node_mut(clock).children);
            children.retain(|child| self.nodes.contains(*child as usize));
            let node = self.node_mut(clock);
            node.children = children;

            let in_use = !node.children.is_empty() || slots.on_clock(clock).next().is_some();
            if clock != ROOT && !in_use && Arc::strong_count(&node.handle.0) == 1 {
                self.nodes.remove(clock as usize);
            }
        }
    }

    /// The clock and those beneath it, parents first.
    pub fn subtree(&self, clock: u32) -> Vec<u32> {
        let mut clocks = vec![clock];
        let mut visited = 0;
        while let Some(&clock) = clocks.get(visited) {
            clocks.extend(&self.node(clock).children);
            visited += 1;
        }
        clocks
    }

    /// Passes a change of pause or scale down the tree. Returns the clocks that stopped or started.
    pub fn retime(&mut self, top: u32) -> Vec<u32> {
        let mut flipped = Vec::new();
        for clock in self.subtree(top) {
            let above = self.node(clock).parent.map(|parent| self.node(parent));
            let (paused, rate) = above.map_or((false, 1.0), |up| (up.paused, up.pace.rate()));
            let now = self.now;
            let node = self.node_mut(clock);
            let paused = paused || node.paused_by_handle;
            let rate = if paused { 0.0 } else { (rate * node.scale).min(f64::MAX) };
            if std::mem::replace(&mut node.paused, paused) != paused {
                flipped.push(clock);
            }
            if rate != node.pace.rate() {
                node.pace = Pace::new(now, node.pace.read(now), rate);
                node.publish();
            }
            self.post(clock);
        }
        self.refresh_root();
        flipped
    }

    /// Brings the clock's line in the agenda up to date.
    #[inline]
    fn post(&mut self, clock: u32) {
        if clock != ROOT {
            self.post_child(clock);
        }
    }

    fn post_child(&mut self, clock: u32) {
        self.last_token = self.last_token.checked_add(1).unwrap_or(1);
        let entry =
            Timer { due: self.node(clock).next_due(), owner: clock, token: self.last_token };
        self.node_mut(clock).agenda_token = entry.token;
        if entry.due.at != NEVER {
            self.agenda.push(entry, |entry| is_current(&self.nodes, entry));
        }
    }

    /// Adds a script's timer, which is in this clock's time.
    #[inline]
    pub fn arm(&mut self, clock: u32, timer: Timer, slots: &Slots) {
        let now = self.read(clock);
        let timers = &mut self.node_mut(clock).timers;
        let next = timers.next();
        timers.push(timer, now, |timer| slots.is_armed(timer));
        if timers.next() != next {
            self.post(clock);
        }
    }

    /// Whether any timer may be due by `limit`.
    #[inline]
    pub fn may_fire(&self, limit: Time) -> bool {
        self.node(ROOT).next_due().at <= limit
            || self.agenda.first().is_some_and(|entry| entry.due.at <= limit)
    }

    /// Takes the next armed timer up to `limit`, and moves time to it. Gives its owner, and whether it is a timeout.
    #[inline(always)]
    pub fn fire_next(
        &mut self,
        limit: Time,
        slots: &Slots,
        warm: impl Fn(&[Timer]),
    ) -> Option<(u32, bool)> {
        loop {
            let root_due = self.node(ROOT).next_due();
            let (due, clock) = match self.agenda.first_armed(|entry| is_current(&self.nodes, entry))
            {
                Some(entry) if entry.due < root_due => (entry.due, entry.owner),
                _ => (root_due, ROOT),
            };
            if due.at > limit || due.at == NEVER {
                return None;
            }
            let timer = self.node_mut(clock).timers.pop(&warm);
            self.post(clock);
            if let Some(timer) = timer.filter(|timer| slots.is_armed(timer)) {
                self.advance_to(due.at);
                let node = &mut self.nodes[clock as usize];
                if node.pace.pin(self.now, timer.due.at) {
                    node.publish();
                    self.instant += 1;
                    self.refresh_root();
                }
                return Some((timer.owner, timer.due.is_late()));
            }
        }
    }
}
