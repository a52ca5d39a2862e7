//! The pictures of tiles, and stand-ins for those that are missing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use tiled::Tileset;

use super::is_solid;
use crate::data::assets::Media;
use crate::data::declarations::placeholder::{darker, paint};
use crate::data::text::xml::Node;
use crate::data::world::loader::Loader;
use crate::stage::{Bitmap, Color};

/// How many pixels may be read and generated for one map.
const BUDGET: u64 = 1 << 26;
const HUES: [u32; 6] = [0x78a868, 0xb09870, 0x7890b8, 0xa87888, 0x70a8a0, 0x9888b8];

/// A tile as it is laid.
#[derive(Clone)]
pub(super) struct Piece {
    image: Option<Rc<Bitmap>>,
    corner: [u32; 2],
    /// Before any flip.
    size: [u32; 2],
    /// Left to right, top to bottom, and along the diagonal.
    flips: [bool; 3],
    id: u32,
    pub is_solid: bool,
}

impl Piece {
    pub fn size(&self) -> [u32; 2] {
        if self.flips[2] { [self.size[1], self.size[0]] } else { self.size }
    }

    pub fn pixel(&self, mut at: [u32; 2]) -> [u8; 4] {
        let size = self.size();
        if (0..2).any(|i| at[i] >= size[i]) {
            return [0; 4];
        }
        for i in (0..2).filter(|i| self.flips[*i]) {
            at[i] = size[i] - 1 - at[i];
        }
        let [x, y] = if self.flips[2] { [at[1], at[0]] } else { at };
        let Some(image) = &self.image else {
            let edge = if x == 0 || y == 0 {
                0.0
            } else if x + 1 == self.size[0] || y + 1 == self.size[1] {
                0.45
            } else {
                0.2
            };
            return darker(
                Color::hex(HUES[self.id as usize % HUES.len()]),
                edge + 0.4 * f32::from(self.is_solid),
            )
            .to_bytes();
        };
        image.pixel(self.corner[0].saturating_add(x), self.corner[1].saturating_add(y))
    }
}

pub(super) struct Pictures {
    media: Media,
    /// What the names of this map's sheets start with.
    pub prefix: String,
    images: BTreeMap<PathBuf, Result<Rc<Bitmap>, String>>,
    spent: u64,
}

impl Pictures {
    pub fn new(media: Media, prefix: &str) -> Self {
        Self { media, prefix: prefix.to_owned(), images: BTreeMap::new(), spent: 0 }
    }

    fn spend(&mut self, size: [u32; 2]) -> bool {
        self.spent = self.spent.saturating_add(u64::from(size[0]) * u64::from(size[1]));
        self.spent <= BUDGET
    }

    /// A new picture, unless the budget is spent.
    pub fn generate(
        &mut self,
        size: [u32; 2],
        color: impl Fn(u32, u32) -> [u8; 4],
    ) -> Option<Bitmap> {
        self.spend(size).then(|| {
            paint(size, |x, y| Some(color(x, y).map(|channel| f32::from(channel) / 255.0).into()))
        })
    }

    fn read(&mut self, path: &Path, clear: Option<tiled::Color>) -> Result<Rc<Bitmap>, String> {
        let read = self.media.picture.as_ref().filter(|_| self.spent <= BUDGET).ok_or("")?;
        let assets = &self.media.assets;
        let asset = assets.open(&assets.find(Path::new(""), &path.to_string_lossy()));
        let mut bitmap = asset.and_then(|asset| read(asset)).map_err(|cause| cause.to_string())?;
        self.spend(bitmap.size());
        if let Some(clear) = clear {
            for pixel in bitmap.pixels_mut() {
                if pixel[..3] == [clear.red, clear.green, clear.blue] {
                    *pixel = [0; 4];
                }
            }
        }
        Ok(Rc::new(bitmap))
    }

    /// A whole image.
    pub fn of_image(&mut self, image: &tiled::Image) -> Piece {
        if !self.images.contains_key(&image.source) {
            let bitmap = self.read(&image.source, image.transparent_colour);
            self.images.insert(image.source.clone(), bitmap);
        }
        let bitmap = self.images.get(&image.source).and_then(|bitmap| bitmap.clone().ok());
        let size = bitmap
            .as_ref()
            .map_or([image.width, image.height].map(i32::unsigned_abs), |bitmap| bitmap.size());
        Piece { image: bitmap, corner: [0; 2], size, flips: [false; 3], id: 0, is_solid: false }
    }

    pub fn of_tile(&mut self, set: &Tileset, id: u32, flips: [bool; 3]) -> Piece {
        let tile = set.get_tile(id);
        let has_shapes = |tile: &tiled::Tile<'_>| {
            tile.collision.as_ref().is_some_and(|shapes| !shapes.object_data().is_empty())
        };
        let is_solid =
            tile.as_ref().is_some_and(|tile| is_solid(&tile.properties) || has_shapes(tile));
        let usual = [set.tile_width, set.tile_height];
        let (image, corner, size) = match (
            &set.image,
            tile.as_ref().and_then(|tile| Some((tile.image.clone()?, tile.image_rect))),
        ) {
            (_, Some((image, Some(part)))) => (
                self.of_image(&image).image,
                [part.x, part.y].map(i32::unsigned_abs),
                [part.width, part.height].map(i32::unsigned_abs),
            ),
            (_, Some((image, None))) => {
                let whole = self.of_image(&image);
                (whole.image, [0; 2], whole.size)
            }
            (Some(image), None) => {
                let cell = [id % set.columns.max(1), id / set.columns.max(1)];
                (
                    self.of_image(image).image,
                    [0, 1].map(|i| {
                        set.margin.saturating_add(
                            cell[i].saturating_mul(usual[i].saturating_add(set.spacing)),
                        )
                    }),
                    usual,
                )
            }
            (None, None) => (None, [0; 2], usual),
        };
        Piece { image, corner, size: size.map(|side| side.clamp(1, 8192)), flips, id, is_solid }
    }

    pub fn report(self, root: &Node<'_>, loader: &mut Loader<'_>) {
        let mut missing = self.images.iter().filter_map(|(path, image)| {
            Some((path, image.as_ref().err().filter(|cause| !cause.is_empty())?))
        });
        if let Some((path, cause)) = missing.next() {
            let others = match missing.count() {
                0 => String::new(),
                count => format!(", nor {count} more"),
            };
            loader
                .problems
                .warning(
                    loader.text,
                    root.span.clone(),
                    format_args!("cannot read {} ({cause}){others}", path.display()),
                )
                .help("placeholders are drawn");
        }
        if self.spent > BUDGET {
            loader.problems.warning(
                loader.text,
                root.span.clone(),
                format_args!(
                    "this map needs more than {BUDGET} pixels of art, so some of it is not drawn"
                ),
            );
        }
        for path in self.images.keys() {
            loader.declarations.files.add(
                &*self.media.assets,
                Path::new(""),
                &path.to_string_lossy(),
            );
        }
    }
}
