//! Tile maps and the background.

use std::sync::Arc;

use super::state::{Stage, warn_once, with_stage};

/// The size of a tile while there is no map.
const USUAL_TILE_SIZE: u32 = 16;

/// A column and a row.
pub(super) type Cell = [i32; 2];

/// One square of a [`TileMap`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tile {
    /// The frame of the map's sheet that is drawn here.
    pub frame: Option<u32>,
    /// Whether walking avoids it.
    pub solid: bool,
}

impl Tile {
    /// Nothing drawn, and nothing in the way.
    pub const EMPTY: Self = Self { frame: None, solid: false };

    /// A tile that can be walked on.
    pub const fn open(frame: u32) -> Self {
        Self { frame: Some(frame), solid: false }
    }

    /// A tile that is in the way.
    pub const fn solid(frame: u32) -> Self {
        Self { frame: Some(frame), solid: true }
    }
}

/// A grid of square tiles. It is drawn behind layer 0, and all that
/// lies outside it is solid.
///
/// ```
/// use downstage::stage::{Tile, TileMap};
///
/// let map = TileMap::from_text("cave", 16, "###\n#.#", |letter| match letter {
///     '#' => Tile::solid(1),
///     _ => Tile::open(0),
/// });
/// assert_eq!((map.size(), map.get(1, 1)), ([3, 2], Some(Tile::open(0))));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileMap {
    sheet: Arc<str>,
    tile_size: u32,
    origin: Cell,
    size: [u32; 2],
    tiles: Vec<Tile>,
}

impl TileMap {
    /// An empty map of so many columns and rows, drawn from the sheet with this name.
    pub fn new(sheet: &str, tile_size: u32, size: [u32; 2]) -> Self {
        let tiles = vec![Tile::EMPTY; size[0] as usize * size[1] as usize];
        Self { sheet: sheet.into(), tile_size: tile_size.max(1), origin: [0; 2], size, tiles }
    }

    /// A map with a row for each line of text and a tile for each letter. Blank lines and the
    /// space around a line are left out, and short rows end in empty tiles.
    pub fn from_text(
        sheet: &str,
        tile_size: u32,
        text: &str,
        mut tile: impl FnMut(char) -> Tile,
    ) -> Self {
        let rows: Vec<_> =
            text.split(['\n', '\r']).map(str::trim).filter(|row| !row.is_empty()).collect();
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        let mut map = Self::new(sheet, tile_size, [width as u32, rows.len() as u32]);
        for (y, row) in (0..).zip(rows) {
            (0..).zip(row.chars()).for_each(|(x, letter)| map.set(x, y, tile(letter)));
        }
        map
    }

    /// Moves its top-left tile to this column and row, from 0, 0.
    #[must_use]
    pub fn starting_at(self, origin: [i32; 2]) -> Self {
        Self { origin, ..self }
    }

    /// The column and row of its top-left tile.
    pub fn origin(&self) -> [i32; 2] {
        self.origin
    }

    /// The name of its [`Sheet`](super::Sheet).
    pub fn sheet(&self) -> &str {
        &self.sheet
    }

    /// The side of a tile in pixels.
    pub fn tile_size(&self) -> u32 {
        self.tile_size
    }

    /// Its columns and rows.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    fn index(&self, x: i32, y: i32) -> Option<usize> {
        let (x, y) = (x.checked_sub(self.origin[0])?, y.checked_sub(self.origin[1])?);
        let (x, y) = (u32::try_from(x).ok()?, u32::try_from(y).ok()?);
        (x < self.size[0] && y < self.size[1])
            .then(|| y as usize * self.size[0] as usize + x as usize)
    }

    /// The tile in a column and row, if that is on the map.
    pub fn get(&self, x: i32, y: i32) -> Option<Tile> {
        self.index(x, y).map(|index| self.tiles[index])
    }

    /// Changes a tile, if it is on the map.
    pub fn set(&mut self, x: i32, y: i32, tile: Tile) {
        if let Some(index) = self.index(x, y) {
            self.tiles[index] = tile;
        }
    }
}

impl Stage {
    /// Adds or replaces a map. The first one added is the current one until [`change_map`].
    pub fn add_map(&mut self, name: &str, map: TileMap) {
        self.maps.insert(name, map);
        self.current_map.get_or_insert_with(|| name.to_owned());
    }

    /// The current map.
    pub fn map(&self) -> Option<&TileMap> {
        self.maps.get(self.current_map.as_deref()?)
    }

    /// The current map, to change.
    pub fn map_mut(&mut self) -> Option<&mut TileMap> {
        self.maps.get_mut(self.current_map.as_deref()?)
    }

    /// Names the sheet that is drawn behind everything. It repeats to fill the screen, and scrolls with
    /// the camera unless it fills the screen by itself.
    pub fn set_background(&mut self, sheet: &str) {
        self.background = Some(sheet.to_owned());
    }

    /// The name of the background's sheet.
    pub fn background(&self) -> Option<&str> {
        self.background.as_deref()
    }

    /// Sets the side of a tile for while there is no map. It is 16 until set.
    pub fn set_tile_size(&mut self, pixels: u32) {
        self.usual_tile_size = Some(pixels.max(1));
    }

    pub(crate) fn tile_size(&self) -> f32 {
        self.map().map_or(self.usual_tile_size.unwrap_or(USUAL_TILE_SIZE), TileMap::tile_size)
            as f32
    }
}

/// The corner of a tile in pixels, by the current map's tile size or else the [stage's](Stage::set_tile_size).
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let script = async { tile(2, 1) };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok([32.0, 16.0]));
/// ```
#[track_caller]
pub fn tile(x: i32, y: i32) -> [f32; 2] {
    let size = with_stage(|stage| stage.tile_size());
    [x, y].map(|index| index as f32 * size)
}

/// The tile in a column and row of the current map.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let mut director = Director::new();
/// Stage::of(&mut director).add_map("hall", TileMap::new("tiles", 16, [4, 4]));
/// let script = async { [get_tile(3, 3), get_tile(4, 3)] };
/// assert_eq!(director.run(&mut World::new(), script), Ok([Some(Tile::EMPTY), None]));
/// ```
#[track_caller]
pub fn get_tile(x: i32, y: i32) -> Option<Tile> {
    with_stage(|stage| stage.map()?.get(x, y))
}

/// Changes a tile of the current map. Actors who are walking find another way if they must. A place
/// that is on no map warns once.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let mut director = Director::new();
/// Stage::of(&mut director).add_map("hall", TileMap::new("tiles", 16, [4, 4]));
/// director.run(&mut World::new(), async { set_tile(1, 2, Tile::solid(5)) }).unwrap();
/// assert_eq!(Stage::of(&mut director).map().unwrap().get(1, 2), Some(Tile::solid(5)));
/// ```
#[track_caller]
pub fn set_tile(x: i32, y: i32, tile: Tile) {
    if get_tile(x, y).is_none() {
        return warn_once(format!("cannot set the tile at {x}, {y}: it is on no map"));
    }
    with_stage(|stage| stage.map_mut().map(|map| map.set(x, y, tile)));
}

/// Makes another [added](Stage::add_map) map the current one. Each map keeps its changes, and
/// actors stay where they are. An unknown name warns once.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let mut director = Director::new();
/// Stage::of(&mut director).add_map("hall", TileMap::new("tiles", 16, [4, 4]));
/// Stage::of(&mut director).add_map("crypt", TileMap::new("tiles", 16, [9, 9]));
/// director.run(&mut World::new(), async { change_map("crypt") }).unwrap();
/// assert_eq!(Stage::of(&mut director).map().unwrap().size(), [9, 9]);
/// ```
#[track_caller]
pub fn change_map(name: &str) {
    if with_stage(|stage| stage.maps.get(name).is_none()) {
        return warn_once(format!("there is no map `{name}`"));
    }
    with_stage(|stage| stage.current_map = Some(name.to_owned()));
}

/// Names the sheet that is drawn behind everything.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// director.spawn(async { set_background("night") });
/// director.tick(&mut world, 0.0);
/// assert_eq!(Stage::of(&mut director).background(), Some("night"));
/// ```
#[track_caller]
pub fn set_background(sheet: &str) {
    with_stage(|stage| stage.set_background(sheet));
}
