//! Drawing the author's tools: the bar beneath the scene, the inspector, and load errors.

use std::time::{Duration, Instant};

use super::controls::Controls;
use super::values;
use crate::data::Route;
use crate::render::sketch::Sketch;
use crate::stage::text::own_words;
use crate::stage::{Bitmap, Color};

/// The height of the strip beneath the scene, in the frame's pixels.
pub(crate) const STRIP: u32 = 32;
const TEXT: f32 = 12.0;
const LINE: f32 = 14.0;
const MARGIN: f32 = 8.0;
/// The room for the time, to the right of the bar.
const CLOCK: f32 = 150.0;
/// The room for what a frame costs, to the right of the hints.
const COSTS: f32 = 190.0;

/// Each tool's usual key, its key for when a button or a text field hides that, and its word.
const HINTS: [(&str, &str, &str); 10] = [
    ("Tab", "Tab", own_words::SKIP),
    ("F5", "F5", own_words::SAVE),
    ("F9", "F9", own_words::LOAD),
    ("P", "F6", own_words::PAUSE),
    ("O", "F2", own_words::INSPECT),
    ("[ ]", "PgUp PgDn", own_words::SEEK),
    (", .", "F7 F8", own_words::STEP),
    ("- =", "F3 F4", own_words::SPEED),
    ("R", "F1", own_words::REPLAY),
    ("Esc", "Esc", own_words::QUIT),
];

const PAPER: Color = Color::hex(0xe8ecf8);
const GREY: Color = Color::hex(0x8890a8);
const GOLD: Color = Color::hex(0xffd060);

pub(crate) struct Hud {
    sketch: Sketch,
    /// The scene's part of the frame.
    scene: [f32; 2],
    zoom: f32,
    /// The milliseconds that a tick and a drawing take, smoothed.
    costs: [f32; 2],
    pub shows_function_keys: bool,
}

impl Hud {
    pub fn new([width, height]: [u32; 2], zoom: u8) -> Self {
        Self {
            sketch: Sketch::new([width, height + STRIP]),
            scene: [width as f32, height as f32],
            zoom: zoom.into(),
            costs: [0.0; 2],
            shows_function_keys: false,
        }
    }

    fn bar_width(&self) -> f32 {
        (self.scene[0] - CLOCK - MARGIN).max(self.scene[0] / 2.0)
    }

    pub fn is_on_bar(&self, [_, y]: [f32; 2]) -> bool {
        y >= self.scene[1]
    }

    /// The moment at a place along the bar.
    pub fn time_at(&self, [x, _]: [f32; 2], length: Duration) -> Duration {
        length.mul_f32(((x - MARGIN) / self.bar_width()).clamp(0.0, 1.0))
    }

    pub fn draw(&mut self, controls: &mut Controls<'_>) -> &Bitmap {
        let tick_time = controls.tick_time;
        let start = Instant::now();
        let scene = controls.playback.draw();
        for (cost, last) in self.costs.iter_mut().zip([tick_time, start.elapsed()]) {
            *cost += (last.as_secs_f32() * 1e3 - *cost) / 16.0;
        }
        self.sketch.paste(scene);
        if controls.is_inspecting {
            self.outlines(controls);
            let scripts = controls.playback.director().inspect();
            // Scripts that only wait for something to happen come last.
            let mut families: Vec<_> = scripts.chunk_by(|_, next| next.depth > 0).collect();
            families.sort_by_key(|family| {
                family.len() == 1
                    && family[0].waits.iter().all(|wait| wait.left.is_none() && wait.verb.is_none())
            });
            let text: String = families
                .into_iter()
                .flatten()
                .take(64)
                .map(|script| format!("{script}\n"))
                .collect();
            self.panel(
                &format!("{} scripts\n{text}", scripts.len()),
                Color::BLACK.alpha(0.6),
                false,
            );
            self.values(&values::lines(&controls.playback));
        }
        if let Some(error) = controls.error.as_ref() {
            self.panel(error, Color::hex(0x501018).alpha(0.93), true);
        }
        self.strip(controls);
        self.sketch.frame()
    }

    fn outlines(&mut self, controls: &Controls<'_>) {
        let view = controls.playback.view();
        let zoom = self.zoom;
        let paths: Vec<_> = controls
            .playback
            .world()
            .query::<&Route>()
            .iter()
            .map(|route| route.points.clone())
            .chain(view.routes())
            .collect();
        let areas = view
            .trigger_areas()
            .into_iter()
            .map(|corners| [&corners[..], &corners[..corners.len().min(1)]].concat());
        let camera = view.camera();
        for (points, color) in
            areas.map(|area| (area, 0x60ff90)).chain(paths.into_iter().map(|path| (path, 0xffe040)))
        {
            for pair in points.windows(2) {
                let [from, to] =
                    [pair[0], pair[1]].map(|at| [0, 1].map(|i| (at[i] - camera[i]) * zoom));
                self.sketch.line(from, to, Color::hex(color));
            }
        }
    }

    fn panel(&mut self, text: &str, ground: Color, is_code: bool) {
        let room = (self.scene[1] * if is_code { 0.9 } else { 0.6 } / LINE) as usize;
        for (row, line) in text.lines().take(room).enumerate() {
            let (y, color) = (row as f32 * LINE, if row == 0 { GOLD } else { PAPER });
            let width =
                if is_code { self.scene[0] } else { self.sketch.width(line, TEXT) + 2.0 * MARGIN };
            self.sketch.fill([0.0, y], [width, LINE], ground);
            match is_code && line.starts_with(|first: char| first == ' ' || first.is_ascii_digit())
            {
                true => self.sketch.type_out(line, [MARGIN, y + 1.0], TEXT, color),
                false => self.sketch.write(line, [MARGIN, y + 1.0], TEXT, color),
            }
        }
    }

    /// Lists the variables and items from the bottom right corner, where the scripts are not, in as
    /// many columns as fit. A heading is marked `true`.
    fn values(&mut self, lines: &[(String, bool)]) {
        let rows = ((self.scene[1] * 0.4 / LINE) as usize).max(1);
        let widest =
            lines.iter().map(|(line, _)| self.sketch.width(line, TEXT)).fold(0.0, f32::max);
        let width = widest + 2.0 * MARGIN;
        let room = rows * ((self.scene[0] / width) as usize).max(1);
        let mut lines = lines.to_vec();
        if lines.len() > room {
            let hidden = lines.split_off(room - 1).iter().filter(|(_, heads)| !heads).count();
            lines.push((format!("{hidden} more"), true));
        }
        let size = [lines.len().div_ceil(rows) as f32 * width, lines.len().min(rows) as f32 * LINE];
        let [left, top] = [0, 1].map(|i| self.scene[i] - size[i]);
        self.sketch.fill([left, top], size, Color::BLACK.alpha(0.8));
        for (index, (line, is_heading)) in lines.iter().enumerate() {
            let x = left + (index / rows) as f32 * width + MARGIN;
            let y = top + (index % rows) as f32 * LINE + 1.0;
            self.sketch.write(line, [x, y], TEXT, if *is_heading { GOLD } else { PAPER });
        }
    }

    fn strip(&mut self, controls: &Controls<'_>) {
        let [width, top] = self.scene;
        let bar = self.bar_width();
        let [time, length] =
            [controls.playback.time(), controls.playback.length()].map(|time| time.as_secs_f32());
        let done = if length > 0.0 { bar * time / length } else { bar };
        self.sketch.fill([0.0, top], [width, STRIP as f32], Color::hex(0x14161f));
        self.sketch.fill([MARGIN, top + 7.0], [bar, 4.0], Color::hex(0x3c4258));
        self.sketch.fill([MARGIN, top + 7.0], [done, 4.0], GOLD);
        self.sketch.fill([MARGIN + done - 2.0, top + 3.0], [4.0, 12.0], PAPER);
        let view = controls.playback.view();
        let stage = view.stage();
        self.sketch.use_fonts(&stage.fonts.borrow());
        let pace = if controls.is_paused {
            stage.own_word(own_words::PAUSED).to_owned()
        } else {
            format!("× {}", controls.speed())
        };
        self.sketch.write(
            &format!("{time:.2} s   {pace}"),
            [2.0 * MARGIN + bar, top + 3.0],
            TEXT,
            PAPER,
        );
        let has_letters = !self.shows_function_keys && !controls.takes_text();
        let mut hints = String::new();
        for (letter, function_key, word) in HINTS {
            if [own_words::SAVE, own_words::LOAD].contains(&word) && !controls.can_save() {
                continue;
            }
            let key = if has_letters { letter } else { function_key };
            let longer = format!("{hints}{key} {}    ", stage.own_word(word));
            if self.sketch.width(longer.trim_end(), TEXT) > width - 2.0 * MARGIN {
                break;
            }
            hints = longer;
        }
        let (text, color) = match &controls.notice {
            Some((notice, _)) => (stage.own_word(notice), GOLD),
            None => (hints.trim_end(), GREY),
        };
        self.sketch.write(text, [MARGIN, top + 17.0], TEXT, color);
        let costs = format!("tick {:.1} ms    draw {:.1} ms", self.costs[0], self.costs[1]);
        if self.sketch.width(text, TEXT) + COSTS + 2.0 * MARGIN < width {
            self.sketch.write(&costs, [width - COSTS, top + 17.0], TEXT, PAPER);
        }
    }
}
