//! What is under the pointer.

use eframe::egui::{CursorIcon, Pos2, Rect};

use super::camera::Camera;
use crate::editor::document::{Figure, Grip, Key, Shape, Workbench};

/// How near the pointer must be to an edge or a point.
const REACH: f32 = 6.0;

pub enum Target {
    /// A part of the selected element, which is dragged by itself.
    Part(Key, Shape, Grip),
    Element(Key),
}

impl Target {
    pub fn cursor(&self) -> CursorIcon {
        match self {
            Self::Part(.., Grip::Edges([_, 0])) => CursorIcon::ResizeHorizontal,
            Self::Part(.., Grip::Edges([0, _])) => CursorIcon::ResizeVertical,
            Self::Part(.., Grip::Edges([x, y])) if x == y => CursorIcon::ResizeNwSe,
            Self::Part(.., Grip::Edges(_)) => CursorIcon::ResizeNeSw,
            Self::Part(..) => CursorIcon::Crosshair,
            Self::Element(_) => CursorIcon::Move,
        }
    }
}

fn edges(rect: Rect, at: Pos2) -> Option<Grip> {
    // A thin shape keeps a middle to move it by.
    let edges = [0, 1].map(|i| {
        let inside = (rect.size()[i] / 5.0).min(REACH / 2.0);
        i8::from(at[i] >= rect.max[i] - inside) - i8::from(at[i] < rect.min[i] + inside)
    });
    (rect.expand(REACH).contains(at) && edges != [0; 2]).then_some(Grip::Edges(edges))
}

fn grip(camera: &Camera, shape: &Shape, at: Pos2) -> Option<Grip> {
    let is_near = |point: &[f64; 2]| camera.on_screen(*point).distance(at) <= REACH + 2.0;
    match &shape.figure {
        Figure::Path(points) => points.iter().rposition(is_near).map(Grip::Point),
        Figure::Point(point) => is_near(point).then_some(Grip::Whole),
        Figure::Body(area, true) | Figure::Rectangle(area) => edges(camera.rect(*area), at),
        Figure::Body(_, false) => None,
    }
}

pub fn target(bench: &Workbench, camera: &Camera, at: Pos2) -> Option<Target> {
    let only = bench.only().map(|only| only.key);
    let held = only.and_then(|key| {
        let mut shapes = bench.checked.shapes_of(key).iter().rev();
        shapes.find_map(|shape| Some(Target::Part(key, shape.clone(), grip(camera, shape, at)?)))
    });
    // The smallest wins, so that nothing is out of reach behind something larger.
    let all =
        bench.checked.shapes.iter().flat_map(|(key, shapes)| {
            shapes.iter().enumerate().map(|(nth, shape)| (*key, nth, shape))
        });
    let under = all.filter(|(.., shape)| {
        !matches!(shape.figure, Figure::Path(_))
            && camera.rect(shape.area()).expand(2.0).contains(at)
    });
    let size = |shape: &Shape| camera.rect(shape.area()).area();
    let smallest = under.rev().min_by(|a, b| size(a.2).total_cmp(&size(b.2)));
    held.or(smallest.map(|(key, nth, shape)| match nth > 0 && only == Some(key) {
        true => Target::Part(key, shape.clone(), Grip::Whole),
        false => Target::Element(key),
    }))
}
