//! Drawing the bubbles of barks.

use super::dialogue::{INK, Metrics, PAPER};
use super::overlay::Room;
use super::renderer::Renderer;
use crate::stage::{TextSpan, View};

/// The most lines in a bubble. It ends a longer text with an ellipsis.
pub(super) const LINES: usize = 4;
/// A bubble avoids only this many of those before it, so that a crowd's cost stays linear.
const AVOIDED: usize = 32;

impl Metrics {
    /// The widest line of a bubble.
    pub fn bark_width(self) -> f32 {
        (self.frame[0] * 0.45).round()
    }
}

fn overlaps(one: Room, other: Room) -> bool {
    (0..2).all(|i| one[0][i] < other[1][i] && other[0][i] < one[1][i])
}

impl Renderer {
    /// Draws them within `room`, and where they can be, clear of each other and of what is `taken`.
    pub(super) fn barks(&mut self, view: &View<'_>, room: Room, mut taken: Vec<Room>) {
        let barks = view.barks();
        if barks.is_empty() {
            return;
        }
        let metrics = self.metrics();
        let Metrics { text, step, .. } = metrics;
        let camera = view.snapped_camera(self.zoom);
        for bark in barks.iter().filter(|bark| !bark.text.trim().is_empty()) {
            let mut lines = self.pen.font.wrap(&bark.styled, text, metrics.bark_width());
            if lines.len() > LINES {
                lines.truncate(LINES);
                lines[LINES - 1].push("…", &TextSpan::PLAIN);
            }
            let width = self.pen.font.widest(&lines, text).max(text) + 8.0 * step;
            let size = [width, text + (lines.len() - 1) as f32 * metrics.line() + 6.0 * step];
            let head = [0, 1].map(|i| (bark.head[i] * self.zoom).round() - camera[i]);
            let at = self.place_bubble(head, size, room, &taken);
            self.bubble(at, size, head);
            for (row, line) in lines.iter().enumerate() {
                let x = at[0] + ((size[0] - self.pen.font.styled_width(line, text)) / 2.0).round();
                let y = at[1] + 3.0 * step + row as f32 * metrics.line();
                self.pen.write_styled(&mut self.canvas, line, [x, y], text, INK);
            }
            taken.push([at, [at[0] + size[0], at[1] + size[1]]]);
        }
    }

    /// Over the head if that is free, or else beside or over what is in the way, or under the actor.
    fn place_bubble(&self, head: [f32; 2], size: [f32; 2], room: Room, taken: &[Room]) -> [f32; 2] {
        let step = self.metrics().step;
        let tail = 4.0 * step;
        let taken = &taken[taken.len().saturating_sub(AVOIDED)..];
        let inside =
            |at: [f32; 2]| [0, 1].map(|i| at[i].min(room[1][i] - size[i]).max(room[0][i]).round());
        let bounds = |at: [f32; 2]| [at, [at[0] + size[0], at[1] + size[1]]];
        let left = head[0] - size[0] / 2.0;
        let over = inside([left, head[1] - tail - size[1]]);
        // An actor is about a tile tall.
        let feet = head[1] + 16.0 * self.zoom;
        let under = inside([left, feet + tail]);

        let mut places = Vec::new();
        if over[1] + size[1] <= head[1] {
            places.push(over);
            let in_the_way = || taken.iter().filter(|other| overlaps(bounds(over), **other));
            for other in in_the_way() {
                let beside = [other[1][0] + step, other[0][0] - step - size[0]];
                let reaches_head = |x: &f32| (x + tail..x + size[0] - tail).contains(&head[0]);
                places.extend(beside.into_iter().filter(reaches_head).map(|x| [x, over[1]]));
            }
        }
        if under[1] >= feet || places.is_empty() {
            places.push(under);
        }
        places.extend(taken.iter().map(|other| [over[0], other[0][1] - tail - size[1]]));
        places.extend(taken.iter().map(|other| [under[0], other[1][1] + tail]));
        let is_free = |at: &[f32; 2]| !taken.iter().any(|other| overlaps(bounds(*at), *other));
        places.iter().copied().map(inside).find(is_free).unwrap_or(places[0])
    }

    /// An empty bubble, with its tail on the side of the head.
    fn bubble(&mut self, at: [f32; 2], size: [f32; 2], head: [f32; 2]) {
        let step = self.metrics().step;
        self.canvas.plate(at, size, step, INK);
        let inner = size.map(|side| side - 2.0 * step);
        self.canvas.plate(at.map(|at| at + step), inner, step / 2.0, PAPER);
        let middle = head[0].min(at[0] + size[0] - 6.0 * step).max(at[0] + 6.0 * step);
        let points_up = head[1] < at[1];
        for row in 0..4_u8 {
            let depth = f32::from(row) * step;
            let y = if points_up { at[1] - depth } else { at[1] + size[1] - step + depth };
            let half = 3.5 * step - depth;
            self.canvas.fill([middle - half, y], [2.0 * half, step], INK);
            self.canvas.fill([middle - half + step, y], [2.0 * (half - step), step], PAPER);
        }
    }
}
