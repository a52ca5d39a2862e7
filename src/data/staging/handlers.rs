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
use crate::data::text::word::{Word, WordMap};
use crate::internal::{Loop, WeakEntity, effect, forever, named_call, recorded};
use crate::stage::{
    Area, Button, Name, Playable, Trigger, lock_input, map_changes, turn_to_talk, with_stage,
};
use crate::toolkit::EntityToolsExt;
use crate::util::BoxFuture;
use crate::{ActionExt, EntityExt, Script, Signal, join, select, spawn, with_world_stale};

/// The component of an item. It is emitted with whoever picks the item up.
#[derive(Clone, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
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

    /// Starts a script of its own, so that it outlives whatever set it off. `talker` is held, and
    /// input is locked, for as long as it runs.
    fn start(&self, player: Entity, talker: Option<WeakEntity>) -> Option<Script> {
        recorded("on", || {
            let chosen = self.first_that_holds(player)?.clone();
            let library = self.library.upgrade()?;
            if let Some(tap) = library.tap() {
                (tap.on_line)(&chosen.1.file, chosen.1.line);
            }
            let script = chosen.0.script.clone();
            let answer = Answer { script, player: WeakEntity::new(player), talker };
            let spawn = |(_, answer)| spawn_answer(&library, answer, Some(chosen));
            Some(named_call(ANSWER, (library.id(), answer), spawn))
        })
    }
}

/// The names by which a load makes this file's scripts again.
pub(super) const ANSWER: &str = "downstage.on";
pub(super) const WATCH: &str = "downstage.watch";
pub(super) const LISTEN: &str = "downstage.listen";

/// The script that an event has set off.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Answer {
    script: Word,
    player: WeakEntity,
    talker: Option<WeakEntity>,
}

/// A load has no `line` to give, since that may have been edited. Its script goes on all the same.
pub(super) fn spawn_answer(
    library: &Library,
    answer: Answer,
    line: Option<(Handler, FileLine)>,
) -> Script {
    let Answer { script, player, talker } = answer;
    let (handler, line) = line.or_else(|| first_line_with(library, &script)).unzip();
    let library = library.clone();
    let run = async move {
        let hold = |talker: WeakEntity| {
            (lock_input(), turn_to_talk(talker.or_dangling(), player.or_dangling()))
        };
        let _guards = talker.map(hold);
        let written = Reaction::new(library.downgrade(), handler.map(|it| it.arguments));
        let arguments = recorded("arguments", || written.arguments(player));
        let arguments = std::future::ready(arguments).or_fail().await;
        match start::start_handler(&library, &script, player, arguments) {
            // A fault has been reported, and ends only that script.
            Ok(launched) => drop(launched.script.await),
            Err(reason) => warn(reason),
        }
    };
    spawn(line.unwrap_or_default().run(run)).named("on").handle()
}

fn first_line_with(library: &Library, script: &Word) -> Option<(Handler, FileLine)> {
    library.files().iter().find_map(|file| {
        let handler = file.declarations.handlers.iter().find(|it| it.script == *script)?;
        Some((handler.clone(), FileLine::new(&file.text.name, handler.line)))
    })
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
    /// By map.
    arrivals: WordMap<Choices>,
    presses: Vec<(Button, Choices)>,
    pub watchers: Watchers,
}

/// The scripts that keep watch.
#[derive(Clone, Default)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Watchers {
    of_entities: BTreeMap<WeakEntity, Script>,
    listeners: Vec<(Topic, Script)>,
    /// The names that had handlers when these were started.
    names: Vec<Word>,
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Topic {
    Arrivals,
    Presses(Button),
}

impl Handlers {
    pub fn of(library: &Library, files: &[Rc<File>]) -> Self {
        let mut handlers = Self::default();
        for file in files {
            for handler in &file.declarations.handlers {
                let line = (handler.clone(), FileLine::new(&file.text.name, handler.line));
                match &handler.cause {
                    Cause::Deed(deed, name) => {
                        add_to(&mut handlers.deeds.entry(name, Vec::new).1, *deed, library, line);
                    }
                    Cause::Arrive(map) => {
                        let none = || Choices { library: library.downgrade(), lines: Vec::new() };
                        handlers.arrivals.entry(map, none).1.lines.push(line);
                    }
                    Cause::Press(button) => add_to(&mut handlers.presses, *button, library, line),
                }
            }
        }
        handlers.watchers.names = handlers.deeds.names().map(Word::from).collect();
        handlers
    }

    pub fn stop(self) {
        let Watchers { of_entities, listeners, .. } = &self.watchers;
        for script in of_entities.values().chain(listeners.iter().map(|(_, script)| script)) {
            script.cancel();
        }
    }
}

fn with_handlers<O>(library: &Library, access: impl FnOnce(&mut Handlers) -> O) -> O {
    with_staged(|staged| access(&mut staged.of(library).handlers))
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
    let new = Handlers::of(library, files);
    let old = with_handlers(library, |handlers| std::mem::replace(handlers, new));
    listen(library, is_start);
    old.stop();
}

/// Starts a listener for each kind of arrival or press that has none.
pub(super) fn listen(library: &Library, is_start: bool) {
    let topics: Vec<_> = with_handlers(library, |handlers| {
        let arrivals = (!handlers.arrivals.is_empty()).then_some(Topic::Arrivals);
        let presses = handlers.presses.iter().map(|(button, _)| Topic::Presses(*button));
        let is_new = |topic: &Topic| handlers.watchers.listeners.iter().all(|it| it.0 != *topic);
        arrivals.into_iter().chain(presses).filter(is_new).collect()
    });
    for topic in topics {
        named_call(LISTEN, (library.id(), topic, is_start), |_| {
            spawn_listener(library, topic, is_start)
        });
    }
}

pub(super) fn spawn_listener(library: &Library, topic: Topic, is_start: bool) {
    let script = match topic {
        Topic::Arrivals => {
            let arrivals = with_handlers(library, |handlers| handlers.arrivals.clone());
            spawn(watch_arrivals(arrivals, is_start)).named("on arrive")
        }
        Topic::Presses(button) => {
            let choices = with_handlers(library, |handlers| {
                handlers.presses.iter().find(|(own, _)| *own == button).map(|(_, it)| it.clone())
            });
            spawn(watch_presses(button, choices)).named("on press")
        }
    };
    effect(|| with_handlers(library, |handlers| handlers.watchers.listeners.push((topic, script))));
}

/// Keeps watch over every entity that a handler names, and that has no watcher yet.
pub(super) fn watch_all(library: &Library) {
    with_handlers(library, |handlers| {
        handlers.watchers.of_entities.retain(|_, script| script.is_running());
    });
    watch_named(library, |_| true);
}

/// After a load, keeps watch over the entities that a patch has given their first handler.
#[cfg(feature = "save")]
pub(super) fn watch_new(library: &Library, built: &std::collections::HashSet<Entity>) {
    let mut known = WordMap::default();
    with_handlers(library, |handlers| {
        let names = handlers.deeds.names().map(Word::from).collect();
        for name in std::mem::replace(&mut handlers.watchers.names, names) {
            known.add(&name);
        }
    });
    watch_named(library, |(entity, name)| {
        built.contains(entity) || known.get(name.as_str()).is_none()
    });
}

fn watch_named(library: &Library, is_wanted: impl Fn(&(Entity, Name)) -> bool) {
    let mut named = Vec::new();
    with_handlers(library, |handlers| {
        if handlers.deeds.is_empty() {
            return;
        }
        with_world_stale(|world| {
            for (entity, name) in world.query_mut::<(Entity, &Name)>() {
                if handlers.deeds.get(name.as_str()).is_some() {
                    named.push((entity, name.clone()));
                }
            }
        });
    });
    named.sort_by_key(|(entity, _)| *entity);
    for (entity, name) in named.into_iter().filter(is_wanted) {
        watch(library, entity, name.as_str());
    }
}

/// Keeps watch over an entity, if any handler names it.
pub(super) fn watch(library: &Library, entity: Entity, name: &str) {
    let weak = WeakEntity::new(entity);
    let is_due = with_handlers(library, |handlers| {
        handlers.deeds.get(name).is_some() && !handlers.watchers.of_entities.contains_key(&weak)
    });
    if is_due {
        named_call(WATCH, (library.id(), entity, Word::from(name)), |_| {
            spawn_watcher(library, entity, name)
        });
    }
}

pub(super) fn spawn_watcher(library: &Library, entity: Entity, name: &str) {
    let Some(deeds) = with_handlers(library, |handlers| handlers.deeds.get(name).cloned()) else {
        return;
    };
    let weak = WeakEntity::new(entity);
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
    effect(|| {
        with_handlers(library, |handlers| _ = handlers.watchers.of_entities.insert(weak, watcher))
    });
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
        move |player| until_ended(choices.start(player, None))
    };
    let weak = WeakEntity::new(entity);
    match deed {
        Deed::Enter => Box::pin(by_middle().on_enter(plain)),
        Deed::Exit => Box::pin(by_middle().on_exit(plain)),
        Deed::Talk => Box::pin(
            trigger(Region::of(entity))
                .on_interact(move |player| until_ended(choices.start(player, Some(weak)))),
        ),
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
            choices.start(first_player(), None);
        }
    };
    forever("arrivals", async move |arrivals: &Loop| {
        let mut next = first;
        loop {
            arrivals.next(&mut next).await;
            effect(|| next.iter().for_each(|map| arrive(map)));
            next = changes.next().await;
            if next.is_none() {
                return;
            }
        }
    })
}

async fn watch_presses(button: Button, choices: Option<Choices>) {
    let mut presses = with_stage(|stage| stage.unlocked_presses()).listen();
    let answer = || {
        let is_taken =
            button == Button::Confirm && with_stage(|stage| stage.has_trigger_taken_press());
        choices.as_ref().filter(|_| !is_taken)?.start(first_player(), None)
    };
    let watch = async |rounds: &Loop| {
        let mut running: Option<Script> = None;
        loop {
            rounds.next(&mut running).await;
            let Some(pressed) = presses.next().await else {
                return;
            };
            if pressed == button && !running.as_ref().is_some_and(Script::is_running) {
                // A press does one thing, so the triggers get their turn first.
                pending::<()>().timeout(0.0).await;
                running = recorded("press", answer);
            }
        }
    };
    forever("presses", watch).await;
}
