//! The sheets, the maps and the background.

use crate::stage::base::names::NameMap;
use crate::stage::values::art::Sheet;
#[cfg(feature = "save")]
use crate::stage::values::tile_map::Tile;
use crate::stage::values::tile_map::{MapKey, TileMap};

/// The size of a tile while there is no map.
const USUAL_TILE_SIZE: u32 = 16;

/// As the background, this stands for the colour of whichever Tiled map is current.
pub(crate) const SKY: &str = "plain sky";

#[derive(Default)]
pub(crate) struct Scenery {
    sheets: NameMap<Sheet>,
    maps: NameMap<TileMap>,
    /// Always a key of `maps`.
    current_map: Option<MapKey>,
    background: Option<String>,
    /// For while there is no map.
    tile_size: Option<u32>,
}

impl Scenery {
    pub fn add_sheet(&mut self, name: &str, sheet: Sheet) {
        self.sheets.insert(name, sheet);
    }

    pub fn sheet(&self, name: &str) -> Option<&Sheet> {
        self.sheets.get(name)
    }

    pub fn add_map(&mut self, name: &str, map: TileMap) {
        let map = map.noting_edits();
        self.maps.insert(name, map);
        self.current_map.get_or_insert_with(|| MapKey::new(name));
    }

    pub fn map(&self) -> Option<&TileMap> {
        self.map_at(self.current_map.as_ref()?)
    }

    pub fn map_at(&self, key: &MapKey) -> Option<&TileMap> {
        self.maps.get(key.as_str())
    }

    pub fn current_key(&self) -> Option<&MapKey> {
        self.current_map.as_ref()
    }

    /// The current map's name, as it was first spelled.
    pub fn map_name(&self) -> Option<&str> {
        self.maps.find(self.current_map.as_ref()?.as_str()).map(|(name, _)| &**name)
    }

    pub fn map_mut(&mut self) -> Option<&mut TileMap> {
        self.maps.get_mut(self.current_map.as_ref()?.as_str())
    }

    /// Returns whether there is such a map.
    pub fn change_map(&mut self, name: &str) -> bool {
        let exists = self.maps.get(name).is_some();
        if exists {
            self.current_map = Some(MapKey::new(name));
        }
        exists
    }

    pub fn background(&self) -> Option<&str> {
        let set = self.background.as_deref();
        let own = self.map().and_then(TileMap::layers).map(|layers| &*layers.sky);
        set.filter(|sheet| *sheet != SKY).or(own).or(set)
    }

    pub fn set_background(&mut self, sheet: &str) {
        self.background = Some(sheet.to_owned());
    }

    pub fn set_tile_size(&mut self, pixels: u32) {
        self.tile_size = Some(pixels.max(1));
    }

    pub fn tile_size(&self) -> f32 {
        self.map().map_or(self.tile_size.unwrap_or(USUAL_TILE_SIZE), TileMap::tile_size) as f32
    }
}

#[cfg(feature = "data")]
impl Scenery {
    /// Adds the tiles of every map, and which map is current.
    pub fn digest(&self, digest: &mut crate::stage::base::digest::Digest) {
        digest.add((&self.current_map, self.tile_size));
        for (_, map) in self.maps.iter() {
            map.hash_walls(digest);
        }
    }

    /// Leaves the stage with no current map, if this is the current one.
    pub fn leave_map(&mut self, name: &str) {
        self.current_map.take_if(|current| *current == MapKey::new(name));
    }

    /// Leaves the stage with no background, if this is the background.
    pub fn leave_background(&mut self, sheet: &str) {
        self.background.take_if(|current| current == sheet);
    }
}

/// What play has changed. The sheets and the maps themselves come from the game's set-up.
#[cfg(feature = "save")]
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct SavedScenery {
    current_map: Option<MapKey>,
    background: Option<String>,
    /// By the name of their map.
    tiles: Vec<(String, TileEdits)>,
}

#[cfg(feature = "save")]
type TileEdits = Vec<([i32; 2], Tile)>;

#[cfg(feature = "save")]
impl Scenery {
    pub fn save(&self) -> SavedScenery {
        let maps = self.maps.sorted().map(|(name, map)| (name.to_owned(), map.edits()));
        SavedScenery {
            current_map: self.current_map.clone(),
            background: self.background.clone(),
            tiles: maps.filter(|(_, edits)| !edits.is_empty()).collect(),
        }
    }

    pub fn restore(&mut self, saved: SavedScenery) -> Result<(), String> {
        if let Some(key) = saved.current_map.as_ref().filter(|key| self.map_at(key).is_none()) {
            return Err(format!(
                "it is on the map `{}`, which the set-up has not added",
                key.as_str()
            ));
        }
        for (name, edits) in saved.tiles {
            let Some(map) = self.maps.get_mut(&name) else {
                log::warn!("the save has changed tiles of the map `{name}`, which is gone");
                continue;
            };
            for ([x, y], tile) in edits {
                map.set(x, y, tile);
            }
        }
        self.current_map = saved.current_map;
        self.background = saved.background;
        Ok(())
    }

    #[cfg(feature = "data")]
    pub fn sheet_names(&self) -> impl Iterator<Item = &str> {
        self.sheets.sorted().map(|(name, _)| name)
    }
}
