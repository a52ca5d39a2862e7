//! Which map an entity is on.

use std::sync::Arc;

use crate::stage::values::tile_map::MapKey;

/// The component of an entity that exists on one map only.
///
/// While another map is on screen the entity is not drawn. It blocks, and sets off, only what is on
/// its own map, and it walks by that map's walls. An entity without this component is on whichever
/// map is on screen.
///
/// ```
/// use downstage::stage::{OnMap, prelude::*};
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// Stage::of(&mut director).add_map("street", TileMap::new("tiles", 16, [9, 9]));
/// Stage::of(&mut director).add_map("bakery", TileMap::new("tiles", 16, [4, 4]));
/// world.spawn((Position::new(16.0, 16.0), Sprite::new("baker"), OnMap::new("bakery")));
/// assert_eq!(View::new(&director, &world).figures().len(), 0);
///
/// director.run(&mut world, async { change_map("bakery") }).unwrap();
/// assert_eq!(View::new(&director, &world).figures().len(), 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub struct OnMap {
    name: Arc<str>,
    key: MapKey,
    /// It comes to the map on screen when a script other than its own pilot moves it.
    comes_when_moved: bool,
}

impl OnMap {
    /// On the map with this name, until it is warped.
    pub fn new(map: &str) -> Self {
        Self { name: map.into(), key: MapKey::new(map), comes_when_moved: false }
    }

    /// For an object of a Tiled map, which a scene may use on any map.
    #[cfg(feature = "data")]
    pub(crate) fn until_moved(map: &str) -> Self {
        Self { comes_when_moved: true, ..Self::new(map) }
    }

    /// The map's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn key(&self) -> &MapKey {
        &self.key
    }

    pub(crate) fn comes_when_moved(&self) -> bool {
        self.comes_when_moved
    }

    pub(crate) fn move_to(&mut self, map: &str) {
        *self = Self { comes_when_moved: self.comes_when_moved, ..Self::new(map) };
    }
}
