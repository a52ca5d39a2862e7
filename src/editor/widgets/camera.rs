//! Which part of the world the canvas shows, and the grid that things snap to.

use eframe::egui::{Pos2, Rect, Vec2, vec2};

use crate::editor::document::Area;

const ZOOMS: [f32; 10] = [0.25, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0];

#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    /// The canvas on the screen, and the place in the world at its top left.
    pub screen: Rect,
    pub corner: [f64; 2],
    pub zoom: f32,
    pub grid: u16,
    pub shows_grid: bool,
    pub snaps: bool,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            screen: Rect::ZERO,
            corner: [0.0; 2],
            zoom: 2.0,
            grid: 8,
            shows_grid: true,
            snaps: true,
        }
    }
}

impl Camera {
    pub fn on_screen(&self, point: [f64; 2]) -> Pos2 {
        self.screen.min + Vec2::from([0, 1].map(|i| (point[i] - self.corner[i]) as f32)) * self.zoom
    }

    pub fn in_world(&self, point: Pos2) -> [f64; 2] {
        [0, 1].map(|i| self.corner[i] + f64::from((point[i] - self.screen.min[i]) / self.zoom))
    }

    pub fn rect(&self, [x, y, w, h]: Area) -> Rect {
        Rect::from_two_pos(self.on_screen([x, y]), self.on_screen([x + w, y + h]))
    }

    /// The least that anything moves by.
    pub fn step(&self) -> f64 {
        if self.snaps { self.grid.into() } else { 1.0 }
    }

    pub fn snap(&self, point: [f64; 2]) -> [f64; 2] {
        point.map(|at| (at / self.step()).round() * self.step())
    }

    pub fn pan(&mut self, by: Vec2) {
        self.corner = self.in_world(self.screen.min - by);
    }

    /// What is at `pivot`, or else in the middle, stays there.
    pub fn zoom_by(&mut self, steps: isize, pivot: Option<Pos2>) {
        let pivot = pivot.unwrap_or(self.screen.center());
        let held = self.in_world(pivot);
        let index = ZOOMS.partition_point(|zoom| *zoom < self.zoom);
        self.zoom = ZOOMS[index.saturating_add_signed(steps).min(ZOOMS.len() - 1)];
        self.pan(pivot - self.on_screen(held));
    }

    pub fn centre(&mut self, [x, y, w, h]: Area) {
        self.corner = [x + w / 2.0, y + h / 2.0];
        self.pan(self.screen.size() / 2.0);
    }

    /// Puts a point low on the left, with room to build above it and ahead.
    pub fn start_at(&mut self, point: [f64; 2]) {
        self.zoom = Self::default().zoom;
        self.corner = point;
        self.pan((self.screen.size() * vec2(0.11, 0.62)).round());
    }

    /// Shows all of an area, if it can.
    pub fn fit(&mut self, area: Area) {
        let most = (self.screen.size() / vec2(area[2] as f32, area[3] as f32)).min_elem().min(2.0);
        self.zoom = ZOOMS[ZOOMS.partition_point(|zoom| *zoom <= most).saturating_sub(1)];
        self.centre(area);
    }
}
