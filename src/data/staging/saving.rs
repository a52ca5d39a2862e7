//! The record of what is on the stage, in a save.
//!
//! A save holds only what playing has changed. A load takes the rest from today's files, and then
//! brings the stage up to date with whatever they have gained or lost.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::rc::Rc;

use hecs::Entity;
use serde::{Deserialize, Serialize};

use super::element::{self, AMEND, BUILD, ElementKey, Origin};
use super::events::{self, Events, SERVE};
use super::handlers::{self, Handlers, Watchers};
use super::staged::{StagedLibrary, with_staged};
use super::{PHYSICS, SCRIPT, first_line, run_script, spawn_physics, wording};
use crate::data::declarations::SetUpKind;
use crate::data::runtime::library::{Library, LibraryId, SavedLibraries};
use crate::data::runtime::start::{Request, START};
use crate::data::text::word::{Word, WordMap};
use crate::internal::{IfChanged, WeakEntity, WorldEpoch, effect, is_loading};
use crate::save::Saves;
use crate::stage::base::names::folded;
use crate::stage::saving::done;
use crate::stage::with_stage;
use crate::{EntityExt, Script, spawn, with_world};

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedStaging {
    libraries: Vec<SavedLibrary>,
    physics: Option<Script>,
}

#[derive(Serialize, Deserialize)]
struct SavedLibrary {
    id: LibraryId,
    has_level: bool,
    epoch: WorldEpoch,
    cast: WordMap<WeakEntity>,
    event_server: Option<Script>,
    watchers: Watchers,
    /// Every element that was built, so that one which play has removed is not taken for a new one.
    elements: BTreeSet<ElementKey>,
    /// The same for the actors that were declared.
    declared: Vec<Word>,
}

/// What a library's files have gained since the save.
pub(crate) struct Additions {
    library: Library,
    elements: HashSet<ElementKey>,
    actors: WordMap,
}

impl SavedStaging {
    pub fn of_stage() -> Self {
        let saved = SavedLibraries::current();
        with_staged(|staged| {
            let is_saved = |own: &&StagedLibrary| {
                own.has_files() && saved.0.iter().any(|library| library.id() == own.id)
            };
            let libraries =
                staged.libraries.iter().filter(is_saved).map(SavedLibrary::of).collect();
            Self { libraries, physics: staged.physics.clone() }
        })
    }

    /// Puts back the record, and the files' art, maps and sounds. The stage is restored after this.
    pub fn restore(self) -> Result<Vec<Additions>, String> {
        with_staged(|staged| staged.physics = self.physics);
        self.libraries.into_iter().map(SavedLibrary::restore).collect()
    }
}

impl SavedLibrary {
    fn of(own: &StagedLibrary) -> Self {
        let files = own.files();
        let roles = files.iter().flat_map(|file| file.declarations.cast.declared());
        Self {
            id: own.id,
            has_level: own.level.is_some(),
            epoch: own.epoch,
            cast: own.cast.clone(),
            event_server: own.events.as_ref().map(|events| events.server.clone()),
            watchers: own.handlers.watchers.clone(),
            elements: own.elements.keys().copied().collect(),
            declared: roles.map(|(name, _)| name.clone()).collect(),
        }
    }

    fn restore(self) -> Result<Additions, String> {
        let library = SavedLibraries::find(self.id)?;
        let files = library.files();
        let all = element::keyed(&files);
        let is_known = |key: &ElementKey| self.elements.contains(key);
        if !self.elements.is_empty() && !all.iter().any(|(key, ..)| is_known(key)) {
            return Err("the playbook has none of the elements that were on the stage; load the \
                        same level into it first"
                .to_owned());
        }
        with_stage(|stage| {
            for file in &files {
                file.declarations.apply_to_stage(stage, SetUpKind::First);
            }
        });
        wording::apply(&files, &files.iter().collect::<Vec<_>>());
        element::note_all(&library, &all);
        find_origins(&library, all.iter().map(|element| (element.0, *element)).collect());

        let elements = all.iter().map(|(key, ..)| *key).filter(|key| !is_known(key)).collect();
        let mut known = WordMap::default();
        self.declared.iter().for_each(|name| known.add(name));
        let mut actors = WordMap::default();
        for (name, _) in files.iter().flat_map(|file| file.declarations.cast.declared()) {
            if known.get(name).is_none() {
                actors.add(name);
            }
        }
        with_staged(|staged| {
            let own = staged.of(&library);
            own.update(&files, self.epoch);
            own.level = self.has_level.then(|| library.clone());
            own.cast = self.cast;
            own.events = self.event_server.map(|server| Events::restored(&library, server));
            own.handlers = Handlers::of(&library, &files);
            own.handlers.watchers = self.watchers;
        });
        Ok(Additions { library, elements, actors })
    }
}

/// Gives each element its file and its line again.
fn find_origins(library: &Library, all: BTreeMap<ElementKey, element::Keyed<'_>>) {
    with_world(|world| {
        for origin in world.query_mut::<&mut Origin>() {
            if let Some(element) = all.get(&origin.key).filter(|_| origin.library == library.id()) {
                *origin = Origin::new(library, *element);
            }
        }
    });
}

impl Additions {
    /// Builds what is new and removes what is gone. With the same files it does nothing.
    pub fn put_on_stage(&self) {
        let library = &self.library;
        // The library's next set-up will build everything anyway.
        if with_staged(|staged| staged.of(library).epoch) != WorldEpoch::current() {
            return;
        }
        let files = library.files();
        with_stage(|stage| {
            for (name, value) in files.iter().flat_map(|file| &file.declarations.constants) {
                if stage.vars.get(name).is_none() {
                    stage.set_var(name, value.clone());
                }
            }
        });
        despawn_removed(library);
        let new =
            element::keyed(&files).into_iter().filter(|(key, ..)| self.elements.contains(key));
        let built: HashSet<_> = new.map(|element| element::build(library, element)).collect();
        if !built.is_empty() {
            element::amend_where(library, &files, |_, entity, _| built.contains(&entity));
        }
        if let Some(line) = first_line(&files)
            && with_staged(|staged| staged.of(library).events.is_none())
        {
            events::add(library, &files);
            library.start_physics(line);
        }
        handlers::listen(library, false);
        let declared = files.iter().flat_map(|file| file.declarations.cast.declared());
        library.bring_on(declared.filter(|(name, _)| self.actors.get(name).is_some()).collect());
        handlers::watch_new(library, &built);
    }
}

fn despawn_removed(library: &Library) {
    let removed: Vec<_> = with_staged(|staged| {
        let elements = &staged.of(library).elements;
        let is_gone =
            |origin: &Origin| origin.library == library.id() && !elements.contains_key(&origin.key);
        with_world(|world| {
            let all = world.query_mut::<(Entity, &Origin)>().into_iter();
            all.filter(|(_, origin)| is_gone(origin)).map(|(entity, _)| entity).collect()
        })
    });
    removed.into_iter().for_each(Entity::despawn);
}

/// Registers the calls by which a library's scripts begin.
pub(crate) fn add_calls(saves: Saves) -> Saves {
    use IfChanged::{CallAgain, Refuse};
    let find = SavedLibraries::find;
    saves
        .call(SCRIPT, Refuse, move |(id, name, arguments): (_, Word, _)| {
            spawn(run_script(&find(id)?, &name, arguments));
            Ok(())
        })
        .call(START, Refuse, move |request: Request| {
            let library = find(request.library)?;
            request.carry_out(&library, None).map(drop)
        })
        .call(handlers::ANSWER, Refuse, move |(id, answer)| {
            handlers::spawn_answer(&find(id)?, answer, None);
            Ok(())
        })
        .call(handlers::WATCH, CallAgain, move |(id, entity, name): (_, _, Word)| {
            let library = find(id)?;
            done(|| handlers::spawn_watcher(&library, entity, &name))
        })
        .call(handlers::LISTEN, CallAgain, move |(id, topic, is_start)| {
            let library = find(id)?;
            done(|| handlers::spawn_listener(&library, topic, is_start))
        })
        .call(PHYSICS, CallAgain, move |id| {
            let line = first_line(&find(id)?.files()).unwrap_or_default();
            done(|| spawn_physics(line))
        })
        .call(SERVE, CallAgain, move |id| serve_again(&find(id)?))
        .call(BUILD, CallAgain, move |(id, key, entity)| furnish_again(&find(id)?, key, entity))
        .call(AMEND, CallAgain, move |(id, name, count, entity): (_, Word, _, _)| {
            amend_again(&find(id)?, &name, count, entity)
        })
}

fn serve_again(library: &Library) -> Result<(), String> {
    let graph = with_staged(|staged| Some(staged.of(library).events.as_ref()?.graph.clone()));
    let server = events::spawn_server(&graph.ok_or("its events are gone")?);
    effect(|| {
        with_staged(|staged| {
            if let Some(events) = &mut staged.of(library).events {
                events.server = server;
            }
        });
    });
    Ok(())
}

/// A replay must hear that something is gone. The call that is made again after it need not.
fn gone(what: &str) -> Result<(), String> {
    if is_loading() { Err(format!("{what} that it had is gone")) } else { Ok(()) }
}

fn furnish_again(library: &Library, key: ElementKey, entity: Entity) -> Result<(), String> {
    let found = with_staged(|staged| staged.of(library).elements.get(&key).cloned());
    match found.and_then(|(file, index)| Some((file.upgrade()?, index))) {
        Some((file, index)) => done(|| element::furnish(&file, index, entity)),
        None => gone("an element"),
    }
}

fn amend_again(library: &Library, name: &str, count: usize, entity: Entity) -> Result<(), String> {
    let files = library.files();
    let all = files.iter().flat_map(|file| &file.declarations.amendments);
    let name = folded(name);
    let found = all.filter(|amendment| folded(&amendment.name) == name).nth(count);
    match found.map(|amendment| Rc::clone(&amendment.apply)) {
        Some(apply) => done(|| apply(entity)),
        None => gone("a declaration"),
    }
}
