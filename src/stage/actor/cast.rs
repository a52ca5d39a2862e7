//! Finding and spawning actors by name.

use hecs::Entity;

use crate::internal::{WeakEntity, recorded};
use crate::stage::base::names::{NameMap, folded};
use crate::stage::components::cast::Name;
use crate::stage::components::position::Position;
use crate::stage::components::sprite::Sprite;
use crate::stage::state::with_stage;
use crate::{EntityExt, current_clock, with_world_stale};

/// The entity with this [`Name`]. Where several have it, it keeps to the one it found first.
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let script = async { (spawn_actor("Smith", Sprite::new("smith"), tile(4, 6)), actor("smith")) };
/// let (smith, found) = Director::new().run(&mut World::new(), script).unwrap();
/// assert_eq!(found, Some(smith));
/// ```
#[track_caller]
pub fn actor(name: &str) -> Option<Entity> {
    let wanted = folded(name);
    let matches = |name: &Name| folded(name.as_str()) == wanted;
    with_stage(|stage| {
        let known = stage.actors.get(name).and_then(|known| known.get());
        known.filter(|known| known.with(|name: &mut Name| matches(name)) == Some(true)).or_else(
            || {
                let found = with_world_stale(|world| {
                    let named = world.query_mut::<(Entity, &Name)>().into_iter();
                    named.filter(|(_, name)| matches(name)).map(|(entity, _)| entity).min()
                })?;
                // It is only a cache, and generated names must not pile up in it.
                if stage.actors.len() > 65_536 {
                    stage.actors = NameMap::default();
                }
                stage.actors.insert(name, WeakEntity::new(found));
                Some(found)
            },
        )
    })
}

/// Adds an actor with a [`Name`], a [`Sprite`] and a [`Position`].
///
/// ```
/// use downstage::stage::prelude::*;
///
/// let script = async { spawn_actor("Smith", Sprite::new("smith"), [8.0, 4.0]).position() };
/// assert_eq!(Director::new().run(&mut World::new(), script), Ok(Some([8.0, 4.0])));
/// ```
#[track_caller]
pub fn spawn_actor(name: &str, sprite: Sprite, at: impl Into<[f32; 2]>) -> Entity {
    let [x, y] = at.into();
    let sprite = Sprite { clock: Some(current_clock()), ..sprite };
    recorded("spawn_actor", || {
        with_world_stale(|world| world.spawn((Name::new(name), sprite, Position::new(x, y))))
    })
}
