//! Areas that start scripts.

mod system;

use std::collections::BTreeSet;
use std::panic::Location;

use hecs::Entity;

use self::system::Registration;
use super::base::verb::{Plan, Verb, verb};
use super::base::warnings::warn_once;
use super::parts::triggers::By;
use super::parts::triggers::area::Area;
use crate::internal::{WeakEntity, branch_at};
use crate::{ActionExt, Script, Signal};

#[derive(Default)]
struct Handler {
    /// `None` if there is none, or it was for once and has fired.
    start: Option<Box<dyn FnMut(Entity) -> Script>>,
    script: Option<Script>,
}

impl Handler {
    #[track_caller]
    fn new<F: IntoFuture + 'static>(mut script: impl FnMut(Entity) -> F + 'static) -> Self {
        let site = Location::caller();
        Self {
            start: Some(Box::new(move |who| branch_at(site, script(who)).handle())),
            script: None,
        }
    }
}

const ENTER: usize = 0;
const EXIT: usize = 1;
const INTERACT: usize = 2;

struct TriggerPlan {
    area: Area,
    /// It answers to these if there are any, and otherwise as `by` says. One that a script named is
    /// remembered with its world, which may be left before the trigger starts.
    actors: Vec<(Entity, Option<WeakEntity>)>,
    by: By,
    once: bool,
    condition: Box<dyn FnMut(Entity) -> bool>,
    handlers: [Handler; 3],
}

impl TriggerPlan {
    /// Returns whether a script started.
    fn fire(&mut self, event: usize, who: WeakEntity) -> bool {
        let Some(who) = who.get() else {
            return false;
        };
        let Handler { start, script } = &mut self.handlers[event];
        let fires = start.is_some()
            && !script.as_ref().is_some_and(Script::is_running)
            && (self.condition)(who);
        if fires {
            *script = start.as_mut().map(|start| start(who));
            start.take_if(|_| self.once);
        }
        fires
    }
}

impl Plan for TriggerPlan {
    type Output = ();

    async fn run(mut self) {
        if self.handlers.iter().all(|handler| handler.start.is_none()) {
            warn_once(
                "a `Trigger` with no script does nothing; add `on_enter`, `on_exit` or \
                 `on_interact`",
            );
        }
        if !self.actors.is_empty() {
            let weak = |&(actor, remembered): &(_, Option<_>)| {
                remembered.unwrap_or(WeakEntity::new(actor))
            };
            self.by = By::These(self.actors.iter().map(weak).collect());
        }
        let changed = Signal::new();
        let mut inside = BTreeSet::new();
        let registration = Registration::new(
            self.area.clone(),
            std::mem::replace(&mut self.by, By::Players),
            changed.clone(),
        );
        while self.handlers.iter().any(|handler| handler.start.is_some()) {
            changed.next().await;
            let pending = registration.take_pending();
            let mut fired = [false; 2];
            for (who, passed) in pending.actors {
                let is_in = registration.holds(who);
                let passed = passed == Some(registration.triggers.borrow().frame());
                let events =
                    [(is_in || passed) && inside.insert(who), !is_in && inside.remove(&who)];
                for event in [ENTER, EXIT].into_iter().filter(|event| events[*event]) {
                    // A script that takes no time for one actor is to be done before the next
                    // actor's event.
                    if let Some(script) =
                        self.handlers[event].script.clone().filter(|_| fired[event])
                    {
                        script.timeout(0.0).await;
                    }
                    fired[event] = self.fire(event, who);
                }
            }
            let is_open = |press| registration.triggers.borrow().is_press_open(press);
            if let Some((press, who)) = pending.press
                && is_open(press)
                && self.fire(INTERACT, who)
            {
                registration.triggers.borrow_mut().close_press();
            }
        }
        drop(registration);
        for script in self.handlers.into_iter().filter_map(|handler| handler.script) {
            let _ = script.await;
        }
    }
}

verb! {
    /// An area that starts scripts. It is an action, and watches for as long as it is awaited.
    ///
    /// It tests its actors' positions at each frame end, without its right and bottom edges, along
    /// the way they have moved. So a fast mover that passes right through fires enter and then
    /// exit; a [`place`](super::ActorExt::place) does not sweep. An actor that starts inside
    /// enters, and one that is despawned inside exits. A change of world fires nothing.
    ///
    /// The scripts are its branches. While one runs, its event is ignored. A trigger that no actor
    /// is near costs nothing: one script, named `triggers`, keeps watch for all of them.
    ///
    /// ```
    /// use downstage::stage::prelude::*;
    ///
    /// let (mut director, mut world) = (Director::new(), World::new());
    /// let hero = world.spawn((Position::new(0.0, 8.0), Playable::new()));
    /// let trap = Trigger::new([32.0, 0.0], [16.0, 16.0]).once().on_enter(|who| async move {
    ///     who.give("bruise", 1);
    /// });
    /// director.spawn(trap);
    /// director.run(&mut world, hero.walk_to([64.0, 8.0])).unwrap();
    /// assert_eq!(world.get::<&Items>(hero).unwrap().count("bruise"), 1);
    /// ```
    Trigger(TriggerPlan) => ()
}

fn bounds(corner: [f32; 2], size: [f32; 2]) -> [[f32; 2]; 2] {
    [corner, [0, 1].map(|i| corner[i] + size[i])]
}

impl Trigger {
    /// A rectangle with this top-left corner, width and height, for the
    /// [`Playable`](super::Playable) actors.
    #[track_caller]
    pub fn new(corner: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        Self::of(Area::Rectangle(bounds(corner.into(), size.into())))
    }

    /// The ellipse that fills such a rectangle.
    #[track_caller]
    pub fn ellipse(corner: impl Into<[f32; 2]>, size: impl Into<[f32; 2]>) -> Self {
        Self::of(Area::Ellipse(bounds(corner.into(), size.into())))
    }

    /// The polygon with these corners, which need not be convex.
    #[track_caller]
    pub fn polygon(corners: impl IntoIterator<Item: Into<[f32; 2]>>) -> Self {
        Self::of(Area::Polygon(corners.into_iter().map(Into::into).collect()))
    }

    #[track_caller]
    fn of(area: Area) -> Self {
        Self(Verb::new(TriggerPlan {
            area,
            actors: Vec::new(),
            by: By::Players,
            once: false,
            condition: Box::new(|_| true),
            handlers: Default::default(),
        }))
    }

    /// Answers to this actor, and any others given so, instead of the playable ones.
    pub fn by(self, actor: Entity) -> Self {
        Self(self.0.with(|plan| plan.actors.push((actor, WeakEntity::try_new(actor)))))
    }

    /// Answers to the playable actors and all that data files bring on.
    #[cfg(feature = "data")]
    pub(crate) fn by_anyone(self) -> Self {
        Self(self.0.with(|plan| plan.by = By::Anyone))
    }

    /// Starts each of its scripts only once, and ends when they all have.
    pub fn once(self) -> Self {
        Self(self.0.with(|plan| plan.once = true))
    }

    /// Starts a script only if this holds for the actor at that moment.
    pub fn when(self, condition: impl FnMut(Entity) -> bool + 'static) -> Self {
        Self(self.0.with(|plan| plan.condition = Box::new(condition)))
    }

    /// The script for an actor that comes in.
    #[track_caller]
    pub fn on_enter<F: IntoFuture + 'static>(
        self,
        script: impl FnMut(Entity) -> F + 'static,
    ) -> Self {
        let handler = Handler::new(script);
        Self(self.0.with(|plan| plan.handlers[ENTER] = handler))
    }

    /// The script for an actor that leaves.
    #[track_caller]
    pub fn on_exit<F: IntoFuture + 'static>(
        self,
        script: impl FnMut(Entity) -> F + 'static,
    ) -> Self {
        let handler = Handler::new(script);
        Self(self.0.with(|plan| plan.handlers[EXIT] = handler))
    }

    /// The script for an actor that is inside when [`Confirm`](super::Button::Confirm) is pressed,
    /// unless input is locked. Of several triggers there, the oldest that can answer does.
    #[track_caller]
    pub fn on_interact<F: IntoFuture + 'static>(
        self,
        script: impl FnMut(Entity) -> F + 'static,
    ) -> Self {
        let handler = Handler::new(script);
        Self(self.0.with(|plan| plan.handlers[INTERACT] = handler))
    }
}
