//! The actors that a file has.

use hecs::Entity;

use super::placeholder;
use crate::data::text::word::{Word, WordMap};
use crate::stage::{
    ActorExt, Facing, Name, PilotExt, Position, Sheet, Sprite, Stage, Tracked, with_stage,
};
use crate::{EntityExt, with_world_stale};

/// How an actor starts out.
#[derive(Clone, Default)]
pub(crate) struct Role {
    /// It is there from the start, though it shows only once it has a position.
    pub is_declared: bool,
    pub art: Option<Word>,
    pub portrait: Option<Word>,
    /// In tiles.
    pub at: Option<[f32; 2]>,
    pub facing: Facing,
    pub speed: Option<f32>,
    pub layer: i32,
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
    pub fn declared(&self) -> impl Iterator<Item = &Word> {
        self.roles.iter().filter(|(_, role)| role.is_declared).map(|(name, _)| name)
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
    /// An actor with no art of its own name, from the file or the game, gets a placeholder.
    pub fn spawn(&self, name: &str) -> Entity {
        let (mut sprite, tile) = with_stage(|stage| (self.sprite(name, stage), stage.tile_size()));
        sprite.layer = self.layer;
        sprite.visible = !self.is_hidden;
        let actor = with_world_stale(|world| {
            world.spawn((
                Name::new(name),
                sprite,
                Tracked { is_anyone: true, not_teleported: false },
            ))
        });
        if let Some([x, y]) = self.at {
            actor.set(Position::new(x * tile, y * tile));
        }
        if let Some(speed) = self.speed {
            actor.set_speed(speed);
        }
        actor.face(self.facing);
        actor.set_solid(self.is_solid);
        actor
    }

    /// It stands in the middle of its tile's bottom edge.
    fn sprite(&self, name: &str, stage: &mut Stage) -> Sprite {
        let mut sprite = Sprite::new(self.art.as_deref().unwrap_or(name));
        let tile = stage.tile_size();
        if stage.sheet(&sprite.sheet).is_none() {
            sprite = placeholder::actor(name, stage).scale(tile / 16.0);
        }
        let size = stage
            .sheet(&sprite.sheet)
            .map_or([0; 2], Sheet::frame_size)
            .map(|side| side as f32 * sprite.scale);
        sprite.portrait = self.portrait.as_deref().map(Into::into).or(sprite.portrait);
        sprite.offset([((tile - size[0]) / 2.0).round(), tile - size[1]])
    }
}
