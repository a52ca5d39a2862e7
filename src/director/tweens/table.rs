//! The running tweens that share a type of lens, side by side in memory.

use std::any::Any;
use std::collections::BTreeMap;
use std::ops::Range;

use super::home::{Home, View, WriteContext};
use super::lens::{Lens, Spans};
use super::outcome::Outcome;
use super::row::{DistanceFn, Row, TweenId};
#[cfg(feature = "save")]
use super::saved_row::SavedRow;
use super::timing::Timing;
use crate::director::time::Time;

pub(super) struct Rows<L: Lens> {
    /// At most one is vacant.
    rows: Vec<Option<Row<L>>>,
    /// Known once a tween with a speed has been added.
    distance: Option<DistanceFn<L::Value>>,
    /// What a field held after the last write, for the tweens that share theirs with another.
    last_written: BTreeMap<TweenId, L::Value>,
    home: L::Home,
}

impl<L: Lens> Rows<L> {
    pub fn new() -> Self {
        Self {
            rows: Vec::new(),
            distance: None,
            last_written: BTreeMap::new(),
            home: L::Home::new(),
        }
    }

    /// Fills the vacant row, or adds one.
    #[inline]
    pub fn put(
        &mut self,
        vacant: Option<usize>,
        row: Row<L>,
        distance: Option<DistanceFn<L::Value>>,
    ) {
        self.distance = distance.or(self.distance);
        match vacant {
            Some(vacant) => self.rows[vacant] = Some(row),
            None => self.rows.push(Some(row)),
        }
    }

    /// What a tween's field held after its last write, which was at `elapsed`.
    fn left_in_field(&self, row: usize, elapsed: Time) -> L::Value {
        let row = filled(self.rows[row].as_ref());
        self.last_written.get(&row.tween).cloned().unwrap_or_else(|| row.value(elapsed))
    }
}

#[inline]
fn filled<R>(row: Option<R>) -> R {
    row.expect("a tween that has not ended has a row")
}

/// What a resumed tween found in its field.
pub(super) enum Found {
    Unchanged,
    /// The tween starts again from the field's new value.
    Changed,
    Gone,
}

/// [`Rows`] without their type. A method that takes a context runs a script's code, and so does
/// `vacate`, which drops it.
pub(super) trait Table: Any {
    fn len(&self) -> usize;
    /// `None` for the vacant row.
    fn tween(&self, row: usize) -> Option<TweenId>;
    fn timing(&mut self, row: usize) -> &mut Timing;
    fn swap(&mut self, a: usize, b: usize);
    fn pop(&mut self);
    /// Sorts the first `count` rows by entity.
    fn sort(&mut self, count: usize);
    fn vacate(&mut self, row: usize);
    /// Writes `rows`, and takes each off the range when it is done. After a panic, the range starts
    /// at the row that is to blame.
    fn write_rows(
        &mut self,
        rows: &mut Range<usize>,
        cx: &mut WriteContext<'_>,
        ended: &mut Vec<(TweenId, Outcome)>,
    );
    fn write(&mut self, row: usize, cx: &mut WriteContext<'_>) -> Option<Outcome>;
    fn remember_field(&mut self, row: usize, cx: &mut WriteContext<'_>);
    fn spans(&self, row: usize, cx: &mut WriteContext<'_>) -> Spans;
    fn check_field(
        &mut self,
        row: usize,
        elapsed: Time,
        speed: Option<f32>,
        cx: &mut WriteContext<'_>,
    ) -> Found;
    /// Whether the field must go back to the start if the tween is cut short.
    fn must_return(&self, row: usize) -> bool;
    /// Puts the field back to the start, unless something else has changed it since `elapsed`.
    fn return_to_start(&mut self, row: usize, elapsed: Time, cx: &mut WriteContext<'_>);
    /// `None` if the component has gone.
    #[cfg(feature = "save")]
    fn save(&self, row: usize, cx: &mut WriteContext<'_>) -> Result<Option<SavedRow>, String>;
}

impl<L: Lens> Table for Rows<L> {
    fn len(&self) -> usize {
        self.rows.len()
    }

    fn tween(&self, row: usize) -> Option<TweenId> {
        Some(self.rows[row].as_ref()?.tween)
    }

    fn timing(&mut self, row: usize) -> &mut Timing {
        &mut filled(self.rows[row].as_mut()).timing
    }

    fn swap(&mut self, a: usize, b: usize) {
        self.rows.swap(a, b);
    }

    fn pop(&mut self) {
        self.rows.pop();
    }

    fn sort(&mut self, count: usize) {
        self.rows[..count].sort_unstable_by_key(|row| row.as_ref().map(|row| row.entity.id()));
    }

    fn vacate(&mut self, row: usize) {
        if let Some(row) = self.rows[row].take()
            && !self.last_written.is_empty()
        {
            self.last_written.remove(&row.tween);
        }
    }

    fn write_rows(
        &mut self,
        rows: &mut Range<usize>,
        cx: &mut WriteContext<'_>,
        ended: &mut Vec<(TweenId, Outcome)>,
    ) {
        let clocks = cx.clocks;
        let Some(mut view) = self.home.view(cx) else {
            return;
        };
        let mut remaining = self.rows[rows.clone()].iter().map(|row| filled(row.as_ref()));
        let mut next = remaining.next();
        while let Some(row) = next.take() {
            let clock = row.timing.clock();
            let clock_reading = clocks.read(clock);
            let outcome = match view.find(row.entity) {
                Some(component) => row.write(component, clock_reading),
                None => Some(Outcome::Gone),
            };
            if let Some(outcome) = outcome {
                ended.push((row.tween, outcome));
            }
            rows.start += 1;
            // Speed: this loop over the plain rows that follow makes no call, so all that it needs
            // stays in registers. Without it a tween takes 13% more instructions.
            for row in remaining.by_ref() {
                if row.timing.clock() == clock
                    && row.course.is_none()
                    && let Some(fraction) = row.timing.plain_fraction(clock_reading)
                    && let Some(component) = view.find(row.entity)
                {
                    row.lens.write(component, row.lens.lerp(&row.from, &row.to, fraction));
                    rows.start += 1;
                } else {
                    next = Some(row);
                    break;
                }
            }
        }
    }

    fn write(&mut self, row: usize, cx: &mut WriteContext<'_>) -> Option<Outcome> {
        let row = filled(self.rows[row].as_ref());
        let clock_reading = cx.clocks.read(row.timing.clock());
        let written =
            L::Home::with(cx, row.entity, |component| row.write(component, clock_reading));
        written.unwrap_or(Some(Outcome::Gone))
    }

    fn remember_field(&mut self, row: usize, cx: &mut WriteContext<'_>) {
        let row = filled(self.rows[row].as_ref());
        if let Some(value) = read_field(row, cx) {
            self.last_written.insert(row.tween, value);
        }
    }

    fn spans(&self, row: usize, cx: &mut WriteContext<'_>) -> Spans {
        let row = filled(self.rows[row].as_ref());
        L::Home::with(cx, row.entity, |component| row.lens.spans(component)).unwrap_or_default()
    }

    fn check_field(
        &mut self,
        row: usize,
        elapsed: Time,
        speed: Option<f32>,
        cx: &mut WriteContext<'_>,
    ) -> Found {
        let Some(value) = read_field(filled(self.rows[row].as_ref()), cx) else {
            return Found::Gone;
        };
        if value == self.left_in_field(row, elapsed) {
            return Found::Unchanged;
        }
        let row = filled(self.rows[row].as_mut());
        row.start_again(value, elapsed, speed.zip(self.distance));
        self.last_written.remove(&row.tween);
        Found::Changed
    }

    #[cfg(feature = "save")]
    fn save(&self, row: usize, cx: &mut WriteContext<'_>) -> Result<Option<SavedRow>, String> {
        let row = filled(self.rows[row].as_ref());
        SavedRow::of(row, self.last_written.get(&row.tween), cx)
    }

    fn must_return(&self, row: usize) -> bool {
        filled(self.rows[row].as_ref()).must_return()
    }

    fn return_to_start(&mut self, row: usize, elapsed: Time, cx: &mut WriteContext<'_>) {
        let left = self.left_in_field(row, elapsed);
        let row = filled(self.rows[row].as_ref());
        L::Home::with(cx, row.entity, |component| {
            if row.lens.read(component) == left {
                row.lens.write(component, row.from.clone());
            }
        });
    }
}

fn read_field<L: Lens>(row: &Row<L>, cx: &mut WriteContext<'_>) -> Option<L::Value> {
    L::Home::with(cx, row.entity, |component| row.lens.read(component))
}

#[cfg(feature = "save")]
impl<L: Lens> Rows<L> {
    pub fn set_last_written(&mut self, tween: TweenId, value: Option<L::Value>) {
        self.last_written.extend(value.map(|value| (tween, value)));
    }
}
