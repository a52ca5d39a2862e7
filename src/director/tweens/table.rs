//! The running tweens that share a type of lens, side by side in memory.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::ops::Range;

use hecs::{Entity, PreparedQuery, World};

use super::lens::{Lens, Spans};
use super::{At, Outcome, TweenId};
use crate::director::clocks::Clocks;
use crate::director::time::{self, Time};

pub(crate) type DistanceFn<V> = fn(&V, &V) -> f32;

/// How long a distance takes, or `None` for NaN.
pub(super) fn travel_time(distance: f32, speed: f32) -> Option<Time> {
    if distance == 0.0 { Some(0) } else { time::length(distance / speed.abs()) }
}

/// The part of a row that does not depend on its type.
pub(super) struct Track {
    pub tween: TweenId,
    pub entity: Entity,
    pub clock: u32,
    /// On that clock. It wraps if the tween is older than the clock it was moved to.
    pub start: Time,
    pub length: Time,
    /// `None` is linear.
    pub ease: Option<fn(f32) -> f32>,
}

impl Track {
    #[inline]
    pub fn elapsed(&self, clock_time: Time) -> Time {
        self.age(clock_time).min(self.length)
    }

    /// How long ago it ended, if it has.
    pub fn overdue(&self, clock_time: Time) -> Option<Time> {
        self.age(clock_time).checked_sub(self.length).filter(|by| *by > 0)
    }

    #[inline]
    fn age(&self, clock_time: Time) -> Time {
        clock_time.wrapping_sub(self.start).cast_signed().max(0).cast_unsigned()
    }
}

pub(super) struct Row<L: Lens> {
    pub track: Track,
    pub lens: L,
    pub from: L::Value,
    pub to: L::Value,
}

impl<L: Lens> Row<L> {
    #[inline]
    fn value(&self, elapsed: Time) -> L::Value {
        if elapsed == self.track.length {
            return self.to.clone();
        }
        if elapsed == 0 {
            return self.from.clone();
        }
        let t = (elapsed as f64 / self.track.length as f64) as f32;
        self.lens.lerp(&self.from, &self.to, self.track.ease.map_or(t, |ease| ease(t)))
    }

    /// Returns the outcome if the tween is over.
    #[inline]
    fn write(&self, component: Option<&mut L::Component>, clock_time: Time) -> Option<Outcome> {
        let Some(component) = component else {
            return Some(Outcome::Gone);
        };
        let elapsed = self.track.elapsed(clock_time);
        self.lens.write(component, self.value(elapsed));
        (elapsed == self.track.length).then_some(Outcome::Done)
    }

    fn component<'w>(&self, world: &'w mut World) -> Option<&'w mut L::Component> {
        world.query_one_mut::<&mut L::Component>(self.track.entity).ok()
    }
}

pub(super) struct Rows<L: Lens> {
    pub rows: Vec<Row<L>>,
    pub distance: Option<DistanceFn<L::Value>>,
    /// What a field held after the last write, where several tweens share it.
    seen: BTreeMap<TweenId, L::Value>,
    query: PreparedQuery<&'static mut L::Component>,
}

impl<L: Lens> Default for Rows<L> {
    fn default() -> Self {
        Self {
            rows: Vec::new(),
            distance: None,
            seen: BTreeMap::new(),
            query: PreparedQuery::new(),
        }
    }
}

/// What a resumed tween found.
pub(super) enum Found {
    Unchanged,
    /// It starts again from the field's new value.
    Changed,
    Gone,
}

/// [`Rows`] without their type. A method that takes the world runs the script's code.
pub(super) trait Table: Any {
    fn component(&self) -> TypeId;
    fn len(&self) -> usize;
    fn track(&mut self, row: usize) -> &mut Track;
    fn swap(&mut self, a: usize, b: usize);
    fn pop(&mut self);
    /// Writes `rows`, taking each off the range once done, so that a panic shows whose it was.
    fn write_rows(
        &mut self,
        rows: &mut Range<usize>,
        world: &mut World,
        clocks: &Clocks,
        ended: &mut Vec<(TweenId, Outcome)>,
    );
    fn write(&mut self, row: usize, at: &mut At<'_>) -> Option<Outcome>;
    fn remember_field(&mut self, row: usize, world: &mut World);
    fn spans(&self, row: usize, world: &mut World) -> Spans;
    fn check_field(
        &mut self,
        row: usize,
        elapsed: Time,
        speed: Option<f32>,
        world: &mut World,
    ) -> Found;
}

impl<L: Lens> Table for Rows<L> {
    fn component(&self) -> TypeId {
        TypeId::of::<L::Component>()
    }

    fn len(&self) -> usize {
        self.rows.len()
    }

    fn track(&mut self, row: usize) -> &mut Track {
        &mut self.rows[row].track
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.rows.swap(a, b);
    }

    fn pop(&mut self) {
        if let Some(row) = self.rows.pop() {
            self.seen.remove(&row.track.tween);
        }
    }

    fn write_rows(
        &mut self,
        rows: &mut Range<usize>,
        world: &mut World,
        clocks: &Clocks,
        ended: &mut Vec<(TweenId, Outcome)>,
    ) {
        let mut view = self.query.view_mut(world);
        let (mut clock, mut clock_time) = (u32::MAX, 0);
        for row in &self.rows[rows.clone()] {
            if row.track.clock != clock {
                (clock, clock_time) = (row.track.clock, clocks.read(row.track.clock));
            }
            if let Some(outcome) = row.write(view.get_mut(row.track.entity), clock_time) {
                ended.push((row.track.tween, outcome));
            }
            rows.start += 1;
        }
    }

    fn write(&mut self, row: usize, at: &mut At<'_>) -> Option<Outcome> {
        let row = &self.rows[row];
        row.write(row.component(at.world), at.clocks.read(row.track.clock))
    }

    fn remember_field(&mut self, row: usize, world: &mut World) {
        let row = &self.rows[row];
        if let Some(component) = row.component(world) {
            self.seen.insert(row.track.tween, row.lens.read(component));
        }
    }

    fn spans(&self, row: usize, world: &mut World) -> Spans {
        let row = &self.rows[row];
        row.component(world).map(|component| row.lens.spans(component)).unwrap_or_default()
    }

    fn check_field(
        &mut self,
        row: usize,
        elapsed: Time,
        speed: Option<f32>,
        world: &mut World,
    ) -> Found {
        let row = &mut self.rows[row];
        let Some(component) = row.component(world) else {
            return Found::Gone;
        };
        let value = row.lens.read(component);
        let left = self.seen.get(&row.track.tween).cloned();
        if value == left.unwrap_or_else(|| row.value(elapsed)) {
            return Found::Unchanged;
        }
        if let Some((speed, distance)) = speed.zip(self.distance) {
            row.track.length = travel_time(distance(&value, &row.to), speed).unwrap_or(0);
        }
        row.from = value;
        self.seen.remove(&row.track.tween);
        Found::Changed
    }
}
