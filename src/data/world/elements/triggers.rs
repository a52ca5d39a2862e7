//! `TriggerArea`.

use hecs::Entity;

use crate::EntityExt;
use crate::data::declarations::play::Region;
use crate::data::runtime::reaction::Reaction;
use crate::data::text::word::{Thing, Word};
use crate::data::world::element_types::ElementTypes;
use crate::data::world::place::{position, split};
use crate::data::world::properties::Properties;
use crate::stage::base::names::folded;
use crate::stage::{Area, Name, Tracked, Trigger};

pub(crate) const ANYONE: &str = "anyone";

/// What an area does, whatever its shape and its kind of file.
#[derive(Clone, Default)]
pub(crate) struct Wiring {
    pub on_enter: Option<Reaction>,
    pub on_exit: Option<Reaction>,
    pub on_interact: Option<Reaction>,
    pub once: bool,
    pub condition: Reaction,
    pub by: Vec<Word>,
}

impl Wiring {
    /// It starts only after the set-up, when all whom it names are there.
    pub async fn watch(self, mut trigger: Trigger) {
        let Self { on_enter, on_exit, on_interact, once, condition, mut by } = self;
        if !by.is_empty() {
            trigger = trigger.by_anyone();
        }
        if let Some(library) =
            [&on_enter, &on_exit, &on_interact].into_iter().flatten().find_map(Reaction::library)
        {
            for actor in by.iter().filter_map(|name| library.find_actor(name)) {
                Tracked::include(actor);
            }
        }
        if by.iter().any(|name| name.eq_ignore_ascii_case(ANYONE)) {
            by.clear();
        }
        let is_named = move |who: Entity| {
            by.is_empty()
                || who
                    .with(|name: &mut Name| {
                        by.iter().any(|wanted| folded(wanted) == folded(name.as_str()))
                    })
                    .unwrap_or(!who.exists())
        };
        trigger = trigger.when(move |who| is_named(who) && condition.holds(who));
        if let Some(code) = on_enter {
            trigger = trigger.on_enter(move |who| code.run(who));
        }
        if let Some(code) = on_exit {
            trigger = trigger.on_exit(move |who| code.run(who));
        }
        if let Some(code) = on_interact {
            trigger = trigger.on_interact(move |who| code.run(who));
        }
        if once { trigger.once().await } else { trigger.await }
    }
}

pub(crate) fn add(types: &mut ElementTypes) {
    for name in ["TriggerArea", "TriggeringArea"] {
        types.add(name, |own: &mut Properties<'_>| {
            let (corner, size) = split(own.required("Area"));
            let on_enter = own.optional("OnEnter");
            let code = own.optional("code");
            if on_enter.is_some() && code.is_some() {
                own.reject("code", "`code` is another spelling of `OnEnter`, so give only one");
            }
            let wiring = Wiring {
                on_enter: on_enter.or(code),
                on_exit: own.optional("OnExit"),
                on_interact: own.optional("OnInteract"),
                once: own.or("Once", false),
                condition: own.condition("If"),
                by: own.names("By", Thing::Actor, ANYONE),
            };
            move |me: Entity| {
                me.set(position(corner));
                me.set(Region(Area::Rectangle([[0.0; 2], size])));
                wiring.clone().watch(Trigger::new(corner, size))
            }
        });
    }
}
