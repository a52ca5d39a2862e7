//! A file's sheets, sounds and maps.

use super::files::Medium;
use super::placeholder;
use crate::data::text::word::{Word, WordMap};
pub(crate) use crate::stage::SKY;
#[cfg(feature = "_shell")]
use crate::stage::base::names::folded;
use crate::stage::{Color, Sheet, Sound, Stage, Tile, TileMap};

/// Past this, a file's placeholders shrink to a pixel, and its maps get none.
const MAX_PLACEHOLDER_BYTES: usize = 64 << 20;

#[derive(Default)]
pub(crate) struct DeclaredScenery {
    tile_size: Option<u32>,
    /// One that could not be read has an empty picture.
    sheets: WordMap<Sheet>,
    sounds: Vec<(Word, Sound)>,
    /// Each with the kinds of tile that it has, from which a placeholder sheet is drawn.
    maps: Vec<(Word, TileMap, Vec<Tile>)>,
    /// A colour for behind a Tiled map.
    sky: Option<Color>,
}

impl DeclaredScenery {
    pub fn tile_size(&self) -> Option<u32> {
        self.tile_size
    }

    pub fn set_tile_size(&mut self, pixels: u32) {
        self.tile_size = Some(pixels);
    }

    /// The first sheet of a name stays.
    pub fn add_sheet(&mut self, name: &str, sheet: Sheet) {
        self.sheets.entry(name, || sheet);
    }

    #[cfg(feature = "_shell")]
    pub fn sheet(&self, name: &str) -> Option<&Sheet> {
        self.sheets.get(name)
    }

    pub fn sheet_mut(&mut self, name: &str) -> Option<&mut Sheet> {
        self.sheets.get_mut(name)
    }

    pub fn sheet_names(&self) -> impl Iterator<Item = &str> {
        self.sheets.names()
    }

    pub fn add_sound(&mut self, name: Word, sound: Sound) {
        self.sounds.push((name, sound));
    }

    #[cfg(feature = "_shell")]
    pub fn sound(&self, name: &str) -> Option<&Sound> {
        let found = self.sounds.iter().find(|(own, _)| folded(own) == folded(name));
        found.map(|(_, sound)| sound)
    }

    pub fn add_map(&mut self, name: Word, map: TileMap, tiles: Vec<Tile>) {
        self.maps.push((name, map, tiles));
    }

    pub fn map_names(&self) -> impl Iterator<Item = &Word> {
        self.maps.iter().map(|(name, ..)| name)
    }

    pub fn has_sky(&self) -> bool {
        self.sky.is_some()
    }

    pub fn set_sky(&mut self, color: Color) {
        self.sky = Some(color);
    }

    /// After the first time, a background that the game has set stays.
    pub(super) fn apply_to_stage(&self, stage: &mut Stage, is_first: bool) {
        if let Some(color) = self.sky {
            stage.add_sheet(SKY, Sheet::new(placeholder::paint([64; 2], |_, _| Some(color))));
            if is_first || stage.background().is_none() {
                stage.set_background(SKY);
            }
        }
        if let Some(pixels) = self.tile_size {
            stage.set_tile_size(pixels);
        }
        for (name, sound) in &self.sounds {
            stage.add_sound(name, sound.clone());
        }
        let is_empty = |sheet: &Sheet| sheet.bitmap().pixels().is_empty();
        let mut spent = 0;
        for (name, map, tiles) in &self.maps {
            stage.add_map(name, map.clone());
            if spent < MAX_PLACEHOLDER_BYTES
                && stage.sheet(map.sheet()).is_none()
                && self.sheets.get(map.sheet()).is_none_or(is_empty)
            {
                let sheet = placeholder::tiles(map.tile_size(), tiles);
                spent += sheet.bitmap().bytes();
                stage.add_sheet(map.sheet(), sheet);
            }
        }
        for (name, sheet) in self.sheets.iter() {
            if !is_empty(sheet) {
                stage.add_sheet(name, sheet.clone());
            } else if stage.sheet(name).is_none() {
                let sheet = placeholder::instead_of(
                    name,
                    sheet,
                    if spent < MAX_PLACEHOLDER_BYTES { 64 } else { 1 },
                );
                spent += sheet.bitmap().bytes();
                stage.add_sheet(name, sheet);
            }
        }
    }
}
