//! Finding a library's actors by name, and bringing on those that are not there.

use hecs::Entity;

use super::handlers;
use super::player::{Home, make_player, offer_camera};
use super::staged::with_staged;
use crate::EntityExt;
use crate::data::declarations::cast::Role;
use crate::data::runtime::library::Library;
use crate::data::runtime::name_cache::NameCache;
use crate::data::runtime::reports::warn;
use crate::data::text::diagnostic::quoted;
use crate::internal::{WeakEntity, recorded};
use crate::stage::base::names::folded;
use crate::stage::{ActorExt, Body, Collider, Name, OnMap, Playable, actor, cell_size_of};

/// Makes an actor a player, if its role says so.
pub(crate) fn make_role_player(role: &Role, actor: Entity, size: [f32; 2]) {
    let is_player = actor.get::<Playable>().is_some();
    if role.is_player && !is_player {
        // A player goes wherever the screen does, unless its role keeps it to one map.
        if role.map.is_none() {
            actor.remove::<OnMap>();
        }
        actor.remove::<Collider>();
        make_player(actor, size);
    }
    if role.is_player || role.speed.is_some() {
        actor.with(|body: &mut Body| body.uses_actor_speed = true);
    }
    if let Some(at) = actor.position().filter(|_| is_player && role.at.is_some()) {
        actor.set(Home(at));
    }
}

impl Library {
    /// Notes that this library has made the entity with this name.
    pub(crate) fn remember_actor(&self, name: &str, entity: Entity) {
        let entity = WeakEntity::new(entity);
        with_staged(|staged| staged.of(self).cast.insert(name, entity));
    }

    fn own_actor(&self, name: &str) -> Option<Entity> {
        let entity = with_staged(|staged| staged.of(self).cast.get(name).copied())?.get()?;
        // The game may have renamed it.
        let has_name = entity
            .with(|own: &mut Name| own.as_str() == name || folded(own.as_str()) == folded(name))?;
        has_name.then_some(entity)
    }

    /// The actor with this name. Where several have it, one that this library made comes first.
    pub(crate) fn find_actor(&self, name: &str) -> Option<Entity> {
        recorded("actor", || self.own_actor(name).or_else(|| actor(name)))
    }

    /// The actor with this name, which is spawned if it is not there and a file has a role for it.
    pub(crate) fn find_or_spawn(&self, name: &str, name_cache: &NameCache) -> Option<Entity> {
        if !name_cache.rules_out(name)
            && let Some(found) = self.find_actor(name)
        {
            return Some(found);
        }
        let files = self.files();
        let roles = files.iter().filter_map(|file| file.declarations.cast.role(name));
        let Some(role) = roles.max_by_key(|role| role.is_declared) else {
            warn(format_args!("{} is not on the stage", quoted(name)));
            return None;
        };
        let spawned = role.spawn(name);
        make_role_player(role, spawned, cell_size_of(spawned));
        handlers::watch(self, spawned, name);
        self.remember_actor(name, spawned);
        name_cache.add(name);
        if role.map.is_none() {
            offer_camera(spawned);
        }
        Some(spawned)
    }
}
