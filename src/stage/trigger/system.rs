//! The one script that follows the actors, and wakes only the triggers that they touch.

use std::ops::ControlFlow;
use std::rc::Rc;

use hecs::Entity;

use crate::internal::{WeakEntity, WorldEpoch, call_site, spawn_at};
use crate::stage::actor::binding::has_position;
use crate::stage::base::warnings::{Need, warn_lacks};
use crate::stage::components::cast::{Playable, with_default};
use crate::stage::components::tracked::Tracked;
use crate::stage::parts::triggers::area::Area;
use crate::stage::parts::triggers::{ActorSample, By, Observation, PendingEvents, SharedTriggers};
use crate::stage::state::with_stage;
use crate::stage::values::button::Button;
use crate::stage::view::View;
use crate::{ActionExt, Signal, each_frame, root_clock, with_world};

/// The tracked actors that have a position, in a fixed order.
fn observe_actors() -> Vec<Observation> {
    let position = with_stage(|stage| Rc::clone(&stage.bindings.position));
    let epoch = WorldEpoch::current();
    let mut samples = Vec::new();
    with_world(|world| {
        let untracked = world.query_mut::<Entity>().with::<&Playable>().without::<&Tracked>();
        for player in untracked.into_iter().collect::<Vec<_>>() {
            world.insert_one(player, Tracked::default()).expect("the query just found it");
        }
        for (actor, tracked, playable) in
            &mut world.query::<(Entity, &mut Tracked, Option<&Playable>)>()
        {
            let Some(at) = position.try_read(world, actor).transpose() else {
                continue;
            };
            let playable = playable.is_some();
            let is_anyone = playable || tracked.is_anyone;
            samples.push(Observation {
                actor: WeakEntity::in_world(actor, epoch),
                sample: at.map(|at| ActorSample { at, playable, is_anyone }),
                not_teleported: tracked.not_teleported,
            });
            tracked.not_teleported |= at.is_ok();
        }
    });
    samples.sort_by_key(|sample| sample.actor);
    samples
}

impl View<'_> {
    /// The corners of each trigger's area, for a debugging display.
    pub fn trigger_areas(&self) -> Vec<Vec<[f32; 2]>> {
        self.stage().triggers.borrow().outlines()
    }
}

async fn run_triggers(triggers: SharedTriggers) {
    let mut presses = with_stage(|stage| stage.input.unlocked_presses());
    let interact = async {
        while let Some(button) = presses.next().await {
            if button == Button::Confirm {
                let actors = observe_actors();
                triggers.borrow_mut().offer_press(actors);
            }
        }
    };
    let watch = each_frame(|_| {
        if triggers.borrow().is_empty() {
            return ControlFlow::Break(());
        }
        let actors = observe_actors();
        triggers.borrow_mut().look(actors);
        ControlFlow::Continue(())
    });
    watch.alongside(interact).await;
}

/// A trigger's place in the trigger system, which it leaves when dropped.
pub(crate) struct Registration {
    pub triggers: SharedTriggers,
    key: u64,
}

impl Registration {
    pub fn new(area: Area, by: By, changed: Signal) -> Self {
        if let By::These(actors) = &by {
            for actor in actors.iter().map(|actor| actor.or_dangling()) {
                if !has_position(actor) {
                    warn_lacks(actor, "Trigger::by", Need::Position);
                }
                with_default(actor, |_: &mut Tracked| ());
            }
        }
        let shared = with_stage(|stage| Rc::clone(&stage.triggers));
        if !shared.borrow().has_script() {
            let script = spawn_at(call_site(), run_triggers(Rc::clone(&shared)))
                .named("triggers")
                .on_clock(&root_clock());
            shared.borrow_mut().set_script(script);
        }
        let key = shared.borrow_mut().add(area, by, changed);
        Self { triggers: shared, key }
    }

    pub fn take_pending(&self) -> PendingEvents {
        self.triggers.borrow_mut().take_pending(self.key)
    }

    /// Whether the actor was inside at the last look.
    pub fn holds(&self, actor: WeakEntity) -> bool {
        self.triggers.borrow().holds(self.key, actor)
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        self.triggers.borrow_mut().remove(self.key);
    }
}
