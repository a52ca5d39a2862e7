//! The sheets of tile objects and image layers, drawn as they lie in the world.

use std::collections::HashMap;

use super::file::tileset::{Image, TileRef};
use super::geometry::Transform;
use super::outlines::Laid;
use super::pictures::{Baked, Pictures};
use crate::data::world::loader::Loader;
use crate::stage::{Bitmap, Sheet, Sprite};

/// A tile with its tint, and the bits of its width, height, angle and place within a pixel.
type Look = (TileRef, [u8; 3], [u32; 5]);

#[derive(Default)]
pub(super) struct Sprites {
    /// Objects that look alike share a sheet.
    known: HashMap<Look, Option<Sprite>>,
    sheets: usize,
}

impl Sprites {
    /// Declares a sheet, and gives the sprite that shows it where it was drawn. `ends` are the
    /// milliseconds at which its frames end.
    fn add(&mut self, baked: Baked, ends: &[u64], loader: &mut Loader<'_>) -> Option<Sprite> {
        let Baked { pixels, corner, size } = baked;
        if pixels.is_empty() {
            return None;
        }
        let bitmap = Bitmap::from_pixels([size[0], pixels.len() as u32 / size[0]], pixels);
        let name = format!("{} object {}", loader.text.name, self.sheets);
        self.sheets += 1;
        loader.declarations.scenery.add_sheet(&name, Sheet::new(bitmap).frames(size).idling(ends));
        Some(Sprite::new(&name).offset(corner))
    }

    pub fn of_image(
        &mut self,
        image: &Image,
        tint: [u8; 3],
        pictures: &mut Pictures,
        loader: &mut Loader<'_>,
    ) -> Option<Sprite> {
        let frame = (pictures.of_image(image), Transform::moving([0.0; 2]));
        self.add(pictures.bake(&[frame], tint), &[], loader)
    }

    pub fn of_object(
        &mut self,
        laid: &Laid<'_>,
        tint: [u8; 3],
        pictures: &mut Pictures,
        loader: &mut Loader<'_>,
    ) -> Option<Sprite> {
        let (set, tile) = laid.tile()?;
        if pictures.of_tile(set, tile.id).is_none() {
            let message = "no tileset has this object's tile, so it is not drawn";
            loader.problems.warning(loader.text, laid.object.span.clone(), message);
            return None;
        }
        // A tile that is scaled or turned is sampled at the world's own pixels, as in Tiled.
        let phase = if laid.is_plain() { [0.0; 2] } else { laid.corner.map(|at| at - at.floor()) };
        let numbers = [laid.size[0], laid.size[1], laid.object.degrees, phase[0], phase[1]];
        let look = (tile, tint, numbers.map(f32::to_bits));
        if let Some(sprite) = self.known.get(&look) {
            return sprite.clone();
        }
        let (mut frames, ends) = pictures.frames(set, tile, laid.size);
        for (_, transform) in &mut frames {
            *transform = transform.then(laid.turn()).then(Transform::moving(phase));
        }
        let mut baked = pictures.bake(&frames, tint);
        baked.corner = [0, 1].map(|i| baked.corner[i] - phase[i]);
        let sprite = self.add(baked, &ends, loader);
        self.known.insert(look, sprite.clone());
        sprite
    }
}
