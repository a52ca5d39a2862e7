//! Reading from the world what the trigger system needs to know of the actors.

use std::rc::Rc;

use hecs::{Entity, World};

use crate::internal::{TweenWatch, WeakEntity, has_tweens, recorded, watch_tweens};
use crate::stage::base::guard::Panicked;
use crate::stage::components::cast::Playable;
use crate::stage::components::tracked::Tracked;
use crate::stage::parts::bindings::PositionFields;
use crate::stage::parts::triggers::SharedTriggers;
use crate::stage::parts::triggers::entry::ActorSample;
use crate::stage::parts::triggers::press::Presser;
use crate::stage::parts::triggers::watch::Moment;
use crate::stage::physics::Body;
use crate::stage::state::{Stage, with_stage, with_stage_unrecorded};
use crate::with_world_stale;

/// Notes where a tracked actor is as any tween of it starts, since its way may turn there.
pub(super) struct TurnWatch(Rc<PositionFields>);

impl TurnWatch {
    pub fn new() -> Self {
        Self(with_stage_unrecorded(|stage| Rc::clone(&stage.bindings.position)))
    }
}

impl TweenWatch for TurnWatch {
    fn wants(&self, world: &World, entity: Entity) -> bool {
        world.satisfies::<&Tracked>(entity)
    }

    fn before_start(&self, world: &World, entity: Entity) {
        if let Some(at) = self.0.read(world, entity) {
            Tracked::note_turn(world, entity, at);
        }
    }
}

pub(super) fn stop_watching() {
    watch_tweens(None);
    with_world_stale(|world| {
        for tracked in world.query_mut::<&mut Tracked>() {
            tracked.is_watched = false;
        }
    });
}

/// Tracks any new players, and brings the tracked actors' positions up to this instant. Returns
/// whether any of them has a tween.
///
/// Speed: `with_world` would write the tweens of all other entities too.
fn write_positions(position: &PositionFields) -> bool {
    let tweened: Vec<_> = with_world_stale(|world| {
        let untracked = world.query_mut::<Entity>().with::<&Playable>().without::<&Tracked>();
        for player in untracked.into_iter().collect::<Vec<_>>() {
            world.insert_one(player, Tracked::default()).expect("the query just found it");
        }
        let tracked = world.query_mut::<Entity>().with::<&Tracked>();
        tracked.into_iter().filter(|actor| has_tweens(*actor)).collect()
    });
    for actor in &tweened {
        position.get(*actor);
    }
    !tweened.is_empty()
}

/// Visits each tracked actor that has a position. Returns whether any tracked actor has a tween.
fn each_actor(
    mut visit: impl FnMut(&Stage, &World, Entity, Result<ActorSample, Panicked>, &mut Tracked),
) -> bool {
    with_stage(|stage| {
        let is_tweened = write_positions(&stage.bindings.position);
        with_world_stale(|world| {
            for (actor, tracked, playable) in
                &mut world.query::<(Entity, &mut Tracked, Option<&Playable>)>()
            {
                let Some(at) = stage.bindings.position.try_read(world, actor).transpose() else {
                    continue;
                };
                let map = stage.whereabouts(world, actor);
                let is_on_screen = map.as_ref() == stage.scenery.current_key();
                let playable = playable.is_some();
                let is_anyone = playable || tracked.is_anyone;
                let sample =
                    at.map(|at| ActorSample { at, map, is_on_screen, playable, is_anyone });
                visit(stage, world, actor, sample, tracked);
            }
        });
        is_tweened
    })
}

/// Returns whether anything is under way that needs the next step's look.
pub(super) fn look(triggers: &SharedTriggers, moment: Moment) -> bool {
    recorded("look", || {
        triggers.borrow_mut().begin_look();
        let is_tweened = each_actor(|stage, _, actor, sample, tracked| {
            let actor = WeakEntity::in_world(actor, stage.epoch());
            triggers.borrow_mut().observe(moment, actor, sample, tracked);
        });
        let has_tested = triggers.borrow_mut().finish_look(moment);
        is_tweened || has_tested
    })
}

/// An actor's width and height: those of its body, or else of a cell of its map.
pub(super) fn size_of(stage: &Stage, world: &World, actor: Entity) -> [f32; 2] {
    match world.get::<&Body>(actor) {
        Ok(body) => body.size,
        Err(_) => stage.cell_size_on(stage.whereabouts(world, actor).as_ref()),
    }
}

/// The tracked actors, players first, in a fixed order.
pub(super) fn pressers(is_wanted: fn(&ActorSample) -> bool) -> Vec<Presser> {
    let mut pressers = Vec::new();
    each_actor(|stage, world, actor, sample, _| {
        if let Some(sample) = sample.ok().filter(is_wanted) {
            let facing = (stage.bindings.facing.read)(world, actor).unwrap_or_default();
            pressers.push(Presser {
                actor: WeakEntity::in_world(actor, stage.epoch()),
                sample,
                size: size_of(stage, world, actor),
                ahead: stage.y_axis.flip(facing.step()),
            });
        }
    });
    pressers.sort_by_key(|presser| (!presser.sample.playable, presser.actor));
    pressers
}
