//! The actors that a file has.

use hecs::Entity;

use super::placeholder;
use crate::data::text::word::{Word, WordMap};
use crate::stage::{
    ActorExt, Facing, Name, OnMap, PilotExt, Position, ShownName, Sprite, Stage, Tracked,
    cell_size_of, with_stage,
};
use crate::{EntityExt, with_world_stale};

/// How an actor starts out.
#[derive(Clone, Default)]
pub(crate) struct Role {
    /// It is there from the start, though it shows only once it has a position.
    pub is_declared: bool,
    pub shown_name: Option<ShownName>,
    pub art: Option<Word>,
    pub portrait: Option<Word>,
    /// In tiles.
    pub at: Option<[f32; 2]>,
    pub map: Option<Word>,
    pub facing: Option<Facing>,
    pub speed: Option<f32>,
    pub layer: Option<i32>,
    pub is_player: bool,
    pub is_solid: bool,
    pub is_hidden: bool,
}

#[derive(Default)]
pub(crate) struct Cast {
    roles: WordMap<Role>,
    /// The actors that its code brings on, until they are given roles.
    mentioned: WordMap,
}

impl Cast {
    pub fn has_roles(&self) -> bool {
        !self.roles.is_empty()
    }

    pub fn role(&self, name: &str) -> Option<&Role> {
        self.roles.get(name)
    }

    pub fn set_role(&mut self, name: &str, role: Role) {
        self.roles.insert(name, role);
    }

    /// The actors that are there from the start, in written order.
    pub fn declared(&self) -> impl Iterator<Item = (&Word, &Role)> {
        self.roles.iter().filter(|(_, role)| role.is_declared)
    }

    pub(super) fn mention(&mut self, name: &str) {
        self.mentioned.add(name);
    }

    /// Gives each mentioned actor that has no role a plain one, and returns their names.
    pub(super) fn introduce_mentioned(&mut self) -> WordMap {
        let mentioned = std::mem::take(&mut self.mentioned);
        for name in mentioned.names() {
            self.roles.entry(name, Role::default);
        }
        mentioned
    }
}

impl Role {
    pub fn spawn(&self, name: &str) -> Entity {
        let actor = with_world_stale(|world| world.spawn((Name::new(name),)));
        self.put_on_map(actor);
        let cell = cell_size_of(actor);
        actor.set(with_stage(|stage| self.sprite(name, cell, stage)));
        actor.face(Facing::default());
        self.apply_to(actor);
        Tracked::include(actor);
        actor
    }

    fn put_on_map(&self, actor: Entity) {
        if let Some(map) = &self.map {
            actor.set(OnMap::new(map));
        }
    }

    /// Sets all that the role states, apart from its art and its being a player.
    pub fn apply_to(&self, actor: Entity) {
        self.put_on_map(actor);
        actor.with(|sprite: &mut Sprite| {
            sprite.layer = self.layer.unwrap_or(sprite.layer);
            sprite.visible &= !self.is_hidden;
            if let Some(portrait) = &self.portrait {
                sprite.portrait = Some((**portrait).into());
            }
        });
        if let Some([x, y]) = self.at {
            let [width, height] = cell_size_of(actor);
            actor.set(Position::new(x * width, y * height));
        }
        if let Some(name) = &self.shown_name {
            actor.set(name.clone());
        }
        if let Some(speed) = self.speed {
            actor.set_speed(speed);
        }
        if let Some(facing) = self.facing {
            actor.face(facing);
        }
        if self.is_solid {
            actor.set_solid(true);
        }
    }

    /// Its sprite, standing in a box of this size. An actor with no art of its own name, from the
    /// file or the game, gets a placeholder.
    pub fn sprite(&self, name: &str, size: [f32; 2], stage: &mut Stage) -> Sprite {
        let mut sprite = Sprite::new(self.art.as_deref().unwrap_or(name));
        if stage.sheet(&sprite.sheet).is_none() {
            sprite = placeholder::actor(name, stage).scale(size[0] / 16.0);
        }
        stand_on_floor(sprite, size, stage)
    }
}

/// Puts a sprite in the middle of the bottom edge of a box.
pub(crate) fn stand_on_floor(sprite: Sprite, size: [f32; 2], stage: &Stage) -> Sprite {
    let own = sprite.size_in(stage.sheet(&sprite.sheet));
    sprite.offset([((size[0] - own[0]) / 2.0).round(), size[1] - own[1]])
}
