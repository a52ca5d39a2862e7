//! What stands behind a scene that has no background.

use super::placeholder::paint;
use crate::Lerp;
use crate::stage::{Bitmap, Color, Sheet, Stage};

/// Tiles, on which motion shows.
fn floor() -> Bitmap {
    paint([32, 32], |x, y| {
        Some(Color::hex(if x % 16 == 15 || y % 16 == 15 {
            0x3c4a58
        } else if x / 16 == y / 16 {
            0x4a5c68
        } else {
            0x465662
        }))
    })
}

/// An evening sky over hills.
fn sky() -> Bitmap {
    paint([320, 192], |x, y| {
        let crest = |top: f32, width: f32| {
            top + 9.0 * libm::sinf(x as f32 / width)
                + 5.0 * libm::sinf(x as f32 * 2.3 / width + top)
        };
        let band = ((y as f32 / 20.0) + 0.12 * ((x + y) % 2) as f32).floor() / 7.0;
        Some(match y as f32 {
            y if y > crest(156.0, 29.0) => Color::hex(0x343460),
            y if y > crest(128.0, 41.0) => Color::hex(0x4c4478),
            _ => Color::lerp(&Color::hex(0x283468), &Color::hex(0xb86c88), band),
        })
    })
}

pub(crate) const BACKDROP: &str = "bare backdrop";

impl Stage {
    /// Gives a stage with no background one that suits it: a sky if it has `Gravity`, and otherwise
    /// a floor, unless it has a map.
    pub fn add_backdrop(&mut self) {
        let is_side_on = self.var("gravity").is_true();
        if self.background().is_none() && (is_side_on || self.map().is_none()) {
            self.paint_backdrop();
            self.set_background(BACKDROP);
        }
    }

    pub(crate) fn paint_backdrop(&mut self) {
        let is_side_on = self.var("gravity").is_true();
        self.add_sheet(BACKDROP, Sheet::new(if is_side_on { sky() } else { floor() }));
    }
}
