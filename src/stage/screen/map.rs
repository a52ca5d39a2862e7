//! Tile maps and the background.

use hecs::{Entity, World};

use crate::internal::begin_effect;
use crate::stage::base::warnings::warn_once;
use crate::stage::components::on_map::OnMap;
use crate::stage::state::{Stage, with_stage};
use crate::stage::values::tile_map::{MapKey, Tile, TileMap};
use crate::{Listener, with_world_stale};

impl Stage {
    /// Adds or replaces a map. The first one added is the current one until [`change_map`].
    pub fn add_map(&mut self, name: &str, map: TileMap) {
        self.scenery.add_map(name, map);
    }

    /// The current map.
    pub fn map(&self) -> Option<&TileMap> {
        self.scenery.map()
    }

    /// The name of the current map.
    pub fn map_name(&self) -> Option<&str> {
        self.scenery.map_name()
    }

    /// The map that an entity is on: its [own](OnMap), or else the current one. Two entities can
    /// meet only if this is the same for both.
    pub(crate) fn whereabouts(&self, world: &World, entity: Entity) -> Option<MapKey> {
        match world.get::<&OnMap>(entity) {
            Ok(on) => Some(on.key().clone()),
            Err(_) => self.scenery.current_key().cloned(),
        }
    }

    /// The width and height of a cell of a map, or the stage's tile size if there is no such map.
    pub(crate) fn cell_size_on(&self, map: Option<&MapKey>) -> [f32; 2] {
        let map = map.and_then(|key| self.scenery.map_at(key));
        map.map_or([self.tile_size(); 2], TileMap::cell_size)
    }

    /// The current map, to change.
    pub fn map_mut(&mut self) -> Option<&mut TileMap> {
        self.scenery.map_mut()
    }

    /// Names the sheet that is drawn behind everything. It repeats to fill the screen, and scrolls
    /// with the camera unless it fills the screen by itself.
    pub fn set_background(&mut self, sheet: &str) {
        self.scenery.set_background(sheet);
    }

    /// The name of the background's sheet.
    pub fn background(&self) -> Option<&str> {
        self.scenery.background()
    }

    /// Sets the side of a tile for while there is no map. It is 16 until set.
    pub fn set_tile_size(&mut self, pixels: u32) {
        self.scenery.set_tile_size(pixels);
    }

    pub(crate) fn tile_size(&self) -> f32 {
        self.scenery.tile_size()
    }
}

/// The width and height of a cell of the map that an actor is on.
#[track_caller]
pub(crate) fn cell_size_for(actor: Entity) -> [f32; 2] {
    with_stage(|stage| {
        stage.cell_size_on(with_world_stale(|world| stage.whereabouts(world, actor)).as_ref())
    })
}

/// The corner of a tile in pixels, by the current map's tile size or else the
/// [stage's](Stage::set_tile_size).
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let script = async { tile(2, 1) };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok([32.0, 16.0]));
/// ```
#[track_caller]
pub fn tile(x: i32, y: i32) -> [f32; 2] {
    let [width, height] = with_stage(|stage| stage.cell_size_on(stage.scenery.current_key()));
    [x as f32 * width, y as f32 * height]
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
    let Some(_effect) = begin_effect() else {
        return;
    };
    if get_tile(x, y).is_none() {
        return warn_once(format!("cannot set the tile at {x}, {y}: it is on no map"));
    }
    with_stage(|stage| {
        if let Some(map) = stage.map_mut() {
            map.set(x, y, tile);
        }
    });
}

/// Makes another [added](Stage::add_map) map the current one. Each map keeps its changes, and
/// actors stay where they are: [`warp`](crate::stage::warp) moves one too. An unknown name warns once.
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
    let Some(_effect) = begin_effect() else {
        return;
    };
    let exists = with_stage(|stage| {
        let before = stage.scenery.current_key().cloned();
        let exists = stage.scenery.change_map(name);
        if stage.scenery.current_key() != before.as_ref() {
            stage.map_changed.emit(stage.map_name().unwrap_or(name).to_owned());
            stage.note_change();
        }
        exists
    });
    if !exists {
        warn_once(format!("there is no map `{name}`"));
    }
}

/// The name of each map that comes on screen in place of another, from this call on.
///
/// ```
/// use downstage::stage::{map_changes, prelude::*};
///
/// let mut director = Director::new();
/// Stage::of(&mut director).add_map("hall", TileMap::new("tiles", 16, [4, 4]));
/// Stage::of(&mut director).add_map("crypt", TileMap::new("tiles", 16, [9, 9]));
/// let script = async {
///     let mut changes = map_changes();
///     change_map("crypt");
///     changes.next().await
/// };
/// assert_eq!(director.run(&mut World::new(), script), Ok(Some("crypt".into())));
/// ```
#[track_caller]
pub fn map_changes() -> Listener<String> {
    with_stage(|stage| stage.map_changed.clone()).listen()
}

/// The width and height of a tile of the map that an entity is on.
#[cfg(feature = "data")]
pub(crate) fn cell_size_of(entity: Entity) -> [f32; 2] {
    with_stage(|stage| {
        let map = crate::with_world_stale(|world| stage.whereabouts(world, entity));
        stage.cell_size_on(map.as_ref())
    })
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
