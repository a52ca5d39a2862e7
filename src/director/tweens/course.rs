//! What only some tweens have: repeats, a route that is not straight, or an ease with numbers.
//!
//! A value is worked out from the time since the start, in whole units. So a loop never drifts, and
//! costs nothing for the rounds that a long frame passes over.

use super::ease::Ease;
#[cfg(feature = "stage")]
use crate::director::time;
use crate::director::time::{NEVER, SECOND, Time};

/// How often a tween plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeats {
    Times(u32),
    Forever,
}

/// A tween's options, whatever its value.
#[derive(Clone, Copy, Debug)]
pub struct Playback {
    pub ease: Ease,
    pub repeats: Repeats,
    /// Each time, it goes there and back.
    pub is_yoyo: bool,
}

impl Default for Playback {
    fn default() -> Self {
        Self { ease: Ease::Linear, repeats: Repeats::Times(1), is_yoyo: false }
    }
}

impl Playback {
    /// Whether it is a single leg.
    #[inline]
    pub fn is_once(self) -> bool {
        self.repeats == Repeats::Times(1) && !self.is_yoyo
    }

    /// The time of one repeat, if a *leg*, which is the way there or the way back, takes `leg`.
    fn round(self, leg: Time) -> Time {
        leg.saturating_mul(if self.is_yoyo { 2 } else { 1 })
    }

    /// How often a loop looks whether it has lost its field: after as many rounds as take 0.1 s, so
    /// that a very short one costs no more than that. `None` if it has an end.
    pub fn loop_period(self, leg: Time) -> Option<Time> {
        const LEAST: Time = SECOND / 10;
        let period = || LEAST.checked_next_multiple_of(self.round(leg)).unwrap_or(LEAST);
        (self.repeats == Repeats::Forever).then(period)
    }

    pub fn total(self, leg: Time) -> Time {
        match self.repeats {
            Repeats::Times(count) => self.round(leg).saturating_mul(count.into()),
            Repeats::Forever => NEVER,
        }
    }

    /// Where it is after `elapsed`. The way back is the way there in reverse, ease and all.
    pub(super) fn place(self, leg: Time, elapsed: Time) -> Place {
        if self.repeats == Repeats::Times(0) {
            return Place::Start;
        }
        if leg == 0 || elapsed >= self.total(leg) {
            return if self.is_yoyo { Place::Start } else { Place::End };
        }
        let in_round = elapsed % self.round(leg);
        let from_start = if in_round > leg { leg - (in_round - leg) } else { in_round };
        match from_start {
            0 => Place::Start,
            _ if from_start == leg => Place::End,
            _ => Place::Between(self.ease.apply((from_start as f64 / leg as f64) as f32)),
        }
    }
}

/// The same in seconds, for the stage's fades and pans.
#[cfg(feature = "stage")]
impl Playback {
    /// The share of the way after `elapsed`.
    pub fn share(self, leg_secs: f64, elapsed: std::time::Duration) -> f32 {
        let [leg, elapsed] =
            [time::length(leg_secs), time::moment(elapsed)].map(Option::unwrap_or_default);
        match self.place(leg, elapsed) {
            Place::Start => 0.0,
            Place::Between(share) => share,
            Place::End => 1.0,
        }
    }

    /// How long to wait for its end, or for a loop's next look. NaN stays NaN.
    pub fn secs_to_wait(self, leg_secs: f64) -> f64 {
        match time::length(leg_secs).map(|leg| self.loop_period(leg).unwrap_or(self.total(leg))) {
            None => f64::NAN,
            Some(NEVER) => f64::INFINITY,
            Some(length) => length as f64 / SECOND as f64,
        }
    }

    pub fn is_loop(self) -> bool {
        self.repeats == Repeats::Forever
    }
}

/// At either end a value is exact, whatever the easing and the rounding.
pub(crate) enum Place {
    Start,
    Between(f32),
    End,
}

/// A way between a tween's two ends that is not the straight one.
pub trait Route<V> {
    /// The value after this share of the way. An ease may take that a little outside 0 to 1.
    fn at(&self, share: f32) -> V;
    /// For a tween that has a speed.
    fn length(&self) -> f32;
    /// The direct way between two values, for a route that is nothing but a direct way, as a turn
    /// is.
    fn direct(&self, _from: &V, _to: &V) -> Option<Box<dyn Route<V>>> {
        None
    }
    /// Whether the field must go back to the start if the tween is cut short.
    fn must_return(&self) -> bool {
        false
    }
}

/// A direct way back to the course, for a paused tween that found its field changed.
pub(super) struct Detour<V> {
    pub from: V,
    /// `None` is a straight line.
    pub route: Option<Box<dyn Route<V>>>,
    pub length: Time,
    /// The time along the course at which it was left.
    pub rejoins_at: Time,
}

pub(crate) struct Course<V> {
    pub(super) playback: Playback,
    pub(super) leg: Time,
    pub(super) route: Option<Box<dyn Route<V>>>,
    pub(super) detour: Option<Detour<V>>,
}

impl<V> Course<V> {
    pub fn new(playback: Playback, leg: Time, route: Option<Box<dyn Route<V>>>) -> Box<Self> {
        Box::new(Self { playback, leg, route, detour: None })
    }

    pub(super) fn direct(&self, from: &V, to: &V) -> Option<Box<dyn Route<V>>> {
        self.route.as_ref()?.direct(from, to)
    }

    /// The time along the course, `elapsed` after the tween's start or that of its detour.
    pub(super) fn time_along(&self, elapsed: Time) -> Time {
        match &self.detour {
            Some(detour) => detour.rejoins_at.saturating_add(elapsed.saturating_sub(detour.length)),
            None => elapsed,
        }
    }
}
