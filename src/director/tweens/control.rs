//! How the engine and a tween's future start, hold and end a running tween.

use std::any::{TypeId, type_name};
use std::rc::Rc;
use std::task::{Context, Poll, ready};

use hecs::{Entity, QueryOneError, World};

use super::lens::Lens;
use super::store::{Moment, Tweens};
use super::table::{DistanceFn, Row, Track, travel_time};
use super::{At, Outcome, TweenId};
use crate::director::alarm::Alarm;
use crate::director::calls::fail;
use crate::director::context;
use crate::director::engine::{Chore, Engine};
use crate::director::notes::WaitKind;
use crate::director::report::ReportKind;
use crate::director::slots::ScriptId;
use crate::director::time::{SECOND, Time};
use crate::director::timers::Due;
use crate::director::turn;

/// What a tween with no stated duration takes if it cannot start, so that loops do not spin.
const GONE_TIME: Time = SECOND / 10;

pub(crate) enum Target<V> {
    To(V),
    By(V, fn(&V, &V) -> V),
}

pub(crate) enum Timing<V> {
    /// `None` is NaN.
    Over(Option<Time>),
    AtSpeed(f32, DistanceFn<V>),
}

/// A tween that has not started.
pub(crate) struct Plan<L: Lens> {
    pub entity: Entity,
    pub lens: L,
    pub target: Target<L::Value>,
    pub timing: Timing<L::Value>,
    pub ease: Option<fn(f32) -> f32>,
}

impl<L: Lens> Plan<L> {
    /// Starts and finishes a tween that takes no time.
    #[track_caller]
    pub fn carry_out(self) -> Outcome {
        let engine = context::current();
        let (tween, _) = engine.start_tween(self, turn::script());
        tween.map_or(Outcome::Gone, |tween| {
            engine.with_tweens(|tweens, at| tweens.finish(tween, at))
        })
    }
}

/// A started tween, which knows its own director. Dropping it leaves the value of that instant.
pub(crate) struct RunningTween {
    engine: Rc<Engine>,
    /// `None` if it started `Gone`, or has finished.
    tween: Option<TweenId>,
    alarm: Alarm,
}

impl RunningTween {
    /// It is pending for good after a fault.
    pub fn start<L: Lens>(plan: Plan<L>) -> Poll<Self> {
        let (engine, script) = (context::current(), turn::script());
        if let Timing::AtSpeed(speed, _) = plan.timing
            && speed < 0.0
        {
            return fail(format_args!("a tween's speed is {speed}; give one from 0 up"));
        }
        let (tween, length) = engine.start_tween(plan, script);
        let Some(length) = length else {
            return fail("a tween's duration is NaN");
        };
        let running = Self { engine, tween, alarm: Alarm::after(length, WaitKind::Tween) };
        ready!(if length == 0 { turn::step() } else { turn::begin() });
        Poll::Ready(running)
    }

    pub fn poll(&mut self, cx: &Context<'_>) -> Poll<Outcome> {
        if let Some(tween) = self.tween {
            let script = turn::script();
            if !self.engine.is_current.get() {
                return fail("a started tween was handed to another director");
            }
            if self.engine.tweens.borrow().script_of(tween) != Some(script) {
                let moment = self.engine.moment(script);
                self.engine.with_tweens(|tweens, at| tweens.adopt(tween, moment, at));
            }
            if let Some(end) = self.engine.tweens.borrow_mut().take_new_end(tween) {
                self.alarm.move_to(end);
            }
        }
        ready!(self.alarm.poll(cx));
        let Some(tween) = self.tween.take() else {
            return Poll::Ready(Outcome::Gone);
        };
        let outcome = self.engine.with_tweens(|tweens, at| tweens.finish(tween, at));
        // The last write may have been a fault.
        turn::proceed(cx).map(|()| outcome)
    }
}

impl Drop for RunningTween {
    fn drop(&mut self) {
        if let Some(tween) = self.tween {
            self.engine.submit(Chore::DropTween(tween));
        }
    }
}

impl Engine {
    #[inline]
    pub(in crate::director) fn with_tweens<O>(
        &self,
        job: impl FnOnce(&mut Tweens, &mut At<'_>) -> O,
    ) -> O {
        let _loan = self.loan();
        self.with_tweens_in(&mut self.borrow_world(), job)
    }

    #[inline]
    pub(in crate::director) fn with_tweens_in<O>(
        &self,
        world: &mut World,
        job: impl FnOnce(&mut Tweens, &mut At<'_>) -> O,
    ) -> O {
        let (mut tweens, clocks) = (self.tweens.borrow_mut(), self.clocks.borrow());
        let (clocks, stale) = (&*clocks, self.stale.get());
        let output = job(&mut tweens, &mut At { world, clocks, stale });
        if !tweens.faults.is_empty() {
            self.report_faults(&mut tweens);
        }
        output
    }

    #[cold]
    fn report_faults(&self, tweens: &mut Tweens) {
        while let Some((script, message)) = tweens.faults.pop() {
            self.fault(script, ReportKind::Panic, message);
        }
    }

    fn moment(&self, script: ScriptId) -> Moment {
        let slot = &self.slots.borrow()[script];
        Moment {
            script,
            clock: slot.clock,
            script_time: slot.time(self.clocks.borrow().read(slot.clock)),
        }
    }

    /// Gives the tween, unless it is `Gone`, and its length, unless that is NaN.
    fn start_tween<L: Lens>(
        &self,
        plan: Plan<L>,
        script: ScriptId,
    ) -> (Option<TweenId>, Option<Time>) {
        let Plan { entity, lens, target, timing, ease } = plan;
        let clock = self.slots.borrow()[script].clock;
        self.with_tweens(|tweens, at| {
            if tweens.any_on(entity) {
                tweens.sync(entity, Some(TypeId::of::<L::Component>()), at);
            }
            let from = match at.world.query_one_mut::<&mut L::Component>(entity) {
                Ok(component) => lens.read(component),
                Err(error) => {
                    if error == QueryOneError::Unsatisfied {
                        let name = type_name::<L::Component>();
                        self.warn_once(name, || {
                            format!("entity {entity:?} has no `{name}` to tween")
                        });
                    }
                    return match timing {
                        Timing::Over(length) => (None, length),
                        Timing::AtSpeed(..) => (None, Some(GONE_TIME)),
                    };
                }
            };
            let to = match target {
                Target::To(to) => to,
                Target::By(change, add) => add(&from, &change),
            };
            let (length, speed) = match timing {
                Timing::Over(length) => (length, None),
                Timing::AtSpeed(speed, distance) => {
                    (travel_time(distance(&from, &to), speed), Some((speed, distance)))
                }
            };
            let tween = length.map(|length| {
                let start = at.clocks.read(clock);
                let track = Track::new(entity, clock, start, length, ease);
                tweens.add(Row { track, lens, from, to }, speed, script, at)
            });
            (tween, length)
        })
    }

    /// Writes a script's tweens as of now, and holds them there.
    #[inline]
    pub(in crate::director) fn suspend_tweens(&self, script: ScriptId) {
        if self.tweens.borrow().any_of(script) {
            self.with_tweens(|tweens, at| tweens.suspend_all(script, at));
        }
    }

    pub(in crate::director) fn resume_tweens(&self, scripts: &[ScriptId]) {
        let with_tweens = scripts.iter().filter(|script| self.tweens.borrow().any_of(**script));
        let moments: Vec<_> = with_tweens.map(|script| self.moment(*script)).collect();
        for script in self.with_tweens(|tweens, at| tweens.resume_all(&moments, at)) {
            // A tween's end has moved, so its future must look again.
            let relays = self.slots.borrow()[script].relays().cloned();
            if let Some(relays) = relays {
                relays.borrow_mut().fire_timers(Due::NEVER);
            }
            self.wake(script);
        }
    }
}
