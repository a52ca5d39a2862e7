//! The sign over whom Confirm would talk to.

use super::dialogue::{INK, PAPER};
use super::renderer::Renderer;
use crate::stage::View;

/// The bubble's width and height, in pixels of the world.
const SIZE: [f32; 2] = [11.0, 7.0];

impl Renderer {
    /// Draws a small speech bubble with three dots.
    pub(super) fn talk_prompt(&mut self, view: &View<'_>, camera: [f32; 2]) {
        let Some(head) = view.talk_prompt().and_then(|actor| view.head_of(actor)) else {
            return;
        };
        let step = self.zoom;
        let [middle, top] = [0, 1].map(|i| (head[i] * step).round() - (camera[i] * step).round());
        let size = SIZE.map(|side| side * step);
        let [x, y] = [middle - (size[0] / 2.0).round(), top - size[1] - 3.0 * step];
        self.canvas.plate([x, y], size, step / 2.0, INK);
        self.canvas.arrow([x + 3.0 * step, y + size[1] - step], 3, step, true, INK);
        self.canvas.fill([x + step, y + step], size.map(|side| side - 2.0 * step), PAPER);
        self.canvas.arrow([x + 4.0 * step, y + size[1] - step], 2, step, true, PAPER);
        for dot in [3.0, 5.0, 7.0] {
            self.canvas.fill([x + dot * step, y + 3.0 * step], [step; 2], INK);
        }
    }
}
