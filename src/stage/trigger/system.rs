//! The one script that follows the actors, and wakes only the triggers that they touch.

use std::ops::ControlFlow;
use std::rc::Rc;

use hecs::Entity;

use super::observe::{TurnWatch, look, pressers, stop_watching};
use crate::internal::{
    GridStep, Loop, WeakEntity, call_site, describe_running, effect, forever, is_between_frames,
    named_call, next_tick, recorded, spawn_at, unrecorded, watch_tweens,
};
use crate::stage::components::sprite::Sprite;
use crate::stage::parts::triggers::SharedTriggers;
use crate::stage::parts::triggers::entry::{Entry, PendingEvents, TriggerKey};
use crate::stage::parts::triggers::watch::Moment;
use crate::stage::state::{TRIGGERS, with_stage, with_stage_unrecorded};
use crate::stage::values::button::Button;
use crate::stage::values::facing::YAxis;
use crate::stage::view::View;
use crate::util::CallSite;
use crate::{ActionExt, Listener, Winner, defer, each_frame, root_clock, select};

#[cfg(feature = "data")]
impl crate::stage::state::Stage {
    /// Whether a trigger has answered the press of Confirm that was made in this tick.
    pub(crate) fn has_trigger_taken_press(&self) -> bool {
        self.triggers.borrow().has_taken_press()
    }

    /// The greatest y of any trigger on the current map.
    pub(crate) fn lowest_trigger_edge(&self) -> Option<f32> {
        let outlines = self.triggers.borrow().outlines(self.scenery.current_key());
        outlines.iter().flatten().map(|point| point[1]).reduce(f32::max)
    }
}

impl View<'_> {
    /// The corners of the area of each trigger on the current map, for a debugging display.
    pub fn trigger_areas(&self) -> Vec<Vec<[f32; 2]>> {
        self.stage().triggers.borrow().outlines(self.stage().scenery.current_key())
    }

    /// Whom [`Confirm`](Button::Confirm) would talk to now: the actor of the trigger
    /// [around](super::Trigger::around) it that would answer.
    pub fn talk_prompt(&self) -> Option<Entity> {
        let stage = self.stage();
        let actor = stage.triggers.borrow().prompt()?.get_in(stage.epoch())?;
        (!stage.is_input_locked() && self.world.contains(actor)).then_some(actor)
    }

    /// The middle of the top edge of an actor: of its sprite, or else of a map object's shape, or
    /// else of the tile at its position.
    pub(crate) fn head_of(&self, actor: Entity) -> Option<[f32; 2]> {
        let stage = self.stage();
        let [x, y] = stage.bindings.position.read(self.world, actor)?;
        let Ok(sprite) = self.world.get::<&Sprite>(actor) else {
            let [width, height] = super::observe::size_of(stage, self.world, actor);
            let handle = WeakEntity::in_world(actor, stage.epoch());
            let shape_top = stage.triggers.borrow().top_around(handle);
            let [x, y] = shape_top.unwrap_or([x + width / 2.0, y]);
            return Some([x, y + self.height_over_position(height)]);
        };
        let [width, height] = sprite.size_in(stage.sheet(&sprite.sheet));
        let top = y + sprite.offset[1] + self.height_over_position(height);
        Some([x + sprite.offset[0] + width / 2.0, top])
    }

    /// With y up, an actor's position is at its feet.
    fn height_over_position(&self, height: f32) -> f32 {
        if self.stage().y_axis == YAxis::Up { height } else { 0.0 }
    }
}

/// Looks at each step of the grid and at each frame end, until no trigger is left.
async fn watch(triggers: &SharedTriggers) {
    look(triggers, if is_between_frames() { Moment::TickStart } else { Moment::Start });
    let mut next_step = GridStep::from_now().wait();
    let run = async move |looks: &Loop| loop {
        looks.next(&mut next_step).await;
        let frame_end = each_frame(|_| ControlFlow::Break(()));
        if let Winner::First(()) = select((next_step.reached(), frame_end)).await {
            let is_busy = look(triggers, Moment::Step(next_step.step));
            // With nothing under way, nothing can move until some script runs.
            let step = if is_busy { GridStep::after_now() } else { GridStep::after_next_timer() };
            next_step = step.wait();
            continue;
        }
        let is_empty = recorded("prompt", || {
            let has_anchors = triggers.borrow().has_anchors();
            let players = if has_anchors { pressers(|actor| actor.playable) } else { Vec::new() };
            triggers.borrow_mut().close_press();
            triggers.borrow_mut().ask_for_prompt(&players);
            triggers.borrow().is_empty()
        });
        if is_empty {
            return;
        }
        look(triggers, Moment::FrameEnd);
        next_tick().await;
        look(triggers, Moment::TickStart);
        // The host, or a script that runs at each frame end, may have started something.
        if GridStep::after_now() < next_step.step {
            next_step = GridStep::after_now().wait();
        }
    };
    forever("watch", run).await;
}

async fn run_triggers(triggers: SharedTriggers, mut presses: Listener<Button>) {
    watch_tweens(Some(Rc::new(TurnWatch::new())));
    let _stop = defer(stop_watching);
    let interact = async |each: &Loop| loop {
        each.next(&mut ()).await;
        match presses.next().await {
            Some(Button::Confirm) => effect(|| {
                let pressers = pressers(|_| true);
                triggers.borrow_mut().offer_press(&pressers);
            }),
            Some(_) => {}
            None => return,
        }
    };
    watch(&triggers).alongside(forever("presses", interact)).await;
}

pub(crate) fn start_triggers(site: CallSite) {
    let shared = with_stage_unrecorded(|stage| Rc::clone(&stage.triggers));
    let presses = with_stage(|stage| stage.unlocked_presses()).listen();
    let script = spawn_at(site, run_triggers(Rc::clone(&shared), presses))
        .named("triggers")
        .on_clock(&root_clock());
    effect(|| shared.borrow_mut().set_script(script));
}

/// A trigger's place in the trigger system, which it leaves when dropped.
pub(super) struct Registration {
    pub triggers: SharedTriggers,
    key: TriggerKey,
}

impl Registration {
    pub fn new(entry: impl FnOnce() -> Entry) -> Self {
        let shared = with_stage_unrecorded(|stage| Rc::clone(&stage.triggers));
        let site = call_site();
        let key = recorded("trigger", || {
            let entry = entry();
            if !shared.borrow().has_script() {
                named_call(TRIGGERS, (), |()| start_triggers(site));
            }
            shared.borrow_mut().add(entry, !is_between_frames())
        });
        unrecorded(|| shared.borrow_mut().set_label(key, describe_running(site)));
        Self { triggers: shared, key }
    }

    pub fn take_pending(&self) -> PendingEvents {
        self.triggers.borrow_mut().take_pending(self.key)
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        effect(|| self.triggers.borrow_mut().remove(self.key));
    }
}
