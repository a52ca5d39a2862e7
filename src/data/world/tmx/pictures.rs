//! The pictures of tiles as they are laid, and stand-ins for those that are missing.

use std::collections::BTreeMap;
use std::io;
use std::rc::Rc;

use super::file::limits::MAX_TILE;
use super::file::map::Map;
use super::file::tileset::{Image, ImageSource, TileRef, Tileset};
use super::geometry::Transform;
use crate::data::assets::Media;
use crate::data::declarations::placeholder::darker;
use crate::data::world::loader::Loader;
use crate::stage::values::shape::bounds_of;
use crate::stage::{Bitmap, Color};

/// How many pixels may be read and generated for one map's layers and objects.
pub(super) const BUDGET: u64 = 1 << 26;
const HUES: [u32; 6] = [0x78a868, 0xb09870, 0x7890b8, 0xa87888, 0x70a8a0, 0x9888b8];

/// The part of an image that one tile shows.
#[derive(Clone)]
pub(super) struct Cut {
    fill: Fill,
    size: [u32; 2],
}

#[derive(Clone)]
enum Fill {
    Image { bitmap: Rc<Bitmap>, corner: [u32; 2], clear: Option<[u8; 4]> },
    Placeholder { id: u32, is_solid: bool },
}

impl Cut {
    pub fn size(&self) -> [f32; 2] {
        self.size.map(|side| side as f32)
    }

    /// About how much of it is opaque, from 0 to 1.
    pub fn opaque_share(&self) -> f32 {
        let [width, height] = self.size();
        let along = || (0..16_u8).map(|step| (f32::from(step) + 0.5) / 16.0);
        let samples = along().flat_map(|y| along().map(move |x| [x * width, y * height]));
        samples.filter(|at| self.pixel(*at)[3] == 255).count() as f32 / 256.0
    }

    fn pixel(&self, at: [f32; 2]) -> [u8; 4] {
        if !(0..2).all(|i| (0.0..self.size[i] as f32).contains(&at[i])) {
            return [0; 4];
        }
        let [x, y] = at.map(|at| at as u32);
        match &self.fill {
            Fill::Image { bitmap, corner, clear } => {
                let pixel = bitmap.pixel(corner[0].saturating_add(x), corner[1].saturating_add(y));
                if clear.is_some_and(|clear| pixel[..3] == clear[..3]) { [0; 4] } else { pixel }
            }
            Fill::Placeholder { id, is_solid } => {
                let edge = if x == 0 || y == 0 {
                    0.0
                } else if x + 1 == self.size[0] || y + 1 == self.size[1] {
                    0.45
                } else {
                    0.2
                };
                let hue = Color::hex(HUES[*id as usize % HUES.len()]);
                darker(hue, edge + 0.4 * f32::from(*is_solid)).to_bytes()
            }
        }
    }
}

/// Frames that have been drawn as they lie.
pub(super) struct Baked {
    /// The frames, one below the other. There are none once the budget is spent.
    pub pixels: Vec<[u8; 4]>,
    /// Where a frame's top-left corner lies.
    pub corner: [f32; 2],
    pub size: [u32; 2],
}

/// As in Tiled, a pixel that is partly clear takes more of the tint than multiplying would give it.
fn tinted([r, g, b, alpha]: [u8; 4], tint: [u8; 3]) -> [u8; 4] {
    if tint == [255; 3] {
        return [r, g, b, alpha];
    }
    let share = f32::from(alpha) / 255.0;
    let channel = |own: u8, by: u8| {
        ((f32::from(own) / 255.0 * share + 1.0 - share) * f32::from(by)).round() as u8
    };
    [channel(r, tint[0]), channel(g, tint[1]), channel(b, tint[2]), alpha]
}

pub(super) struct Pictures {
    media: Media,
    /// An empty error is nothing to report.
    images: BTreeMap<ImageSource, Result<Rc<Bitmap>, String>>,
    spent: u64,
}

impl Pictures {
    pub fn new(media: Media) -> Self {
        Self { media, images: BTreeMap::new(), spent: 0 }
    }

    fn spend(&mut self, size: [u32; 2], frames: usize) -> bool {
        let pixels = (u64::from(size[0]) * u64::from(size[1])).saturating_mul(frames as u64);
        self.spent = self.spent.saturating_add(pixels);
        self.spent <= BUDGET
    }

    fn read(&mut self, source: &ImageSource) -> Result<Rc<Bitmap>, String> {
        if self.spent > BUDGET {
            return Err(String::new());
        }
        let bitmap = match source {
            ImageSource::File(path) => {
                let decode = self.media.picture.as_ref().ok_or("")?;
                self.media.assets.open(path).and_then(|asset| decode(asset))
            }
            ImageSource::Embedded(bytes) => decode_embedded(bytes),
        };
        let bitmap = bitmap.map_err(|cause| cause.to_string())?;
        self.spend(bitmap.size(), 1);
        Ok(Rc::new(bitmap))
    }

    /// A whole image.
    pub fn of_image(&mut self, image: &Image) -> Cut {
        if !self.images.contains_key(&image.source) {
            let bitmap = self.read(&image.source);
            self.images.insert(image.source.clone(), bitmap);
        }
        match self.images.get(&image.source) {
            Some(Ok(bitmap)) => {
                let fill =
                    Fill::Image { bitmap: Rc::clone(bitmap), corner: [0; 2], clear: image.clear };
                Cut { fill, size: bitmap.size() }
            }
            _ => Cut {
                fill: Fill::Placeholder { id: 0, is_solid: false },
                size: image.size.map(|side| side.min(MAX_TILE)),
            },
        }
    }

    /// `None` if the tileset has no such tile.
    pub fn of_tile(&mut self, set: &Tileset, id: u32) -> Option<Cut> {
        let tile = set.tiles.get(&id);
        let own_image = tile.and_then(|tile| tile.image.as_ref());
        let whole = own_image.or(set.image.as_ref()).map(|image| self.of_image(image));
        let [corner, size] = match (&whole, own_image) {
            (Some(whole), Some(_)) => tile?.part.unwrap_or([[0; 2], whole.size]),
            (Some(whole @ Cut { fill: Fill::Image { .. }, .. }), None) => {
                [corner_in(set, whole.size, id)?, set.tile_size]
            }
            (None, _) if tile.is_none() => return None,
            _ => [[0; 2], set.tile_size],
        };
        let fill = match whole {
            Some(Cut { fill: Fill::Image { bitmap, clear, .. }, .. }) => {
                Fill::Image { bitmap, corner, clear }
            }
            _ => {
                let is_solid = tile.is_some_and(|tile| {
                    tile.properties.solidity() == Some(true) || !tile.shapes.is_empty()
                });
                Fill::Placeholder { id, is_solid }
            }
        };
        let size = if size.contains(&0) { set.tile_size } else { size };
        Some(Cut { fill, size: size.map(|side| side.max(1)) })
    }

    /// The frames of a tile in a box of this size, and the millisecond at which each ends.
    pub fn frames(
        &mut self,
        set: &Tileset,
        tile: TileRef,
        size: [f32; 2],
    ) -> (Vec<(Cut, Transform)>, Vec<u64>) {
        let animation = set.tiles.get(&tile.id).map(|tile| &tile.animation[..]);
        let still = [(tile.id, 0)];
        let mut frames = (Vec::new(), Vec::new());
        let mut end = 0;
        for (id, millis) in animation.filter(|frames| !frames.is_empty()).unwrap_or(&still) {
            if let Some(cut) = self.of_tile(set, *id).or_else(|| self.of_tile(set, tile.id)) {
                let laid = Transform::laying(set, cut.size(), tile.flips, size);
                end += u64::from(*millis);
                frames.0.push((cut, laid));
                frames.1.push(end);
            }
        }
        frames
    }

    /// Draws each frame after its transform, in the box of whole pixels that holds them all.
    pub fn bake(&mut self, frames: &[(Cut, Transform)], tint: [u8; 3]) -> Baked {
        let boxes: Vec<_> = frames.iter().flat_map(|(cut, laid)| laid.bounds(cut.size())).collect();
        let [corner, end] = bounds_of(&boxes).map(|at| at.map(|at| (at + 0.5).floor()));
        let size = [0, 1].map(|i| (end[i] - corner[i]).max(1.0) as u32);
        let mut pixels = Vec::new();
        if self.spend(size, frames.len()) {
            for (cut, laid) in frames {
                let back = Transform::moving(corner.map(|at| at + 0.5)).then(laid.inverse());
                for y in 0..size[1] {
                    for x in 0..size[0] {
                        pixels.push(tinted(cut.pixel(back.apply([x as f32, y as f32])), tint));
                    }
                }
            }
        }
        Baked { pixels, corner, size }
    }

    pub fn report(self, map: &Map, loader: &mut Loader<'_>) {
        let mut missing = self.images.iter().filter_map(|(source, image)| {
            Some((source, image.as_ref().err().filter(|cause| !cause.is_empty())?))
        });
        if let Some((source, cause)) = missing.next() {
            let name = match source {
                ImageSource::File(path) => path.display().to_string(),
                ImageSource::Embedded(_) => "an embedded image".to_owned(),
            };
            let others = match missing.count() {
                0 => String::new(),
                count => format!(", nor {count} more"),
            };
            let message = format!("cannot read {name} ({cause}){others}");
            let warning = loader.problems.missing_file(loader.text, map.span.clone(), message);
            warning.help("placeholders are drawn");
        }
        if self.spent > BUDGET {
            let message = format!(
                "this map needs more than {BUDGET} pixels of art, so some of it is not drawn"
            );
            loader.problems.warning(loader.text, map.span.clone(), message);
        }
    }
}

/// Where a tile is in its tileset's image. As in Tiled, the image's real size gives the columns.
fn corner_in(set: &Tileset, image: [u32; 2], id: u32) -> Option<[u32; 2]> {
    let step = set.tile_size.map(|side| side.saturating_add(set.spacing).max(1));
    let [columns, rows] =
        [0, 1].map(|i| image[i].saturating_sub(set.margin).saturating_add(set.spacing) / step[i]);
    let cell = [id.checked_rem(columns)?, id / columns];
    (cell[1] < rows).then(|| [0, 1].map(|i| set.margin.saturating_add(cell[i] * step[i])))
}

#[cfg(feature = "render")]
fn decode_embedded(bytes: &[u8]) -> io::Result<Bitmap> {
    crate::stage::values::png::decode_png(bytes)
}

/// A game's own decoder takes only files.
#[cfg(not(feature = "render"))]
fn decode_embedded(_: &[u8]) -> io::Result<Bitmap> {
    Err(io::Error::other("it takes the `render` feature"))
}
