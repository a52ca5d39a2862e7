//! Keeping watch for the events that a library's `on` lines name.

use std::collections::BTreeMap;
use std::future::pending;
use std::rc::Rc;

use hecs::Entity;

use super::staged::with_staged;
use crate::data::compile::file::File;
use crate::data::declarations::play::{Cause, Deed, Handler, Region};
use crate::data::runtime::library::{Library, WeakLibrary};
use crate::data::runtime::reaction::Reaction;
use crate::data::runtime::reports::{FileLine, warn};
use crate::data::runtime::start;
use crate::data::text::diagnostic::quoted;
use crate::data::text::word::WordMap;
use crate::internal::WeakEntity;
use crate::stage::{
    Area, Button, Name, Playable, Trigger, lock_input, map_changes, turn_to_talk, with_stage,
};
use crate::toolkit::EntityToolsExt;
use crate::util::BoxFuture;
use crate::{ActionExt, EntityExt, Script, Signal, join, select, spawn, with_world_stale};

/// The component of an item. It is emitted with whoever picks the item up.
#[derive(Clone, Default)]
pub(crate) struct Pickup(pub Signal<Entity>);

/// The `on` lines for one event, in written order.
#[derive(Clone)]
struct Choices {
    library: WeakLibrary,
    lines: Vec<(Handler, FileLine)>,
}

impl Choices {
    fn condition(&self, handler: &Handler) -> Reaction {
        Reaction::new(self.library.clone(), handler.condition.clone())
    }

    fn first_that_holds(&self, player: Entity) -> Option<&(Handler, FileLine)> {
        self.lines.iter().find(|(handler, _)| self.condition(handler).holds(player))
    }

    fn any_may_hold(&self, player: Entity) -> bool {
        self.lines.iter().any(|(handler, _)| self.condition(handler).may_hold(player))
    }

    /// Starts a script of its own, so that it outlives whatever set it off. `hold` gives guards
    /// that last as long as it runs.
    fn start<G: 'static>(
        &self,
        player: Entity,
        hold: impl FnOnce() -> G + 'static,
    ) -> Option<Script> {
        let (handler, line) = self.first_that_holds(player)?.clone();
        let library = self.library.upgrade()?;
        if let Some(tap) = library.tap() {
            (tap.on_line)(&line.file, line.line);
        }
        let player = WeakEntity::new(player);
        let run = async move {
            let _guards = hold();
            let written = Reaction::new(library.downgrade(), Some(handler.arguments));
            let arguments = std::future::ready(written.arguments(player)).or_fail().await;
            match start::start_handler(&library, &handler.script, player, arguments) {
                // A fault has been reported, and ends only that script.
                Ok(script) => drop(script.await),
                Err(reason) => warn(reason),
            }
        };
        Some(spawn(line.run(run)).named("on").handle())
    }
}

async fn until_ended(script: Option<Script>) {
    if let Some(script) = script {
        let _ = script.await;
    }
}

/// A library's handlers on one stage.
#[derive(Default)]
pub(crate) struct Handlers {
    /// By the name of what they are done to.
    deeds: WordMap<Vec<(Deed, Choices)>>,
    /// The script that keeps watch over each entity.
    watchers: BTreeMap<WeakEntity, Script>,
    /// Those that keep watch for arrivals and presses.
    others: Vec<Script>,
}

impl Handlers {
    pub fn stop(self) {
        for script in self.watchers.values().chain(&self.others) {
            script.cancel();
        }
    }
}

fn add_to<K: PartialEq>(
    groups: &mut Vec<(K, Choices)>,
    key: K,
    library: &Library,
    line: (Handler, FileLine),
) {
    match groups.iter_mut().find(|(known, _)| *known == key) {
        Some((_, choices)) => choices.lines.push(line),
        None => groups.push((key, Choices { library: library.downgrade(), lines: vec![line] })),
    }
}

/// Replaces a library's handlers with those of its files. `is_start` says that play begins now, so
/// that the player arrives on the first map.
pub(super) fn replace(library: &Library, files: &[Rc<File>], is_start: bool) {
    let mut handlers = Handlers::default();
    let mut arrivals = WordMap::<Choices>::default();
    let mut presses = Vec::new();
    for file in files {
        for handler in &file.declarations.handlers {
            let line = (handler.clone(), FileLine::new(&file.text.name, handler.line));
            match &handler.cause {
                Cause::Deed(deed, name) => {
                    add_to(&mut handlers.deeds.entry(name, Vec::new).1, *deed, library, line);
                }
                Cause::Arrive(map) => {
                    let none = || Choices { library: library.downgrade(), lines: Vec::new() };
                    arrivals.entry(map, none).1.lines.push(line);
                }
                Cause::Press(button) => add_to(&mut presses, *button, library, line),
            }
        }
    }
    if !arrivals.is_empty() {
        handlers.others.push(spawn(watch_arrivals(arrivals, is_start)).named("on arrive"));
    }
    for (button, choices) in presses {
        handlers.others.push(spawn(watch_presses(button, choices)).named("on press"));
    }
    with_staged(|staged| std::mem::replace(&mut staged.of(library).handlers, handlers)).stop();
}

/// Keeps watch over every entity that a handler names, and that has no watcher yet.
pub(super) fn watch_all(library: &Library) {
    let mut named = Vec::new();
    with_staged(|staged| {
        let handlers = &mut staged.of(library).handlers;
        if handlers.deeds.is_empty() {
            return;
        }
        handlers.watchers.retain(|_, script| script.is_running());
        with_world_stale(|world| {
            for (entity, name) in world.query_mut::<(Entity, &Name)>() {
                if handlers.deeds.get(name.as_str()).is_some() {
                    named.push((entity, name.clone()));
                }
            }
        });
    });
    named.sort_by_key(|(entity, _)| *entity);
    for (entity, name) in named {
        watch(library, entity, name.as_str());
    }
}

/// Keeps watch over an entity, if any handler names it.
pub(super) fn watch(library: &Library, entity: Entity, name: &str) {
    let weak = WeakEntity::new(entity);
    let deeds = with_staged(|staged| {
        let handlers = &staged.of(library).handlers;
        handlers.deeds.get(name).filter(|_| !handlers.watchers.contains_key(&weak)).cloned()
    });
    let Some(deeds) = deeds else {
        return;
    };
    let each = deeds.into_iter().map(|(deed, choices)| {
        let line = choices.lines.first().map(|(_, line)| line.clone()).unwrap_or_default();
        line.run(watch_deed(entity, deed, choices))
    });
    let all = join(each.collect::<Vec<_>>());
    // It is not attached, since a pilot or a take-over would then pause it.
    let watcher = spawn(async move {
        select((all, weak.or_dangling().despawned())).await;
    });
    let watcher = watcher.named(name.to_owned());
    with_staged(|staged| staged.of(library).handlers.watchers.insert(weak, watcher));
}

fn watch_deed(entity: Entity, deed: Deed, choices: Choices) -> BoxFuture<'static> {
    let choices = Rc::new(choices);
    let trigger = |area: Area| {
        let choices = Rc::clone(&choices);
        let is_wanted = move |player| choices.any_may_hold(player);
        Trigger::moving_with(entity, area).when(is_wanted)
    };
    // A trigger tests a corner, but a player is felt to be where its middle is.
    let by_middle = || trigger(Region::by_middle(entity));
    let plain = {
        let choices = Rc::clone(&choices);
        move |player| until_ended(choices.start(player, || ()))
    };
    let weak = WeakEntity::new(entity);
    match deed {
        Deed::Enter => Box::pin(by_middle().on_enter(plain)),
        Deed::Exit => Box::pin(by_middle().on_exit(plain)),
        Deed::Talk => Box::pin(trigger(Region::of(entity)).on_interact(move |player| {
            let hold = move || (lock_input(), turn_to_talk(weak.or_dangling(), player));
            until_ended(choices.start(player, hold))
        })),
        Deed::Take => {
            let taken = entity.get().map(|Pickup(taken)| taken.next());
            Box::pin(async move {
                match taken {
                    Some(taken) => plain(taken.await).await,
                    None => warn_no_item(weak.or_dangling()),
                }
            })
        }
    }
}

fn warn_no_item(entity: Entity) {
    if let Some(name) = entity.get::<Name>() {
        let name = name.as_str();
        warn(format_args!("{} cannot be taken; declare it with `item {name}`", quoted(name)));
    }
}

/// The first player, or an entity that does not exist.
fn first_player() -> Entity {
    let players =
        with_world_stale(|world| world.query_mut::<Entity>().with::<&Playable>().into_iter().min());
    players.unwrap_or(Entity::DANGLING)
}

/// It listens from this call on, since a script may change the map before it is first polled.
fn watch_arrivals(arrivals: WordMap<Choices>, is_start: bool) -> impl Future<Output = ()> {
    let mut changes = map_changes();
    let first = with_stage(|stage| stage.map_name().map(str::to_owned)).filter(|_| is_start);
    let arrive = move |map: &str| {
        if let Some(choices) = arrivals.get(map) {
            choices.start(first_player(), || ());
        }
    };
    async move {
        if let Some(map) = first {
            arrive(&map);
        }
        while let Some(map) = changes.next().await {
            arrive(&map);
        }
    }
}

async fn watch_presses(button: Button, choices: Choices) {
    let mut presses = with_stage(|stage| stage.unlocked_presses()).listen();
    let mut running: Option<Script> = None;
    while let Some(pressed) = presses.next().await {
        if pressed != button || running.as_ref().is_some_and(Script::is_running) {
            continue;
        }
        // A press does one thing, so the triggers get their turn first.
        pending::<()>().timeout(0.0).await;
        if button != Button::Confirm || !with_stage(|stage| stage.has_trigger_taken_press()) {
            running = choices.start(first_player(), || ());
        }
    }
}
