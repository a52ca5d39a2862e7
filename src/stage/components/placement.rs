//! Where an object of a Tiled map is drawn among the map's layers.

use crate::stage::values::shape::Bounds;
use crate::stage::values::tile_map::MapKey;
use crate::stage::values::tile_map::layers::Parallax;

/// It is apart from the `Sprite`, so that an actor keeps its place when it gets other art.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Placement {
    /// On any other map the object stands among the actors.
    pub map: MapKey,
    /// As a figure's [`depth`](crate::stage::Figure::depth).
    pub depth: i32,
    /// The y that it is sorted by, measured from its position. `None` sorts by `index` alone.
    pub foot: Option<f32>,
    /// Its number in the file, which settles ties.
    pub index: u32,
    pub parallax: Parallax,
    /// Whether it repeats without end across, and down.
    pub repeats: [bool; 2],
}

impl Placement {
    /// Where a picture of this size is drawn while `screen` shows, and what it repeats to fill.
    pub fn on_screen(
        &self,
        position: [f32; 2],
        size: [f32; 2],
        screen @ [low, high]: Bounds,
    ) -> ([f32; 2], Option<[f32; 2]>) {
        let shift = self.parallax.shift(screen);
        let mut position = [0, 1].map(|i| position[i] + shift[i]);
        let mut filled = size;
        for i in (0..2).filter(|i| self.repeats[*i] && size[*i] > 0.0) {
            position[i] += ((low[i] - position[i]) / size[i]).floor() * size[i];
            filled[i] = ((high[i] - position[i]) / size[i]).ceil() * size[i];
        }
        (position, self.repeats.contains(&true).then_some(filled))
    }
}

/// The component that says how the text of a Tiled text object fills its box.
#[derive(Clone, Copy, Debug)]
#[cfg(any(feature = "data", feature = "render"))]
#[cfg_attr(
    not(any(feature = "render", feature = "save")),
    expect(dead_code, reason = "only our renderer reads it")
)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct TextBox {
    pub size: [f32; 2],
    /// The height of an em.
    pub pixels: f32,
    pub wraps: bool,
    /// The share of the spare room that is left of the text, and above it.
    pub alignment: [f32; 2],
    pub is_underlined: bool,
    pub is_struck_out: bool,
}
