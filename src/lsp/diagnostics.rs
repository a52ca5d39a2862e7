//! The errors and warnings of the open files' games, as the editor should show them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::{Value, json};

use super::document::Document;
use super::game::Game;
use super::workspace::Workspace;
use crate::data::Diagnostic;
use crate::data::index::{Checker, Class, Stamp};
use crate::data::text::diagnostic::{Place, Span};
use crate::stage::base::names::folded;

/// The outcome of loading one game.
struct Load {
    documents: Vec<Rc<Document>>,
    /// The art, sounds and tilesets that it read.
    stamps: Vec<(PathBuf, Stamp)>,
    /// By their files' URIs.
    found: BTreeMap<String, Vec<Value>>,
}

fn span_of(place: &Place<'_>, document: &Document) -> Span {
    let line = document.positions().line(place.line.saturating_sub(1) as usize);
    let mut starts = document.clean.text[line.clone()].char_indices().map(|(at, _)| at);
    let start = starts.nth(place.column.saturating_sub(1) as usize);
    let start = start.map_or(line.end, |start| line.start + start);
    start..line.end.min(start + place.marked.len())
}

/// The URI of its file, and the protocol's form of it.
fn convert(diagnostic: &Diagnostic, root: &Document, workspace: &mut Workspace) -> (String, Value) {
    let message = match &diagnostic.help {
        Some(help) => format!("{}\n{help}", diagnostic.message),
        None => diagnostic.message.clone(),
    };
    let severity = if diagnostic.is_error { 1 } else { 2 };
    let mut value = json!({ "severity": severity, "source": "downstage", "message": message });
    let mut places = diagnostic.places();
    let Some(own) = places.next() else {
        // It is about a whole file, which may not exist.
        value["range"] = root.range(&(0..0));
        return (root.uri.clone(), value);
    };
    let document = workspace.document(&diagnostic.file);
    value["range"] = document.range(&span_of(&own, &document));
    let mut related = Vec::new();
    for place in places {
        let other = workspace.document(Path::new(place.file));
        let location = other.location(&span_of(&place, &other));
        related.push(json!({ "location": location, "message": place.label }));
    }
    if !related.is_empty() {
        value["relatedInformation"] = related.into();
    }
    (document.uri.clone(), value)
}

impl Load {
    fn new(documents: Vec<Rc<Document>>, workspace: &mut Workspace, checker: &Checker) -> Self {
        let root = &documents[0];
        // The load reads the other files by itself.
        let buffers = documents[1..].iter().filter(|document| document.version().is_some());
        let sources = [root].into_iter().chain(buffers).map(|document| document.source());
        let (mut diagnostics, paths) = checker.check(sources.collect());
        if !diagnostics.is_empty() {
            leave_out_given(&mut diagnostics, &Game::new(documents.clone(), checker));
        }
        let mut found = BTreeMap::<_, Vec<_>>::new();
        for diagnostic in &diagnostics {
            let (uri, value) = convert(diagnostic, root, workspace);
            found.entry(uri).or_default().push(value);
        }
        let stamps = paths.iter().map(|path| (path.clone(), Stamp::of(path))).collect();
        Self { documents, stamps, found }
    }

    fn is_current(&self, documents: &[Rc<Document>]) -> bool {
        self.documents.iter().map(Rc::as_ptr).eq(documents.iter().map(Rc::as_ptr))
            && self.stamps.iter().all(|(path, stamp)| *stamp == Stamp::of(path))
    }
}

/// Drops the complaints about names that a comment says the game supplies.
fn leave_out_given(diagnostics: &mut Vec<Diagnostic>, game: &Game<'_>) {
    let given = game.mentions().filter(|(_, mention)| mention.classes[0] == Class::Given);
    let given: BTreeSet<_> = given.map(|(_, mention)| folded(&mention.name)).collect();
    diagnostics.retain(|diagnostic| {
        let marked = diagnostic.places().next().map_or("", |place| place.marked);
        // One may mark a whole text, and name a variable in it.
        let quoted = diagnostic.message.split('`').nth(1).filter(|name| marked.contains(name));
        !given.contains(&folded(quoted.unwrap_or(marked)))
    });
}

#[derive(Default)]
pub(super) struct Diagnostics {
    /// By their roots.
    loads: BTreeMap<PathBuf, Load>,
    /// What the editor was last told of each URI, and for which version.
    shown: BTreeMap<String, (Option<i64>, Vec<Value>)>,
}

impl Diagnostics {
    /// Loads the games that have changed, and returns whether there were any.
    fn load(&mut self, workspace: &mut Workspace, checker: &Checker) -> bool {
        let mut old = std::mem::take(&mut self.loads);
        let mut has_changed = false;
        for buffer in workspace.buffers() {
            let documents = workspace.game_of(buffer.path());
            let root = documents[0].path().to_owned();
            if self.loads.contains_key(&root) {
                continue;
            }
            let current = old.remove(&root).filter(|load| load.is_current(&documents));
            has_changed |= current.is_none();
            let load = current.unwrap_or_else(|| Load::new(documents, workspace, checker));
            self.loads.insert(root, load);
        }
        has_changed || !old.is_empty()
    }

    /// The parameters of a `publishDiagnostics` for each file that has news.
    pub fn update(&mut self, workspace: &mut Workspace, checker: &Checker) -> Vec<Value> {
        if !self.load(workspace, checker) {
            return Vec::new();
        }
        let mut now = BTreeMap::new();
        for buffer in workspace.buffers() {
            now.insert(buffer.uri.clone(), (buffer.version(), Vec::new()));
        }
        for (uri, found) in self.loads.values().flat_map(|load| &load.found) {
            let (_, all) = now.entry(uri.clone()).or_default();
            // Two games may share a file.
            let new: Vec<_> = found.iter().filter(|one| !all.contains(*one)).cloned().collect();
            all.extend(new);
        }
        let mut news = Vec::new();
        for uri in self.shown.keys().filter(|uri| !now.contains_key(*uri)) {
            news.push(json!({ "uri": uri, "diagnostics": [] }));
        }
        for (uri, state) in now.iter().filter(|(uri, state)| self.shown.get(*uri) != Some(state)) {
            let mut parameters = json!({ "uri": uri });
            parameters["diagnostics"] = state.1.clone().into();
            if let Some(version) = state.0 {
                parameters["version"] = version.into();
            }
            news.push(parameters);
        }
        self.shown = now;
        news
    }
}
