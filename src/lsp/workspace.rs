//! The open files, and finding the game that each belongs to.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::document::{Document, Origin};
use super::uri;
use crate::data::index::Stamp;

/// One search of a folder looks at this many entries, nearest first.
const MAX_ENTRIES: usize = 20_000;
/// How deep to search a file's own folder, and each folder above it.
const DEPTHS_ABOVE: [usize; 4] = [1, 1, 0, 0];
const DEPTH_IN_PROJECT: usize = 8;

/// Adds the screenplays in a folder, and in its folders down to `depth`.
fn find_screenplays(folder: &Path, depth: usize, found: &mut BTreeSet<PathBuf>) {
    let mut folders = VecDeque::from([(folder.to_owned(), depth)]);
    let mut left = MAX_ENTRIES;
    while let Some((folder, depth)) = folders.pop_front().filter(|_| left > 0) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten().take(left) {
            left -= 1;
            let name = entry.file_name().to_string_lossy().to_lowercase();
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                let is_tools = name.starts_with('.') || name == "target" || name == "node_modules";
                if depth > 0 && !is_tools {
                    folders.push_back((entry.path(), depth - 1));
                }
            } else if name.ends_with(".scene") {
                found.insert(entry.path());
            }
        }
    }
}

pub(super) struct Workspace {
    /// The folders that the editor has open.
    projects: Vec<PathBuf>,
    /// The open files, and those that have been read from disk.
    documents: BTreeMap<PathBuf, Rc<Document>>,
    /// The screenplays that may include an open file. `None` if they must be searched for.
    nearby: Option<BTreeSet<PathBuf>>,
}

impl Workspace {
    pub fn new(projects: Vec<PathBuf>) -> Self {
        Self { projects, documents: BTreeMap::new(), nearby: None }
    }

    pub fn set_buffer(&mut self, uri: &str, text: &str, version: i64) {
        let path = uri::to_path(uri);
        let origin = Origin::Buffer(version);
        let document = Document::new(uri.to_owned(), path.clone(), text.to_owned(), origin);
        self.documents.insert(path, Rc::new(document));
    }

    pub fn close(&mut self, uri: &str) {
        self.documents.remove(&uri::to_path(uri));
    }

    /// Has the folders searched again, since there may be new files.
    pub fn forget_nearby(&mut self) {
        self.nearby = None;
    }

    /// Forgets the files that have changed on disk.
    pub fn refresh(&mut self) {
        self.documents.retain(|path, document| match document.origin {
            Origin::Buffer(_) => true,
            Origin::Disk(stamp) => stamp == Stamp::of(path),
        });
    }

    pub fn buffers(&self) -> Vec<Rc<Document>> {
        self.documents.values().filter(|document| document.version().is_some()).cloned().collect()
    }

    pub fn document(&mut self, path: &Path) -> Rc<Document> {
        let entry = self.documents.entry(uri::tidied(path));
        Rc::clone(entry.or_insert_with_key(|path| Rc::new(Document::read(path))))
    }

    fn search(&self) -> BTreeSet<PathBuf> {
        let mut found = BTreeSet::new();
        let mut folders = BTreeSet::new();
        for buffer in self.buffers() {
            let path = buffer.path();
            found.insert(path.to_owned());
            if path.is_absolute() {
                folders.extend(path.ancestors().skip(1).map(Path::to_owned).zip(DEPTHS_ABOVE));
            }
            let projects = self.projects.iter().filter(|project| path.starts_with(project));
            folders.extend(projects.map(|project| (project.clone(), DEPTH_IN_PROJECT)));
        }
        for (folder, depth) in folders {
            find_screenplays(&folder, depth, &mut found);
        }
        found
    }

    /// A file, and then all that it includes, directly or not.
    fn with_included(&mut self, root: &Path) -> Vec<Rc<Document>> {
        let mut seen = BTreeSet::new();
        let mut documents = Vec::new();
        let mut to_visit = vec![root.to_owned()];
        while let Some(path) = to_visit.pop() {
            if seen.insert(path.clone()) {
                let document = self.document(&path);
                to_visit.extend(document.includes.iter().rev().map(|(_, path)| path.clone()));
                documents.push(document);
            }
        }
        documents
    }

    /// The files of the largest game that has this one, with its root first.
    pub fn game_of(&mut self, path: &Path) -> Vec<Rc<Document>> {
        let nearby = self.nearby.take().unwrap_or_else(|| self.search());
        let mut largest = Vec::new();
        // The file itself comes last, so that files which include each other agree on their root.
        for root in nearby.iter().map(PathBuf::as_path).chain([path]) {
            let game = self.with_included(root);
            if game.len() > largest.len() && game.iter().any(|document| document.path() == path) {
                largest = game;
            }
        }
        self.nearby = Some(nearby);
        largest
    }
}
