//! A tween that has not started, and how it becomes a running one.

use std::any::type_name;

use hecs::Entity;

use crate::director::executor::{Engine, current, poll_state};
use crate::director::journal::recorded;
use crate::director::time::{SECOND, Time};
use crate::director::tweens::{
    Course, DistanceFn, Home, Lens, Outcome, Playback, Route, Row, Timing, TweenId, Tweens,
    WriteContext, travel_time,
};
#[cfg(feature = "save")]
use crate::director::{
    journal::{cannot_save, recorder::Recorder},
    tweens::{RESOURCES, SavedRow, Standing, TaskClock},
};

/// What a tween with no stated duration takes if it cannot start, so that loops do not spin.
const GONE_TIME: Time = SECOND / 10;

/// A route that has yet to learn its start.
///
/// It is data and a plain function, since a boxed closure would keep a tween's builder from being
/// `Send`.
pub struct RoutePlan<V> {
    /// A path's points, a turn's angle or a punch's amount.
    pub values: Vec<V>,
    /// A whole turn, or a punch's swings.
    pub number: f32,
    pub make: MakeRoute<V>,
}

/// Gives the end and the way there, for a start value.
type MakeRoute<V> = fn(RoutePlan<V>, &V) -> (V, Box<dyn Route<V>>);

pub enum Target<V> {
    To(V),
    /// A change, and the function that adds it to the start value.
    By(V, fn(&V, &V) -> V),
    /// What the field holds as the tween starts.
    Current,
    Along(Box<RoutePlan<V>>),
    /// A route that comes back to its start.
    Punch(Box<RoutePlan<V>>),
}

pub(crate) enum Length<V> {
    /// `None` is NaN.
    Over(Option<Time>),
    AtSpeed(f32, DistanceFn<V>),
}

pub(crate) struct Plan<L: Lens> {
    pub entity: Entity,
    pub lens: L,
    /// `None` is what the field holds as the tween starts.
    pub from: Option<L::Value>,
    pub target: Target<L::Value>,
    /// Of one leg.
    pub length: Length<L::Value>,
    pub playback: Playback,
}

pub(super) struct Started {
    /// `None` if its entity or component is missing.
    pub tween: Option<TweenId>,
    pub leg: Time,
}

impl<L: Lens> Plan<L> {
    /// Starts and finishes a tween that takes no time.
    #[track_caller]
    pub fn carry_out(self) -> Outcome {
        recorded("at_once", || {
            let engine = current::engine();
            match self.start(&engine).and_then(|started| started.tween) {
                Some(tween) => engine.with_tweens(|tweens, cx| tweens.finish(tween, cx)),
                None => Outcome::Gone,
            }
        })
    }

    /// Reads the start value, and adds the tween to the running ones. `None` if its length is NaN.
    #[inline]
    pub(super) fn start(self, engine: &Engine) -> Option<Started> {
        let task = poll_state::running_task();
        let clock = engine.tasks.borrow()[task].clock();
        engine.with_tweens(|tweens, cx| {
            if let Some(watch) = &*engine.host.tween_watch.borrow()
                && watch.wants(cx.world, self.entity)
            {
                tweens.write_entity(self.entity, None, cx);
                watch.before_start(cx.world, self.entity);
            }
            let Some(current) = self.read_field(tweens, cx) else {
                if let Some(message) = L::Home::why_missing(cx, self.entity) {
                    engine.warn_once(None, type_name::<L::Component>(), message);
                }
                let leg = match self.length {
                    Length::Over(length) => length?,
                    Length::AtSpeed(..) => GONE_TIME,
                };
                return Some(Started { tween: None, leg });
            };
            let Self { entity, lens, from, target, length, playback } = self;
            let has_own_start = from.is_some();
            let (from, to, route) = target.ends(from, current);
            let (leg, speed) = match length {
                Length::Over(length) => (length?, None),
                Length::AtSpeed(speed, measure) => {
                    let distance =
                        route.as_ref().map_or_else(|| measure(&from, &to), |it| it.length());
                    (travel_time(distance, speed)?, Some((speed, measure)))
                }
            };
            let course = course(playback, leg, route);
            let now = cx.clocks.read(clock);
            let timing = Timing::new(clock, now, playback.total(leg), playback.ease.curve());
            let row = Row { tween: tweens.next_id(), entity, timing, lens, from, to, course };
            let tween = tweens.add(row, speed, task, cx);
            if has_own_start {
                tweens.write_start(tween, cx);
            }
            Some(Started { tween: Some(tween), leg })
        })
    }

    /// What the field holds now, unless its entity or component is missing.
    #[inline]
    fn read_field(&self, tweens: &mut Tweens, cx: &mut WriteContext<'_>) -> Option<L::Value> {
        let entity = self.entity;
        if tweens.any_on(entity) {
            tweens.write_entity(entity, Some(L::Home::key()), cx);
            if matches!(self.target, Target::Punch(_)) {
                let fields = L::Home::with(cx, entity, |component| self.lens.spans(component))?;
                tweens.end_punches(entity, L::Home::key(), &fields, cx);
            }
        }
        L::Home::with(cx, entity, |component| self.lens.read(component))
    }
}

impl<V: Clone> Target<V> {
    /// The start, the end, and the route if it is not straight.
    #[inline]
    fn ends(self, from: Option<V>, current: V) -> (V, V, Option<Box<dyn Route<V>>>) {
        let start = from.as_ref().unwrap_or(&current);
        let (to, route) = match self {
            Self::To(to) => (to, None),
            Self::By(change, add) => (add(start, &change), None),
            Self::Current => (current.clone(), None),
            Self::Along(plan) | Self::Punch(plan) => {
                let (to, route) = (plan.make)(*plan, start);
                (to, Some(route))
            }
        };
        (from.unwrap_or(current), to, route)
    }
}

impl<L: Lens> Plan<L> {
    /// Notes a component that cannot be saved. Returns what must be the same in a replay.
    #[cold]
    pub(super) fn enter_in_journal(&self) -> u64 {
        #[cfg(feature = "save")]
        if let Some(recorder) = Recorder::current()
            && let Err(reason) = recorder.registry().codec::<L::Component>(self.entity == RESOURCES)
        {
            cannot_save(&reason);
        }
        let length = match self.length {
            Length::Over(length) => length.unwrap_or_default(),
            Length::AtSpeed(speed, _) => speed.to_bits().into(),
        };
        self.entity.to_bits().get() ^ length
    }

    /// Puts back a tween that was under way at a save.
    #[cfg(feature = "save")]
    pub(super) fn restore(
        self,
        engine: &Engine,
        saved: &SavedRow,
        standing: Standing,
    ) -> Result<TweenId, String> {
        let Self { entity, lens, target, length, playback, from: _ } = self;
        let (from, to, route) = target.ends(None, saved.start_value(entity, &lens)?);
        let TaskClock { task, clock, .. } = engine.task_clock(poll_state::running_task());
        let course = course(playback, saved.leg, route);
        let timing = Timing::new(clock, 0, 0, playback.ease.curve());
        let tween = engine.tweens.borrow().next_id();
        let mut row = Row { tween, entity, timing, lens, from, to, course };
        let last_written = saved.apply(&mut row)?;
        let speed = match length {
            Length::AtSpeed(speed, measure) => Some((speed, measure)),
            Length::Over(_) => None,
        };
        let instant = engine.clocks.borrow().instant();
        Ok(engine.tweens.borrow_mut().restore((row, last_written), speed, task, standing, instant))
    }
}

/// Only a tween that repeats, bends or has an ease with numbers needs one.
#[inline]
fn course<V>(
    playback: Playback,
    leg: Time,
    route: Option<Box<dyn Route<V>>>,
) -> Option<Box<Course<V>>> {
    let is_usual = playback.is_once() && route.is_none() && !playback.ease.has_numbers();
    (!is_usual).then(|| Course::new(playback, leg, route))
}
