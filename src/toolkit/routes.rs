//! The ways that a tween can take besides the straight one: paths, turns and punches.

use std::f32::consts::PI;

use crate::action::lerp::{Distance, Lerp, Offset};
use crate::director::leaf::{RoutePlan, Target};
use crate::director::tweens::Route;

/// A curve between two points is measured in this many straight pieces.
const PIECES: usize = 128;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bends {
    Sharp,
    Smooth,
}

pub(super) fn path<V: Lerp + Distance + Clone + 'static>(
    points: Vec<V>,
    bends: Bends,
) -> Target<V> {
    let make = match bends {
        Bends::Sharp => |plan: RoutePlan<V>, start: &V| make_path(start, plan.values, Bends::Sharp),
        Bends::Smooth => {
            |plan: RoutePlan<V>, start: &V| make_path(start, plan.values, Bends::Smooth)
        }
    };
    Target::Along(Box::new(RoutePlan { values: points, number: 0.0, make }))
}

fn make_path<V: Lerp + Distance + Clone + 'static>(
    start: &V,
    mut points: Vec<V>,
    bends: Bends,
) -> (V, Box<dyn Route<V>>) {
    let end = points.last().unwrap_or(start).clone();
    points.insert(0, start.clone());
    // A stretch of no length has no direction.
    points.dedup_by(|a, b| V::distance(a, b) == 0.0);
    (end, Box::new(Path::new(points, bends)))
}

/// A *stretch* is the way from one point to the next.
struct Path<V> {
    /// There is at least one, and no two neighbours are the same.
    points: Vec<V>,
    /// For a smooth path, a point before the first and one after the last, to steer by.
    beyond: Option<[V; 2]>,
    /// The distance from the start to the start of each piece, and to the end.
    distances: Vec<f64>,
}

impl<V: Lerp + Distance + Clone> Path<V> {
    fn new(points: Vec<V>, bends: Bends) -> Self {
        let beyond = match &points[..] {
            [first, second, .., last_but_one, last] if V::distance(first, last) == 0.0 => {
                Some([last_but_one.clone(), second.clone()])
            }
            [first, second, .., last] => {
                let last_but_one = &points[points.len() - 2];
                Some([V::lerp(second, first, 2.0), V::lerp(last_but_one, last, 2.0)])
            }
            _ => None,
        };
        let beyond = beyond.filter(|_| bends == Bends::Smooth);
        let mut path = Self { points, beyond, distances: vec![0.0] };
        let mut distance = 0.0;
        let mut start = path.points[0].clone();
        for piece in 0..(path.points.len() - 1) * path.pieces_per_stretch() {
            let end = path.in_piece(piece, 1.0);
            distance += f64::from(V::distance(&start, &end));
            path.distances.push(distance);
            start = end;
        }
        path
    }

    fn pieces_per_stretch(&self) -> usize {
        if self.beyond.is_some() { PIECES } else { 1 }
    }

    fn in_piece(&self, piece: usize, share: f32) -> V {
        let stretch = piece / self.pieces_per_stretch();
        let share =
            ((piece % self.pieces_per_stretch()) as f32 + share) / self.pieces_per_stretch() as f32;
        let (from, to) = (&self.points[stretch], &self.points[stretch + 1]);
        let Some([before_first, after_last]) = &self.beyond else {
            return V::lerp(from, to, share);
        };
        let before = stretch.checked_sub(1).map_or(before_first, |index| &self.points[index]);
        let after = self.points.get(stretch + 2).unwrap_or(after_last);
        catmull_rom([before, from, to, after], share)
    }
}

impl<V: Lerp + Distance + Clone> Route<V> for Path<V> {
    fn at(&self, share: f32) -> V {
        let pieces = self.distances.len() - 1;
        if pieces == 0 {
            return self.points[0].clone();
        }
        let distance = f64::from(share) * self.distances[pieces];
        let piece = self.distances[1..pieces].partition_point(|end| *end <= distance);
        let (start, end) = (self.distances[piece], self.distances[piece + 1]);
        let share = if end > start { (distance - start) / (end - start) } else { 0.0 };
        if (0.0..=1.0).contains(&share) {
            return self.in_piece(piece, share as f32);
        }
        // An ease has overshot. The curve's own formula would fly far off, so go straight on.
        V::lerp(&self.in_piece(piece, 0.0), &self.in_piece(piece, 1.0), share as f32)
    }

    fn length(&self) -> f32 {
        self.distances[self.distances.len() - 1] as f32
    }
}

/// The centripetal Catmull-Rom spline between the middle two points, which never makes a loop or a
/// cusp. This is Barry and Goldman's form of it, which needs nothing of a value but `lerp`.
fn catmull_rom<V: Lerp + Distance>(points: [&V; 4], share: f32) -> V {
    let gaps = [0, 1, 2].map(|index| V::distance(points[index], points[index + 1]).sqrt());
    // A gap that is tiny beside the others would be lost in their sum.
    let least = gaps.into_iter().fold(0.0, f32::max) / 1024.0;
    let gap = |index: usize| gaps[index].max(least);
    let knots = [-gap(0), 0.0, gap(1), gap(1) + gap(2)];
    let t = share * gap(1);
    let blend = |a: &V, b: &V, from: usize, to: usize| {
        V::lerp(a, b, (t - knots[from]) / (knots[to] - knots[from]))
    };
    let [a, b, c] =
        [0, 1, 2].map(|index| blend(points[index], points[index + 1], index, index + 1));
    blend(&blend(&a, &b, 0, 2), &blend(&b, &c, 1, 3), 1, 2)
}

pub(super) fn turn(angle: f32, full_turn: f32) -> Target<f32> {
    Target::Along(Box::new(RoutePlan { values: vec![angle], number: full_turn, make: make_turn }))
}

fn make_turn(plan: RoutePlan<f32>, start: &f32) -> (f32, Box<dyn Route<f32>>) {
    let angle = plan.values[0];
    (angle, Box::new(Turn::new(*start, angle, plan.number)))
}

struct Turn {
    start: f32,
    change: f32,
    full_turn: f32,
}

impl Turn {
    fn new(start: f32, end: f32, full_turn: f32) -> Self {
        let ahead = (end - start).rem_euclid(full_turn);
        let change = if ahead > full_turn / 2.0 { ahead - full_turn } else { ahead };
        Self { start, change, full_turn }
    }
}

impl Route<f32> for Turn {
    fn at(&self, share: f32) -> f32 {
        self.start + self.change * share
    }

    fn length(&self) -> f32 {
        self.change.abs()
    }

    fn direct(&self, from: &f32, to: &f32) -> Option<Box<dyn Route<f32>>> {
        Some(Box::new(Self::new(*from, *to, self.full_turn)))
    }
}

pub(super) fn punch<V, Kind>(amount: V, swings: u32) -> Target<V>
where
    V: Lerp + Distance + Offset<Kind> + Clone + 'static,
{
    let make: fn(RoutePlan<V>, &V) -> _ = |plan, rest| {
        let peak = V::sum(rest, &plan.values[0]);
        (
            rest.clone(),
            Box::new(Punch { rest: rest.clone(), peak, swings: plan.number }) as Box<dyn Route<V>>,
        )
    };
    Target::Punch(Box::new(RoutePlan { values: vec![amount], number: swings.max(1) as f32, make }))
}

struct Punch<V> {
    rest: V,
    peak: V,
    swings: f32,
}

impl<V: Lerp + Distance> Route<V> for Punch<V> {
    fn at(&self, share: f32) -> V {
        let share = share.clamp(0.0, 1.0);
        // The first swing is at full strength up to its peak. From there the strength falls to
        // zero.
        let first_peak = 0.5 / self.swings;
        let left = ((1.0 - share) / (1.0 - first_peak)).min(1.0);
        V::lerp(&self.rest, &self.peak, left * left * libm::sinf(PI * self.swings * share))
    }

    /// Out and back for each swing, as far as the strength at its middle.
    fn length(&self) -> f32 {
        let swings = self.swings;
        let strengths = swings * (2.0 * swings + 1.0) / (3.0 * (2.0 * swings - 1.0));
        2.0 * strengths * V::distance(&self.rest, &self.peak)
    }

    fn must_return(&self) -> bool {
        true
    }
}
