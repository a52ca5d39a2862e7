//! Drawing the world: the background, the map, sprites, particles and emotes.

use super::canvas::Stamp;
use super::dialogue::{INK, PAPER};
use super::renderer::Renderer;
use crate::stage::{Color, Figure, Particle, Stage, View};

/// The side of a sprite that has no sheet, in its own pixels.
const MISSING: f32 = 16.0;

impl Renderer {
    pub(super) fn scene(&mut self, view: &View<'_>) {
        let (stage, camera) = (view.stage(), view.camera().map(|at| (at * self.zoom).round()));
        let (figures, particles) = (view.figures(), view.particles());
        let (far, near) = figures.split_at(figures.partition_point(|figure| figure.layer < 0));
        let (far_dots, near_dots) =
            particles.split_at(particles.partition_point(|dot| dot.layer < 0));
        self.background(stage, camera);
        self.layers(stage, camera, far, far_dots);
        self.map(stage, camera);
        self.layers(stage, camera, near, near_dots);
        figures.iter().for_each(|figure| self.emote(stage, camera, figure));
    }

    fn background(&mut self, stage: &Stage, camera: [f32; 2]) {
        let Some(sheet) = stage.background().and_then(|name| stage.sheet(name)) else {
            return;
        };
        let (screen, size) =
            (self.canvas.size(), sheet.frame_size().map(|side| side.max(1) as f32 * self.zoom));
        let scrolls = size[0] < screen[0] || size[1] < screen[1];
        let [across, down] = [0, 1].map(|i| {
            let first = if scrolls { -camera[i].rem_euclid(size[i]) } else { 0.0 };
            (0..=(screen[i] / size[i]).ceil() as u32)
                .map(move |index| first + index as f32 * size[i])
        });
        for (x, y) in down.flat_map(|y| across.clone().map(move |x| (x, y))) {
            self.canvas.stamp(sheet, Stamp::plain(0, [x, y], self.zoom));
        }
    }

    fn map(&mut self, stage: &Stage, camera: [f32; 2]) {
        let Some(map) = stage.map() else {
            return;
        };
        let (side, sheet) = (map.tile_size() as f32 * self.zoom, stage.sheet(map.sheet()));
        let [columns, rows] = [0, 1].map(|i| {
            let index = |at: f32| ((at / side) as u32).min(map.size()[i]) as i32;
            index(camera[i])..=index(camera[i] + self.canvas.size()[i])
        });
        for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
            let at = [x as f32 * side - camera[0], y as f32 * side - camera[1]];
            match (map.get(x, y).and_then(|tile| Some((tile.frame?, tile.solid))), sheet) {
                (Some((frame, _)), Some(sheet)) => {
                    self.canvas.stamp(sheet, Stamp::plain(frame, at, self.zoom))
                }
                (Some((_, solid)), None) => self.canvas.fill(
                    at,
                    [side; 2],
                    Color::hex(if solid { 0x800080 } else { 0x300030 }),
                ),
                (None, _) => {}
            }
        }
    }

    fn layers(&mut self, stage: &Stage, camera: [f32; 2], figures: &[Figure], dots: &[Particle]) {
        let mut dots = dots.iter().peekable();
        for figure in figures {
            while let Some(dot) = dots.next_if(|dot| dot.layer < figure.layer) {
                self.particle(camera, dot);
            }
            self.figure(stage, camera, figure);
        }
        dots.for_each(|dot| self.particle(camera, dot));
    }

    fn corner(&self, camera: [f32; 2], figure: &Figure) -> [f32; 2] {
        [0, 1].map(|i| figure.position[i] * self.zoom - if figure.fixed { 0.0 } else { camera[i] })
    }

    fn figure(&mut self, stage: &Stage, camera: [f32; 2], figure: &Figure) {
        let Figure { frame, flipped, color: tint, .. } = *figure;
        let (at, scale, sheet) =
            (self.corner(camera, figure), figure.scale * self.zoom, stage.sheet(&figure.sheet));
        match sheet {
            Some(sheet) => self.canvas.stamp(sheet, Stamp { frame, at, scale, flipped, tint }),
            None if figure.text.is_some() => {}
            None => self.canvas.fill(at, [MISSING * scale; 2], Color::hex(0xff00ff).alpha(tint.a)),
        }
        let Some(text) = &figure.text else {
            return;
        };
        let size = self.metrics().text * figure.scale;
        let (step, lines) = ((size * 1.2).round(), text.lines().count() as f32);
        for (row, line) in text.lines().enumerate() {
            let [x, y] = sheet.map_or([0.0; 2], |sheet| {
                let taken = [self.pen.font.width(line, size), (lines - 1.0) * step + size];
                [0, 1].map(|i| (sheet.frame_size()[i] as f32 * scale - taken[i]) / 2.0)
            });
            self.pen.write_raised(
                &mut self.canvas,
                line,
                [at[0] + x, at[1] + y + row as f32 * step],
                size,
                tint,
            );
        }
    }

    fn particle(&mut self, camera: [f32; 2], dot: &Particle) {
        let (centre, width) =
            ([0, 1].map(|i| dot.position[i] * self.zoom - camera[i]), dot.size * self.zoom);
        let grain = if width < 1.5 { 1.0 } else { self.zoom.max(2.0) };
        self.canvas.dot(centre, width, grain, dot.color);
    }

    fn emote(&mut self, stage: &Stage, camera: [f32; 2], figure: &Figure) {
        let Some(symbol) = figure.emote.as_ref().filter(|_| figure.color.a > 0.0) else {
            return;
        };
        let own_width =
            stage.sheet(&figure.sheet).map_or(MISSING, |sheet| sheet.frame_size()[0] as f32);
        let [left, top] = self.corner(camera, figure);
        let middle = (left + own_width * figure.scale * self.zoom / 2.0).round();
        let (size, step) = (self.metrics().text, self.metrics().step);
        let width = self.pen.font.width(symbol, size);
        let bubble = [width.max(size * 0.7) + 6.0 * step, size + 4.0 * step].map(f32::round);
        let at = [(middle - bubble[0] / 2.0).round(), top.round() - bubble[1] - 2.0 * step];
        self.canvas.plate(at, bubble, step, INK);
        self.canvas.arrow([middle - 3.5 * step, at[1] + bubble[1] - step], 4, step, true, INK);
        self.canvas.plate(
            at.map(|at| at + step),
            bubble.map(|side| side - 2.0 * step),
            step / 2.0,
            PAPER,
        );
        self.canvas.arrow([middle - 2.5 * step, at[1] + bubble[1] - step], 3, step, true, PAPER);
        self.pen.write(
            &mut self.canvas,
            symbol,
            [middle - width / 2.0, at[1] + 2.0 * step],
            size,
            INK,
        );
    }
}
