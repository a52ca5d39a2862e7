//! The reference executor's commands and actions.

use std::any::Any;
use std::cell::RefCell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::{Context, Poll, ready};

use downstage::{Outcome, Stopped};

use super::Reference;
use super::state::{Script, State, Timer};
use crate::executor::{Action, Event, Executor, PERMITS, Start, TweenPlan};

/// Removes a timer, a tween or a waiter when its action is dropped.
pub(super) struct Key(pub Reference, pub usize);

impl Drop for Key {
    fn drop(&mut self) {
        let mut state = self.0.state();
        state.timers.remove(&self.1);
        state.tweens.remove(&self.1);
        state.waiters.remove(&self.1);
        state.jobs.remove(&self.1);
    }
}

/// The scripts that a take-over has paused.
pub(super) struct Hold(pub Reference, pub Vec<usize>);

impl Hold {
    pub fn change(&self, change: i32) {
        let mut state = self.0.state();
        let mut families = Vec::new();
        for &script in &self.1 {
            state.scripts[script].holds = state.scripts[script].holds.strict_add_signed(change);
            families.extend(state.family(script));
        }
        state.follow_pauses(&families);
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.change(-1);
    }
}

/// A member of a group, which is `None` once it has ended.
type Member = Option<Action>;

impl Reference {
    /// A script that has cancelled or paused itself gets no further than this.
    fn proceed(&self) -> Poll<()> {
        let mut state = self.state();
        let script = state.current();
        if script.is_paused || script.ending.is_some() { Poll::Pending } else { Poll::Ready(()) }
    }

    pub(super) async fn until<T>(&self, mut poll: impl FnMut(&mut State) -> Option<T>) -> T {
        let poll = |_: &mut Context<'_>| {
            ready!(self.proceed());
            poll(&mut self.state()).map_or(Poll::Pending, Poll::Ready)
        };
        poll_fn(poll).await
    }

    pub(super) async fn set_timer(&self, millis: u32, is_timeout: bool) -> Key {
        let set = |state: &mut State| {
            let key = state.new_key();
            let deadline = state.current().time + f64::from(millis);
            let script = state.current.unwrap();
            state.timers.insert(
                key,
                Timer { script, deadline, is_timeout, has_fired: false, moment: None },
            );
            Some(key)
        };
        Key(self.clone(), self.until(set).await)
    }

    pub(super) async fn timer_end(&self, Key(_, key): &Key) {
        let is_due = |state: &mut State| {
            let has_its_turn = !state.timers[key].is_timeout || *key <= state.due_timeouts;
            // The script may have been paused before it came to see a timer that has fired.
            state.timers.get_mut(key).unwrap().has_fired = false;
            (has_its_turn && state.timers[key].deadline <= state.current().time).then_some(())
        };
        self.until(is_due).await;
    }

    /// Waits for the first frame end of this tick or a later one.
    pub(super) async fn frame_end(&self, tick: u64) {
        let has_come = |state: &mut State| {
            if state.is_frame_end && state.ticks >= tick {
                return Some(());
            }
            let wanted = state.current().frame.get_or_insert(tick);
            *wanted = tick.min(*wanted);
            None
        };
        self.until(has_come).await;
    }

    pub(super) fn add_waiter(&self) -> Key {
        let mut state = self.state();
        let (key, script) = (state.new_key(), state.current.unwrap());
        state.waiters.insert(key, script);
        Key(self.clone(), key)
    }

    /// Polls a member unless the script is halted. Gives whether the member has ended.
    fn advance(&self, member: &mut Member, cx: &mut Context<'_>) -> Poll<bool> {
        ready!(self.proceed());
        member.take_if(|action| action.as_mut().poll(cx).is_ready());
        Poll::Ready(member.is_none())
    }

    fn add_script(&self, script: Script) {
        let mut state = self.state();
        let index = state.scripts.len();
        state.scripts.push(script);
        state.follow_pauses(&[index]);
        state.wake(index);
    }
}

impl Executor for Reference {
    fn new(actors: usize) -> Self {
        let positions = vec![Some([0.0; 2]); actors];
        Self(Rc::new(RefCell::new(State {
            positions,
            clock_scales: [1.0; 4],
            free_permits: PERMITS,
            ..State::default()
        })))
    }

    fn host_spawn(&self, script: Action) {
        self.add_script(Script { future: Some(script), ..Script::default() });
    }

    fn tick(&self, millis: u32) {
        self.run_tick(millis.into());
    }

    fn finish(&self) -> Vec<Event> {
        let positions = self.state().positions.clone();
        for position in positions {
            self.log("at last".to_owned(), position);
        }
        std::mem::take(&mut self.state().events)
    }

    fn log(&self, what: String, position: Option<[f32; 2]>) {
        let millis = self.state().now;
        self.state().events.push(Event { millis, what, position });
    }

    fn script_count(&self) -> usize {
        self.state().scripts.len()
    }

    fn start(&self, how: Start, future: Action) {
        let mut state = self.state();
        let clock = state.current().clock;
        let mut script = Script { future: Some(future), clock, ..Script::default() };
        let mut is_orphan = false;
        match how {
            Start::Spawn { clock } => script.clock = clock,
            Start::Branch => {
                script.parent = state.current;
                is_orphan = state.current().ending.is_some();
            }
            Start::Attach { actor } => {
                script.owner = Some(actor);
                is_orphan = state.positions[actor].is_none();
            }
        }
        drop(state);
        self.add_script(script);
        if is_orphan {
            self.cancel(self.script_count() - 1);
        }
    }

    fn cancel(&self, script: usize) {
        self.state().stop(script, Err(Stopped::Cancelled));
        // What the host cancels is dropped at the next tick's start.
        if self.state().current.is_some() {
            self.clean_up();
        }
    }

    fn set_paused(&self, script: usize, paused: bool) {
        let mut state = self.state();
        state.scripts[script].paused_by_handle = paused;
        let family = state.family(script);
        state.follow_pauses(&family);
    }

    fn set_clock_paused(&self, clock: usize, paused: bool) {
        let mut state = self.state();
        state.clock_is_paused[clock] = paused;
        let mut all: Vec<_> = (0..state.scripts.len()).collect();
        all.sort_by_key(|script| state.scripts[*script].clock);
        state.follow_pauses(&all);
    }

    fn set_scale(&self, clock: usize, scale: f32) {
        self.state().clock_scales[clock] = scale.into();
    }

    fn emit(&self, value: usize) {
        self.state().emitted.push(value);
        let mut listeners = std::mem::take(&mut self.state().listeners);
        listeners.sort_unstable();
        for listener in listeners {
            self.state().wake_waiter(listener);
        }
    }

    fn position(&self, actor: usize) -> Option<[f32; 2]> {
        self.state().positions[actor]
    }

    fn set_position(&self, actor: usize, position: [f32; 2]) {
        let mut state = self.state();
        state.end_tweens(actor, [true; 2], Outcome::Replaced);
        if let Some(old) = &mut state.positions[actor] {
            *old = position;
        }
    }

    fn despawn(&self, actor: usize) {
        let mut state = self.state();
        state.end_tweens(actor, [true; 2], Outcome::Gone);
        state.positions[actor] = None;
        for waiter in state.despawn_waiters.remove(&actor).unwrap_or_default() {
            state.wake_waiter(waiter);
        }
        for script in 0..state.scripts.len() {
            if state.scripts[script].owner == Some(actor) {
                state.stop(script, Err(Stopped::Cancelled));
            }
        }
        drop(state);
        self.clean_up();
    }

    fn take_over(&self, actor: usize) -> Box<dyn Any> {
        let state = self.state();
        let caller = std::iter::successors(state.current, |it| state.scripts[*it].parent).last();
        let is_held =
            |script: &usize| state.scripts[*script].owner == Some(actor) && Some(*script) != caller;
        let hold = Hold(self.clone(), (0..state.scripts.len()).filter(is_held).collect());
        drop(state);
        hold.change(1);
        Box::new(hold)
    }

    fn wait(&self, millis: u32) -> Action {
        let this = self.clone();
        Box::pin(async move { this.timer_end(&this.set_timer(millis, false).await).await })
    }

    fn wait_frame(&self) -> Action {
        let this = self.clone();
        Box::pin(async move {
            let tick = this.until(|state| Some(state.ticks + 1)).await;
            this.frame_end(tick).await;
        })
    }

    fn next_emission(&self) -> Action {
        let (this, key) = (self.clone(), self.add_waiter());
        self.state().listeners.push(key.1);
        Box::pin(async move {
            let Key(_, key) = &key;
            this.until(|state| (!state.waiters.contains_key(key)).then_some(())).await;
        })
    }

    fn end_of(&self, script: usize) -> Action<Result<(), Stopped>> {
        let this = self.clone();
        Box::pin(async move {
            this.until(|_| Some(())).await;
            let key = this.add_waiter();
            this.state().scripts[script].waiters.push(key.1);
            this.until(|state| state.scripts[script].ending).await
        })
    }

    fn tween(&self, plan: TweenPlan) -> Action<Outcome> {
        let this = self.clone();
        Box::pin(async move {
            let round = plan.millis * if plan.is_yoyo { 2 } else { 1 };
            let length = plan.repeats.map_or(u32::MAX, |times| times * round);
            let key = this.set_timer(length, false).await;
            this.state().start_tween(key.1, plan, length.into());
            if plan.repeats.is_some() {
                this.timer_end(&key).await;
            } else {
                // A loop looks after each round whether it has ended.
                loop {
                    this.wait(100_u32.next_multiple_of(round)).await;
                    if this.state().tweens[&key.1].outcome.is_some() {
                        break;
                    }
                }
            }
            this.state().tweens[&key.1].outcome.unwrap()
        })
    }

    fn join(&self, members: Vec<Action>) -> Action {
        let this = self.clone();
        let mut members: Vec<Member> = members.into_iter().map(Some).collect();
        Box::pin(poll_fn(move |cx| {
            for member in &mut members {
                ready!(this.advance(member, cx));
            }
            if members.iter().all(Option::is_none) { this.proceed() } else { Poll::Pending }
        }))
    }

    fn select(&self, members: Vec<Action>) -> Action<usize> {
        let this = self.clone();
        let mut members: Vec<Member> = members.into_iter().map(Some).collect();
        Box::pin(poll_fn(move |cx| {
            let mut index = 0;
            while members.iter().all(Option::is_some) && index < members.len() {
                ready!(this.advance(&mut members[index], cx));
                index += 1;
            }
            ready!(this.proceed());
            members.iter().position(Option::is_none).map_or(Poll::Pending, Poll::Ready)
        }))
    }

    fn alongside(&self, lead: Action, rest: Vec<Action>) -> Action {
        let this = self.clone();
        let mut members: Vec<Member> = std::iter::once(lead).chain(rest).map(Some).collect();
        Box::pin(poll_fn(move |cx| {
            for member in &mut members {
                ready!(this.advance(member, cx));
            }
            if members[0].is_none() { this.proceed() } else { Poll::Pending }
        }))
    }

    fn timeout(&self, action: Action, millis: u32) -> Action<bool> {
        let this = self.clone();
        let limit =
            Box::pin(async move { this.timer_end(&this.set_timer(millis, true).await).await });
        let winner = self.select(vec![action, limit]);
        Box::pin(async { winner.await == 0 })
    }
}
