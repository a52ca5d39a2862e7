//! The canvas, and what the pointer does on it.

use eframe::egui::{
    CursorIcon, Event, Key as Keyboard, MouseWheelUnit, PointerButton, Pos2, Rect, Response, Sense,
    Ui, WidgetInfo, WidgetType,
};

use super::camera::Camera;
use super::grips::{Target, target};
use super::picture::Picture;
use super::{VIEW, marks};
use crate::editor::document::{Area, Grip, Workbench, bounds};
use crate::render::Renderer;
use crate::stage::{Color, View};

/// A press that moves less than this is a click.
const SLOP: f32 = 4.0;

enum Deed {
    Place(String),
    Drag(Target),
    Enclose,
}

struct Gesture {
    deed: Deed,
    from: [f64; 2],
    /// The corner of what is dragged, before the drag.
    anchor: [f64; 2],
    /// Where it was last put, once it has moved.
    to: Option<[f64; 2]>,
}

pub struct Canvas {
    pub camera: Camera,
    /// The type of element that a press places.
    pub tool: Option<String>,
    /// The view has yet to be put where the level starts.
    pub is_astray: bool,
    gesture: Option<Gesture>,
    /// The part of a notch that a fine wheel has turned.
    wheel: f32,
    renderer: Renderer,
    picture: Picture,
    /// What the picture shows: which check, and from where.
    drawn: Option<(u64, Camera, f32)>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            camera: Camera::default(),
            tool: None,
            is_astray: true,
            gesture: None,
            wheel: 0.0,
            renderer: Renderer::new(VIEW),
            picture: Picture::default(),
            drawn: None,
        }
    }
}

impl Canvas {
    pub fn show(&mut self, ui: &mut Ui, bench: &mut Workbench) {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Other, true, "Canvas"));
        self.camera.screen = response.rect;
        if self.is_astray && !ui.ctx().will_discard() {
            self.is_astray = false;
            self.camera.start_at(bench.start());
        }
        let is_panning = self.steer(ui, &response);
        let outline = if is_panning { None } else { self.point(ui, &response, bench) };
        bench.refresh();

        let camera = self.camera;
        let density = ui.pixels_per_point();
        if self.drawn.replace((bench.checks, camera, density)) != self.drawn {
            let view = View::new(&bench.checked.director, &bench.checked.world);
            let size = [0, 1].map(|i| (camera.screen.size()[i] * density).round().max(1.0) as u32);
            let corner = camera.corner.map(|at| at as f32);
            self.picture.set(
                ui,
                self.renderer.survey(
                    &view,
                    corner,
                    camera.zoom * density,
                    size,
                    Color::hex(0x2a2d48),
                ),
            );
        }
        self.picture.paint(&painter, camera.screen);
        marks::paint(&painter, &camera, bench, outline);
        marks::hint(&painter, &camera, response.hover_pos(), self.tool.as_deref());
    }

    /// Pans and zooms, and says whether the pointer is taken up with that.
    fn steer(&mut self, ui: &Ui, response: &Response) -> bool {
        let is_grabbing = self.gesture.is_none()
            && !ui.ctx().text_edit_focused()
            && ui.input(|input| input.key_down(Keyboard::Space));
        let is_panning = is_grabbing
            || [PointerButton::Middle, PointerButton::Secondary]
                .into_iter()
                .any(|button| response.dragged_by(button));
        if is_panning {
            self.camera.pan(response.drag_delta());
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        }
        for event in
            ui.input(|input| input.events.clone()).into_iter().filter(|_| response.hovered())
        {
            match event {
                // A touch pad scrolls by points, and a wheel by lines.
                Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => {
                    self.camera.pan(delta)
                }
                Event::MouseWheel { delta, .. } => {
                    self.wheel += delta.y;
                    self.camera.zoom_by(self.wheel as isize, response.hover_pos());
                    self.wheel = self.wheel.fract();
                }
                _ => {}
            }
        }
        is_panning
    }

    /// Follows the first button, and gives the rectangle that is being drawn out.
    fn point(&mut self, ui: &Ui, response: &Response, bench: &mut Workbench) -> Option<Area> {
        let (pointer, adds) = ui.input(|input| {
            (input.pointer.clone(), input.modifiers.shift || input.modifiers.command)
        });
        let at = pointer.interact_pos()?;
        if pointer.primary_pressed() && response.contains_pointer() {
            ui.memory_mut(|memory| memory.stop_text_input());
            self.gesture = self.begin(bench, pointer.press_origin().unwrap_or(at), adds);
        }
        let Some(mut gesture) = self.gesture.take() else {
            let hovered = response
                .hovered()
                .then(|| target(bench, &self.camera, at).map(|target| target.cursor()))?;
            if let Some(cursor) = self.tool.as_ref().map(|_| CursorIcon::Crosshair).or(hovered) {
                ui.ctx().set_cursor_icon(cursor);
            }
            return None;
        };
        if gesture.to.is_some() || self.camera.on_screen(gesture.from).distance(at) > SLOP {
            self.follow(&mut gesture, bench, self.camera.in_world(at));
        }
        let outline = match gesture.deed {
            Deed::Drag(_) => None,
            _ => gesture.to.and_then(|to| bounds([gesture.anchor, to])),
        };
        if pointer.primary_down() {
            self.gesture = Some(gesture);
            return outline;
        }
        self.finish(gesture, outline, bench, adds);
        ui.ctx().request_repaint();
        None
    }

    fn begin(&mut self, bench: &mut Workbench, at: Pos2, adds: bool) -> Option<Gesture> {
        let from = self.camera.in_world(at);
        let corner = |[x, y, ..]: Area| [x, y];
        let (anchor, deed) = match (self.tool.clone(), target(bench, &self.camera, at)) {
            (Some(kind), _) => (self.camera.snap(from), Deed::Place(kind)),
            (_, Some(Target::Element(key) | Target::Part(key, ..))) if adds => {
                bench.toggle(key);
                return None;
            }
            (_, Some(Target::Element(key))) => {
                if !bench.selection.contains(&key) {
                    bench.select(vec![key]);
                }
                (corner(bench.checked.area_of(key)?), Deed::Drag(Target::Element(key)))
            }
            (_, Some(Target::Part(key, shape, grip))) => {
                let anchor = if grip == Grip::Whole { corner(shape.area()) } else { from };
                (anchor, Deed::Drag(Target::Part(key, shape, grip)))
            }
            (_, None) => (from, Deed::Enclose),
        };
        Some(Gesture { deed, from, anchor, to: None })
    }

    fn follow(
        &self,
        Gesture { deed, from, anchor, to: last }: &mut Gesture,
        bench: &mut Workbench,
        at: [f64; 2],
    ) {
        let to = match deed {
            Deed::Enclose => at,
            Deed::Place(_) => self.camera.snap(at),
            Deed::Drag(_) => self.camera.snap([0, 1].map(|i| anchor[i] + at[i] - from[i])),
        };
        if let (Deed::Drag(target), true) = (deed, last.replace(to) != Some(to)) {
            bench.level.abandon_step();
            match target {
                Target::Part(key, shape, grip) => bench.level.drag(*key, shape, *grip, to),
                Target::Element(_) => bench.shift([0, 1].map(|i| to[i] - anchor[i])),
            }
        }
    }

    fn finish(
        &mut self,
        gesture: Gesture,
        outline: Option<Area>,
        bench: &mut Workbench,
        adds: bool,
    ) {
        match gesture.deed {
            Deed::Place(kind) => {
                let [x, y] = outline.map_or(gesture.anchor, |[x, y, ..]| [x, y]);
                let size = outline.map(|[.., w, h]| [w, h]).filter(|size| *size != [0.0; 2]);
                let key = bench.level.place(
                    &kind,
                    [x, y],
                    size.map(|size| size.map(|side| side.max(self.camera.step()))),
                );
                bench.select(vec![key]);
                self.tool.take_if(|_| !adds);
            }
            Deed::Enclose => {
                let frame = outline.map_or(Rect::NOTHING, |area| self.camera.rect(area));
                let is_in = |key: &_| {
                    bench
                        .checked
                        .area_of(*key)
                        .is_some_and(|area| frame.contains_rect(self.camera.rect(area)))
                };
                let keys = bench
                    .checked
                    .shapes
                    .keys()
                    .copied()
                    .filter(|key| is_in(key) || (adds && bench.selection.contains(key)));
                bench.select(keys.collect());
            }
            Deed::Drag(Target::Element(key)) if gesture.to.is_none() => bench.select(vec![key]),
            Deed::Drag(_) => {}
        }
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Gives up a drag, or else the tool, or else the selection.
    pub fn escape(&mut self, bench: &mut Workbench) {
        if self.gesture.take().is_some() {
            bench.level.abandon_step();
        } else if self.tool.take().is_none() {
            bench.select(Vec::new());
        }
    }
}
