//! Running a library's events. One graph serves all its files, and is edited as they come and go.

use std::rc::Rc;

use hecs::Entity;

use super::staged::with_staged;
use crate::data::compile::file::File;
use crate::data::runtime::library::{Library, LibraryId};
use crate::data::runtime::reaction::Reaction;
use crate::data::text::diagnostic::quoted;
use crate::data::text::word::{Word, WordMap};
use crate::internal::{named_call, remove_event, set_event_line};
use crate::stage::base::names::folded;
use crate::{EventGraph, Script, spawn};

pub(crate) struct Events {
    library: LibraryId,
    pub graph: EventGraph,
    pub server: Script,
    /// Each id as the graph spells it, and whether a file on the stage has that event.
    ids: WordMap<bool>,
}

fn serve(library: LibraryId, graph: &EventGraph) -> Script {
    named_call(SERVE, library, |_| spawn_server(graph))
}

pub(super) const SERVE: &str = "downstage.events";

pub(super) fn spawn_server(graph: &EventGraph) -> Script {
    spawn(graph.serve()).named("events")
}

impl Events {
    fn new(library: LibraryId) -> Self {
        let graph = EventGraph::new();
        Self { library, server: serve(library, &graph), graph, ids: WordMap::default() }
    }

    /// The events of a library's files, for a server that a load is bringing back.
    #[cfg(feature = "save")]
    pub fn restored(library: &Library, server: Script) -> Self {
        let mut events = Self {
            library: library.id(),
            server,
            graph: EventGraph::new(),
            ids: WordMap::default(),
        };
        events.add(library, &library.files());
        events
    }

    pub fn stop(self) {
        self.server.cancel();
    }

    pub fn remove(&mut self, ids: &[Word]) {
        for id in ids {
            let (id, is_there) = self.ids.entry(id, || false);
            *is_there = false;
            remove_event(&self.graph, id);
        }
    }

    fn add(&mut self, library: &Library, files: &[Rc<File>]) {
        let mut added = Vec::new();
        for file in files {
            for plan in &file.declarations.events {
                let (id, is_there) = self.ids.entry(&plan.id, || false);
                let code = Reaction::new(library.downgrade(), plan.code.clone());
                // An id is taken only in the editor, which sets up files that have errors.
                if self.graph.add(id, move || code.run(Entity::DANGLING)).is_ok() {
                    *is_there = true;
                    set_event_line(&self.graph, id, &file.text.name, plan.line);
                    added.push((id.clone(), plan));
                }
            }
        }
        for (parent, plan) in added {
            for (at, delay, child) in &plan.links {
                let child = self.id_for_link(child);
                self.graph.link(&parent, *at, *delay, &child);
            }
        }
    }

    /// A graph starts nothing while a link names an id that it has never had. So an event that the
    /// game only declared counts as a removed one, and a link to it warns when it fires.
    fn id_for_link(&mut self, id: &str) -> Word {
        let is_new = self.ids.get(id).is_none();
        let (id, _) = self.ids.entry(id, || false);
        if is_new && self.graph.add(id, || async {}).is_ok() {
            remove_event(&self.graph, id);
        }
        id.clone()
    }

    /// `None` if it has no such event.
    fn start(&mut self, id: &str) -> Option<Result<(), String>> {
        let (id, _) = self.ids.find(id).filter(|(_, is_there)| *is_there)?;
        // The game may have cancelled every script on the server's clock.
        if !self.server.is_running() {
            self.server = serve(self.library, &self.graph);
        }
        Some(self.graph.start(id).map_err(|error| error.to_string()))
    }
}

pub(crate) fn add(library: &Library, files: &[Rc<File>]) {
    with_staged(|staged| {
        staged
            .of(library)
            .events
            .get_or_insert_with(|| Events::new(library.id()))
            .add(library, files)
    });
}

/// Starts the library's own event. Only if its files have none of that id does it start another
/// library's.
pub(crate) fn start_event(library: &Library, id: &str) -> Result<(), String> {
    let is_own = || {
        let files = library.files();
        let mut plans = files.iter().flat_map(|file| &file.declarations.events);
        plans.any(|plan| folded(&plan.id) == folded(id))
    };
    let started = with_staged(|staged| {
        let own = staged.of(library).events.as_mut().and_then(|events| events.start(id));
        if own.is_some() || is_own() {
            return own;
        }
        staged.libraries.iter_mut().find_map(|other| other.events.as_mut()?.start(id))
    });
    started.unwrap_or_else(|| Err(format!("there is no event {}", quoted(id))))
}

/// A new graph of the library's events, which shares nothing with the one that runs.
pub(crate) fn graph(library: &Library) -> EventGraph {
    let files = library.files();
    let graph = EventGraph::new();
    let mut known = WordMap::default();
    for plan in files.iter().flat_map(|file| &file.declarations.events) {
        let code = Reaction::new(library.downgrade(), plan.code.clone());
        if graph.add(&plan.id, move || code.run(Entity::DANGLING)).is_ok() {
            known.entry(&plan.id, || plan);
        }
    }
    for (parent, plan) in known.iter() {
        for (at, delay, child) in &plan.links {
            if let Some((child, _)) = known.find(child) {
                graph.link(parent, *at, *delay, child);
            }
        }
    }
    graph
}
