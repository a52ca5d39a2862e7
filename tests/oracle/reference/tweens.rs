//! The reference executor's tweens.

use downstage::Outcome;

use super::state::State;
use crate::executor::{Axes, TweenPlan};

pub struct Tween {
    pub script: usize,
    plan: TweenPlan,
    from: [f32; 2],
    /// When it started, or would have if it had never left its course.
    start: f64,
    length: f64,
    /// Where it set off from to get back to its course, and when.
    detour: Option<([f32; 2], f64)>,
    age: usize,
    /// The position as its script was paused.
    paused_at: Option<[f32; 2]>,
    pub outcome: Option<Outcome>,
}

fn blend(from: [f32; 2], to: [f32; 2], fraction: f64) -> [f32; 2] {
    let fraction = fraction as f32;
    [0, 1].map(|axis| from[axis] * (1.0 - fraction) + to[axis] * fraction)
}

impl Tween {
    pub fn is_running(&self) -> bool {
        self.outcome.is_none() && self.paused_at.is_none()
    }

    fn leg(&self) -> f64 {
        self.plan.millis.into()
    }

    /// Its time along its course. That stands still on a detour, which takes one leg.
    fn elapsed(&self, time: f64) -> f64 {
        self.detour.map_or(time, |(_, since)| time.max(since + self.leg())) - self.start
    }

    fn position(&self, time: f64) -> [f32; 2] {
        let legs = self.elapsed(time) / self.leg();
        let fraction = if self.plan.is_yoyo {
            1.0 - (legs % 2.0 - 1.0).abs()
        } else if self.elapsed(time) == self.length {
            1.0
        } else {
            legs % 1.0
        };
        let on_course = blend(self.from, [self.plan.to; 2], fraction);
        match self.detour {
            Some((from, since)) => blend(from, on_course, ((time - since) / self.leg()).min(1.0)),
            None => on_course,
        }
    }
}

impl State {
    pub fn start_tween(&mut self, key: usize, plan: TweenPlan, length: f64) {
        let position = self.positions[plan.actor];
        self.end_tweens(plan.actor, plan.axes, Outcome::Replaced);
        let tween = Tween {
            script: self.current.unwrap(),
            plan,
            from: plan.from.map_or(position.unwrap_or_default(), |from| [from; 2]),
            start: self.current().time,
            length,
            detour: None,
            age: key,
            paused_at: None,
            outcome: position.is_none().then_some(Outcome::Gone),
        };
        self.tweens.insert(key, tween);
        if position.is_some() {
            self.write_tween(key);
        }
    }

    pub fn tweens_by_age(&self, pick: impl Fn(&Tween) -> bool) -> Vec<usize> {
        let picked = self.tweens.iter().filter(|(_, tween)| tween.outcome.is_none() && pick(tween));
        let mut keys: Vec<_> = picked.map(|(key, _)| *key).collect();
        keys.sort_by_key(|key| self.tweens[key].age);
        keys
    }

    pub fn write_tween(&mut self, key: usize) {
        let tween = self.tweens.get_mut(&key).unwrap();
        let time = self.scripts[tween.script].time;
        let position = self.positions[tween.plan.actor].as_mut().unwrap();
        for axis in (0..2).filter(|axis| tween.plan.axes[*axis]) {
            position[axis] = tween.position(time)[axis];
        }
        if time == tween.start + tween.length {
            tween.outcome = Some(Outcome::Done);
        }
    }

    /// Ends the running tweens on an actor that move none but these axes.
    pub fn end_tweens(&mut self, actor: usize, axes: Axes, outcome: Outcome) {
        for tween in self.tweens.values_mut() {
            let is_covered = (0..2).all(|axis| axes[axis] || !tween.plan.axes[axis]);
            if tween.plan.actor == actor && tween.is_running() && is_covered {
                tween.outcome = Some(outcome);
            }
        }
    }

    pub fn pause_tweens(&mut self, script: usize) {
        for tween in self.tweens.values_mut() {
            if tween.script == script && tween.is_running() {
                tween.paused_at = self.positions[tween.plan.actor];
            }
        }
    }

    /// A resumed tween is the newest. If its field has changed, a single leg starts again, and
    /// anything longer first goes back to where it left off.
    pub fn resume_tween(&mut self, key: usize) {
        let mut tween = self.tweens.remove(&key).unwrap();
        let TweenPlan { actor, axes, is_yoyo, repeats, .. } = tween.plan;
        let paused_at = tween.paused_at.take().unwrap();
        tween.age = self.new_key();
        if let Some(position) = self.positions[actor] {
            self.end_tweens(actor, axes, Outcome::Replaced);
            if (0..2).any(|axis| axes[axis] && position[axis] != paused_at[axis]) {
                let time = self.scripts[tween.script].time;
                if repeats == Some(1) && !is_yoyo {
                    tween.from = position;
                    tween.start = time;
                } else {
                    tween.start = time + tween.leg() - tween.elapsed(time);
                    tween.detour = Some((position, time));
                }
                self.timers.get_mut(&key).unwrap().deadline = tween.start + tween.length;
                self.wake(tween.script);
            }
        } else {
            tween.outcome = Some(Outcome::Gone);
        }
        self.tweens.insert(key, tween);
    }
}
