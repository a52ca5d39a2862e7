//! One running tween, and its value at any time.

use hecs::Entity;

use super::course::{Course, Detour, Place, Route};
use super::lens::Lens;
use super::outcome::Outcome;
use super::timing::{Timing, travel_time};
use crate::director::time::{NEVER, Time};

pub(crate) type TweenId = u32;
pub(crate) type DistanceFn<V> = fn(&V, &V) -> f32;

pub(crate) struct Row<L: Lens> {
    pub tween: TweenId,
    pub entity: Entity,
    pub timing: Timing,
    pub lens: L,
    pub from: L::Value,
    pub to: L::Value,
    /// It is boxed, so that the usual rows stay small.
    pub course: Option<Box<Course<L::Value>>>,
}

impl<L: Lens> Row<L> {
    /// At either end the value is exact, whatever the easing and the rounding.
    #[inline]
    pub(super) fn value(&self, elapsed: Time) -> L::Value {
        if let Some(course) = &self.course {
            self.value_on(course, elapsed)
        } else if elapsed == self.timing.length() {
            self.to.clone()
        } else if elapsed == 0 {
            self.from.clone()
        } else {
            self.lens.lerp(&self.from, &self.to, self.timing.eased_fraction(elapsed))
        }
    }

    #[inline(never)]
    fn value_on(&self, course: &Course<L::Value>, elapsed: Time) -> L::Value {
        let on_course = self.value_along(course, course.time_along(elapsed));
        match &course.detour {
            Some(detour) if elapsed < detour.length => {
                let share = (elapsed as f64 / detour.length as f64) as f32;
                match &detour.route {
                    Some(route) => route.at(share),
                    None => self.lens.lerp(&detour.from, &on_course, share),
                }
            }
            _ => on_course,
        }
    }

    pub(super) fn value_along(&self, course: &Course<L::Value>, time: Time) -> L::Value {
        match (course.playback.place(course.leg, time), &course.route) {
            (Place::Start, _) => self.from.clone(),
            (Place::End, _) => self.to.clone(),
            (Place::Between(share), Some(route)) => route.at(share),
            (Place::Between(share), None) => self.lens.lerp(&self.from, &self.to, share),
        }
    }

    /// Returns the outcome if the tween is over.
    #[inline]
    pub(super) fn write(
        &self,
        component: &mut L::Component,
        clock_reading: Time,
    ) -> Option<Outcome> {
        let elapsed = self.timing.elapsed(clock_reading);
        self.lens.write(component, self.value(elapsed));
        (elapsed == self.timing.length()).then_some(Outcome::Done)
    }

    pub(super) fn must_return(&self) -> bool {
        let route = self.course.as_ref().and_then(|course| course.route.as_ref());
        route.is_some_and(|route| route.must_return())
    }

    /// Plans the rest of a tween that was paused after `elapsed`, and has found `found` in its
    /// field. Its time then counts from zero again.
    ///
    /// A single direct leg simply starts from there. That would shift a loop or a route forever,
    /// so those go back to where they left off.
    pub(super) fn start_again(
        &mut self,
        found: L::Value,
        elapsed: Time,
        speed: Option<(f32, DistanceFn<L::Value>)>,
    ) {
        let time_to = |goal: &L::Value, route: Option<&dyn Route<L::Value>>, usual: Time| {
            let Some((speed, measure)) = speed else {
                return usual;
            };
            let distance = route.map_or_else(|| measure(&found, goal), Route::length);
            travel_time(distance, speed).unwrap_or(0)
        };
        let Some(mut course) = self.course.take() else {
            self.timing.set_length(time_to(&self.to, None, self.timing.length()));
            self.from = found;
            return;
        };
        let direct = course.direct(&found, &self.to);
        let length = if course.playback.is_once() && (course.route.is_none() || direct.is_some()) {
            course.leg = time_to(&self.to, direct.as_deref(), course.leg);
            course.route = direct;
            self.from = found;
            course.leg
        } else {
            let rejoins_at = course.time_along(elapsed);
            let left_at = self.value_along(&course, rejoins_at);
            let route = course.direct(&found, &left_at);
            let length = time_to(&left_at, route.as_deref(), course.leg);
            course.detour = Some(Detour { from: found, route, length, rejoins_at });
            match course.playback.total(course.leg) {
                NEVER => NEVER,
                total => length.saturating_add(total.saturating_sub(rejoins_at)),
            }
        };
        self.course = Some(course);
        self.timing.set_length(length);
    }
}
