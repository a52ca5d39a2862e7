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
    length: Time,
    /// One over the length.
    rate: f64,
    /// `None` is linear.
    pub ease: Option<fn(f32) -> f32>,
}

impl Track {
    pub fn new(
        entity: Entity,
        clock: u32,
        start: Time,
        length: Time,
        ease: Option<fn(f32) -> f32>,
    ) -> Self {
        Self { tween: 0, entity, clock, start, length, rate: (length as f64).recip(), ease }
    }

    pub fn length(&self) -> Time {
        self.length
    }

    #[inline]
    fn share(&self, elapsed: Time) -> f32 {
        // A signed number converts in one instruction.
        (elapsed.cast_signed() as f64 * self.rate) as f32
    }

    /// How far along it is, unless it is at either end.
    #[inline]
    fn progress(&self, clock_time: Time) -> Option<f32> {
        let age = clock_time.wrapping_sub(self.start);
        (age.cast_signed() > 0 && age < self.length).then(|| self.share(age))
    }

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
        match elapsed {
            _ if elapsed == self.track.length => self.to.clone(),
            0 => self.from.clone(),
            _ => {
                let t = self.track.share(elapsed);
                self.lens.lerp(&self.from, &self.to, self.track.ease.map_or(t, |ease| ease(t)))
            }
        }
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
    /// At most one is vacant.
    rows: Vec<Option<Row<L>>>,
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

impl<L: Lens> Rows<L> {
    /// Fills the vacant row, or adds one.
    #[inline]
    pub fn put(&mut self, vacant: Option<usize>, row: Row<L>) {
        match vacant {
            Some(vacant) => self.rows[vacant] = Some(row),
            None => self.rows.push(Some(row)),
        }
    }
}

#[inline]
fn filled<R>(row: Option<R>) -> R {
    row.expect("a tween that has not ended has a row")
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
    /// Sorts the first `count` rows by entity.
    fn sort(&mut self, count: usize);
    fn vacate(&mut self, row: usize);
    fn tween(&self, row: usize) -> Option<TweenId>;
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
        &mut filled(self.rows[row].as_mut()).track
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.rows.swap(a, b);
    }

    fn pop(&mut self) {
        self.rows.pop();
    }

    fn sort(&mut self, count: usize) {
        self.rows[..count]
            .sort_unstable_by_key(|row| row.as_ref().map(|row| row.track.entity.id()));
    }

    fn vacate(&mut self, row: usize) {
        if let Some(row) = self.rows[row].take()
            && !self.seen.is_empty()
        {
            self.seen.remove(&row.track.tween);
        }
    }

    fn tween(&self, row: usize) -> Option<TweenId> {
        Some(self.rows[row].as_ref()?.track.tween)
    }

    fn write_rows(
        &mut self,
        rows: &mut Range<usize>,
        world: &mut World,
        clocks: &Clocks,
        ended: &mut Vec<(TweenId, Outcome)>,
    ) {
        let mut view = self.query.view_mut(world);

        let mut left = self.rows[rows.clone()].iter();
        let mut unusual = left.next();
        while let Some(Some(row)) = unusual.take() {
            let (clock, clock_time) = (row.track.clock, clocks.read(row.track.clock));
            if let Some(outcome) = row.write(view.get_mut(row.track.entity), clock_time) {
                ended.push((row.track.tween, outcome));
            }
            rows.start += 1;
            // This loop makes no call, so all that it needs stays in registers.
            for next in left.by_ref() {
                if let Some(row) = next
                    && row.track.clock == clock
                    && row.track.ease.is_none()
                    && let Some(t) = row.track.progress(clock_time)
                    && let Some(component) = view.get_mut(row.track.entity)
                {
                    row.lens.write(component, row.lens.lerp(&row.from, &row.to, t));
                    rows.start += 1;
                } else {
                    unusual = Some(next);
                    break;
                }
            }
        }
    }

    fn write(&mut self, row: usize, at: &mut At<'_>) -> Option<Outcome> {
        let row = filled(self.rows[row].as_ref());
        row.write(row.component(at.world), at.clocks.read(row.track.clock))
    }

    fn remember_field(&mut self, row: usize, world: &mut World) {
        let row = filled(self.rows[row].as_ref());
        if let Some(component) = row.component(world) {
            self.seen.insert(row.track.tween, row.lens.read(component));
        }
    }

    fn spans(&self, row: usize, world: &mut World) -> Spans {
        let row = filled(self.rows[row].as_ref());
        row.component(world).map(|component| row.lens.spans(component)).unwrap_or_default()
    }

    fn check_field(
        &mut self,
        row: usize,
        elapsed: Time,
        speed: Option<f32>,
        world: &mut World,
    ) -> Found {
        let row = filled(self.rows[row].as_mut());
        let Some(component) = row.component(world) else {
            return Found::Gone;
        };
        let value = row.lens.read(component);
        let left = self.seen.get(&row.track.tween).cloned();
        if value == left.unwrap_or_else(|| row.value(elapsed)) {
            return Found::Unchanged;
        }
        if let Some((speed, distance)) = speed.zip(self.distance) {
            let length = travel_time(distance(&value, &row.to), speed).unwrap_or(0);
            (row.track.length, row.track.rate) = (length, (length as f64).recip());
        }
        row.from = value;
        self.seen.remove(&row.track.tween);
        Found::Changed
    }
}
