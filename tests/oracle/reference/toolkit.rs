//! The reference executor's toolkit.

use std::any::Any;

use downstage::Outcome;

use super::Reference;
use super::actions::{Hold, Key};
use super::state::{Job, State};
use crate::executor::{Action, Executor, Toolkit};

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

impl Reference {
    /// Goes on once the script is not halted.
    async fn start_action(&self) {
        self.until(|_| Some(())).await;
    }

    async fn until_woken(&self, Key(_, key): &Key) {
        self.until(|state| (!state.waiters.contains_key(key)).then_some(())).await;
    }

    /// Gives how it ended, and the ms of its last frame.
    async fn job(&self, actor: usize, least: f32, is_until: bool) -> (Outcome, f64) {
        self.start_action().await;
        let key = Key(self.clone(), self.state().new_key());
        let script = self.state().current.unwrap();
        let times = [self.state().current().time; 2];
        self.state()
            .jobs
            .insert(key.1, Job { script, actor, least, is_until, times, outcome: None });
        let end = |state: &mut State| {
            let job = &state.jobs[&key.1];
            Some((job.outcome?, job.times[0] - job.times[1]))
        };
        self.until(end).await
    }

    fn has_reached(&self, actor: usize, least: f32) -> bool {
        self.position(actor).is_some_and(|[x, _]| x >= least)
    }
}

/// Takes a permit for a request, or else puts the request in the queue.
fn take_permit(state: &mut State, request: usize) -> Option<()> {
    if state.served.contains(&request) {
        state.served.retain(|served| *served != request);
    } else if state.free_permits > 0 {
        state.free_permits -= 1;
    } else {
        state.permit_queue.insert(request, state.current.unwrap());
        return None;
    }
    state.permit_queue.remove(&request);
    Some(())
}

impl Toolkit for Reference {
    fn pause_guard(&self, script: usize) -> Box<dyn Any> {
        let hold = Hold(self.clone(), vec![script]);
        hold.change(1);
        Box::new(hold)
    }

    fn cancel_guard(&self, script: usize) -> Box<dyn Any> {
        let this = self.clone();
        Box::new(OnDrop(move || this.cancel(script)))
    }

    fn acquire(&self) -> Action<Box<dyn Any>> {
        let this = self.clone();
        Box::pin(async move {
            let request = this.until(|state| Some(state.new_key())).await;
            let leave = OnDrop(|| {
                let mut state = this.state();
                state.permit_queue.remove(&request);
                if state.served.contains(&request) {
                    state.release_permit();
                }
            });
            this.until(|state| take_permit(state, request)).await;
            drop(leave);
            Box::new(OnDrop(move || this.state().release_permit())) as _
        })
    }

    fn despawned(&self, actor: usize) -> Action {
        let this = self.clone();
        Box::pin(async move {
            this.start_action().await;
            if this.position(actor).is_some() {
                let key = this.add_waiter();
                this.state().despawn_waiters.entry(actor).or_default().push(key.1);
                this.until_woken(&key).await;
            }
        })
    }

    fn next_even_emission(&self) -> Action<usize> {
        let this = self.clone();
        let first = self.state().emitted.len();
        // It keeps its place among the listeners, however often it is woken.
        let key = Key(self.clone(), self.state().new_key());
        Box::pin(async move {
            let Key(_, key) = &key;
            let take = |state: &mut State| {
                let found = state.emitted[first..].iter().copied().find(|value| value % 2 == 0);
                state.waiters.insert(*key, state.current.unwrap());
                state.listeners.push(*key);
                found
            };
            this.until(take).await
        })
    }

    fn wait_until_time(&self, millis: u32) -> Action {
        let this = self.clone();
        Box::pin(async move {
            let key = this.set_timer(0, false).await;
            let script = this.state().current.unwrap();
            this.state().timers.get_mut(&key.1).unwrap().moment = Some(millis.into());
            this.state().move_moments(script);
            this.timer_end(&key).await;
        })
    }

    fn entity_until(&self, actor: usize, least: f32) -> Action<Outcome> {
        let this = self.clone();
        Box::pin(async move {
            this.start_action().await;
            if this.has_reached(actor, least) {
                return Outcome::Done;
            }
            this.job(actor, least, true).await.0
        })
    }

    fn entity_each_frame(&self, actor: usize, least: f32) -> Action<Option<u32>> {
        let this = self.clone();
        Box::pin(async move {
            let (outcome, millis) = this.job(actor, least, false).await;
            (outcome == Outcome::Done).then_some(millis as u32)
        })
    }

    fn unless(&self, action: Action, actor: usize, least: f32) -> Action<bool> {
        let this = self.clone();
        let condition = async move {
            this.start_action().await;
            while !this.has_reached(actor, least) {
                let is_frame_end = this.state().is_frame_end;
                let tick = this.state().ticks + u64::from(is_frame_end);
                this.frame_end(tick).await;
            }
        };
        let winner = self.select(vec![Box::pin(condition), action]);
        Box::pin(async { winner.await == 1 })
    }
}
