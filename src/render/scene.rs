//! Drawing the world: the background, the map, sprites, particles and emotes.

use super::canvas::Stamp;
use super::dialogue::{INK, PAPER};
use super::renderer::Renderer;
use crate::stage::{
    Color, Figure, Particle, Sheet, Stage, StyledText, TileLayer, View, nearest_pixel,
};

/// The side of a sprite that has no sheet, in its own pixels.
const MISSING: f32 = 16.0;

impl Renderer {
    pub(super) fn scene(&mut self, view: &View<'_>, corner: [f32; 2]) {
        let stage = view.stage();
        let camera = view.snapped(corner, self.zoom);
        let corner = camera.map(|at| at / self.zoom);
        let size = self.canvas.size().map(|side| side / self.zoom);
        let figures = view.figures_on([corner, [0, 1].map(|i| corner[i] + size[i])]);
        let particles = view.particles();
        let (mut far_dots, near_dots) =
            particles.split_at(particles.partition_point(|dot| dot.layer < 0));
        self.background(stage, camera);
        let mut near = &figures[..];
        let layers = view.tile_layers(corner, size);
        for layer in &layers {
            let (far, rest) = near.split_at(near.partition_point(|it| !layer.is_behind(it)));
            self.sprites(view, camera, far, std::mem::take(&mut far_dots));
            self.tiles(stage, camera, layer);
            near = rest;
        }
        let dots = if layers.is_empty() { &particles[..] } else { near_dots };
        self.sprites(view, camera, near, dots);
        if let Some(lanterns) = view.lanterns() {
            self.darkness(camera, &lanterns);
        }
        for figure in figures.iter() {
            self.emote(stage, camera, figure);
        }
    }

    fn background(&mut self, stage: &Stage, camera: [f32; 2]) {
        let Some(sheet) = stage.background().and_then(|name| stage.sheet(name)) else {
            return;
        };
        let screen = self.canvas.size();
        let size = sheet.frame_size().map(|side| side.max(1) as f32 * self.zoom);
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

    /// A tile with no sheet shows as a purple square, which is brighter if it is solid.
    fn tiles(&mut self, stage: &Stage, camera: [f32; 2], layer: &TileLayer) {
        let mut sheets = stage.sheet_finder();
        for tile in &layer.tiles {
            let at = [0, 1].map(|i| nearest_pixel(tile.position[i], self.zoom) - camera[i]);
            if let Some(sheet) = sheets(&tile.sheet) {
                let stamp = Stamp::plain(tile.frame, at, self.zoom);
                self.canvas.stamp(sheet, Stamp { tint: layer.color, ..stamp });
            } else if let Some(map) = stage.map() {
                let side = map.tile_size() as f32;
                let [x, y] = tile.position.map(|at| (at / side).round() as i32);
                let is_solid = map.get(x, y).is_some_and(|tile| tile.solid);
                let color = Color::hex(if is_solid { 0x800080 } else { 0x300030 });
                self.canvas.fill(at, [side * self.zoom; 2], color);
            }
        }
    }

    fn sprites(
        &mut self,
        view: &View<'_>,
        camera: [f32; 2],
        figures: &[Figure],
        dots: &[Particle],
    ) {
        let mut dots = dots.iter().peekable();
        let mut sheets = view.stage().sheet_finder();
        for figure in figures {
            while let Some(dot) = dots.next_if(|dot| dot.layer < figure.layer) {
                self.particle(camera, dot);
            }
            match figure.text.as_ref().and_then(|text| Some((text, view.text_box(figure)?))) {
                Some((text, style)) => {
                    self.text_box(text, self.corner(camera, figure), &style, figure.color);
                }
                None => self.figure(sheets(&figure.sheet), camera, figure),
            }
        }
        for dot in dots {
            self.particle(camera, dot);
        }
    }

    /// Dark but for rings of light, in blocks that match the art.
    fn darkness(&mut self, camera: [f32; 2], lanterns: &[[f32; 2]]) {
        let block = 2 * (self.zoom as usize).max(1);
        let [width, height] = self.canvas.frame.size();
        for (x, y) in (0..height)
            .step_by(block)
            .flat_map(|y| (0..width).step_by(block).map(move |x| (x as f32, y as f32)))
        {
            let from = |at: &[f32; 2]| {
                (at[0] - (x + camera[0]) / self.zoom).powi(2)
                    + (at[1] - (y + camera[1]) / self.zoom).powi(2)
            };
            let ring = ((lanterns.iter().map(from).fold(f32::MAX, f32::min).sqrt() - 24.0) / 10.0)
                .ceil()
                .clamp(0.0, 3.0);
            self.canvas.fill([x, y], [block as f32; 2], Color::hex(0x080614).alpha(0.31 * ring));
        }
    }

    fn corner(&self, camera: [f32; 2], figure: &Figure) -> [f32; 2] {
        let camera = if figure.fixed { [0.0; 2] } else { camera };
        [0, 1].map(|i| nearest_pixel(figure.position[i], self.zoom) - camera[i])
    }

    fn figure(&mut self, sheet: Option<&Sheet>, camera: [f32; 2], figure: &Figure) {
        let Figure { frame, color: tint, .. } = *figure;
        let flipped = [figure.flipped, figure.upside_down];
        let repeat = figure.repeat.map(|size| size.map(|side| side * self.zoom));
        let at = self.corner(camera, figure);
        let scale = figure.scale * self.zoom;
        match sheet {
            Some(sheet) => {
                self.canvas.stamp(sheet, Stamp { frame, at, scale, flipped, repeat, tint })
            }
            None if figure.text.is_some() => {}
            None => self.canvas.fill(
                at,
                repeat.unwrap_or([MISSING * scale; 2]),
                Color::hex(0xff00ff).alpha(tint.a),
            ),
        }
        let Some(text) = &figure.text else {
            return;
        };
        let size = self.metrics().text * figure.scale;
        let step = (size * 1.2).round();
        let lines = text.lines().count() as f32;
        for (row, line) in text.lines().enumerate() {
            let [x, y] = sheet.map_or([0.0; 2], |sheet| {
                let taken = [self.pen.font.width(line, size), (lines - 1.0) * step + size];
                [0, 1].map(|i| (sheet.frame_size()[i] as f32 * scale - taken[i]) / 2.0)
            });
            self.pen.write_raised(
                &mut self.canvas,
                &StyledText::plain(line),
                [at[0] + x, at[1] + y + row as f32 * step],
                size,
                tint,
            );
        }
    }

    fn particle(&mut self, camera: [f32; 2], dot: &Particle) {
        let centre = [0, 1].map(|i| dot.position[i] * self.zoom - camera[i]);
        let width = dot.size * self.zoom;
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
        let size = self.metrics().text;
        let step = self.metrics().step;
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
