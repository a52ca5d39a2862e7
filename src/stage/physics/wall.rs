//! One solid thing, and where it stops a box.

use std::borrow::Cow;

use hecs::Entity;

use crate::stage::base::block::{Block, SKIN};
use crate::stage::values::shape::Shape;

/// A box is inside an edge only if it is this deep in. Rounding leaves one that rests on a slope a
/// little way in, and that one must not fall through.
const INSIDE: f32 = 2.0 * SKIN;

/// A straight piece of a polygon or a polyline.
#[derive(Clone, Copy)]
struct Edge([[f32; 2]; 2]);

impl Edge {
    /// The least and greatest place on `axis` of the part that lies in a box's lane. The lane is
    /// what the box covers as it moves along that axis, less `inset` on each side.
    fn span_in_lane(&self, block: &Block, axis: usize, inset: f32) -> Option<[f32; 2]> {
        let across = 1 - axis;
        let inset = inset.min(block.size[across] / 2.0);
        let lane = [block.at[across] + inset, block.end(across) - inset].map(f64::from);
        let [mut a, mut b] = self.0.map(|point| point.map(f64::from));
        if a[across] > b[across] {
            std::mem::swap(&mut a, &mut b);
        }
        if !(a[across] <= lane[1] && b[across] >= lane[0]) {
            return None;
        }
        let at = |side: f64| {
            a[axis] + (b[axis] - a[axis]) * (side - a[across]) / (b[across] - a[across])
        };
        let first = if a[across] < lane[0] { at(lane[0]) } else { a[axis] };
        let last = if b[across] > lane[1] { at(lane[1]) } else { b[axis] };
        Some([first.min(last) as f32, first.max(last) as f32])
    }

    fn cuts(&self, block: &Block) -> bool {
        self.span_in_lane(block, 0, INSIDE)
            .is_some_and(|[low, high]| low < block.end(0) - INSIDE && high > block.at[0] + INSIDE)
    }

    fn stop(&self, mover: &Block, axis: usize, sign: f32) -> Option<Stop> {
        let [low, high] = self.span_in_lane(mover, axis, SKIN)?;
        let is_ahead = ((low + high) / 2.0 - mover.middle()[axis]) * sign > 0.0;
        if !is_ahead || self.cuts(mover) {
            return None;
        }
        let [low, high] = self.span_in_lane(mover, axis, 0.0)?;
        let [a, b] = self.0;
        let (at, contact, tip) = if sign > 0.0 {
            ((low - mover.size[axis]).max(mover.at[axis]), low, a[axis].min(b[axis]))
        } else {
            (high.min(mover.at[axis]), high, a[axis].max(b[axis]))
        };
        // The box's side meets the edge's tip squarely. Only its corner can meet the slant.
        let meets_tip = (contact - tip).abs() <= SKIN
            && self.0.iter().any(|end| {
                let lane = mover.at[1 - axis] + SKIN..mover.end(1 - axis) - SKIN;
                end[axis] == tip && lane.contains(&end[1 - axis])
            });
        let along = [b[0] - a[0], b[1] - a[1]];
        let length = libm::hypotf(along[0], along[1]);
        let is_slanted = !meets_tip && along.iter().all(|part| part.abs() > SKIN);
        Some(Stop { at, slant: is_slanted.then(|| along.map(|part| part / length)) })
    }
}

/// Where a wall stops a box on one axis.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub at: f32,
    /// A unit vector along the wall, unless the box meets it squarely.
    pub slant: Option<[f32; 2]>,
}

/// A polygon or a polyline.
#[derive(Clone)]
struct Outline<'a> {
    points: Cow<'a, [[f32; 2]]>,
    origin: [f32; 2],
    is_closed: bool,
}

impl Outline<'_> {
    fn edges(&self) -> impl Iterator<Item = Edge> {
        let count = self.points.len();
        let point = move |index: usize| [0, 1].map(|i| self.origin[i] + self.points[index][i]);
        let edges = if self.is_closed { count } else { count.saturating_sub(1) };
        (0..edges).map(move |index| Edge([point(index), point((index + 1) % count)]))
    }

    /// Whether a point is inside, by the even-odd rule.
    fn holds(&self, [x, y]: [f32; 2]) -> bool {
        let is_crossed = |Edge([a, b]): &Edge| {
            (a[1] > y) != (b[1] > y) && x < a[0] + (b[0] - a[0]) * (y - a[1]) / (b[1] - a[1])
        };
        self.is_closed && self.edges().filter(is_crossed).count() % 2 == 1
    }
}

/// What a wall belongs to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Map,
    /// An entity with a collider, and its position.
    Collider(Entity, [f32; 2]),
    /// A solid actor, and its position.
    Actor(Entity, [f32; 2]),
}

impl Owner {
    pub fn entity(self) -> Option<(Entity, [f32; 2])> {
        match self {
            Self::Map => None,
            Self::Collider(entity, at) | Self::Actor(entity, at) => Some((entity, at)),
        }
    }
}

#[derive(Clone)]
pub(super) struct Wall<'a> {
    bounds: Block,
    /// With none, the wall fills its bounds.
    outline: Option<Outline<'a>>,
    pub owner: Owner,
}

impl<'a> Wall<'a> {
    pub fn of_block(bounds: Block, owner: Owner) -> Self {
        Self { bounds, outline: None, owner }
    }

    /// A shape that is measured from `origin`.
    pub fn of_shape(shape: &'a Shape, origin: [f32; 2], owner: Owner) -> Self {
        let bounds = bounds_of(shape).shifted(origin);
        let (points, is_closed) = match shape {
            Shape::Rectangle { .. } => return Self::of_block(bounds, owner),
            Shape::Polygon(points) => (points, true),
            Shape::Polyline(points) => (points, false),
        };
        Self { bounds, outline: Some(Outline { points: points.into(), origin, is_closed }), owner }
    }

    pub fn into_owned(self) -> Wall<'static> {
        let outline = self.outline.map(|Outline { points, origin, is_closed }| Outline {
            points: points.into_owned().into(),
            origin,
            is_closed,
        });
        Wall { bounds: self.bounds, outline, owner: self.owner }
    }

    pub fn is_box(&self) -> bool {
        self.outline.is_none()
    }

    /// Whether it could stop something inside this box.
    pub fn is_within(&self, block: &Block) -> bool {
        if self.is_box() { self.bounds.overlaps(block) } else { self.bounds.touches(block) }
    }

    pub fn overlaps(&self, block: &Block) -> bool {
        self.is_within(block)
            && self.outline.as_ref().is_none_or(|outline| {
                outline.edges().any(|edge| edge.cuts(block)) || outline.holds(block.middle())
            })
    }

    /// Where it stops a box that moves along an axis, in the direction of `sign`. It does not stop
    /// a box that is in it already.
    pub fn stop(&self, mover: &Block, axis: usize, sign: f32) -> Option<Stop> {
        let Some(outline) = &self.outline else {
            let [near, far] = self.bounds.corners().map(|corner| corner[axis]);
            let at = if sign > 0.0 { near - mover.size[axis] } else { far };
            let is_ahead = (at - mover.at[axis]) * sign >= -SKIN;
            return (is_ahead && mover.overlaps_on(&self.bounds, 1 - axis))
                .then_some(Stop { at, slant: None });
        };
        if outline.holds(mover.middle()) {
            return None;
        }
        let stops = outline.edges().filter_map(|edge| edge.stop(mover, axis, sign));
        // Where two edges meet, the one that is met squarely holds the box.
        let order = |a: &Stop, b: &Stop| {
            (a.at * sign).total_cmp(&(b.at * sign)).then(a.slant.is_some().cmp(&b.slant.is_some()))
        };
        stops.min_by(order)
    }

    /// The places on an axis where a box would just touch it. Not all need be outside it.
    pub fn exits(&self, mover: &Block, axis: usize) -> Vec<f32> {
        let beside = |[low, high]: [f32; 2]| [low - mover.size[axis], high];
        match &self.outline {
            None => beside([self.bounds.at[axis], self.bounds.end(axis)]).into(),
            Some(outline) => {
                let spans = outline.edges().filter_map(|edge| edge.span_in_lane(mover, axis, 0.0));
                spans.flat_map(beside).collect()
            }
        }
    }
}

/// The smallest box that holds a shape.
pub(super) fn bounds_of(shape: &Shape) -> Block {
    match shape {
        Shape::Rectangle { corner, size } => Block { at: *corner, size: *size },
        Shape::Polygon(points) | Shape::Polyline(points) => {
            Block::around(points.iter().copied()).unwrap_or(Block { at: [0.0; 2], size: [0.0; 2] })
        }
    }
}
