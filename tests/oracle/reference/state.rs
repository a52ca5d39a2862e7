//! Everything that the reference executor knows.

use std::collections::{BTreeMap, VecDeque};

use downstage::{Outcome, Stopped};

use super::tweens::Tween;
use crate::executor::{Action, CLOCK_PARENTS, Event};

#[derive(Default)]
pub struct Script {
    pub future: Option<Action>,
    pub ending: Option<Result<(), Stopped>>,
    pub parent: Option<usize>,
    pub owner: Option<usize>,
    pub clock: usize,
    pub paused_by_handle: bool,
    pub holds: u32,
    /// Its own time, which stands still while it is paused.
    pub time: f64,
    /// Paused in any way, as of the last `follow_pauses`.
    pub is_paused: bool,
    pub has_kept_wake: bool,
    pub woke_itself: bool,
    /// The first tick whose frame end it waits for.
    pub frame: Option<u64>,
    pub is_frame_waiter: bool,
    pub waiters: Vec<usize>,
}

pub struct Timer {
    pub script: usize,
    pub deadline: f64,
    pub is_timeout: bool,
    pub has_fired: bool,
    /// Its end on its script's clock, if it waits for a time and not for a length of time.
    pub moment: Option<f64>,
}

/// An `entity.until`, or an `entity.each_frame` that breaks on the same condition.
pub struct Job {
    pub script: usize,
    pub actor: usize,
    pub least: f32,
    pub is_until: bool,
    /// Its script's time when it began or last ran, and the time before that.
    pub times: [f64; 2],
    pub outcome: Option<Outcome>,
}

#[derive(Default)]
pub struct State {
    pub now: f64,
    pub ticks: u64,
    pub is_frame_end: bool,
    pub scripts: Vec<Script>,
    pub clock_is_paused: [bool; 4],
    pub clock_scales: [f64; 4],
    pub clock_times: [f64; 4],
    pub positions: Vec<Option<[f32; 2]>>,
    pub events: Vec<Event>,

    pub current: Option<usize>,
    /// Timeouts with keys up to this are due in the current poll.
    pub due_timeouts: usize,
    pub woken: VecDeque<usize>,
    pub frame_waiters: Vec<usize>,
    pub ended: VecDeque<usize>,
    pub is_cleaning: bool,

    /// Keys count up, so these maps are in the order of their entries' starts.
    pub last_key: usize,
    pub timers: BTreeMap<usize, Timer>,
    /// A tween has the key of its timer.
    pub tweens: BTreeMap<usize, Tween>,
    /// The script of each wait for a signal or a script that has not been woken yet.
    pub waiters: BTreeMap<usize, usize>,
    pub listeners: Vec<usize>,
    pub emitted: Vec<usize>,
    pub despawn_waiters: BTreeMap<usize, Vec<usize>>,
    pub jobs: BTreeMap<usize, Job>,
    pub free_permits: usize,
    /// The script of each request for a permit that is in the queue.
    pub permit_queue: BTreeMap<usize, usize>,
    /// The requests that have been given a permit, and have yet to take it.
    pub served: Vec<usize>,
    pub set_aside: Vec<usize>,
}

impl State {
    pub fn new_key(&mut self) -> usize {
        self.last_key += 1;
        self.last_key
    }

    pub fn current(&mut self) -> &mut Script {
        &mut self.scripts[self.current.unwrap()]
    }

    /// A clock and those above it.
    fn clock_line(clock: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(clock), |clock| (*clock != 0).then(|| CLOCK_PARENTS[*clock]))
    }

    fn rate(&self, clock: usize) -> f64 {
        Self::clock_line(clock).map(|clock| self.clock_scales[clock]).product()
    }

    /// A script and its branches that have not ended: parents first, and siblings oldest first.
    pub fn family(&self, root: usize) -> Vec<usize> {
        let mut family = vec![root];
        for (index, script) in self.scripts.iter().enumerate().skip(root) {
            if script.parent == Some(root) && script.ending.is_none() {
                family.extend(self.family(index));
            }
        }
        family
    }

    fn is_held(&self, script: usize) -> bool {
        let Script { paused_by_handle, holds, parent, .. } = self.scripts[script];
        paused_by_handle || holds > 0 || parent.is_some_and(|parent| self.is_held(parent))
    }

    /// Pauses and resumes these scripts as their handles, holds, parents and clocks now say.
    pub fn follow_pauses(&mut self, scripts: &[usize]) {
        let mut resumed = Vec::new();
        for &script in scripts {
            let mut clocks = Self::clock_line(self.scripts[script].clock);
            let is_paused = self.is_held(script) || clocks.any(|clock| self.clock_is_paused[clock]);
            if self.scripts[script].ending.is_some() || self.scripts[script].is_paused == is_paused
            {
                continue;
            }
            self.scripts[script].is_paused = is_paused;
            if is_paused {
                self.pause_tweens(script);
                self.set_requests_aside(script);
            } else {
                resumed.push(script);
            }
        }
        for key in self.tweens_by_age(|tween| resumed.contains(&tween.script)) {
            self.resume_tween(key);
        }
        for script in resumed {
            self.bring_requests_back(script);
            let has_moments = self.move_moments(script);
            if std::mem::take(&mut self.scripts[script].has_kept_wake) || has_moments {
                self.wake(script);
            }
        }
    }

    /// Works out a script's deadlines that are times on its clock. Returns whether it has any.
    pub fn move_moments(&mut self, index: usize) -> bool {
        let script = &self.scripts[index];
        let mut has_any = false;
        for timer in self.timers.values_mut().filter(|timer| timer.script == index) {
            if let Some(moment) = timer.moment {
                timer.deadline = script.time + (moment - self.clock_times[script.clock]).max(0.0);
                has_any = true;
            }
        }
        has_any
    }

    /// Runs each job whose script runs, the `entity.until`s last.
    pub fn run_jobs(&mut self) {
        let mut ended = Vec::new();
        let mut jobs: Vec<_> = self.jobs.values_mut().filter(|job| job.outcome.is_none()).collect();
        jobs.sort_by_key(|job| job.is_until);
        for job in jobs {
            if !self.scripts[job.script].is_paused {
                job.times = [self.scripts[job.script].time, job.times[0]];
                job.outcome = match self.positions[job.actor] {
                    Some([x, _]) => (x >= job.least).then_some(Outcome::Done),
                    None => Some(Outcome::Gone),
                };
                ended.extend(job.outcome.map(|_| job.script));
            }
        }
        for script in ended {
            self.wake(script);
        }
    }

    /// Serves the first request whose script is not paused.
    pub fn release_permit(&mut self) {
        let mut requests = self.permit_queue.iter().map(|(request, script)| (*request, *script));
        let can_take =
            |(request, _): &_| !self.served.contains(request) && !self.set_aside.contains(request);
        match requests.find(can_take) {
            Some((request, script)) => {
                self.served.push(request);
                self.wake(script);
            }
            None => self.free_permits += 1,
        }
    }

    fn requests_of(&self, script: usize) -> Vec<usize> {
        self.permit_queue
            .iter()
            .filter(|(_, of)| **of == script)
            .map(|(request, _)| *request)
            .collect()
    }

    /// A paused script gives back a permit that it has not taken.
    fn set_requests_aside(&mut self, script: usize) {
        for request in self.requests_of(script) {
            self.set_aside.push(request);
            if self.served.contains(&request) {
                self.served.retain(|served| *served != request);
                self.release_permit();
            }
        }
    }

    fn bring_requests_back(&mut self, script: usize) {
        for request in self.requests_of(script) {
            self.set_aside.retain(|other| *other != request);
            if self.free_permits > 0 {
                self.free_permits -= 1;
                self.release_permit();
            }
        }
    }

    pub fn wake(&mut self, script: usize) {
        if self.current == Some(script) {
            self.scripts[script].woke_itself = true;
        } else if !self.woken.contains(&script) {
            self.woken.push_back(script);
        }
    }

    pub fn wake_waiter(&mut self, key: usize) {
        if let Some(script) = self.waiters.remove(&key) {
            self.wake(script);
        }
    }

    pub fn begin_poll(&mut self, index: usize, timeouts_are_due: bool) -> Option<Action> {
        let script = &mut self.scripts[index];
        script.has_kept_wake |= script.is_paused;
        if script.is_paused || script.ending.is_some() {
            return None;
        }
        script.frame = None;
        self.current = Some(index);
        self.due_timeouts = if timeouts_are_due { self.last_key } else { 0 };
        script.future.take()
    }

    pub fn end_poll(&mut self, index: usize, future: Action) {
        self.current = None;
        let script = &mut self.scripts[index];
        script.future = Some(future);
        if script.frame.is_some() && !script.is_frame_waiter {
            script.is_frame_waiter = true;
            self.frame_waiters.push(index);
        }
        let woke_itself = std::mem::take(&mut script.woke_itself);
        if script.is_paused {
            script.has_kept_wake = true;
        } else if woke_itself {
            self.wake(index);
        }
    }

    /// Whether a frame waiter is polled at this frame end. One that waits for a later one stays.
    pub fn takes_frame(&mut self, index: usize) -> bool {
        let script = &mut self.scripts[index];
        script.is_frame_waiter = script.frame.is_some_and(|tick| tick > self.ticks);
        if script.is_frame_waiter {
            self.frame_waiters.push(index);
        }
        script.frame.is_some() && !script.is_frame_waiter
    }

    /// Ends a script and its branches. The branches are dropped first, the newest of them first.
    pub fn stop(&mut self, root: usize, ending: Result<(), Stopped>) {
        if self.scripts[root].ending.is_some() {
            return;
        }
        for script in self.family(root).into_iter().rev() {
            let own_ending = if script == root { ending } else { Err(Stopped::Cancelled) };
            self.scripts[script].ending = Some(own_ending);
            self.pause_tweens(script);
            self.ended.push_back(script);
        }
    }

    pub fn take_ended(&mut self) -> Option<(usize, Action)> {
        let script = *self.ended.front()?;
        let future = self.scripts[script].future.take()?;
        self.ended.pop_front();
        Some((script, future))
    }

    /// Moves time to the first deadline up to `end`: the earliest, then waits before timeouts, then
    /// the one that was set first. Gives its script, and whether it is a timeout.
    pub fn take_first_timer(&mut self, end: f64) -> Option<(usize, bool)> {
        let mut first = None;
        for (&key, timer) in &self.timers {
            let script = &self.scripts[timer.script];
            let at = self.now + (timer.deadline - script.time) / self.rate(script.clock);
            let place = (at, timer.is_timeout, key);
            let is_armed = !timer.has_fired && !script.is_paused && script.ending.is_none();
            if is_armed && at <= end && first.is_none_or(|first| place < first) {
                first = Some(place);
            }
        }
        let (at, is_timeout, key) = first?;
        self.advance_to(at);
        let timer = self.timers.get_mut(&key).unwrap();
        timer.has_fired = true;
        Some((timer.script, is_timeout))
    }

    pub fn advance_to(&mut self, now: f64) {
        if now == self.now {
            return;
        }
        for index in 0..self.scripts.len() {
            if !self.scripts[index].is_paused {
                self.scripts[index].time += (now - self.now) * self.rate(self.scripts[index].clock);
            }
        }
        for clock in 0..CLOCK_PARENTS.len() {
            if !Self::clock_line(clock).any(|clock| self.clock_is_paused[clock]) {
                self.clock_times[clock] += (now - self.now) * self.rate(clock);
            }
        }
        self.now = now;
        for key in self.tweens_by_age(Tween::is_running) {
            self.write_tween(key);
        }
    }
}
