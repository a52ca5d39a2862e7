//! All of the stage and its actors that a script can tell from.
//!
//! Whatever can change a condition, a fault or the time that a verb takes belongs here. What is
//! only seen or heard, such as a tint or the camera, does not. Neither does anything that only
//! counts up, such as an entity's generation, since no state would then come twice.

use std::collections::HashSet;

use hecs::{Entity, EntityRef, World};

use super::actor::pilot::Pilot;
use super::base::digest::Digest;
use super::components::cast::{Items, Name, Playable, Solid};
use super::components::on_map::OnMap;
use super::components::position::Position;
use super::components::sprite::Sprite;
use super::components::walks::Walks;
use super::physics::{Body, Collider};
use super::state::Stage;
use super::values::facing::Facing;
use super::values::target::PointOrActor;
use crate::internal::WeakEntity;

/// What stands for an entity in a digest. All that are gone are alike.
pub(crate) fn identity(world: &World, entity: Entity) -> Option<u32> {
    world.contains(entity).then(|| entity.id())
}

impl Stage {
    /// Whether an actor that is no player may set off a trigger.
    pub(crate) fn is_watched(&self, actor: WeakEntity) -> bool {
        self.triggers.borrow().may_answer_to(actor)
    }

    /// Where `extras` are, and how they move, is left out.
    pub(crate) fn digest(&self, world: &World, extras: &HashSet<Entity>, digest: &mut Digest) {
        digest.add(self.vars().collect::<Vec<_>>());
        digest.add((self.rng.next_numbers(), self.input.is_locked(), self.input.held()));
        self.scenery.digest(digest);
        self.triggers.borrow().digest(self.epoch(), extras, digest);

        let mut actors: Vec<_> = world.iter().collect();
        actors.sort_by_key(|actor| actor.entity().id());
        for actor in actors {
            digest_actor(actor, digest);
            if !extras.contains(&actor.entity()) {
                digest_motion(world, actor, digest);
            }
        }
    }
}

fn digest_actor(actor: EntityRef<'_>, digest: &mut Digest) {
    digest.add((actor.entity().id(), actor.get::<&Name>().as_deref()));
    digest.add((actor.get::<&OnMap>().as_deref(), actor.get::<&Collider>().as_deref()));
    digest.add((actor.has::<Solid>(), actor.has::<Playable>()));
    if let Some(items) = actor.get::<&Items>() {
        for item in items.iter() {
            digest.add(item);
        }
    }
    if let Some(sprite) = actor.get::<&Sprite>() {
        // The sheet decides how long an animation takes.
        digest.add((&sprite.sheet, sprite.visible));
    }
    if let Some(pilot) = actor.get::<&Pilot>() {
        digest.add((pilot.state(), pilot.flag("active")));
        digest.add(pilot.set_flags().collect::<Vec<_>>());
    }
}

fn digest_motion(world: &World, actor: EntityRef<'_>, digest: &mut Digest) {
    digest.add((actor.get::<&Position>().as_deref(), actor.get::<&Facing>().as_deref()));
    if let Some(body) = actor.get::<&Body>() {
        let riding = body.riding().map(|(floor, at)| (identity(world, floor), at));
        digest.add((body.size, body.velocity, body.grounded, riding));
    }
    if let Some(pilot) = actor.get::<&Pilot>() {
        digest.add(pilot.own_speed());
        match pilot.target() {
            Some(PointOrActor::Actor(other)) => digest.add(("target", identity(world, other))),
            point => digest.add(point),
        }
    }
    if let Some(walks) = actor.get::<&Walks>() {
        for walk in walks.all.iter() {
            let leader = walk.leader.map(|leader| identity(world, leader));
            digest.add((leader, walk.ahead(), &walk.making_room_for, walk.activity));
        }
    }
}
