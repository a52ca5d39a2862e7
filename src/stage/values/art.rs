//! Pictures and sprite sheets, as plain data.

use std::fmt;

use super::facing::Facing;
use crate::Seconds;
use crate::stage::base::names::{NameMap, folded};

/// RGBA pixels in rows from the top, not premultiplied.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Bitmap {
    size: [u32; 2],
    pixels: Vec<[u8; 4]>,
}

impl Bitmap {
    /// A clear picture of this width and height.
    pub fn new(size: [u32; 2]) -> Self {
        Self { size, pixels: vec![[0; 4]; size[0] as usize * size[1] as usize] }
    }

    /// A picture of these pixels, cut or padded to its size.
    #[cfg(feature = "data")]
    pub(crate) fn from_pixels(size: [u32; 2], mut pixels: Vec<[u8; 4]>) -> Self {
        pixels.resize(size[0] as usize * size[1] as usize, [0; 4]);
        Self { size, pixels }
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Its pixels. `as_flattened` makes them bytes.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// Its pixels, to change.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        &mut self.pixels
    }

    /// The pixel at a place, which is clear outside the picture.
    pub fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        let [width, height] = self.size;
        if x < width && y < height {
            self.pixels[y as usize * width as usize + x as usize]
        } else {
            [0; 4]
        }
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bitmap({} x {})", self.size[0], self.size[1])
    }
}

/// A picture cut into frames of one size, numbered in rows from 0, with named animations.
///
/// A game that draws for itself can give an empty [`Bitmap`] and use only the animations.
///
/// ```
/// use downstage::stage::{Bitmap, Sheet};
///
/// let sheet = Sheet::new(Bitmap::new([64, 32])).frames([16, 16]).animation("laugh", 4..8, 0.1);
/// assert_eq!(sheet.corner(5), [16, 16]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    bitmap: Bitmap,
    frame_size: [u32; 2],
    /// For each name, the plain animation and those for north, south, east and west.
    animations: NameMap<[Option<Animation>; 5]>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Animation {
    frames: Vec<u32>,
    frame_secs: f64,
    /// For frames of unequal times, the share of the whole at which each ends.
    ends: Vec<f64>,
}

impl Sheet {
    /// A sheet whose one frame is the whole picture.
    pub fn new(bitmap: Bitmap) -> Self {
        Self { frame_size: bitmap.size(), bitmap, animations: NameMap::default() }
    }

    /// Cuts it into frames of this width and height.
    #[must_use]
    pub fn frames(self, frame_size: [u32; 2]) -> Self {
        Self { frame_size, ..self }
    }

    /// Adds an animation that shows each of `frames` for `each` seconds.
    ///
    /// `idle` plays when no other does, and `walk` while the actor walks. A name that ends in
    /// `_north`, `_south`, `_east` or `_west` is that animation for an actor who faces that way;
    /// with no west, east is mirrored.
    #[must_use]
    pub fn animation(
        mut self,
        name: &str,
        frames: impl IntoIterator<Item = u32>,
        each: impl Seconds,
    ) -> Self {
        let frames = frames.into_iter().collect();
        let name = folded(name);
        let mut suffixes = (1..).zip(["_north", "_south", "_east", "_west"]);
        let (way, name) = suffixes
            .find_map(|(way, suffix)| Some((way, name.strip_suffix(suffix)?)))
            .unwrap_or((0, &name));
        let mut ways = self.animations.get(name).cloned().unwrap_or_default();
        ways[way] = Some(Animation { frames, frame_secs: each.to_secs(), ends: Vec::new() });
        self.animations.insert(name, ways);
        self
    }

    /// Makes it idle through its first frames, given the millisecond at which each ends.
    #[cfg(feature = "data")]
    pub(crate) fn idling(mut self, ends: &[u64]) -> Self {
        if let Some(length) = ends.last().filter(|length| **length > 0) {
            let animation = Animation {
                frames: (0..ends.len() as u32).collect(),
                frame_secs: *length as f64 / 1000.0 / ends.len() as f64,
                ends: ends.iter().map(|end| *end as f64 / *length as f64).collect(),
            };
            self.animations.insert("idle", [Some(animation), None, None, None, None]);
        }
        self
    }

    /// The animation for an actor who faces this way, and whether it is to be mirrored.
    pub(crate) fn animation_for(&self, name: &str, facing: Facing) -> Option<(&Animation, bool)> {
        let ways = self.animations.get(name)?;
        let own = match facing {
            Facing::North => 1,
            Facing::South => 2,
            Facing::East => 3,
            Facing::West => 4,
        };
        let mirrored = (facing == Facing::West).then_some((3, true));
        let choices = [(own, false)]
            .into_iter()
            .chain(mirrored)
            .chain([0, 2, 3, 1, 4].map(|way| (way, false)));
        choices.filter_map(|(way, flipped)| Some((ways[way].as_ref()?, flipped))).next()
    }

    #[cfg(feature = "data")]
    pub(crate) fn with_bitmap(self, bitmap: Bitmap) -> Self {
        Self { bitmap, ..self }
    }

    #[cfg(feature = "data")]
    pub(crate) fn last_animated_frame(&self) -> u32 {
        let animations = self.animations.iter().flat_map(|(_, ways)| ways.iter().flatten());
        animations.flat_map(|animation| &animation.frames).copied().max().unwrap_or(0)
    }

    /// The whole picture.
    pub fn bitmap(&self) -> &Bitmap {
        &self.bitmap
    }

    /// The width and height of a frame.
    pub fn frame_size(&self) -> [u32; 2] {
        self.frame_size
    }

    /// The top-left corner of a frame in the picture.
    pub fn corner(&self, frame: u32) -> [u32; 2] {
        let [width, height] = self.frame_size;
        let columns = (self.bitmap.size()[0] / width.max(1)).max(1);
        [frame % columns * width, (frame / columns).saturating_mul(height)]
    }
}

impl Animation {
    pub fn secs(&self) -> f64 {
        self.frames.len() as f64 * self.frame_secs
    }

    /// The frame after this many times through. Played once, it stays on its last.
    pub fn frame(&self, cycles: f64, looping: bool) -> Option<u32> {
        let last = self.frames.len().checked_sub(1)?;
        // The nudge keeps rounding from showing the old frame at the exact start of a new one.
        let step = if self.ends.is_empty() {
            (cycles * self.frames.len() as f64 + 1e-6) as usize
        } else {
            let share = if looping { (cycles + 1e-6).fract() } else { cycles + 1e-6 };
            self.ends.partition_point(|end| *end <= share)
        };
        Some(self.frames[if looping { step % (last + 1) } else { step.min(last) }])
    }
}
