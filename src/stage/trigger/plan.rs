//! One running trigger: it hears from the trigger system, and starts its scripts.

use std::collections::BTreeSet;
use std::panic::Location;

use hecs::Entity;

use super::observe::size_of;
use super::system::Registration;
use crate::internal::{
    Loop, PauseWatch, WeakEntity, branch_at, effect, forever, recorded, saved_signal,
};
use crate::stage::actor::binding::has_position;
use crate::stage::actor::ext::ActorExt;
use crate::stage::base::verb::Plan;
use crate::stage::base::warnings::{Need, warn_lacks, warn_once};
use crate::stage::components::cast::with_default;
use crate::stage::components::sprite::Sprite;
use crate::stage::components::tracked::Tracked;
use crate::stage::parts::triggers::area::Area;
use crate::stage::parts::triggers::entry::{ActorChange, Anchor, By, Entry, PendingEvents};
use crate::stage::state::with_stage;
use crate::stage::story::random::without_rolling;
use crate::stage::values::tile_map::MapKey;
use crate::{ActionExt, EntityExt, Script, Signal, with_world_stale};

#[derive(Default)]
pub(super) struct Handler {
    /// `None` if there is none, or it was for once and has fired.
    start: Option<Box<dyn FnMut(Entity) -> Script>>,
    script: Option<Script>,
}

impl Handler {
    #[track_caller]
    pub fn new<F: IntoFuture + 'static>(mut script: impl FnMut(Entity) -> F + 'static) -> Self {
        let site = Location::caller();
        Self {
            start: Some(Box::new(move |who| branch_at(site, script(who)).handle())),
            script: None,
        }
    }
}

pub(super) const ENTER: usize = 0;
pub(super) const EXIT: usize = 1;
pub(super) const INTERACT: usize = 2;

/// An actor that a trigger was given. If a script gave it, it is remembered with its world, which
/// may be left before the trigger starts.
#[derive(Clone, Copy)]
pub(super) struct GivenActor(Entity, Option<WeakEntity>);

impl GivenActor {
    pub fn new(actor: Entity) -> Self {
        Self(actor, WeakEntity::try_new(actor))
    }

    pub fn weak(self) -> WeakEntity {
        self.1.unwrap_or(WeakEntity::new(self.0))
    }
}

pub(super) enum Place {
    Fixed(Area),
    /// The area is measured from the actor's position. With none it is the actor's own box.
    Around(GivenActor, Option<Area>),
}

pub(super) struct TriggerPlan {
    pub place: Place,
    pub map: Option<MapKey>,
    /// It answers to these if there are any, and otherwise as `by` says.
    pub actors: Vec<GivenActor>,
    pub by: By,
    pub once: bool,
    pub condition: Box<dyn FnMut(Entity) -> bool>,
    pub handlers: [Handler; 3],
}

impl TriggerPlan {
    pub fn anchor(&self) -> Option<GivenActor> {
        match self.place {
            Place::Fixed(_) => None,
            Place::Around(actor, _) => Some(actor),
        }
    }

    fn entry(&mut self, changed: Signal) -> Entry {
        if !self.actors.is_empty() {
            for actor in self.actors.iter().map(|actor| actor.weak().or_dangling()) {
                if !has_position(actor) {
                    warn_lacks(actor, "Trigger::by", Need::Position);
                }
                with_default(actor, |_: &mut Tracked| ());
            }
            self.by = By::These(self.actors.iter().map(|actor| actor.weak()).collect());
        }
        let area = match &self.place {
            Place::Fixed(area) | Place::Around(_, Some(area)) => area.clone(),
            Place::Around(actor, None) => {
                let actor = actor.weak().or_dangling();
                let size =
                    with_stage(|stage| with_world_stale(|world| size_of(stage, world, actor)));
                Area::Rectangle([[0.0; 2], size])
            }
        };
        let anchor = self.anchor().map(GivenActor::weak);
        let mut entry = Entry {
            anchor: anchor.map(|actor| Anchor { actor, area: area.clone(), is_there: false }),
            area,
            by: std::mem::replace(&mut self.by, By::Players),
            map: self.map.clone(),
            label: String::new(),
            script: PauseWatch::current(),
            changed,
            pending: PendingEvents::default(),
        };
        if let Some(actor) = anchor.map(WeakEntity::or_dangling) {
            with_default(actor, |_: &mut Tracked| ());
            let map = with_stage(|stage| with_world_stale(|world| stage.whereabouts(world, actor)));
            entry.follow_anchor(actor.position().map(|at| (at, map.as_ref())));
        }
        entry
    }

    fn would_fire(&mut self, event: usize, who: Entity) -> bool {
        let is_hidden = |anchor: GivenActor| {
            anchor.weak().or_dangling().with(|sprite: &mut Sprite| sprite.visible) == Some(false)
        };
        let Handler { start, script } = &self.handlers[event];
        start.is_some()
            && !script.as_ref().is_some_and(Script::is_running)
            && !(event == INTERACT && self.anchor().is_some_and(is_hidden))
            && (self.condition)(who)
    }

    /// Returns whether a script started.
    fn fire(&mut self, event: usize, who: WeakEntity) -> bool {
        let Some(who) = recorded("fires", || who.get().filter(|who| self.would_fire(event, *who)))
        else {
            return false;
        };
        let Handler { start, script } = &mut self.handlers[event];
        *script = start.as_mut().map(|start| start(who));
        start.take_if(|_| self.once);
        true
    }

    async fn fire_crossings(
        &mut self,
        changes: Vec<ActorChange>,
        inside: &mut BTreeSet<WeakEntity>,
    ) {
        let mut has_fired = [false; 2];
        for ActorChange { actor, is_inside, is_warped_in, passed_in } in changes {
            let has_come = (is_inside || passed_in.is_some()) && inside.insert(actor);
            let has_left = !is_inside && inside.remove(&actor);
            let happened = [has_come && !is_warped_in, has_left];
            for event in [ENTER, EXIT].into_iter().filter(|event| happened[*event]) {
                // A script that takes no time for one actor is to be done before the next actor's
                // event.
                if let Some(script) =
                    self.handlers[event].script.clone().filter(|_| has_fired[event])
                {
                    script.timeout(0.0).await;
                }
                has_fired[event] = self.fire(event, actor);
            }
        }
    }

    fn has_handlers(&self) -> bool {
        self.handlers.iter().any(|handler| handler.start.is_some())
    }
}

fn warn_of_bounce(labels: &[String]) {
    warn_once(format_args!(
        "{} teleport an actor onto each other without end; put it down beside a trigger, or use \
         `warp`, which does not fire the trigger that it lands in",
        labels.join(" and ")
    ));
}

impl Plan for TriggerPlan {
    type Output = ();
    const NAME: &str = "trigger";

    async fn run(mut self) {
        if !self.has_handlers() {
            warn_once(
                "a `Trigger` with no script does nothing; add `on_enter`, `on_exit` or \
                 `on_interact`",
            );
        }
        let changed = saved_signal();
        let mut changes = changed.listen();
        let registration = Registration::new(|| self.entry(changed));
        let run = async move |rounds: &Loop| {
            let mut memory = Memory::default();
            loop {
                self.store_handlers(&mut memory);
                rounds.next(&mut memory).await;
                self.load_handlers(&memory);
                if !self.has_handlers() || changes.next().await.is_none() {
                    break;
                }
                self.respond(&registration, &mut memory.inside).await;
            }
            drop(registration);
            for script in self.handlers.into_iter().filter_map(|handler| handler.script) {
                let _ = script.await;
            }
        };
        forever("trigger", run).await;
    }
}

/// What a trigger carries from one change to the next.
#[derive(Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
struct Memory {
    inside: BTreeSet<WeakEntity>,
    /// The latest script of each handler.
    scripts: [Option<Script>; 3],
    /// Which handlers have fired for the one time that they may.
    is_spent: [bool; 3],
}

impl TriggerPlan {
    fn store_handlers(&self, memory: &mut Memory) {
        for (event, Handler { start, script }) in self.handlers.iter().enumerate() {
            memory.scripts[event].clone_from(script);
            memory.is_spent[event] = start.is_none() && script.is_some();
        }
    }

    /// This changes something only in a replay, which has left out the earlier changes.
    fn load_handlers(&mut self, memory: &Memory) {
        for (event, Handler { start, script }) in self.handlers.iter_mut().enumerate() {
            script.clone_from(&memory.scripts[event]);
            start.take_if(|_| memory.is_spent[event]);
        }
    }

    async fn respond(&mut self, registration: &Registration, inside: &mut BTreeSet<WeakEntity>) {
        let triggers = &registration.triggers;
        let pending = recorded("pending", || {
            let pending = registration.take_pending();
            if let Some(labels) = &pending.bounce {
                warn_of_bounce(labels);
            }
            pending
        });
        self.fire_crossings(pending.actors, inside).await;
        if let Some((press, who)) = pending.press
            && recorded("is open", || triggers.borrow().is_press_open(press))
            && self.fire(INTERACT, who)
        {
            effect(|| triggers.borrow_mut().close_press());
        }
        effect(|| {
            if let Some((who, anchor)) =
                pending.faced_by.and_then(WeakEntity::get).zip(self.anchor())
                && without_rolling(|| self.would_fire(INTERACT, who))
            {
                triggers.borrow_mut().offer_prompt(anchor.weak());
            }
        });
    }
}
