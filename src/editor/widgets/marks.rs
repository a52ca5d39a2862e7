//! What the editor draws over the level: the grid, outlines, handles, names and links.

use eframe::egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Shape as Ink, Stroke, StrokeKind, Vec2,
    emath::Rot2, vec2,
};

use super::camera::Camera;
use crate::editor::document::{Area, Figure, Shape, Workbench};

const SELECTED: Color32 = Color32::from_rgb(255, 214, 92);
const PLAIN: Color32 = Color32::from_rgb(130, 196, 255);
const LINK: Color32 = Color32::from_rgb(120, 230, 160);
const FAULTY: Color32 = Color32::from_rgb(255, 104, 104);

pub fn paint(painter: &Painter, camera: &Camera, bench: &Workbench, outline: Option<Area>) {
    if camera.shows_grid {
        grid(painter, camera);
    }
    let checked = &bench.checked;
    for (from, to) in checked.links.iter().filter(|(from, to)| from != to) {
        if let Some((start, end)) = checked.area_of(*from).zip(checked.area_of(*to)) {
            let is_near = bench.selection.contains(from) || bench.selection.contains(to);
            link(
                painter,
                [start, end].map(|area| camera.rect(area).center()),
                if is_near { LINK } else { LINK.gamma_multiply(0.55) },
            );
        }
    }
    for is_selected in [false, true] {
        for (key, shapes) in
            checked.shapes.iter().filter(|(key, _)| bench.selection.contains(key) == is_selected)
        {
            let color = match () {
                () if is_selected => SELECTED,
                () if bench.problems_of(*key).any(|problem| problem.is_error) => FAULTY,
                () => PLAIN.gamma_multiply(0.7),
            };
            let has_handles = is_selected && bench.selection.len() == 1;
            let is_seen =
                |shape: &&Shape| camera.rect(shape.area()).expand(8.0).intersects(camera.screen);
            for shape in shapes.iter().filter(is_seen) {
                figure(painter, camera, shape, color, has_handles);
            }
            if let Some(name) = checked
                .names
                .get(key)
                .filter(|_| is_seen(&&shapes[0]) && (is_selected || camera.zoom >= 1.0))
            {
                tag(
                    painter,
                    camera.rect(shapes[0].area()).center_top() - vec2(0.0, 6.0),
                    Align2::CENTER_BOTTOM,
                    name,
                    color.to_opaque(),
                );
            }
            if is_selected {
                stops(painter, camera, shapes);
            }
            for shape in shapes[1..]
                .iter()
                .filter(|shape| has_handles && matches!(shape.figure, Figure::Rectangle(_)))
            {
                tag(
                    painter,
                    camera.rect(shape.area()).right_center() + vec2(8.0, 0.0),
                    Align2::LEFT_CENTER,
                    shape.field,
                    color,
                );
            }
        }
    }
    if let Some(area) = outline {
        painter.rect(
            camera.rect(area),
            0,
            SELECTED.gamma_multiply(0.1),
            (1.0, SELECTED),
            StrokeKind::Middle,
        );
    }
}

fn grid(painter: &Painter, camera: &Camera) {
    let mut step = f64::from(camera.grid);
    while step * f64::from(camera.zoom) < 12.0 {
        step *= 2.0;
    }
    let screen = camera.screen;
    let end = camera.in_world(camera.screen.max);
    for (i, end) in end.into_iter().enumerate() {
        for line in (camera.corner[i] / step).ceil() as i64..=(end / step) as i64 {
            let strength = match line {
                0 => 60,
                _ if line % 4 == 0 => 16,
                _ => 6,
            };
            let at = camera.on_screen([line as f64 * step; 2])[i].round() + 0.5;
            let stroke = (1.0, Color32::from_white_alpha(strength));
            match i {
                0 => painter.vline(at, screen.y_range(), stroke),
                _ => painter.hline(screen.x_range(), at, stroke),
            };
        }
    }
}

fn link(painter: &Painter, [from, to]: [Pos2; 2], color: Color32) {
    let back = (from - to).normalized() * 11.0;
    let head = [0.4, -0.4].map(|angle| to + Rot2::from_angle(angle) * back);
    painter.line_segment([from, to + back * 0.8], (1.5, color));
    painter.circle_filled(from, 3.0, color);
    painter.add(Ink::convex_polygon(vec![to, head[0], head[1]], color, Stroke::NONE));
}

fn figure(painter: &Painter, camera: &Camera, shape: &Shape, color: Color32, has_handles: bool) {
    let rect = camera.rect(shape.area());
    let edge = Stroke::new(1.0, Color32::BLACK);
    let dot = |at: Pos2| painter.circle(at, if has_handles { 5.0 } else { 2.5 }, color, edge);
    match &shape.figure {
        Figure::Point(_) => {
            dot(rect.min);
        }
        Figure::Path(points) => {
            let points: Vec<_> = points.iter().map(|point| camera.on_screen(*point)).collect();
            painter.line(points.clone(), (1.5, color));
            for point in points {
                dot(point);
            }
        }
        Figure::Body(..) | Figure::Rectangle(_) => {
            let fill = if matches!(shape.figure, Figure::Rectangle(_)) { 0.14 } else { 0.0 };
            painter.rect(
                rect,
                0,
                color.gamma_multiply(fill),
                (if has_handles { 1.5 } else { 1.0 }, color),
                StrokeKind::Outside,
            );
            if has_handles && !matches!(shape.figure, Figure::Body(_, false)) {
                for corner in
                    [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()]
                {
                    painter.rect(
                        Rect::from_center_size(corner, Vec2::splat(6.0)),
                        0,
                        color,
                        edge,
                        StrokeKind::Outside,
                    );
                }
            }
        }
    }
}

/// Where a body will be at each point of its path.
fn stops(painter: &Painter, camera: &Camera, shapes: &[Shape]) {
    if let [
        Shape { figure: Figure::Body([.., w, h], _), .. },
        Shape { figure: Figure::Path(points), .. },
        ..,
    ] = shapes
    {
        for [x, y] in points {
            painter.rect_stroke(
                camera.rect([*x, *y, *w, *h]),
                0,
                (1.0, SELECTED.gamma_multiply(0.5)),
                StrokeKind::Outside,
            );
        }
    }
}

fn tag(painter: &Painter, at: Pos2, align: Align2, text: &str, color: Color32) {
    let galley = painter.layout_no_wrap(text.to_owned(), FontId::proportional(12.0), color);
    let rect = align.anchor_size(at, galley.size());
    painter.rect_filled(rect.expand2(vec2(3.0, 0.0)), 3, Color32::from_black_alpha(170));
    painter.galley(rect.min, galley, color);
}

/// What can be done, and where the pointer is.
pub fn hint(painter: &Painter, camera: &Camera, pointer: Option<Pos2>, tool: Option<&str>) {
    let inner = camera.screen.shrink(8.0);
    let color = Color32::LIGHT_GRAY;
    let text = match tool {
        Some(kind) => {
            &format!("Click or drag to place a {kind}. Shift places several, and Esc none.")
        }
        None => "The wheel zooms. Drag with the right button to pan.",
    };
    tag(painter, inner.left_bottom(), Align2::LEFT_BOTTOM, text, color);
    if let Some([x, y]) = pointer.map(|at| camera.snap(camera.in_world(at))) {
        tag(
            painter,
            inner.right_bottom(),
            Align2::RIGHT_BOTTOM,
            &format!("{}, {}", x + 0.0, y + 0.0),
            color,
        );
    }
}
